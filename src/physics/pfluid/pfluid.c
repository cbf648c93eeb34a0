#include "kinetty/base/random.h"
#include "substep.h"

static const struct pfluid_method_rules *const RULES[PFLUID_METHOD_COUNT] = {
    [PFLUID_POSITION] = &pfluid_position_rules,
    [PFLUID_FORCE] = &pfluid_force_rules,
    [PFLUID_PBF] = &pfluid_pbf_rules,
};

static const float FOAM_BEGINS = 0.2F; /* of the stirring that turns water white */

double pfluid_bytes(size_t capacity) {
    const size_t each = 3 * sizeof(vec3) + 5 * sizeof(float) + 2 * sizeof(uint32_t) +
                        3 * sizeof(struct tagged_point) + sizeof(struct pair_group) / GROUP +
                        PAIR_ROOM * sizeof(int32_t);
    return (double)capacity * (double)each + neighbors_bytes(capacity);
}

void pfluid_init(struct pfluid *fluid, struct arena *arena, size_t capacity) {
    *fluid = (struct pfluid){.capacity = capacity};
    fluid->position = ARENA_NEW(arena, vec3, capacity);
    fluid->velocity = ARENA_NEW(arena, vec3, capacity);
    fluid->id = ARENA_NEW(arena, uint32_t, capacity);
    fluid->foam = ARENA_NEW(arena, float, capacity);
    fluid->pressure = ARENA_NEW(arena, float, capacity);
    struct pfluid_work *work = fluid->work = ARENA_NEW(arena, struct pfluid_work, 1);
    if (!work)
        return;
    work->x = ARENA_NEW(arena, float, capacity);
    work->y = ARENA_NEW(arena, float, capacity);
    work->z = ARENA_NEW(arena, float, capacity);
    neighbors_init(&work->cells, arena, capacity);
    const size_t padded = round_up(capacity, GROUP);
    work->pairs = ARENA_NEW(arena, struct pair_group, padded / GROUP);
    work->pair_slots = ARENA_NEW(arena, int32_t, padded * PAIR_ROOM);
    bit_table_fill(&work->bits);
    work->before = ARENA_NEW(arena, struct tagged_point, padded);
    work->now = ARENA_NEW(arena, struct tagged_point, padded);
    work->spare = ARENA_NEW(arena, struct tagged_point, padded);
    work->tank_slope = ARENA_NEW(arena, vec3, capacity);
    work->id = ARENA_NEW(arena, uint32_t, capacity);
}

bool pfluid_add(struct pfluid *fluid, vec3 position, vec3 velocity) {
    if (fluid->count == fluid->capacity)
        return false;
    const size_t i = fluid->count++;
    fluid->position[i] = position;
    fluid->velocity[i] = velocity;
    fluid->id[i] = (uint32_t)i;
    fluid->foam[i] = fluid->pressure[i] = 0;
    return true;
}

void pfluid_unsettle(struct pfluid *fluid, uint64_t seed) {
    for (size_t i = 0; i < fluid->count; i++) {
        struct random random = random_stream(seed, 0, fluid->id[i]);
        const vec3 from = fluid->position[i];
        const vec3 inside = tank_move(&fluid->tank, from, from, 0.5F * fluid->spacing);
        fluid->position[i] =
            vec3_add(inside, random_in_cube(&random, PFLUID_HAIR * fluid->spacing));
    }
}

float pfluid_longest_substep(enum pfluid_method method, float spacing, float gravity, float depth) {
    return RULES[method]->courant * spacing / sqrtf(gravity * depth);
}

float pfluid_particle_volume(enum pfluid_method method, float spacing) {
    return RULES[method]->volume * spacing * spacing * spacing;
}

static void set_flown(struct pfluid_work *work, size_t i, vec3 position) {
    work->x[i] = position.x;
    work->y[i] = position.y;
    work->z[i] = position.z;
}

static void fly(void *context, struct pool_chunk chunk) {
    const struct substep *step = context;
    const struct pfluid *fluid = step->fluid;
    const float dt = step->settings.dt;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const vec3 velocity = vec3_add_scaled(fluid->velocity[i], step->settings.gravity, dt);
        const vec3 from = fluid->position[i];
        const vec3 to = vec3_add(from, vec3_limit(vec3_scale(velocity, dt), fluid->spacing));
        set_flown(step->work, i,
                  tank_move(&fluid->tank, from, to, substep_margin(step, fluid->id[i])));
    }
}

/* A chunk's lists lie one after the other, so that later passes read them as one stream. */
static void list_pairs(void *context, struct pool_chunk chunk) {
    const struct substep *step = context;
    const struct pfluid *fluid = step->fluid;
    const struct pfluid_work *work = step->work;
    const struct neighbors *cells = &work->cells;
    int32_t *slots = work->pair_slots + chunk.begin * PAIR_ROOM;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        const uint32_t i = cells->order[slot];
        work->before[slot] = (struct tagged_point){fluid->position[i], fluid->foam[i]};
        work->now[slot] = (struct tagged_point){{cells->x[slot], cells->y[slot], cells->z[slot]}};
        work->id[slot] = fluid->id[i];
        if (!begins_group(slot))
            continue;
        work->pairs[slot / GROUP] =
            step->kernels->find_pairs(cells, &work->bits, (int32_t)slot, slots);
        slots += (size_t)work->pairs[slot / GROUP].length * GROUP;
    }
}

static void find_neighbors(struct substep *step) {
    const struct pfluid *fluid = step->fluid;
    struct pfluid_work *work = step->work;
    neighbors_build(&work->cells, step->pool,
                    (struct neighbor_search){work->x, work->y, work->z, fluid->count,
                                             step->rules->reach * fluid->spacing, fluid->tank.low,
                                             fluid->tank.high});
    pool_for(step->pool, fluid->count, PFLUID_GRAIN, list_pairs, step);
}

struct move_job {
    const struct substep *step;
    substep_move_task *task;
};

static void move_chunk(void *context, struct pool_chunk chunk, double *sums) {
    const struct move_job *job = context;
    const struct rigid_push push = job->task(job->step, chunk);
    const float parts[] = {push.linear.x,  push.linear.y,  push.linear.z,
                           push.angular.x, push.angular.y, push.angular.z};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        sums[i] += parts[i];
}

void substep_move(struct substep *step, substep_move_task *task) {
    struct pfluid *fluid = step->fluid;
    double sums[6];
    pool_sum(step->pool, fluid->count, PFLUID_GRAIN, move_chunk, &(struct move_job){step, task},
             sums, COUNT_OF(sums));
    if (!fluid->has_box)
        return;
    /* A crowd that is squeezed against the box must not shoot it away. */
    const float most = fluid->box.mass * fluid->spacing;
    const struct rigid_push push = {
        vec3_limit((vec3){(float)sums[0], (float)sums[1], (float)sums[2]}, most),
        vec3_limit((vec3){(float)sums[3], (float)sums[4], (float)sums[5]},
                   most * fluid->box.half_size.z)};
    rigid_box_push(&fluid->box, push, step->settings.dt);
    rigid_box_confine(&fluid->box, &step->box_before, &fluid->tank, step->settings.dt);
}

void substep_finish(const struct substep *step, size_t slot, vec3 end, vec3 blend, float approach) {
    const struct pfluid *fluid = step->fluid;
    const struct tagged_point before = step->work->before[slot];
    const float whipped = saturate(approach * step->foam_per_approach - FOAM_BEGINS);
    fluid->position[slot] = end;
    fluid->velocity[slot] = vec3_scale(vec3_add(vec3_sub(end, before.at), blend), step->per_dt);
    fluid->foam[slot] = max_float(before.tag * step->foam_kept, whipped);
    fluid->id[slot] = step->work->id[slot];
}

static struct substep substep_for(struct pfluid *fluid, struct pool *pool,
                                  enum pfluid_method method) {
    return (struct substep){.fluid = fluid,
                            .work = fluid->work,
                            .pool = pool,
                            .kernels = SIMD_KERNELS(pfluid_kernels),
                            .rules = RULES[method],
                            .per_spacing = 1 / fluid->spacing};
}

static void fly_box(struct substep *step) {
    struct rigid_box *box = &step->fluid->box;
    const vec3 half = vec3_scale(box->half_size, step->per_spacing);
    const float touching = 8 * (half.x * half.y + half.y * half.z + half.z * half.x);
    step->box_give = touching / box->mass;
    step->box_before = box->pose;
    rigid_box_fly(box, step->settings.gravity, step->settings.dt,
                  step->fluid->spacing * step->per_dt);
}

void pfluid_substep(struct pfluid *fluid, struct pool *pool,
                    const struct pfluid_settings *settings) {
    struct substep step = substep_for(fluid, pool, settings->method);
    step.settings = *settings;
    step.per_dt = 1 / settings->dt;
    step.foam_kept = expf(-settings->dt / settings->foam_life);
    const float foaming_approach = settings->foam_speed * settings->dt * step.per_spacing;
    step.foam_per_approach = 1 / (foaming_approach * foaming_approach);
    if (fluid->has_box)
        fly_box(&step);
    pool_for(pool, fluid->count, 4 * (size_t)PFLUID_GRAIN, fly, &step);
    find_neighbors(&step);
    step.rules->solve(&step);
}

double pfluid_compression(struct pfluid *fluid, struct pool *pool, enum pfluid_method method) {
    struct substep step = substep_for(fluid, pool, method);
    for (size_t i = 0; i < fluid->count; i++)
        set_flown(fluid->work, i, fluid->position[i]);
    find_neighbors(&step);
    double sums[2];
    pool_sum(pool, fluid->count, PFLUID_GRAIN, step.rules->add_compression, &step, sums,
             COUNT_OF(sums));
    return sums[1] > 0 ? sums[0] / sums[1] : 0;
}
