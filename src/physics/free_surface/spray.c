#include "kinetty/physics/spray.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/grid_walls.h"

#include <string.h>

enum { CELLS_PER_DROPLET = 8, MAX_MOVES = 8, DROPLETS_PER_CHUNK = 512 };

/* In cells. A sheet's sampled distance may not fall much under a half, and must still stop them. */
static const float CONTACT_DISTANCE = 0.55F;
static const float LONGEST_MOVE = 0.5F;
static const float JITTER = 0.45F;

struct spray spray_make(const struct grid *grid, struct arena *arena) {
    const size_t capacity = grid_cells(grid) / CELLS_PER_DROPLET + 1;
    return (struct spray){ARENA_NEW(arena, struct droplet, capacity),
                          .capacity = (uint32_t)capacity};
}

static float solid_distance(const struct grid_solids *solids, vec3 point) {
    return grid_sample(&solids->grid, solids->distance, GRID_CENTER, point);
}

static float slope_along(const struct grid_solids *solids, vec3 point, vec3 step) {
    return solid_distance(solids, vec3_add(point, step)) -
           solid_distance(solids, vec3_sub(point, step));
}

static void collide_with_solids(struct droplet *droplet, const struct grid_solids *solids) {
    const vec3 point = droplet->position;
    const float depth = CONTACT_DISTANCE - solid_distance(solids, point);
    if (depth <= 0)
        return;
    const vec3 normal = vec3_normalize((vec3){slope_along(solids, point, (vec3){0.25F, 0, 0}),
                                              slope_along(solids, point, (vec3){0, 0.25F, 0}),
                                              slope_along(solids, point, (vec3){0, 0, 0.25F})});
    const vec3 relative =
        vec3_sub(droplet->velocity, grid_sample_faces(&solids->grid, &solids->velocity, point));
    droplet->position = vec3_add_scaled(point, normal, depth);
    droplet->velocity =
        vec3_add_scaled(droplet->velocity, normal, max_float(-vec3_dot(relative, normal), 0));
}

static void stop_at_walls(float *position, float *velocity, int size) {
    const float kept = clamp_float(*position, -JITTER, (float)size - 1 + JITTER);
    if (kept != *position)
        *velocity = 0;
    *position = kept;
}

struct flight {
    struct droplet *droplets;
    const struct volume_fraction *liquid;
    vec3 gravity;
    float dt;
};

static void move_droplets(void *context, struct pool_chunk chunk) {
    const struct flight *flight = context;
    const struct grid *grid = flight->liquid->grid;
    const struct grid_solids *solids = flight->liquid->solids;
    const bool obstructed = solids && solids->any;
    const float to_cells = flight->dt / grid->spacing;
    for (size_t n = chunk.begin; n < chunk.end; n++) {
        struct droplet *droplet = &flight->droplets[n];
        const float travel = obstructed ? vec3_length(droplet->velocity) * to_cells : 0;
        const int moves = (int)clamp_float(ceilf(travel / LONGEST_MOVE), 1, MAX_MOVES);
        droplet->velocity = vec3_add_scaled(droplet->velocity, flight->gravity, flight->dt);
        for (int move = 0; move < moves; move++) {
            droplet->position =
                vec3_add_scaled(droplet->position, droplet->velocity, to_cells / (float)moves);
            if (obstructed)
                collide_with_solids(droplet, solids);
        }
        stop_at_walls(&droplet->position.x, &droplet->velocity.x, grid->size[GRID_X]);
        stop_at_walls(&droplet->position.y, &droplet->velocity.y, grid->size[GRID_Y]);
        stop_at_walls(&droplet->position.z, &droplet->velocity.z, grid->size[GRID_Z]);
    }
}

void spray_move(struct spray *spray, const struct volume_fraction *liquid, vec3 gravity, float dt) {
    pool_for(liquid->pool, spray->count, DROPLETS_PER_CHUNK, move_droplets,
             &(struct flight){spray->droplets, liquid, gravity, dt});
}

static int nearest_cell(float position, int size) {
    return (int)clamp_float(position + 0.5F, 0, (float)size - 1);
}

static ptrdiff_t cell_of(const struct grid *grid, const struct droplet *droplet) {
    return grid_index(grid, nearest_cell(droplet->position.x, grid->size[GRID_X]),
                      nearest_cell(droplet->position.y, grid->size[GRID_Y]),
                      nearest_cell(droplet->position.z, grid->size[GRID_Z]));
}

size_t droplet_cell_number(const struct droplet *droplet, const struct grid *grid) {
    size_t number = 0;
    for (int axis = GRID_Z; axis >= GRID_X; axis--)
        number = number * (size_t)grid->size[axis] +
                 (size_t)nearest_cell(vec3_component(droplet->position, axis), grid->size[axis]);
    return number;
}

static void deposit(struct spray *spray, struct volume_fraction *liquid) {
    const struct grid *grid = liquid->grid;
    const struct droplet *end = spray->droplets + spray->count;
    float *with_spray = liquid->spare[0];
    for (const struct droplet *droplet = spray->droplets; droplet < end; droplet++)
        with_spray[cell_of(grid, droplet)] = liquid->fraction[cell_of(grid, droplet)];
    for (const struct droplet *droplet = spray->droplets; droplet < end; droplet++) {
        const ptrdiff_t at = cell_of(grid, droplet);
        const float capacity = volume_fraction_capacity(liquid, at);
        with_spray[at] = capacity > 0 ? with_spray[at] + droplet->volume / capacity : 0;
    }
    uint32_t kept = 0;
    for (const struct droplet *droplet = spray->droplets; droplet < end; droplet++) {
        const ptrdiff_t at = cell_of(grid, droplet);
        if (with_spray[at] > 0.5F)
            liquid->fraction[at] = with_spray[at];
        else
            spray->droplets[kept++] = *droplet;
    }
    memset(spray->droplets + kept, 0, (spray->count - kept) * sizeof *spray->droplets);
    spray->count = kept;
}

static void emit_row(struct spray *spray, struct volume_fraction *liquid,
                     const struct grid_faces *velocity, const float *detached, int j, int k) {
    const struct grid *grid = liquid->grid;
    const ptrdiff_t row = grid_index(grid, 0, j, k);
    for (int i = 0; i < grid->size[GRID_X]; i++) {
        const ptrdiff_t at = row + i;
        if (detached[at] == 0 || spray->count == spray->capacity)
            continue;
        struct random random = random_stream(0, spray->emitted++, 0);
        spray->droplets[spray->count++] = (struct droplet){
            vec3_add(grid_point(GRID_CENTER, i, j, k), random_in_cube(&random, JITTER)),
            grid_faces_at_center(grid, velocity, at),
            detached[at] * volume_fraction_capacity(liquid, at)};
        liquid->fraction[at] = 0;
    }
}

void spray_exchange(struct spray *spray, struct volume_fraction *liquid,
                    const struct grid_faces *velocity) {
    const struct grid *grid = liquid->grid;
    const struct grid_boundary mirror = grid_boundary_uniform(1);
    if (spray->count > 0) {
        deposit(spray, liquid);
        grid_fill_ghosts(grid, &mirror, liquid->fraction);
    }
    const float *detached = volume_fraction_find_detached(liquid);
    for (int k = 0; detached && k < grid->size[GRID_Z]; k++)
        for (int j = 0; j < grid->size[GRID_Y]; j++)
            emit_row(spray, liquid, velocity, detached, j, k);
}

double spray_volume(const struct spray *spray) {
    double sum = 0;
    for (uint32_t n = 0; n < spray->count; n++)
        sum += spray->droplets[n].volume;
    return sum;
}

void spray_visit(struct spray *spray, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "spray", (float *)spray->droplets,
                spray->capacity * (sizeof *spray->droplets / sizeof(float)));
    STATE_VISIT(visitor, "spray_count", &spray->count, 1);
    STATE_VISIT(visitor, "spray_emitted", &spray->emitted, 1);
}
