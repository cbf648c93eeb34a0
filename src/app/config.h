/* Config files: long options, one a line. kinetty(5) gives the format. */
#ifndef KINETTY_APP_CONFIG_H
#define KINETTY_APP_CONFIG_H

#include "options.h"

bool config_read(const char *path, struct options *options, struct error *error);

/* $XDG_CONFIG_HOME/kinetty/config, if there is one. */
bool config_read_users(struct options *options, struct error *error);

#endif
