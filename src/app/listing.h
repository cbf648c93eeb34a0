/* --help, --version and --list, printed from the tables. */
#ifndef KINETTY_APP_LISTING_H
#define KINETTY_APP_LISTING_H

#include "kinetty/sim/run.h"

void listing_help(void);
void listing_version(void);
void listing_scenes(void);

/* The presets, parameters (with the request's values), metrics and tools of one scene. */
void listing_scene(const struct run_request *request);

/* What the request's first frame holds: its columns with their ranges, and its types. */
bool listing_file(const struct run_request *request, struct error *error);

#endif
