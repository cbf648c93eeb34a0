/* Cloth: a network that is a regular grid, with links against stretch, shear and bending (Provot
 * 1995).
 *
 * A row is cut into BUNDLE_SIZE strips, and stored as the first mass of each strip, then the second
 * of each, and so on. Neighbours in any direction then lie in the same lane of two vectors, so that
 * all links form bundles. cloth_mass gives the slot of a mass. */
#ifndef KINETTY_PHYSICS_CLOTH_H
#define KINETTY_PHYSICS_CLOTH_H

#include "kinetty/physics/mass_spring.h"

/* The first two are the threads of the weave: only they can be pulled apart. */
enum cloth_link {
    CLOTH_ACROSS,
    CLOTH_DOWN,
    CLOTH_SHEAR_RIGHT,
    CLOTH_SHEAR_LEFT,
    CLOTH_BEND_ACROSS,
    CLOTH_BEND_DOWN,
    CLOTH_LINK_KINDS
};

struct cloth_plan {
    int columns, rows; /* at least 2 */
    vec3 corner;       /* of column 0 and row 0 */
    vec3 across, down; /* from one column to the next, and from one row to the next */
    struct network_mass each;
    float stretch, shear, bend; /* stiffnesses; the last two may be 0 */
    float strength;             /* of a thread; 0 for unbreakable */
};

/* BUNDLE_SIZE triangles, by the first slot of each corner's run and of their quads. */
struct cloth_triangles {
    int32_t quad, a, b, c;
};

/* Its memory belongs to an arena. A quad has the slot of its first corner. */
struct cloth {
    struct mass_spring *network;
    int columns, rows, strip;
    vec3 *home;   /* where each mass began */
    float *whole; /* by quad: 1 while its four threads hold, and else 0, a hole */
    struct cloth_triangles *triangles;
    size_t triangle_count;
    float air_density;               /* 0 for a vacuum */
    float *wind_x, *wind_y, *wind_z; /* by quad */
};

struct cloth_strain {
    double largest, mean; /* of the threads: the most stretched, and the mean of the sizes */
};

/* The slots that a cloth takes in its network. */
size_t cloth_slots(int columns, int rows);
double cloth_bytes(int columns, int rows);

/* Initialises the network too. False, with an error, if memory runs out. */
bool cloth_init(struct cloth *cloth, struct mass_spring *network, struct arena *arena,
                struct cloth_plan plan, struct error *error);

/* After threads have broken: opens the holes, and breaks the other links that span them. */
void cloth_update_tears(struct cloth *cloth);

struct cloth_strain cloth_strain(const struct cloth *cloth);

static inline int32_t cloth_mass(const struct cloth *cloth, int column, int row) {
    return (row * cloth->strip + column % cloth->strip) * BUNDLE_SIZE + column / cloth->strip;
}

/* The link of this kind whose box has its first corner there. It may be an empty slot. */
static inline int32_t cloth_link(const struct cloth *cloth, enum cloth_link kind, int column,
                                 int row) {
    return (int32_t)kind * (int32_t)cloth->network->masses.capacity +
           cloth_mass(cloth, column, row);
}

/* The threads are the links before this slot. */
static inline int32_t cloth_thread_end(const struct cloth *cloth) {
    return cloth_link(cloth, CLOTH_SHEAR_RIGHT, 0, 0);
}

/* False beyond the edge too. */
static inline bool cloth_quad_is_whole(const struct cloth *cloth, int column, int row) {
    return column >= 0 && row >= 0 && column < cloth->columns && row < cloth->rows &&
           cloth->whole[cloth_mass(cloth, column, row)] > 0;
}

#endif
