/* Water that is too thin for the grid, as droplets in free flight. A droplet takes its volume out
 * of the grid's fractions, and gives it back where it lands. */
#ifndef KINETTY_PHYSICS_SPRAY_H
#define KINETTY_PHYSICS_SPRAY_H

#include "kinetty/physics/volume_fraction.h"

struct droplet {
    vec3 position; /* in grid coordinates */
    vec3 velocity; /* in world units */
    float volume;  /* in cells */
};

/* The arena owns the droplets. Those beyond `count` are zero. */
struct spray {
    struct droplet *droplets;
    uint32_t count, capacity;
    uint64_t emitted; /* ever; it seeds their places within a cell */
};

enum { SPRAY_FIELDS = 1 /* its memory, for grid_require */ };

/* After a failure, see arena_check. */
struct spray spray_make(const struct grid *grid, struct arena *arena);

/* Droplets slide along walls and solids, and pass through each other. */
void spray_move(struct spray *spray, const struct volume_fraction *liquid, vec3 gravity, float dt);

/* Droplets join a cell if, with them, it is wet; then detached cells become droplets, while there
 * is room. Call volume_fraction_update next. */
void spray_exchange(struct spray *spray, struct volume_fraction *liquid,
                    const struct grid_faces *velocity);

/* Counted by k, then j, then i, with no ghosts between. */
size_t droplet_cell_number(const struct droplet *droplet, const struct grid *grid);

double spray_volume(const struct spray *spray);

void spray_visit(struct spray *spray, struct state_visitor *visitor);

#endif
