/* Progress and notes from long work, which knows nothing of screens or streams. */
#ifndef KINETTY_BASE_REPORT_H
#define KINETTY_BASE_REPORT_H

#include "kinetty/base/common.h"

/* Any member may be NULL, and so may the reporter itself. */
struct reporter {
    void (*note)(void *listener, const char *text);
    /* Returns false when the work is no longer wanted. */
    bool (*progress)(void *listener, const char *activity, double fraction);
    void *listener;
};

/* One line for the user: standard error without a screen, the status line with one. */
void report_note(const struct reporter *reporter, const char *format, ...) PRINTF_LIKE(2, 3);

/* Cheap enough to call every millisecond. On false, give up and return an error. */
bool report_progress(const struct reporter *reporter, const char *activity, double fraction);

#endif
