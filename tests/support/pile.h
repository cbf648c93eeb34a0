/* Cubes that fall into a pit from a loose lattice, at random angles, and settle into a pile. */
#ifndef KINETTY_TESTS_PILE_H
#define KINETTY_TESTS_PILE_H

#include "kinetty/physics/rigid.h"

enum { PILE_BOXES = 1000, PILE_STEPS = 500 };

static const float PILE_SIDE = 0.5F, PILE_DT = 0.01F, PILE_GRAVITY = 9.81F;

struct pile {
    struct arena arena;
    struct body_list bodies;
    struct bounds room;
    struct rigid *engine;
    struct pool *pool;
};

/* `scale` times PILE_BOXES, on as many times the floor. */
struct pile *pile_create(int scale, struct pool *pool);
void pile_destroy(struct pile *pile);
void pile_step(void *state);

/* The deepest overlap of two cubes, or of a cube and a wall, over a cube's side. */
double pile_penetration(const struct pile *pile);

#endif
