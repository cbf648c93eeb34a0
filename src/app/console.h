/* Notes, progress and errors on standard error. */
#ifndef KINETTY_APP_CONSOLE_H
#define KINETTY_APP_CONSOLE_H

#include "kinetty/base/report.h"

/* Its progress shows only on a terminal, and only for work that takes a while. */
extern const struct reporter console_reporter;

void console_say(const char *text);
void console_clear_progress(void);

#endif
