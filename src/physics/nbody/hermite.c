#include "hermite.h"

#include "hermite_kernels.h"

#include <assert.h>

/* Time within a step is counted in whole ticks, so that blocks line up exactly. */
static const uint64_t TICKS_PER_STEP = UINT64_C(1) << 48;

enum {
    MAX_SUBSTEPS = 1000000,
    FEW_BODIES = 16, /* so few share one sub-step, which costs little and conserves momentum */
    PAIRS_PER_CHUNK = 16384,
};

struct track {
    struct pull pull; /* at `time` */
    uint64_t time, substep;
    /* What rounding has left out of the position (Kahan 1965). In a close pass it would add up to
     * more than the method's own error. */
    dvec unmoved;
};

struct hermite {
    struct pool *pool;
    struct point_masses bodies;    /* each at the time of its track */
    struct point_masses predicted; /* all at `now`; shares the masses */
    struct track *tracks;
    uint32_t *active; /* the bodies whose sub-step ends at `now`, in order */

    /* Within a step. */
    const struct nbody_settings *settings;
    size_t source_count, active_count;
    uint64_t now;
    double tick;
};

struct hermite *hermite_create(struct arena *arena, struct pool *pool, struct point_masses bodies) {
    struct hermite *hermite = ARENA_NEW(arena, struct hermite, 1);
    if (!hermite)
        return NULL;
    *hermite = (struct hermite){.pool = pool,
                                .bodies = bodies,
                                .predicted = {bodies.count, dvec_array_create(arena, bodies.count),
                                              dvec_array_create(arena, bodies.count), bodies.mass},
                                .tracks = ARENA_NEW(arena, struct track, bodies.count),
                                .active = ARENA_NEW(arena, uint32_t, bodies.count)};
    return arena->failed ? NULL : hermite;
}

double hermite_bytes(size_t count) {
    return (double)count * (2 * sizeof(dvec) + sizeof(struct track) + sizeof(uint32_t));
}

/* Carries every body to `now` by its Taylor series, and lists those that are due. */
static void predict(struct hermite *hermite) {
    hermite->active_count = 0;
    for (size_t i = 0; i < hermite->bodies.count; i++) {
        const struct track *track = &hermite->tracks[i];
        const struct point_mass body = point_masses_get(&hermite->bodies, i);
        const double t = (double)(hermite->now - track->time) * hermite->tick;
        const dvec a = track->pull.acceleration, jerk = track->pull.jerk;
        const dvec mean_velocity =
            dvec_add_scaled(body.velocity, dvec_add_scaled(a, jerk, t / 3), t / 2);
        dvec_array_set(hermite->predicted.position, i,
                       dvec_add_scaled(body.position, mean_velocity, t));
        dvec_array_set(hermite->predicted.velocity, i,
                       dvec_add_scaled(body.velocity, dvec_add_scaled(a, jerk, t / 2), t));
        if (track->time + track->substep == hermite->now)
            hermite->active[hermite->active_count++] = (uint32_t)i;
    }
}

/* The integral over time t of the cubic with these values and slopes at its ends. */
static dvec integral(dvec start, dvec end, dvec start_slope, dvec end_slope, double t) {
    return dvec_scale(
        dvec_add_scaled(dvec_add(start, end), dvec_sub(start_slope, end_slope), t / 6), t / 2);
}

/* The longest power of two that is short enough and divides `now`; 0 if there is none. */
static uint64_t next_substep(const struct hermite *hermite, double rate) {
    const double longest = hermite->settings->accuracy / (rate * hermite->tick);
    uint64_t substep = hermite->now ? hermite->now & -hermite->now : TICKS_PER_STEP;
    while (substep && (double)substep > longest)
        substep /= 2;
    return substep;
}

static void correct(void *context, struct pool_chunk chunk) {
    struct hermite *hermite = context;
    const struct point_masses sources =
        point_masses_slice(&hermite->predicted, 0, hermite->source_count);
    for (size_t k = chunk.begin; k < chunk.end && !pool_canceled(hermite->pool); k++) {
        const size_t i = hermite->active[k];
        struct track *track = &hermite->tracks[i];
        const struct point_mass body = point_masses_get(&hermite->bodies, i);
        const struct pull old = track->pull;
        const struct pull new = SIMD_KERNELS(hermite_kernels)
                                    ->pull(&sources, point_masses_get(&hermite->predicted, i),
                                           &hermite->settings->gravity);
        const double t = (double)track->substep * hermite->tick;
        const dvec velocity = dvec_add(
            body.velocity, integral(old.acceleration, new.acceleration, old.jerk, new.jerk, t));
        const dvec move =
            dvec_add(integral(body.velocity, velocity, old.acceleration, new.acceleration, t),
                     track->unmoved);
        const dvec position = dvec_add(body.position, move);
        dvec_array_set(hermite->bodies.velocity, i, velocity);
        dvec_array_set(hermite->bodies.position, i, position);
        *track = (struct track){new, hermite->now, next_substep(hermite, new.rate),
                                dvec_sub(move, dvec_sub(position, body.position))};
    }
}

static void share_substep(struct hermite *hermite) {
    uint64_t shortest = TICKS_PER_STEP;
    for (size_t i = 0; i < hermite->source_count; i++)
        if (hermite->tracks[i].substep < shortest)
            shortest = hermite->tracks[i].substep;
    for (size_t i = 0; i < hermite->source_count; i++)
        hermite->tracks[i].substep = shortest;
}

static uint64_t next_due(const struct hermite *hermite) {
    uint64_t soonest = TICKS_PER_STEP;
    for (size_t i = 0; i < hermite->bodies.count; i++) {
        const uint64_t due = hermite->tracks[i].time + hermite->tracks[i].substep;
        soonest = due < soonest ? due : soonest;
    }
    return soonest;
}

bool hermite_step(struct hermite *hermite, const struct nbody_settings *settings,
                  struct error *error) {
    assert(settings->accuracy > 0);
    hermite->settings = settings;
    hermite->source_count = point_masses_source_count(&hermite->bodies);
    hermite->tick = settings->dt / (double)TICKS_PER_STEP;
    hermite->now = 0;
    /* A first sub-step of no length finds the forces. */
    for (size_t i = 0; i < hermite->bodies.count; i++)
        hermite->tracks[i] = (struct track){0};
    const size_t grain = PAIRS_PER_CHUNK / (hermite->source_count + FEW_BODIES) + 1;
    for (int substep = 0; substep < MAX_SUBSTEPS; substep++) {
        predict(hermite);
        pool_for(hermite->pool, hermite->active_count, grain, correct, hermite);
        if (hermite->now == TICKS_PER_STEP || pool_canceled(hermite->pool))
            return true;
        if (hermite->source_count <= FEW_BODIES)
            share_substep(hermite);
        const uint64_t due = next_due(hermite);
        if (due == hermite->now)
            break;
        hermite->now = due;
    }
    return error_fail(error, "two bodies are too close for hermite to follow in one step; "
                             "try a smaller dt, or some softening");
}
