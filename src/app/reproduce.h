/* The command that gives the run on the screen again. */
#ifndef KINETTY_APP_REPRODUCE_H
#define KINETTY_APP_REPRODUCE_H

#include "playlist.h"

enum { COMMAND_LINE_SIZE = 1024 };

void reproduce_command_line(const struct playlist *playlist, char line[COMMAND_LINE_SIZE]);

#endif
