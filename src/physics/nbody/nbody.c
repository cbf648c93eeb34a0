#include "kinetty/physics/nbody.h"

#include "hermite.h"

#include <assert.h>

enum {
    FEW_SOURCES = 16, /* with more, tracers are better off in the gravity solver's vectors */
    TRACERS_PER_CHUNK = 2048,
    MOVES_PER_CHUNK = 8192,
    MAX_SUBSTEPS = 10000,
    RK4_ARRAYS = 3,
};

struct nbody {
    struct pool *pool;
    struct point_masses bodies;
    enum nbody_integrator integrator;
    struct gravity *gravity;
    struct hermite *hermite;
    struct dvec_array acceleration;
    struct rk4 {
        struct dvec_array start; /* positions */
        struct dvec_array for_position,
            for_velocity; /* weighted sums of the stages' accelerations */
    } rk4;
    bool has_forces;                   /* the accelerations belong to the present positions... */
    struct gravity_settings force_law; /* ...under these settings */
};

struct nbody *nbody_create(struct arena *arena, struct pool *pool, struct point_masses bodies,
                           enum nbody_integrator integrator) {
    assert(bodies.count > 0 && integrator <= NBODY_RK4);
    struct nbody *nbody = ARENA_NEW(arena, struct nbody, 1);
    if (!nbody)
        return NULL;
    *nbody = (struct nbody){pool, bodies, integrator, gravity_create(arena, pool, bodies.count)};
    if (integrator == NBODY_HERMITE)
        nbody->hermite = hermite_create(arena, pool, bodies);
    else
        nbody->acceleration = dvec_array_create(arena, bodies.count);
    if (integrator == NBODY_RK4)
        nbody->rk4 = (struct rk4){dvec_array_create(arena, bodies.count),
                                  dvec_array_create(arena, bodies.count),
                                  dvec_array_create(arena, bodies.count)};
    return arena->failed ? NULL : nbody;
}

double nbody_bytes(size_t count, enum nbody_integrator integrator) {
    const double arrays = integrator == NBODY_RK4 ? 1 + RK4_ARRAYS : 1;
    return gravity_bytes(count) + (integrator == NBODY_HERMITE
                                       ? hermite_bytes(count)
                                       : arrays * (double)count * sizeof(dvec));
}

static struct gravity_bodies first_bodies(const struct point_masses *bodies, size_t count) {
    return (struct gravity_bodies){count, bodies->position.x, bodies->position.y,
                                   bodies->position.z, bodies->mass};
}

struct tracer_job {
    const struct nbody *nbody;
    size_t source_count;
};

static void accelerate_tracers(void *context, struct pool_chunk chunk) {
    const struct tracer_job *job = context;
    const struct point_masses *bodies = &job->nbody->bodies;
    const double g = job->nbody->force_law.g, softening = job->nbody->force_law.softening;
    for (size_t i = job->source_count + chunk.begin; i < job->source_count + chunk.end; i++) {
        const dvec position = dvec_array_get(bodies->position, i);
        dvec sum = {0};
        for (size_t j = 0; j < job->source_count; j++) {
            const dvec gap = dvec_sub(dvec_array_get(bodies->position, j), position);
            const double square = dvec_dot(gap, gap) + softening * softening;
            if (square > 0)
                sum = dvec_add_scaled(sum, gap, g * bodies->mass[j] / (square * sqrt(square)));
        }
        dvec_array_set(job->nbody->acceleration, i, sum);
    }
}

static bool same_law(const struct gravity_settings *a, const struct gravity_settings *b) {
    return a->g == b->g && a->softening == b->softening && a->solver == b->solver &&
           a->precision == b->precision && a->theta == b->theta;
}

static void find_forces(struct nbody *nbody, const struct gravity_settings *settings) {
    if (nbody->has_forces && same_law(&nbody->force_law, settings))
        return;
    nbody->force_law = *settings;
    const size_t count = nbody->bodies.count,
                 source_count = point_masses_source_count(&nbody->bodies);
    const size_t solved = source_count > FEW_SOURCES ? count : source_count;
    const struct dvec_array out = nbody->acceleration;
    gravity_evaluate(nbody->gravity, settings, first_bodies(&nbody->bodies, solved),
                     (struct gravity_results){out.x, out.y, out.z});
    pool_for(nbody->pool, count - solved, TRACERS_PER_CHUNK, accelerate_tracers,
             &(struct tracer_job){nbody, source_count});
    nbody->has_forces = !pool_canceled(nbody->pool);
}

struct advance_job {
    struct dvec_array value, rate;
    double time;
};

static void advance(void *context, struct pool_chunk chunk) {
    const struct advance_job job = *(const struct advance_job *)context;
    for (size_t i = chunk.begin; i < chunk.end; i++)
        dvec_array_set(
            job.value, i,
            dvec_add_scaled(dvec_array_get(job.value, i), dvec_array_get(job.rate, i), job.time));
}

static void kick(struct nbody *nbody, double time) {
    pool_for(nbody->pool, nbody->bodies.count, MOVES_PER_CHUNK, advance,
             &(struct advance_job){nbody->bodies.velocity, nbody->acceleration, time});
}

static void drift(struct nbody *nbody, double time) {
    pool_for(nbody->pool, nbody->bodies.count, MOVES_PER_CHUNK, advance,
             &(struct advance_job){nbody->bodies.position, nbody->bodies.velocity, time});
    nbody->has_forces = false;
}

struct rk4_job {
    const struct nbody *nbody;
    int stage;
    double dt;
};

/* Takes in one stage's accelerations, and moves the bodies to where the next stage is evaluated.
 * For x'' = a(x) the stages lie at x, x + v dt/2, x + v dt/2 + a1 dt^2/4 and x + v dt + a2 dt^2/2.
 */
static void rk4_stage(void *context, struct pool_chunk chunk) {
    const struct rk4_job *job = context;
    const struct point_masses *bodies = &job->nbody->bodies;
    const struct rk4 rk4 = job->nbody->rk4;
    const double dt = job->dt;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        const dvec a = dvec_array_get(job->nbody->acceleration, i);
        const dvec start = job->stage == 0 ? body.position : dvec_array_get(rk4.start, i);
        const dvec sum = dvec_array_get(rk4.for_position, i);
        const dvec weighted = dvec_array_get(rk4.for_velocity, i);
        dvec rate; /* the mean velocity from the start, over dt */
        if (job->stage == 0) {
            dvec_array_set(rk4.start, i, start);
            rate = dvec_scale(body.velocity, 0.5);
        } else if (job->stage == 1) {
            rate = dvec_add_scaled(dvec_scale(body.velocity, 0.5), sum, dt / 4);
        } else if (job->stage == 2) {
            rate = dvec_add_scaled(body.velocity, dvec_sub(weighted, sum), dt / 2);
        } else {
            rate = dvec_add_scaled(body.velocity, sum, dt / 6);
            dvec_array_set(bodies->velocity, i,
                           dvec_add_scaled(body.velocity, dvec_add(weighted, a), dt / 6));
        }
        dvec_array_set(bodies->position, i, dvec_add_scaled(start, rate, dt));
        dvec_array_set(rk4.for_position, i, job->stage == 0 ? a : dvec_add(sum, a));
        dvec_array_set(rk4.for_velocity, i, job->stage == 0 ? a : dvec_add_scaled(weighted, a, 2));
    }
}

/* The forces are known at the start. */
static void take_substep(struct nbody *nbody, const struct gravity_settings *gravity, double dt) {
    if (nbody->integrator == NBODY_FORWARD) {
        drift(nbody, dt);
        kick(nbody, dt);
    } else if (nbody->integrator == NBODY_EULER) {
        kick(nbody, dt);
        drift(nbody, dt);
    } else if (nbody->integrator == NBODY_LEAPFROG) {
        kick(nbody, dt / 2);
        drift(nbody, dt);
        find_forces(nbody, gravity);
        kick(nbody, dt / 2);
    } else {
        for (int stage = 0; stage < 4; stage++) {
            find_forces(nbody, gravity);
            pool_for(nbody->pool, nbody->bodies.count, MOVES_PER_CHUNK, rk4_stage,
                     &(struct rk4_job){nbody, stage, dt});
            nbody->has_forces = false;
        }
    }
}

static double largest_square(void *context, struct pool_chunk chunk) {
    const struct dvec_array *vectors = context;
    double largest = 0;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const double square = dvec_dot(dvec_array_get(*vectors, i), dvec_array_get(*vectors, i));
        largest = square > largest ? square : largest;
    }
    return largest;
}

/* How many equal sub-steps this time would need under the present forces (Power et al. 2003). */
static double substeps_for(struct nbody *nbody, const struct nbody_settings *settings,
                           double time) {
    const double softening = settings->gravity.softening;
    if (!(settings->fall_share > 0 && softening > 0))
        return 1;
    const double pull = sqrt(pool_max(nbody->pool, nbody->bodies.count, MOVES_PER_CHUNK,
                                      largest_square, &nbody->acceleration));
    return fmax(ceil(time / (settings->fall_share * sqrt(softening / pull))), 1);
}

bool nbody_step(struct nbody *nbody, const struct nbody_settings *settings, struct error *error) {
    assert(settings->dt > 0 && settings->gravity.softening >= 0);
    if (nbody->integrator == NBODY_HERMITE)
        return hermite_step(nbody->hermite, settings, error);
    double left = settings->dt;
    for (int done = 0; left > 0 && !pool_canceled(nbody->pool); done++) {
        find_forces(nbody, &settings->gravity);
        const double dt = left / fmin(substeps_for(nbody, settings, left), MAX_SUBSTEPS - done);
        take_substep(nbody, &settings->gravity, dt);
        left -= dt;
    }
    return true;
}

void nbody_invalidate_forces(struct nbody *nbody) {
    nbody->has_forces = false;
}

double nbody_potential_energy(struct nbody *nbody, const struct gravity_settings *settings) {
    struct gravity_settings law = *settings;
    if (nbody->integrator == NBODY_HERMITE) {
        law.solver = GRAVITY_DIRECT;
        law.precision = GRAVITY_DOUBLE;
    }
    double energy = 0;
    gravity_evaluate(nbody->gravity, &law,
                     first_bodies(&nbody->bodies, point_masses_source_count(&nbody->bodies)),
                     (struct gravity_results){.potential_energy = &energy});
    return energy;
}

bool nbody_bare_potential(const struct point_masses *bodies, struct pool *pool, double *energy,
                          struct error *error) {
    const struct gravity_settings law = {
        .g = 1, .precision = GRAVITY_DOUBLE, .theta = GRAVITY_DEFAULT_THETA};
    struct arena arena = {0};
    struct gravity *gravity = gravity_create(&arena, pool, bodies->count);
    const bool fits = arena_check(&arena, error);
    if (fits)
        gravity_evaluate(gravity, &law, first_bodies(bodies, point_masses_source_count(bodies)),
                         (struct gravity_results){.potential_energy = energy});
    arena_free(&arena);
    return fits;
}
