/* What a log holds already, when a run comes to it. */
#ifndef KINETTY_SIM_STATS_LOG_H
#define KINETTY_SIM_STATS_LOG_H

#include "kinetty/sim/stats.h"

/* Cuts off the lines that a resumed run is going to write again, finds the CSV header in force,
 * and ends an unfinished last line. */
bool stats_log_prepare(struct stats_sink *sink, const struct run *run, struct resumption resumption,
                       struct error *error);

#endif
