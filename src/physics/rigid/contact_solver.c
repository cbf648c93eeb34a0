/* Colours the manifolds so that those of one colour share no free body, and packs them into
 * batches. A colour is then a vector loop, on any number of threads, with one result. */
#include "engine.h"

#include <string.h>

enum { BATCH_GRAIN = 48, MANIFOLD_GRAIN = 256 };

/* A contact's natural frequency in radians a sub-step, and its damping ratio. */
static const float CONTACT_FREQUENCY = 1.5F, CONTACT_DAMPING = 5;

/* CONTACT_COLORS if none is free. Contacts with what is fixed take the last colours, so that a
 * wall has the last word. */
static uint32_t take_color(struct rigid *rigid, const struct pair *pair) {
    const size_t b = mover_index(rigid, pair->b);
    const bool fixed = rigid->motions[b].inverse_mass == 0;
    const uint32_t available = ~(rigid->body_colors[pair->a] | rigid->body_colors[b]);
    if (!available)
        return CONTACT_COLORS;
    const int color = fixed ? 31 - __builtin_clz(available) : __builtin_ctz(available);
    rigid->body_colors[pair->a] |= 1U << color;
    if (!fixed)
        rigid->body_colors[b] |= 1U << color;
    return (uint32_t)color;
}

/* Leaves each manifold's colour in its slot. */
static bool list_manifolds(struct rigid *rigid) {
    rigid->manifolds.count = rigid->elastic_pairs.count = 0;
    memset(rigid->body_colors, 0, (rigid->bodies.count + 1) * sizeof *rigid->body_colors);
    for (uint32_t i = 0; i < rigid->pairs.count; i++) {
        const struct pair *pair = &rigid->pairs.items[i];
        if (pair->count == 0 || !rigid->movers[pair->a].active)
            continue;
        if (pair->restitution > 0 && !ARRAY_PUSH(&rigid->elastic_pairs, i))
            return false;
        for (uint32_t done = 0; done < pair->count; done += MANIFOLD_POINTS) {
            const struct manifold manifold = {
                i, pair->first + done, (uint32_t)min_size(pair->count - done, MANIFOLD_POINTS),
                take_color(rigid, pair)};
            if (!ARRAY_PUSH(&rigid->manifolds, manifold))
                return false;
        }
    }
    return true;
}

/* Within a colour they go by falling count of points, so that a batch's lanes are alike. */
static void assign_slots(struct rigid *rigid) {
    uint32_t next[CONTACT_COLORS + 1][MANIFOLD_POINTS + 1] = {{0}}, slot = 0;
    struct manifold *manifolds = rigid->manifolds.items;
    for (size_t i = 0; i < rigid->manifolds.count; i++)
        next[manifolds[i].slot][manifolds[i].count] +=
            manifolds[i].slot < CONTACT_COLORS ? 1 : BATCH_LANES;
    for (size_t color = 0; color <= CONTACT_COLORS; color++) {
        for (int points = MANIFOLD_POINTS; points > 0; points--) {
            const uint32_t count = next[color][points];
            next[color][points] = slot;
            slot += count;
        }
        slot = (uint32_t)round_up(slot, BATCH_LANES);
        rigid->color_start[color + 1] = slot / BATCH_LANES;
    }
    for (size_t i = 0; i < rigid->manifolds.count; i++) {
        const uint32_t color = manifolds[i].slot;
        manifolds[i].slot = next[color][manifolds[i].count];
        next[color][manifolds[i].count] += color < CONTACT_COLORS ? 1 : BATCH_LANES;
    }
    rigid->batches.count = slot / BATCH_LANES;
}

static void clear_batches(void *context, struct pool_chunk chunk) {
    struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        struct contact_batch *batch = &rigid->batches.items[i];
        memset(batch, 0, sizeof *batch);
        for (int lane = 0; lane < BATCH_LANES; lane++)
            batch->a[lane] = batch->b[lane] = (int32_t)rigid->bodies.count;
    }
}

static void put(lane_floats rows[3], size_t lane, vec3 value) {
    rows[0][lane] = value.x;
    rows[1][lane] = value.y;
    rows[2][lane] = value.z;
}

static void put_tensor(lane_floats rows[6], size_t lane, const vec3 tensor[3]) {
    put(rows, lane, (vec3){tensor[0].x, tensor[1].y, tensor[2].z});
    put(rows + 3, lane, (vec3){tensor[0].y, tensor[0].z, tensor[1].z});
}

/* The speed at which an overlap may end. It is what a heavy body gets back from a light one that it
 * has pressed, so it is as low as still bears a great load at this rate. */
static float max_push(const struct rigid *rigid, const struct pair *pair) {
    return sqrtf(rigid->movers[pair->a].thickness) * max_float(2000 / rigid->rate, 0.3F);
}

static void fill_lanes(void *context, struct pool_chunk chunk) {
    struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const struct manifold *manifold = &rigid->manifolds.items[i];
        const struct pair *pair = &rigid->pairs.items[manifold->pair];
        struct contact_batch *batch = &rigid->batches.items[manifold->slot / BATCH_LANES];
        const size_t lane = manifold->slot % BATCH_LANES, b = mover_index(rigid, pair->b);
        batch->a[lane] = (int32_t)pair->a;
        batch->b[lane] = (int32_t)b;
        if (lane == 0)
            batch->point_count = (int)manifold->count;
        put_tensor(batch->inverse_inertia_a, lane, rigid->movers[pair->a].inverse_inertia);
        put_tensor(batch->inverse_inertia_b, lane, rigid->movers[b].inverse_inertia);
        batch->friction[lane] = pair->friction;
        batch->max_push[lane] = max_push(rigid, pair);
        for (uint32_t k = 0; k < manifold->count; k++) {
            const struct contact_point *from = &rigid->points.items[manifold->first + k];
            struct batch_point *to = &batch->points[k];
            const float pressure = vec3_dot(from->force, from->normal);
            put(to->arm_a, lane, from->arm_a);
            put(to->arm_b, lane, from->arm_b);
            put(to->normal, lane, from->normal);
            put(to->friction_force, lane, vec3_add_scaled(from->force, from->normal, -pressure));
            to->normal_force[lane] = max_float(pressure, 0);
            to->first_separation[lane] = to->separation[lane] = from->separation;
        }
    }
}

bool contacts_prepare(struct rigid *rigid) {
    if (!list_manifolds(rigid))
        return false;
    assign_slots(rigid);
    if (!ARRAY_RESERVE(&rigid->batches, rigid->batches.count))
        return false;
    pool_for(rigid->pool, rigid->batches.count, 4 * (size_t)BATCH_GRAIN, clear_batches, rigid);
    pool_for(rigid->pool, rigid->manifolds.count, MANIFOLD_GRAIN, fill_lanes, rigid);
    contacts_run(rigid, CONTACT_PREPARE, (struct substep){0});
    return true;
}

static void solve_batches(void *context, struct pool_chunk chunk) {
    SIMD_KERNELS(contact_kernels)->solve(context, chunk.begin, chunk.end);
}

void contacts_run(struct rigid *rigid, enum contact_stage stage, struct substep substep) {
    struct contact_job job = {.motions = rigid->motions,
                              .displacements = rigid->displacements,
                              .stage = stage,
                              .h = substep.h,
                              .kick = substep.kick};
    if (stage == CONTACT_PUSH) {
        const float frequency = CONTACT_FREQUENCY * rigid->rate;
        const float resistance = 2 * CONTACT_DAMPING + substep.h * frequency;
        job.push_rate = frequency / resistance;
        job.softness = 1 / (1 + substep.kick * frequency * resistance);
    }
    for (size_t color = 0; color <= CONTACT_COLORS; color++) {
        const size_t count = rigid->color_start[color + 1] - rigid->color_start[color];
        if (count == 0)
            continue;
        job.batches = rigid->batches.items + rigid->color_start[color];
        pool_for(rigid->pool, count, color < CONTACT_COLORS ? BATCH_GRAIN : count, solve_batches,
                 &job);
    }
}

static void read_forces(void *context, struct pool_chunk chunk) {
    struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const struct manifold *manifold = &rigid->manifolds.items[i];
        const struct contact_batch *batch = &rigid->batches.items[manifold->slot / BATCH_LANES];
        const size_t lane = manifold->slot % BATCH_LANES;
        for (uint32_t k = 0; k < manifold->count; k++) {
            const struct batch_point *from = &batch->points[k];
            struct contact_point *to = &rigid->points.items[manifold->first + k];
            const vec3 friction = {from->friction_force[0][lane], from->friction_force[1][lane],
                                   from->friction_force[2][lane]};
            to->force = vec3_add_scaled(friction, to->normal, from->normal_force[lane]);
        }
    }
}

void contacts_finish(struct rigid *rigid) {
    pool_for(rigid->pool, rigid->manifolds.count, 4 * (size_t)MANIFOLD_GRAIN, read_forces, rigid);
    cache_store(rigid);
}
