#include "console.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/text.h"

#include <stdio.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5, REFRESH_SECONDS = 0.1;

static double next_progress;
static int progress_width;

void console_clear_progress(void) {
    if (progress_width > 0)
        fprintf(stderr, "\r%*s\r", progress_width, "");
    progress_width = 0;
}

void console_say(const char *text) {
    console_clear_progress();
    fprintf(stderr, "kinetty: %s\n", text);
}

static void note(void *listener, const char *text) {
    (void)listener;
    console_say(text);
}

static bool progress(void *listener, const char *activity, double fraction) {
    (void)listener;
    const double now = clock_now();
    if (next_progress == 0)
        next_progress = now + QUIET_SECONDS;
    if (now < next_progress)
        return true;
    next_progress = now + REFRESH_SECONDS;
    if (isatty(STDERR_FILENO)) {
        char shown[60];
        snprintf(shown, sizeof shown, "%s", activity);
        text_sanitize(shown);
        console_clear_progress();
        progress_width = fprintf(stderr, "kinetty: %s %3.0f%%", shown, 100 * fraction);
    }
    return true;
}

const struct reporter console_reporter = {.note = note, .progress = progress};
