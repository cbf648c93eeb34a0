/* A range of values with ticks at round numbers: Heckbert, "Nice numbers for graph labels", 1990.
 */
#ifndef KINETTY_UI_AXIS_H
#define KINETTY_UI_AXIS_H

#include "kinetty/base/text.h"

/* Tick i stands at (first + i) * step. */
struct axis {
    double low, high;
    double step, first;
    int tick_count;
};

/* With at most this many intervals between ticks. An empty range, or one that rounding cannot
 * resolve, is widened. */
struct axis axis_make(double low, double high, int intervals);

/* The same along three or more rows of text, widened until each tick is in the middle of a row. The
 * ends are the middles of the first and the last row. */
struct axis axis_on_rows(double low, double high, int rows);

/* From 0 at the low end to 1. */
double axis_share(const struct axis *axis, double value);

double axis_tick(const struct axis *axis, int tick);

/* With as many digits as tell it from its neighbours. */
void axis_label(const struct axis *axis, int tick, char text[NUMBER_TEXT_SIZE]);

#endif
