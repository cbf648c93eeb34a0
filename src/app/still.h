/* One picture of a run, without a screen: --frame and --save FILE.png. */
#ifndef KINETTY_APP_STILL_H
#define KINETTY_APP_STILL_H

#include "options.h"

bool still_print(const struct options *options, struct run *run, struct camera camera,
                 struct error *error);
bool still_save_png(const struct options *options, struct run *run, struct camera camera,
                    struct error *error);

#endif
