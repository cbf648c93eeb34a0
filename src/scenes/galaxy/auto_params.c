/* Parameters that suit a file whose units nobody has told us. They come from quantiles, so that
 * neither the origin nor an outlier matters. */
#include "galaxy.h"

#include "kinetty/base/sort.h"
#include "kinetty/physics/kepler.h"

enum {
    PROBES = 128,          /* bodies whose surroundings are examined */
    MAX_SCANNED = 100000,  /* of a larger system, an even sample stands for the rest */
    NEIGHBORS = 12,        /* within the softening length, in the denser parts */
    MAX_FOR_DOUBLE = 2500, /* bodies; up to here, double precision keeps the pace too */
};

static const double STEPS_PER_SECOND = 30, FEW_BODY_STEPS_PER_SECOND = 60;
static const double FEW_BODY_STEPS_PER_RADIAN = 40;
/* dt is this times the time to fall through one softening length, where the pull is strong. */
static const double FALL_SHARE = 0.1;
/* The strongest pull of a softened point, over its mass / softening^2. */
static const double PEAK_PULL = 0.385;
/* A hot system takes at least this many steps to cross its own bulk. */
static const double STEPS_PER_CROSSING = 50;
/* An orbit that comes this many times closer than it starts would stall hermite's shared clock. */
static const double PLUNGE = 100;
/* Bodies up to this share of their sun, as asteroids are, hardly deflect each other. */
static const double MINOR_MASS = 1e-8;
/* An angle that is no more than the rounding of a file's numbers. */
static const double HEAD_ON = 1e-5;

/* What one body sees, with G = 1. */
struct surroundings {
    double neighbor_distance; /* to the NEIGHBORS-th nearest */
    double pull;              /* softened acceleration */
    double orbit_time;        /* a radian of the fastest orbit about any other body */
    dvec pull_vector;         /* for one body only */
};

/* The bodies to examine: tracers count only where they are all the crowd there is. */
struct crowd {
    const struct point_masses *bodies;
    bool has_tracers;
    size_t count;
};

static struct crowd crowd_of(const struct point_masses *bodies) {
    size_t massive = 0;
    for (size_t i = 0; i < bodies->count; i++)
        massive += bodies->mass[i] > 0;
    return massive > MAX_ORBS ? (struct crowd){bodies, false, massive}
                              : (struct crowd){bodies, true, bodies->count};
}

static bool is_in_crowd(const struct crowd *crowd, size_t i) {
    return crowd->has_tracers || crowd->bodies->mass[i] > 0;
}

static void keep_if_near(double nearest[NEIGHBORS], double square) {
    int place = NEIGHBORS - 1;
    if (square >= nearest[place])
        return;
    for (; place > 0 && nearest[place - 1] > square; place--)
        nearest[place] = nearest[place - 1];
    nearest[place] = square;
}

static struct surroundings surroundings_of(const struct crowd *crowd, size_t probe,
                                           double softening) {
    const struct point_masses *bodies = crowd->bodies;
    const size_t stride = (crowd->count + MAX_SCANNED - 1) / MAX_SCANNED;
    const struct point_mass body = point_masses_get(bodies, probe);
    double nearest[NEIGHBORS], fastest = 0;
    for (int i = 0; i < NEIGHBORS; i++)
        nearest[i] = INFINITY;
    dvec pull = {0};
    for (size_t i = 0; i < bodies->count; i += stride) {
        const dvec gap = dvec_sub(dvec_array_get(bodies->position, i), body.position);
        const double square = dvec_dot(gap, gap), softened = square + softening * softening;
        if (square == 0 || !is_in_crowd(crowd, i))
            continue;
        const double inverse_cube = 1 / (softened * sqrt(softened));
        const double rate_squared = (body.mass + bodies->mass[i]) * inverse_cube;
        keep_if_near(nearest, square);
        pull = dvec_add_scaled(pull, gap, bodies->mass[i] * inverse_cube);
        fastest = rate_squared > fastest ? rate_squared : fastest;
    }
    return (struct surroundings){sqrt(nearest[NEIGHBORS - 1]) / cbrt((double)stride),
                                 dvec_length(pull) * (double)stride, 1 / sqrt(fastest), pull};
}

/* The surroundings of the bodies in the dense parts, which set the scales. */
static struct surroundings survey(const struct crowd *crowd, double softening) {
    double distances[PROBES], pulls[PROBES], times[PROBES];
    const size_t count = min_size(crowd->count, PROBES);
    for (size_t i = 0, member = 0, probe = 0; probe < count; i++) {
        if (!is_in_crowd(crowd, i) || member++ != probe * crowd->count / count)
            continue;
        const struct surroundings seen = surroundings_of(crowd, i, softening);
        distances[probe] = seen.neighbor_distance;
        pulls[probe] = seen.pull;
        times[probe++] = seen.orbit_time;
    }
    sort_numbers(distances, count);
    sort_numbers(pulls, count);
    sort_numbers(times, count);
    return (struct surroundings){sort_quantile(distances, count, 0.2),
                                 sort_quantile(pulls, count, 0.95),
                                 sort_quantile(times, count, 0.5)};
}

/* A few bodies can go without softening, and so can a sun whose minor bodies all keep clear of it.
 */
static bool suits_hermite(const struct point_masses *bodies, double g) {
    if (bodies->count <= MAX_ORBS)
        return true;
    if (point_masses_source_count(bodies) > MAX_FOR_DOUBLE || !galaxy_is_planetary(bodies))
        return false;
    const struct point_mass sun = point_masses_get(bodies, point_masses_heaviest(bodies));
    size_t major = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        const dvec offset = dvec_sub(body.position, sun.position);
        const struct kepler_orbit orbit =
            kepler_orbit_of(g * sun.mass, offset, dvec_sub(body.velocity, sun.velocity));
        if (body.mass > MINOR_MASS * sun.mass)
            major++;
        else if (!(orbit.pericenter * PLUNGE > dvec_length(offset)))
            return false;
    }
    return major <= MAX_ORBS;
}

static bool is_along(dvec vector, dvec line) {
    return dvec_length(dvec_cross(vector, line)) <=
           HEAD_ON * dvec_length(vector) * dvec_length(line);
}

/* None, unless nothing orbits and two bodies fall along the line between them, as symmetry at rest
 * makes them. */
static double softening_for_few(const struct point_masses *bodies) {
    const struct crowd all = {bodies, true, galaxy_orbs_among(bodies->count)};
    dvec pulls[MAX_ORBS];
    double nearest = INFINITY;
    bool is_head_on = false;
    for (size_t i = 0; i < all.count; i++) {
        const struct point_mass a = point_masses_get(bodies, i);
        pulls[i] = surroundings_of(&all, i, 0).pull_vector;
        for (size_t j = 0; j < i; j++) {
            const struct point_mass b = point_masses_get(bodies, j);
            const dvec gap = dvec_sub(a.position, b.position);
            if (a.mass + b.mass == 0)
                continue;
            if (!is_along(dvec_sub(a.velocity, b.velocity), gap))
                return 0;
            nearest = dvec_length(gap) > 0 ? fmin(nearest, dvec_length(gap)) : nearest;
            is_head_on |= is_along(dvec_sub(pulls[i], pulls[j]), gap);
        }
    }
    return is_head_on && isfinite(nearest) ? nearest / PLUNGE : 0;
}

static double crossing_time(const struct point_masses *bodies) {
    const double size = bulk_largest_half(point_masses_bulk(bodies, bodies->position, 0.25));
    const double speed = bulk_largest_half(point_masses_bulk(bodies, bodies->velocity, 0.25));
    return size > 0 && speed > 0 ? 2 * size / speed : INFINITY;
}

static double suitable_dt(const struct scene_context *context, const struct crowd *crowd,
                          bool few) {
    const double softening = scene_param(context, SOFTENING), g = scene_param(context, G);
    const struct point_masses *bodies = crowd->bodies;
    const struct surroundings dense = survey(crowd, softening);
    if (few)
        return dense.orbit_time / sqrt(g) / FEW_BODY_STEPS_PER_RADIAN;
    /* Without softening no fixed step is safe: take a short one. */
    const double length = fmax(softening, dense.neighbor_distance / 100);
    /* The probes would miss the few bodies next to a star or a black hole. */
    const double heaviest = bodies->mass[point_masses_heaviest(bodies)];
    const double pull = fmax(dense.pull, PEAK_PULL * heaviest / (length * length));
    return fmin(FALL_SHARE * sqrt(length / (g * pull)), crossing_time(bodies) / STEPS_PER_CROSSING);
}

/* A round number, or the next smaller that a whole number of steps turns into `until`. */
static double landing_dt(double dt, double until) {
    dt = isfinite(dt) && dt > 0 ? text_rounded(dt, 2) : galaxy_scene.params.rows[DT].initial;
    const double landing = until > 0 ? until / ceil(until / dt * (1 - 1e-12)) : dt;
    return fabs(landing / dt - 1) < 1e-15 ? dt : landing;
}

/* Unless the user has set it. A value that is of no use, as for a lone body, gives the default. */
static void choose(struct scene_context *context, int row, double value, char note[MESSAGE_SIZE]) {
    if (context->params.set_by_user[row])
        return;
    const struct param *param = &galaxy_scene.params.rows[row];
    const bool usable = param->choices || (value >= param->low && value <= param->high);
    context->params.value[row] = usable ? value : param->initial;
    char text[PARAM_TEXT_SIZE];
    param_format(param, context->params.value[row], text);
    text_append(note, MESSAGE_SIZE, " %s=%s", param->name, text);
}

bool galaxy_choose_params(struct galaxy *galaxy, double file_g, struct error *error) {
    struct scene_context *context = galaxy->context;
    const bool *set_by_user = context->params.set_by_user;
    const struct point_masses *bodies = &galaxy->bodies;
    struct g_guess guess = {file_g};
    if (file_g == 0 && !set_by_user[G] && !galaxy_guess_g(bodies, context->pool, &guess, error))
        return false;
    char note[MESSAGE_SIZE] = "";
    choose(context, G, guess.g, note);
    const struct crowd crowd = crowd_of(bodies);
    const bool few = suits_hermite(bodies, scene_param(context, G));
    const double softening =
        few ? softening_for_few(bodies) : survey(&crowd, 0).neighbor_distance / 2;
    choose(context, SOFTENING, text_rounded(softening, 2), note);
    choose(context, DT, landing_dt(suitable_dt(context, &crowd, few), context->until), note);
    choose(context, INTEGRATOR, few ? NBODY_HERMITE : NBODY_LEAPFROG, note);
    /* Whoever sets the step or the method wants to see just that. */
    if (!few && !set_by_user[DT] && !set_by_user[INTEGRATOR])
        choose(context, SUBSTEPS, SUBSTEPS_AUTO, note);
    choose(context, PRECISION, bodies->count <= MAX_FOR_DOUBLE ? GRAVITY_DOUBLE : GRAVITY_SINGLE,
           note);
    if (!set_by_user[THETA])
        context->params.value[THETA] = GRAVITY_DEFAULT_THETA;
    context->pace = scene_param(context, DT) * (few ? FEW_BODY_STEPS_PER_SECOND : STEPS_PER_SECOND);
    if (*note)
        report_note(context->reporter, "chose%s to suit the file%s; --set overrides them", note,
                    guess.remark);
    return true;
}
