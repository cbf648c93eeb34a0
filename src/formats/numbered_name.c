#include "kinetty/formats/numbered_name.h"

#include "kinetty/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH = 20 };

bool numbered_name(const char *pattern, uint64_t number, char name[PATH_MAX], struct error *error) {
    int numbers = 0;
    name[0] = '\0';
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || *++at == '%') {
            text_append(name, PATH_MAX, "%c", *at);
            continue;
        }
        const long width = *at == '0' ? strtol(at, NULL, 10) : 0;
        at += *at == '0' ? strspn(at, "0123456789") : 0;
        if (*at != 'd' || width > MAX_WIDTH) {
            numbers = 0;
            break;
        }
        text_append(name, PATH_MAX, "%0*" PRIu64, (int)width, number);
        numbers++;
    }
    return numbers == 1 ||
           error_usage(error, "'%.200s' must have one %%d or %%05d, and %%%% for a per cent sign",
                       pattern);
}

bool has_number_pattern(const char *pattern) {
    char name[PATH_MAX];
    return numbered_name(pattern, 0, name, &(struct error){0});
}
