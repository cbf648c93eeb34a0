#include "kinetty/physics/grid_solids.h"

#include "kinetty/physics/grid_walls.h"

#include <assert.h>
#include <string.h>

/* Narrower gaps are shut or widened to this, as the flow through them would be very fast. */
static const float MIN_FLUID_FRACTION = 0.1F;
/* It puts the surface at most a thousandth of a cell out of place. */
static const float MAX_NO_SLIP = 1000;
/* Normals this far apart belong to the two sides of a sheet, and not to a corner. */
static const float SHEET_COSINE = -0.5F;
static const float SHEET_TOLERANCE = 0.1F;                               /* in cells */
static const float MEAN_DISTANCE_BAND = 0.7F, GAUSS_POINT = 0.28867513F; /* in cells */
enum { BODIES_PER_CHUNK = 4 };

struct voxelized_body {
    struct body body;
    struct grid_range range;
};

struct column_span {
    int first, end;
};

/* A body's surface as seen from a point; the distance is in cells. */
struct nearest_surface {
    float distance;
    float normal[GRID_AXES];
};

static size_t row_count(const struct grid *grid) {
    return (size_t)(grid->size[GRID_Y] + 1) * (size_t)(grid->size[GRID_Z] + 1);
}

static struct column_span *stale_span(const struct grid_solids *solids, int j, int k) {
    return &solids->stale[(ptrdiff_t)k * (solids->grid.size[GRID_Y] + 1) + j];
}

struct grid_solids *grid_solids_create(const struct grid *grid, size_t capacity, struct pool *pool,
                                       struct arena *arena) {
    struct grid_solids *solids = ARENA_NEW(arena, struct grid_solids, 1);
    if (!solids)
        return NULL;
    *solids = (struct grid_solids){*grid, pool, .capacity = capacity};
    solids->distance = grid_new_field(grid, arena);
    solids->fluid_fraction = grid_new_faces(grid, arena);
    solids->no_slip = grid_new_faces(grid, arena);
    solids->velocity = grid_new_faces(grid, arena);
    solids->bodies = ARENA_NEW(arena, struct voxelized_body, capacity);
    solids->stale = ARENA_NEW(arena, struct column_span, row_count(grid));
    int32_t *owners = ARENA_NEW(arena, int32_t, GRID_AXES * grid_floats(grid));
    if (arena->failed)
        return NULL;
    for (size_t n = 0; n < GRID_AXES * grid_floats(grid); n++)
        owners[n] = GRID_NO_OWNER;
    grid_fill(grid, solids->distance, GRID_SOLIDS_BAND);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        solids->owner[axis] = owners + (size_t)axis * grid_floats(grid) + grid_lead(grid);
        grid_fill(grid, solids->fluid_fraction.along[axis], 1);
    }
    return solids;
}

static struct nearest_surface surface_from(const struct grid *grid, const struct body *body,
                                           vec3 point) {
    vec3 normal;
    const float distance = body_distance_and_normal(body, grid_to_world(grid, point), &normal);
    if (grid->size[GRID_Y] > 1)
        return (struct nearest_surface){distance / grid->spacing, {normal.x, normal.y, normal.z}};
    const float in_plane = max_float(sqrtf(normal.x * normal.x + normal.z * normal.z), 1e-6F);
    return (struct nearest_surface){distance / grid->spacing / in_plane,
                                    {normal.x / in_plane, 0, normal.z / in_plane}};
}

/* With the surface taken as a plane, this makes a linear profile exact. */
static float no_slip_weight(struct nearest_surface surface) {
    if (surface.distance <= 0)
        return MAX_NO_SLIP;
    float weight = 0;
    for (int axis = 0; axis < GRID_AXES; axis++)
        weight += max_float(fabsf(surface.normal[axis]) / surface.distance - 1, 0);
    return min_float(weight, MAX_NO_SLIP);
}

/* Whether the line between two neighbouring centres crosses the middle of a sheet: the distance
 * falls towards it from both ends, and reaches zero. */
static bool sheet_between(struct nearest_surface behind, struct nearest_surface ahead, int axis) {
    const float *a = behind.normal, *b = ahead.normal;
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < SHEET_COSINE && a[axis] <= 0 && b[axis] >= 0 &&
           behind.distance + ahead.distance <= (b[axis] - a[axis]) / 2 + SHEET_TOLERANCE;
}

/* The distance at a volume's centre would make a round body too large: by a hundredth, if it is ten
 * cells across. Its mean over the volume, from the corners of a tetrahedron, does not. */
static float fluid_fraction_at(const struct grid *grid, const struct body *body, vec3 point,
                               float distance) {
    static const vec3 CORNERS[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    if (fabsf(distance) < MEAN_DISTANCE_BAND && grid->size[GRID_Y] > 1) {
        float sum = 0;
        for (size_t n = 0; n < COUNT_OF(CORNERS); n++)
            sum += body_distance(
                body, grid_to_world(grid, vec3_add_scaled(point, CORNERS[n], GAUSS_POINT)));
        distance = sum / (4 * grid->spacing);
    }
    const float fraction = saturate(0.5F + distance);
    return fraction < MIN_FLUID_FRACTION / 2 ? 0 : max_float(fraction, MIN_FLUID_FRACTION);
}

static bool is_in_wall(const struct grid *grid, const int cell[3], int axis) {
    return cell[axis] == 0 || cell[axis] == grid->size[axis];
}

/* Whether a face lets fluid along a wall. */
static bool is_along_wall(const struct grid *grid, const int cell[3], int axis) {
    for (int across = 0; across < GRID_AXES; across++)
        if (across != axis && grid->size[across] > 1 &&
            (cell[across] == 0 || cell[across] == grid->size[across] - 1))
            return true;
    return false;
}

/* A free body sends nothing through a wall. */
static float face_velocity(const struct grid *grid, const struct body *body, const int cell[3],
                           int axis) {
    if (!body_is_fixed(body) && is_in_wall(grid, cell, axis))
        return 0;
    const vec3 point = grid_point((enum grid_place)axis, cell[0], cell[1], cell[2]);
    return vec3_component(body_velocity_at(body, grid_to_world(grid, point)), axis);
}

static void voxelize_face(const struct grid_solids *solids, int32_t index, const int cell[3],
                          struct nearest_surface center, int axis) {
    const struct grid *grid = &solids->grid;
    const struct body *body = &solids->bodies[index].body;
    const vec3 point = grid_point((enum grid_place)axis, cell[0], cell[1], cell[2]);
    const bool deep = center.distance <= -1;
    const struct nearest_surface surface = deep ? center : surface_from(grid, body, point);
    if (surface.distance >= 1)
        return;
    float fraction = fluid_fraction_at(grid, body, point, surface.distance);
    float no_slip = no_slip_weight(surface);
    if (fraction == 0 && !body_is_fixed(body) && is_along_wall(grid, cell, axis))
        fraction = MIN_FLUID_FRACTION;
    if (fraction > 0 && surface.distance < 0.5F + SHEET_TOLERANCE) {
        const vec3 behind = grid_point(GRID_CENTER, cell[0] - (axis == GRID_X),
                                       cell[1] - (axis == GRID_Y), cell[2] - (axis == GRID_Z));
        if (sheet_between(surface_from(grid, body, behind), center, axis)) {
            fraction = 0;
            no_slip = MAX_NO_SLIP;
        }
    }
    const ptrdiff_t at = grid_index(grid, cell[0], cell[1], cell[2]);
    float *least = &solids->fluid_fraction.along[axis][at],
          *most = &solids->no_slip.along[axis][at];
    if (solids->owner[axis][at] == GRID_NO_OWNER || fraction < *least ||
        (fraction == *least && no_slip > *most)) {
        solids->velocity.along[axis][at] = face_velocity(grid, body, cell, axis);
        solids->owner[axis][at] = index;
    }
    *least = min_float(fraction, *least);
    *most = max_float(no_slip, *most);
}

/* A cell's centre and its three low faces. */
static void voxelize_cell(const struct grid_solids *solids, int32_t index, const int cell[3]) {
    const struct grid *grid = &solids->grid;
    const struct nearest_surface center = surface_from(
        grid, &solids->bodies[index].body, grid_point(GRID_CENTER, cell[0], cell[1], cell[2]));
    int beyond = 0;
    for (int axis = 0; axis < GRID_AXES; axis++)
        beyond += cell[axis] == grid->size[axis];
    float *distance = &solids->distance[grid_index(grid, cell[0], cell[1], cell[2])];
    if (beyond == 0)
        *distance = clamp_float(center.distance, -GRID_SOLIDS_BAND, *distance);
    for (int axis = 0; axis < GRID_AXES && center.distance < 1.5F; axis++)
        if (beyond == (cell[axis] == grid->size[axis]) && (axis != GRID_Y || grid->size[axis] > 1))
            voxelize_face(solids, index, cell, center, axis);
}

static void clear_row(const struct grid_solids *solids, int j, int k) {
    const struct grid *grid = &solids->grid;
    const struct column_span span = *stale_span(solids, j, k);
    const ptrdiff_t row = grid_index(grid, 0, j, k);
    for (ptrdiff_t at = row + span.first; at < row + span.end; at++) {
        if (k < grid->size[GRID_Z])
            solids->distance[at] = GRID_SOLIDS_BAND;
        for (int axis = 0; axis < GRID_AXES; axis++) {
            solids->fluid_fraction.along[axis][at] = 1;
            solids->no_slip.along[axis][at] = solids->velocity.along[axis][at] = 0;
            solids->owner[axis][at] = GRID_NO_OWNER;
        }
    }
}

static void voxelize_layers(void *context, struct pool_chunk layers) {
    const struct grid_solids *solids = context;
    const struct grid_boundary level = grid_boundary_uniform(1);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j <= solids->grid.size[GRID_Y]; j++)
            clear_row(solids, j, k);
        for (int32_t index = 0; index < (int32_t)solids->count; index++) {
            const struct grid_range *range = &solids->bodies[index].range;
            if (k < range->low[GRID_Z] || k >= range->high[GRID_Z])
                continue;
            for (int j = range->low[GRID_Y]; j < range->high[GRID_Y]; j++) {
                const struct column_span span = *stale_span(solids, j, k);
                for (int i = max_int(span.first, range->low[GRID_X]);
                     i < min_int(span.end, range->high[GRID_X]); i++)
                    voxelize_cell(solids, index, (const int[]){i, j, k});
            }
        }
        if (k < solids->grid.size[GRID_Z])
            grid_fill_layer_ghosts(&solids->grid, &level, solids->distance, k);
    }
}

static struct grid_range range_of(const struct grid *grid, const struct body *body) {
    if (body->absent)
        return (struct grid_range){0};
    const struct bounds bounds = body_bounds(body);
    const vec3 low = grid_from_world(grid, bounds.low), high = grid_from_world(grid, bounds.high);
    struct grid_range range;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float end = (float)(grid->size[axis] + (axis != GRID_Y || grid->size[axis] > 1));
        range.low[axis] =
            (int)clamp_float(vec3_component(low, axis) - GRID_SOLIDS_BAND + 1, 0, end);
        range.high[axis] =
            (int)clamp_float(vec3_component(high, axis) + GRID_SOLIDS_BAND + 1, 0, end);
        if (range.low[axis] >= range.high[axis])
            return (struct grid_range){0};
    }
    return range;
}

/* Returns whether the range holds anything. */
static bool mark_stale(const struct grid_solids *solids, struct grid_range range) {
    for (int k = range.low[GRID_Z]; k < range.high[GRID_Z]; k++) {
        for (int j = range.low[GRID_Y]; j < range.high[GRID_Y]; j++) {
            struct column_span *span = stale_span(solids, j, k);
            span->first = span->end ? min_int(span->first, range.low[GRID_X]) : range.low[GRID_X];
            span->end = max_int(span->end, range.high[GRID_X]);
        }
    }
    return range.high[GRID_X] > 0;
}

static bool same_vector(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_solid(const struct body *a, const struct body *b) {
    bool same = a->absent == b->absent && body_is_fixed(a) == body_is_fixed(b) &&
                a->shape.kind == b->shape.kind && a->shape.mesh == b->shape.mesh &&
                same_vector(a->shape.half_size, b->shape.half_size) &&
                same_vector(a->transform.origin, b->transform.origin) &&
                same_vector(a->velocity, b->velocity) && same_vector(a->spin, b->spin);
    for (int axis = 0; axis < GRID_AXES; axis++)
        same = same && same_vector(a->transform.axis[axis], b->transform.axis[axis]);
    return same;
}

bool grid_voxelize(struct grid_solids *solids, struct body_list bodies, float elapsed) {
    assert(bodies.count <= solids->capacity);
    bool changed = false;
    solids->any = false;
    for (size_t n = 0; n < max_size(bodies.count, solids->count); n++) {
        struct voxelized_body *known = &solids->bodies[n];
        struct body body = n < bodies.count ? bodies.items[n] : (struct body){.absent = true};
        const bool moves =
            !same_vector(body.velocity, (vec3){0}) || !same_vector(body.spin, (vec3){0});
        if (elapsed != 0 && moves && !body.absent)
            body_drift(&body, elapsed);
        if (n >= solids->count || !same_solid(&body, &known->body)) {
            changed |= mark_stale(solids, known->range);
            *known = (struct voxelized_body){body, range_of(&solids->grid, &body)};
            changed |= mark_stale(solids, known->range);
        }
        solids->any |= known->range.high[GRID_X] > 0;
    }
    solids->count = bodies.count;
    if (changed) {
        solids->revision++;
        pool_for(solids->pool, (size_t)solids->grid.size[GRID_Z] + 1,
                 grid_layer_grain(&solids->grid), voxelize_layers, solids);
        memset(solids->stale, 0, row_count(&solids->grid) * sizeof *solids->stale);
    }
    return changed;
}

static void refresh_velocity(const struct grid_solids *solids, int32_t index) {
    const struct voxelized_body *known = &solids->bodies[index];
    const struct grid_range *range = &known->range;
    for (int k = range->low[GRID_Z]; k < range->high[GRID_Z]; k++) {
        for (int j = range->low[GRID_Y]; j < range->high[GRID_Y]; j++) {
            for (int i = range->low[GRID_X]; i < range->high[GRID_X]; i++) {
                const ptrdiff_t at = grid_index(&solids->grid, i, j, k);
                for (int axis = 0; axis < GRID_AXES; axis++)
                    if (solids->owner[axis][at] == index)
                        solids->velocity.along[axis][at] = face_velocity(
                            &solids->grid, &known->body, (const int[]){i, j, k}, axis);
            }
        }
    }
}

void grid_solids_set_velocities(struct grid_solids *solids, struct body_list bodies) {
    assert(bodies.count == solids->count);
    for (size_t n = 0; n < bodies.count; n++) {
        struct body *known = &solids->bodies[n].body;
        const struct body *body = &bodies.items[n];
        if (same_vector(known->velocity, body->velocity) && same_vector(known->spin, body->spin))
            continue;
        known->velocity = body->velocity;
        known->spin = body->spin;
        refresh_velocity(solids, (int32_t)n);
    }
}

struct grid_range grid_solids_range(const struct grid_solids *solids, size_t body) {
    assert(body < solids->count);
    return solids->bodies[body].range;
}

struct impulse_job {
    const struct grid_solids *solids;
    struct body_list bodies;
    float cell_mass;
    face_transfer *transfer;
    const void *context;
};

/* A row's sum is taken first, so that a large body loses no digits. */
static void add_row(const struct impulse_job *job, int32_t index, int axis, int j, int k) {
    const struct grid *grid = &job->solids->grid;
    const struct voxelized_body *known = &job->solids->bodies[index];
    const int first = max_int(known->range.low[GRID_X], axis == GRID_X);
    const int end = min_int(known->range.high[GRID_X], grid->size[GRID_X]);
    const ptrdiff_t row = grid_index(grid, 0, j, k);
    double total = 0, moment = 0;
    for (int i = first; i < end; i++) {
        if (job->solids->owner[axis][row + i] == index) {
            const double transfer = job->transfer(job->context, axis, row + i);
            total += transfer;
            moment += transfer * (i - first);
        }
    }
    const vec3 unit = {axis == GRID_X, axis == GRID_Y, axis == GRID_Z};
    struct impulse *impulse = &job->bodies.items[index].impulse;
    impulse_add(impulse, &known->body,
                grid_to_world(grid, grid_point((enum grid_place)axis, first, j, k)),
                vec3_scale(unit, job->cell_mass * (float)total));
    impulse->angular = vec3_add_scaled(impulse->angular, vec3_cross((vec3){1, 0, 0}, unit),
                                       job->cell_mass * grid->spacing * (float)moment);
}

static void add_impulses(void *context, struct pool_chunk bodies) {
    const struct impulse_job *job = context;
    const int *size = job->solids->grid.size;
    for (int32_t index = (int32_t)bodies.begin; index < (int32_t)bodies.end; index++) {
        const struct grid_range *range = &job->solids->bodies[index].range;
        for (int axis = 0; axis < GRID_AXES; axis++)
            for (int k = max_int(range->low[GRID_Z], axis == GRID_Z);
                 k < min_int(range->high[GRID_Z], size[GRID_Z]); k++)
                for (int j = max_int(range->low[GRID_Y], axis == GRID_Y);
                     j < min_int(range->high[GRID_Y], size[GRID_Y]); j++)
                    add_row(job, index, axis, j, k);
    }
}

void grid_solids_add_impulses(const struct grid_solids *solids, struct body_list bodies,
                              float cell_mass, face_transfer *transfer, const void *context) {
    assert(bodies.count == solids->count);
    pool_for(solids->pool, bodies.count, BODIES_PER_CHUNK, add_impulses,
             &(struct impulse_job){solids, bodies, cell_mass, transfer, context});
}
