/* A staggered (marker-and-cell) grid of cubic cells, after Harlow and Welch 1965.
 *
 * In grid coordinates the centre of cell (i, j, k) is the point (i, j, k), and the walls are at
 * -0.5 and size - 0.5. A field is a plain array of floats; all fields of a grid share one layout,
 * so one index serves them all. A face field's entry (i, j, k) lies on the LOW face of that cell,
 * and it has one more entry along its own axis. Velocities are in world units, not cells.
 *
 * Round its entries a field has a layer of ghosts, at -1 and at its extent, which carry the
 * boundary condition (grid_walls.h). Operators expect their inputs' ghosts to be filled, and fill
 * those of their outputs. Rows are padded to whole vectors; padding is finite and means nothing. */
#ifndef KINETTY_PHYSICS_GRID_H
#define KINETTY_PHYSICS_GRID_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/base/state.h"

/* Where a field's entries lie. The first three are also the numbers of the axes. */
enum grid_place { GRID_X, GRID_Y, GRID_Z, GRID_CENTER };
enum { GRID_AXES = 3 };

struct grid {
    int size[GRID_AXES];         /* in cells, each at least 1 */
    ptrdiff_t stride[GRID_AXES]; /* in floats; stride[GRID_X] is 1 */
    float spacing;               /* a cell's side */
    vec3 low;                    /* the low corner of the walls, in world space */
};

/* Three face fields: a velocity, or a weight for each face. */
struct grid_faces {
    float *along[GRID_AXES];
};

struct grid grid_make(int nx, int ny, int nz, float spacing, vec3 low);

/* Fails, with the size needed, unless this many fields fit in memory and can be indexed. */
bool grid_require(const struct grid *grid, int field_count, struct error *error);

/* Zeroed, and pointing at entry (0, 0, 0). After a failure, see arena_check. */
float *grid_new_field(const struct grid *grid, struct arena *arena);
struct grid_faces grid_new_faces(const struct grid *grid, struct arena *arena);

/* A field with its ghosts and padding is field[-grid_lead] to field[grid_floats - grid_lead - 1].
 */
size_t grid_floats(const struct grid *grid);
size_t grid_lead(const struct grid *grid);

/* These two include the ghosts. */
void grid_fill(const struct grid *grid, float *field, float value);
void grid_visit(const struct grid *grid, struct state_visitor *visitor, const char *name,
                float *field);

/* The grain for a pool loop over layers of constant k. It depends on the grid alone. */
size_t grid_layer_grain(const struct grid *grid);

/* Trilinear, at a point in grid coordinates. A point beyond the walls is moved onto them. */
float grid_sample(const struct grid *grid, const float *field, enum grid_place place, vec3 point);
vec3 grid_sample_faces(const struct grid *grid, const struct grid_faces *faces, vec3 point);

static inline ptrdiff_t grid_index(const struct grid *grid, int i, int j, int k) {
    return i + j * grid->stride[GRID_Y] + k * grid->stride[GRID_Z];
}

/* How many entries a field has along an axis, without its ghosts. */
static inline int grid_extent(const struct grid *grid, enum grid_place place, int axis) {
    return grid->size[axis] + ((int)place == axis);
}

static inline size_t grid_cells(const struct grid *grid) {
    return (size_t)grid->size[GRID_X] * (size_t)grid->size[GRID_Y] * (size_t)grid->size[GRID_Z];
}

/* The grid coordinates of a field's entry. */
static inline vec3 grid_point(enum grid_place place, int i, int j, int k) {
    return (vec3){(float)i - (place == GRID_X ? 0.5F : 0), (float)j - (place == GRID_Y ? 0.5F : 0),
                  (float)k - (place == GRID_Z ? 0.5F : 0)};
}

static inline vec3 grid_to_world(const struct grid *grid, vec3 point) {
    return vec3_add_scaled(grid->low, vec3_add(point, (vec3){0.5F, 0.5F, 0.5F}), grid->spacing);
}

static inline vec3 grid_from_world(const struct grid *grid, vec3 world) {
    return vec3_add_scaled((vec3){-0.5F, -0.5F, -0.5F}, vec3_sub(world, grid->low),
                           1 / grid->spacing);
}

/* The high corner of the walls, in world space. */
static inline vec3 grid_high(const struct grid *grid) {
    const vec3 cells = grid_point(GRID_CENTER, grid->size[0], grid->size[1], grid->size[2]);
    return vec3_add_scaled(grid->low, cells, grid->spacing);
}

/* The mean of a cell's two faces on each axis. */
static inline vec3 grid_faces_at_center(const struct grid *grid, const struct grid_faces *faces,
                                        ptrdiff_t at) {
    const float *x = faces->along[GRID_X], *y = faces->along[GRID_Y], *z = faces->along[GRID_Z];
    return (vec3){(x[at] + x[at + 1]) / 2, (y[at] + y[at + grid->stride[GRID_Y]]) / 2,
                  (z[at] + z[at + grid->stride[GRID_Z]]) / 2};
}

/* Operators write to a second field; this makes the result current without a copy. Swap only
 * fields of one place, or stale ghosts in the padding will make equal checkpoints differ. */
static inline void grid_swap(float **a, float **b) {
    float *const held = *a;
    *a = *b;
    *b = held;
}

#endif
