/* Cloth: a web that is a regular grid, with links against stretch, shear and bending (Provot 1995).
 *
 * A row is cut into WEB_BUNDLE strips, and stored as the first mass of each strip, then the second
 * of each, and so on. Neighbours in any direction then lie in the same lane of two vectors, so that
 * all links form bundles. sheet_mass gives the slot of a mass. */
#ifndef KINETTY_PHYSICS_SHEET_H
#define KINETTY_PHYSICS_SHEET_H

#include "kinetty/physics/web.h"

/* The first two are the threads of the weave: only they can be pulled apart. */
enum sheet_link {
    SHEET_ACROSS,
    SHEET_DOWN,
    SHEET_SHEAR_RIGHT,
    SHEET_SHEAR_LEFT,
    SHEET_BEND_ACROSS,
    SHEET_BEND_DOWN,
    SHEET_LINK_KINDS
};

struct sheet_plan {
    int columns, rows; /* at least 2 */
    float spacing;
    vec3 corner;       /* of column 0 and row 0 */
    vec3 across, down; /* of unit length */
    struct web_mass each;
    float stretch, shear, bend; /* stiffnesses; the last two may be 0 */
    float strength;             /* of a thread; 0 for unbreakable */
};

/* WEB_BUNDLE triangles, by the first slot of each corner's run and of their quads. */
struct sheet_triangles {
    int32_t quad, a, b, c;
};

/* Its memory belongs to an arena. A quad has the slot of its first corner. */
struct sheet {
    struct web *web;
    int columns, rows, strip;
    vec3 *home;   /* where each mass began */
    float *whole; /* by quad: 1 while its four threads hold, and else 0, a hole */
    struct sheet_triangles *triangles;
    size_t triangle_count;
    float air_density;               /* 0 for a vacuum */
    float *wind_x, *wind_y, *wind_z; /* by quad */
};

struct sheet_strain {
    double largest, mean; /* of the threads: the most stretched, and the mean of the sizes */
};

/* The slots that a sheet takes in its web. */
size_t sheet_slots(int columns, int rows);
double sheet_bytes(int columns, int rows);

/* Initialises the web too. False, with an error, if memory runs out. */
bool sheet_init(struct sheet *sheet, struct web *web, struct arena *arena, struct sheet_plan plan,
                struct error *error);

/* After threads have broken: opens the holes, and breaks the other links that span them. */
void sheet_fray(struct sheet *sheet);

struct sheet_strain sheet_strain(const struct sheet *sheet);

static inline int32_t sheet_mass(const struct sheet *sheet, int column, int row) {
    return (row * sheet->strip + column % sheet->strip) * WEB_BUNDLE + column / sheet->strip;
}

/* The link of this kind whose box has its first corner there. It may be an empty slot. */
static inline int32_t sheet_link(const struct sheet *sheet, enum sheet_link kind, int column,
                                 int row) {
    return (int32_t)kind * (int32_t)sheet->web->masses.capacity + sheet_mass(sheet, column, row);
}

/* The threads are the links before this slot. */
static inline int32_t sheet_thread_end(const struct sheet *sheet) {
    return sheet_link(sheet, SHEET_SHEAR_RIGHT, 0, 0);
}

/* False beyond the edge too. */
static inline bool sheet_quad_is_whole(const struct sheet *sheet, int column, int row) {
    return column >= 0 && row >= 0 && column < sheet->columns && row < sheet->rows &&
           sheet->whole[sheet_mass(sheet, column, row)] > 0;
}

#endif
