/* --cpu: smaller presets, whose steps fit a share of a core at their natural pace. */
#ifndef KINETTY_APP_DOWNSIZE_H
#define KINETTY_APP_DOWNSIZE_H

#include "kinetty/sim/run.h"

/* It leaves alone what the user has set, loaded, resumed or written. A share of 0 is no limit. */
void downsize(struct run_request *request, double cpu_share);

#endif
