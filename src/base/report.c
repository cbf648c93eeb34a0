#include "kinetty/base/report.h"

#include "kinetty/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void report_note(const struct reporter *reporter, const char *format, ...) {
    if (!reporter || !reporter->note)
        return;
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_sanitize(text);
    reporter->note(reporter->listener, text);
}

bool report_progress(const struct reporter *reporter, const char *activity, double fraction) {
    return !reporter || !reporter->progress ||
           reporter->progress(reporter->listener, activity, fraction);
}
