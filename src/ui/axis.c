#include "axis.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

static const double RESOLUTION = 1e-12, LARGEST = 1e300, SMALLEST = 1e-290;
static const double SLACK = 1e-2; /* of a step, so that 0.30000000000000004 ends at 0.3 */

static struct axis with_ticks(double low, double high, double step) {
    const double first = ceil(low / step - SLACK), last = floor(high / step + SLACK);
    return (struct axis){low, high, step, first, (int)(last - first) + 1};
}

/* 1, 2, 5, 10 and so on. */
static double next_step(double step) {
    const double decade = pow(10, floor(log10(step) + SLACK)), factor = round(step / decade);
    return decade * (factor == 2 ? 5 : 2 * factor);
}

struct axis axis_make(double low, double high, int intervals) {
    low = fmin(fmax(low, -LARGEST), LARGEST);
    high = fmin(fmax(high, low), LARGEST);
    const double size = fmax(fabs(low), fabs(high));
    if (high - low <= fmax(RESOLUTION * size, SMALLEST))
        high += size > SMALLEST ? 0.01 * size : 1;
    intervals = max_int(intervals, 1);
    struct axis axis = with_ticks(low, high, pow(10, floor(log10((high - low) / intervals))));
    while (axis.tick_count > intervals + 1)
        axis = with_ticks(low, high, next_step(axis.step));
    return axis;
}

struct axis axis_on_rows(double low, double high, int rows) {
    assert(rows >= 3);
    const struct axis tight = axis_make(low, high, max_int(rows / 3, 3));
    double step = tight.step;
    for (;;) {
        for (int rows_a_tick = rows - 1; rows_a_tick > 0; rows_a_tick--) {
            const double row = step / rows_a_tick, bottom = floor(tight.low / row + SLACK);
            const struct axis axis = with_ticks(bottom * row, (bottom + rows - 1) * row, step);
            if (tight.high / row - SLACK <= bottom + rows - 1 && axis.tick_count >= 2)
                return axis;
        }
        step = next_step(step);
    }
}

double axis_share(const struct axis *axis, double value) {
    return fmin(fmax((value - axis->low) / (axis->high - axis->low), 0), 1);
}

double axis_tick(const struct axis *axis, int tick) {
    return (axis->first + tick) * axis->step + 0.0; /* never -0 */
}

void axis_label(const struct axis *axis, int tick, char text[NUMBER_TEXT_SIZE]) {
    const double size = fmax(fabs(axis->low), fabs(axis->high)), value = axis_tick(axis, tick);
    const int last_place = (int)floor(log10(axis->step) + SLACK);
    const int first_place = (int)floor(log10(size));
    if (value == 0)
        snprintf(text, NUMBER_TEXT_SIZE, "0");
    else if (first_place < -3 || first_place > 5)
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", clamp_int(first_place - last_place + 1, 1, 17),
                 value);
    else
        snprintf(text, NUMBER_TEXT_SIZE, "%.*f", clamp_int(-last_place, 0, 17), value);
}
