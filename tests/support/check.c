#include "check.h"

#include <stdio.h>
#include <string.h>

void check_between(double value, double low, double high, const char *expression, const char *file,
                   int line) {
    if (!(value >= low && value <= high))
        fail_msg("%s:%d: %s is %.12g, outside %.12g to %.12g", file, line, expression, value, low,
                 high);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part))
        fail_msg("%s:%d: no '%s' in:\n%s", file, line, part, text);
}

void check_published(struct published published, double ours) {
    const double allowed = published.within + published.within_fraction * fabs(published.value);
    if (validating()) {
        const bool relative = published.within_fraction > 0;
        printf("| %s | %s | %.10g | %.*g | %.2g%s |\n", published.what, published.source,
               published.value, allowed < 1e-4 * fabs(published.value) ? 10 : 5, ours,
               relative ? 100 * published.within_fraction : allowed, relative ? "%" : "");
    }
    check_between(ours, published.value - allowed, published.value + allowed, published.what,
                  published.source, 0);
}

bool validating(void) {
    return getenv("KINETTY_VALIDATE") != NULL;
}

bool sanitized(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    return true;
#elif defined(__has_feature)
    return __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
    return false;
#endif
}
