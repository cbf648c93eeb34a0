#include "kinetty/base/random.h"
#include "substep.h"

#include <assert.h>

static const struct particle_method_rules *const RULES[PARTICLE_METHOD_COUNT] = {
    [PARTICLE_POSITION] = &particle_position_rules,
    [PARTICLE_FORCE] = &particle_force_rules,
    [PARTICLE_PBF] = &particle_pbf_rules,
};

static const float FOAM_BEGINS = 0.2F; /* of the stirring that turns water white */

double particle_fluid_bytes(size_t capacity, size_t bodies) {
    const size_t each = 3 * sizeof(vec3) + 5 * sizeof(float) + 2 * sizeof(uint32_t) +
                        3 * sizeof(struct tagged_point) + sizeof(struct pair_group) / GROUP +
                        PAIR_CAPACITY * sizeof(int32_t) + sizeof(void *) +
                        (bodies ? sizeof(struct boundary_particle) : 0);
    return (double)capacity * (double)each + neighbors_bytes(capacity) +
           (double)bodies * sizeof(struct coupled_body);
}

void particle_fluid_init(struct particle_fluid *fluid, struct arena *arena, size_t capacity,
                         size_t bodies) {
    *fluid = (struct particle_fluid){.capacity = capacity};
    fluid->position = ARENA_NEW(arena, vec3, capacity);
    fluid->velocity = ARENA_NEW(arena, vec3, capacity);
    fluid->id = ARENA_NEW(arena, uint32_t, capacity);
    fluid->foam = ARENA_NEW(arena, float, capacity);
    fluid->pressure = ARENA_NEW(arena, float, capacity);
    struct particle_work *work = fluid->work = ARENA_NEW(arena, struct particle_work, 1);
    if (!work)
        return;
    work->x = ARENA_NEW(arena, float, capacity);
    work->y = ARENA_NEW(arena, float, capacity);
    work->z = ARENA_NEW(arena, float, capacity);
    neighbors_init(&work->cells, arena, capacity);
    const size_t padded = round_up(capacity, GROUP);
    work->pairs = ARENA_NEW(arena, struct pair_group, padded / GROUP);
    work->pair_slots = ARENA_NEW(arena, int32_t, padded * PAIR_CAPACITY);
    bit_table_fill(&work->bits);
    work->before = ARENA_NEW(arena, struct tagged_point, padded);
    work->now = ARENA_NEW(arena, struct tagged_point, padded);
    work->spare = ARENA_NEW(arena, struct tagged_point, padded);
    work->boundary_slope = ARENA_NEW(arena, vec3, capacity);
    work->id = ARENA_NEW(arena, uint32_t, capacity);
    work->coupling =
        (struct coupling){ARENA_NEW(arena, struct coupled_body, bodies), bodies,
                          ARENA_NEW(arena, struct boundary_particle, bodies ? capacity : 0),
                          .of_slot = ARENA_NEW(arena, struct boundary_particle *, capacity)};
}

bool particle_fluid_add(struct particle_fluid *fluid, vec3 position, vec3 velocity) {
    if (fluid->count == fluid->capacity)
        return false;
    const size_t i = fluid->count++;
    fluid->position[i] = position;
    fluid->velocity[i] = velocity;
    fluid->id[i] = (uint32_t)i;
    fluid->foam[i] = fluid->pressure[i] = 0;
    return true;
}

void particle_fluid_jitter(struct particle_fluid *fluid, uint64_t seed) {
    for (size_t i = 0; i < fluid->count; i++) {
        struct random random = random_stream(seed, 0, fluid->id[i]);
        const vec3 inside = bounds_clamp(fluid->tank, fluid->position[i], 0.5F * fluid->spacing);
        fluid->position[i] =
            vec3_add(inside, random_in_cube(&random, PARTICLE_JITTER * fluid->spacing));
    }
}

float particle_fluid_longest_substep(enum particle_method method, float spacing, float wave_speed) {
    return RULES[method]->courant * spacing / wave_speed;
}

float particle_fluid_particle_volume(enum particle_method method, float spacing) {
    return RULES[method]->volume * spacing * spacing * spacing;
}

static void set_predicted(struct particle_work *work, size_t i, vec3 position) {
    work->x[i] = position.x;
    work->y[i] = position.y;
    work->z[i] = position.z;
}

static void predict(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_fluid *fluid = step->fluid;
    const float dt = step->settings.dt;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const vec3 velocity = vec3_add_scaled(fluid->velocity[i], step->settings.gravity, dt);
        const vec3 from = fluid->position[i];
        const vec3 to = vec3_add(from, vec3_limit(vec3_scale(velocity, dt), fluid->spacing));
        set_predicted(step->work, i,
                      bounds_clamp(fluid->tank, to, substep_margin(step, fluid->id[i])));
    }
}

/* A chunk's lists lie one after the other, so that later passes read them as one stream. */
static void list_pairs(void *context, struct pool_chunk chunk) {
    const struct particle_step *step = context;
    const struct particle_fluid *fluid = step->fluid;
    const struct particle_work *work = step->work;
    const struct neighbors *cells = &work->cells;
    int32_t *slots = work->pair_slots + chunk.begin * PAIR_CAPACITY;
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

static void find_neighbors(struct particle_step *step) {
    const struct particle_fluid *fluid = step->fluid;
    struct particle_work *work = step->work;
    neighbors_build(&work->cells, step->pool,
                    (struct neighbor_search){work->x, work->y, work->z, fluid->count,
                                             step->rules->reach * fluid->spacing, fluid->tank.low,
                                             fluid->tank.high});
    pool_for(step->pool, fluid->count, PARTICLE_GRAIN, list_pairs, step);
    coupling_find_contacts(step);
}

void substep_finish(const struct particle_step *step, size_t slot, vec3 end, vec3 blend,
                    float approach) {
    const struct particle_fluid *fluid = step->fluid;
    const struct tagged_point before = step->work->before[slot];
    const float whipped = saturate(approach * step->foam_per_approach - FOAM_BEGINS);
    fluid->position[slot] = end;
    fluid->velocity[slot] = vec3_scale(vec3_add(vec3_sub(end, before.at), blend), step->per_dt);
    fluid->foam[slot] = max_float(before.tag * step->foam_kept, whipped);
    fluid->id[slot] = step->work->id[slot];
}

static struct particle_step substep_for(struct particle_fluid *fluid, struct pool *pool,
                                        enum particle_method method, struct body_list bodies) {
    return (struct particle_step){.bodies = bodies,
                                  .fluid = fluid,
                                  .work = fluid->work,
                                  .pool = pool,
                                  .kernels = SIMD_KERNELS(particle_kernels),
                                  .rules = RULES[method],
                                  .per_spacing = 1 / fluid->spacing};
}

void particle_fluid_substep(struct particle_fluid *fluid, struct pool *pool,
                            const struct particle_fluid_settings *settings,
                            struct body_list bodies) {
    assert(settings->dt > 0 && settings->particle_mass > 0 && fluid->spacing > 0);
    struct particle_step step = substep_for(fluid, pool, settings->method, bodies);
    step.settings = *settings;
    step.per_dt = 1 / settings->dt;
    step.foam_kept = expf(-settings->dt / settings->foam_life);
    const float foaming_approach = settings->foam_speed * settings->dt * step.per_spacing;
    step.foam_per_approach = 1 / (foaming_approach * foaming_approach);
    pool_for(pool, fluid->count, 4 * (size_t)PARTICLE_GRAIN, predict, &step);
    find_neighbors(&step);
    coupling_solve_contacts(&step, fluid->work->now);
    step.rules->solve(&step);
    coupling_add_impulses(&step);
}

void particle_fluid_relax(struct particle_fluid *fluid, struct pool *pool,
                          struct body_list bodies) {
    enum { PASSES = 20, ITERATIONS = 4 };
    const struct particle_fluid_settings settings = {.method = PARTICLE_PBF,
                                                     .dt = 1,
                                                     .iterations = ITERATIONS,
                                                     .particle_mass = 1,
                                                     .foam_speed = 1,
                                                     .foam_life = 1};
    for (int pass = 0; pass < PASSES && !pool_canceled(pool); pass++) {
        particle_fluid_substep(fluid, pool, &settings, bodies);
        for (size_t i = 0; i < fluid->count; i++) {
            fluid->velocity[i] = (vec3){0, 0, 0};
            fluid->foam[i] = 0;
        }
    }
}

double particle_fluid_compression(struct particle_fluid *fluid, struct pool *pool,
                                  enum particle_method method, struct body_list bodies) {
    struct particle_step step = substep_for(fluid, pool, method, bodies);
    for (size_t i = 0; i < fluid->count; i++)
        set_predicted(fluid->work, i, fluid->position[i]);
    find_neighbors(&step);
    double sums[2];
    pool_sum(pool, fluid->count, PARTICLE_GRAIN, step.rules->add_compression, &step, sums,
             COUNT_OF(sums));
    return sums[1] > 0 ? sums[0] / sums[1] : 0;
}
