/* Which cells to send: those that look wrong, the most wrong first, as far as a budget goes. */
#ifndef KINETTY_TERM_DELTA_H
#define KINETTY_TERM_DELTA_H

#include "kinetty/base/memory.h"
#include "kinetty/render/cells.h"

/* A change of one step in 24-bit colour is not worth sending while the picture moves. */
enum { DELTA_MOVING_TOLERANCE = 10, DELTA_EXACT = -1 };

struct delta_limits {
    double budget;   /* estimated bytes */
    int tolerance;   /* of 255 */
    bool whole_rows; /* any change costs its whole row, which is how zellij passes it on */
};

struct delta_result {
    double spent, left; /* estimated bytes */
};

/* Start from {0}. */
struct delta {
    struct scratch scratch;
    unsigned round;
};

/* Copies the chosen cells of the box from `wanted` to `shown`, which have one size. */
struct delta_result delta_apply(struct delta *delta, struct cell_grid *shown,
                                const struct cell_grid *wanted, struct cell_box box,
                                struct delta_limits limits);

void delta_free(struct delta *delta);

#endif
