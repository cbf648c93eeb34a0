/* Reading the command line, and the config files that stand behind it. */
#ifndef KINETTY_APP_COMMAND_LINE_H
#define KINETTY_APP_COMMAND_LINE_H

#include "options.h"

/* The user's config file comes first, then each --config, and the command line wins. */
bool command_line_read(int count, char **words, struct options *options, struct error *error);

bool options_want_screen(const struct options *options);

#endif
