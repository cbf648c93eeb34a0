#include "kinetty/physics/grid.h"

#include "kinetty/base/simd_choice.h"

/* Two ghosts, and the extra entry of a face field. */
enum { EXTRA_ENTRIES = 3 };
enum { CELLS_PER_CHUNK = 8192 };

struct grid grid_make(int nx, int ny, int nz, float spacing, vec3 low) {
    /* The spare vector holds a row's high ghost and the next row's low one. */
    const ptrdiff_t row = (ptrdiff_t)round_up((size_t)nx, SIMD_MAX_LANES) + SIMD_MAX_LANES;
    return (struct grid){{nx, ny, nz}, {1, row, row * (ny + EXTRA_ENTRIES)}, spacing, low};
}

size_t grid_lead(const struct grid *grid) {
    return (size_t)(grid->stride[GRID_Z] + grid->stride[GRID_Y]) + (size_t)2 * SIMD_MAX_LANES;
}

size_t grid_floats(const struct grid *grid) {
    return grid_lead(grid) +
           (size_t)grid->stride[GRID_Z] * (size_t)(grid->size[GRID_Z] + EXTRA_ENTRIES - 1);
}

bool grid_require(const struct grid *grid, int field_count, struct error *error) {
    const int *size = grid->size;
    const double bytes = (double)grid_floats(grid) * sizeof(float) * field_count;
    if (!memory_require(bytes, error, "a grid of %dx%dx%d cells", size[0], size[1], size[2]))
        return false;
    if (grid_floats(grid) > INT32_MAX)
        return error_fail(error, "a grid of %dx%dx%d cells is too large to index; use fewer cells",
                          size[0], size[1], size[2]);
    return true;
}

float *grid_new_field(const struct grid *grid, struct arena *arena) {
    float *memory = ARENA_NEW(arena, float, grid_floats(grid));
    return memory ? memory + grid_lead(grid) : NULL;
}

struct grid_faces grid_new_faces(const struct grid *grid, struct arena *arena) {
    struct grid_faces faces;
    for (int axis = 0; axis < GRID_AXES; axis++)
        faces.along[axis] = grid_new_field(grid, arena);
    return faces;
}

void grid_fill(const struct grid *grid, float *field, float value) {
    float *first = field - grid_lead(grid);
    const size_t count = grid_floats(grid);
    for (size_t n = 0; n < count; n++)
        first[n] = value;
}

void grid_visit(const struct grid *grid, struct state_visitor *visitor, const char *name,
                float *field) {
    float *first = field - grid_lead(grid);
    STATE_VISIT(visitor, name, first, grid_floats(grid));
}

size_t grid_layer_grain(const struct grid *grid) {
    const size_t layer = (size_t)grid->stride[GRID_Y] * (size_t)grid->size[GRID_Y];
    return (CELLS_PER_CHUNK + layer - 1) / layer;
}

static float sample_row(const float *at, float x) {
    return lerp(at[0], at[1], x);
}

float grid_sample(const struct grid *grid, const float *field, enum grid_place place, vec3 point) {
    const float coordinate[GRID_AXES] = {point.x, point.y, point.z};
    float part[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        /* Counted from the low ghost, so that truncation rounds down. */
        const float from_wall = clamp_float(coordinate[axis] + 0.5F, 0, (float)grid->size[axis]);
        const float from_ghost = from_wall + ((int)place == axis ? 1 : 0.5F);
        const int whole = (int)from_ghost;
        part[axis] = from_ghost - (float)whole;
        field += (whole - 1) * grid->stride[axis];
    }
    const ptrdiff_t y = grid->stride[GRID_Y], z = grid->stride[GRID_Z];
    return lerp(lerp(sample_row(field, part[0]), sample_row(field + y, part[0]), part[1]),
                lerp(sample_row(field + z, part[0]), sample_row(field + y + z, part[0]), part[1]),
                part[2]);
}

vec3 grid_sample_faces(const struct grid *grid, const struct grid_faces *faces, vec3 point) {
    return (vec3){grid_sample(grid, faces->along[GRID_X], GRID_X, point),
                  grid_sample(grid, faces->along[GRID_Y], GRID_Y, point),
                  grid_sample(grid, faces->along[GRID_Z], GRID_Z, point)};
}
