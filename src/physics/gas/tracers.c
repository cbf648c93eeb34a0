#include "kinetty/physics/tracers.h"

enum { TRACERS_PER_CHUNK = 1024 };

struct tracers tracers_create(int capacity, struct arena *arena) {
    struct tracers tracers = {.capacity = capacity};
    tracers.position = ARENA_NEW(arena, vec3, (size_t)capacity);
    tracers.steps_left = ARENA_NEW(arena, int32_t, (size_t)capacity);
    return tracers;
}

void tracers_visit(struct tracers *tracers, struct state_visitor *visitor,
                   struct tracer_names names) {
    STATE_VISIT(visitor, names.position, tracers->position, (size_t)tracers->capacity);
    STATE_VISIT(visitor, names.steps_left, tracers->steps_left, (size_t)tracers->capacity);
    STATE_VISIT(visitor, names.count, &tracers->count, 1);
}

bool tracers_check(const struct tracers *tracers, struct error *error) {
    if (tracers->count < 0 || tracers->count > tracers->capacity)
        return error_fail(error, "it counts %d tracers but has room for %d; start a new run",
                          tracers->count, tracers->capacity);
    return true;
}

void tracers_add(struct tracers *tracers, vec3 position, int steps) {
    if (tracers->count == tracers->capacity)
        return;
    tracers->position[tracers->count] = position;
    tracers->steps_left[tracers->count++] = steps;
}

/* The index of the cell that holds a point, or -1 if none of gas does. */
static ptrdiff_t cell_holding(const struct gas *gas, vec3 world) {
    const struct grid *grid = &gas->setup.grid;
    const vec3 cells = vec3_scale(vec3_sub(world, grid->low), 1 / grid->spacing);
    if (!(cells.x >= 0 && cells.x < (float)grid->size[GRID_X] && cells.y >= 0 &&
          cells.y < (float)grid->size[GRID_Y] && cells.z >= 0 &&
          cells.z < (float)grid->size[GRID_Z]))
        return -1;
    const ptrdiff_t at = grid_index(grid, (int)cells.x, (int)cells.y, (int)cells.z);
    return gas_is_solid(gas, at) ? -1 : at;
}

/* A tracer that has cut a corner is put back on the surface. */
static vec3 outside_bodies(const struct grid_solids *solids, vec3 world) {
    const struct grid *grid = &solids->grid;
    const vec3 point = grid_from_world(grid, world);
    const float distance = grid_sample(grid, solids->distance, GRID_CENTER, point);
    if (distance >= 0)
        return world;
    float slope[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const vec3 half = {0.5F * (axis == GRID_X), 0.5F * (axis == GRID_Y),
                           0.5F * (axis == GRID_Z)};
        slope[axis] = grid_sample(grid, solids->distance, GRID_CENTER, vec3_add(point, half)) -
                      grid_sample(grid, solids->distance, GRID_CENTER, vec3_sub(point, half));
    }
    return vec3_add_scaled(world, (vec3){slope[0], slope[1], slope[2]}, -distance * grid->spacing);
}

struct move_job {
    struct tracers *tracers;
    const struct gas *gas;
    float dt;
};

static void move(void *context, struct pool_chunk chunk) {
    const struct move_job *job = context;
    const struct gas *gas = job->gas;
    const struct grid *grid = &gas->setup.grid;
    for (size_t n = chunk.begin; n < chunk.end; n++) {
        vec3 *position = &job->tracers->position[n];
        int32_t *steps_left = &job->tracers->steps_left[n];
        const ptrdiff_t at = cell_holding(gas, *position);
        if (at < 0 || *steps_left <= 0) {
            *steps_left = 0;
            continue;
        }
        const vec3 velocity =
            gas->setup.collocated
                ? gas_velocity_in(gas, at)
                : grid_sample_faces(grid, &gas->velocity, grid_from_world(grid, *position));
        *position = vec3_add_scaled(*position, velocity, job->dt);
        if (gas_solids(gas))
            *position = outside_bodies(gas_solids(gas), *position);
        *steps_left = cell_holding(gas, *position) < 0 ? 0 : *steps_left - 1;
    }
}

void tracers_move(struct tracers *tracers, const struct gas *gas, float dt) {
    const int count = tracers->count;
    pool_for(gas->pool, (size_t)count, TRACERS_PER_CHUNK, move,
             &(struct move_job){tracers, gas, dt});
    tracers->count = 0;
    for (int n = 0; n < count; n++)
        if (tracers->steps_left[n] > 0)
            tracers_add(tracers, tracers->position[n], tracers->steps_left[n]);
}
