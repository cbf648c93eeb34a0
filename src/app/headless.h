/* The driver without a screen: --stats, --frame and --save. It runs on the main thread. */
#ifndef KINETTY_APP_HEADLESS_H
#define KINETTY_APP_HEADLESS_H

#include "job.h"

bool headless_run(struct job *job, struct error *error);

#endif
