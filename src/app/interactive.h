/* The driver with a screen. The main thread reads keys and draws; another one simulates. */
#ifndef KINETTY_APP_INTERACTIVE_H
#define KINETTY_APP_INTERACTIVE_H

#include "job.h"

bool interactive_run(struct job *job, struct error *error);

#endif
