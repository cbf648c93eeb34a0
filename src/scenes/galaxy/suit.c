/* Parameters that suit a file whose units nobody has told us. */
#include "galaxy.h"

#include "kinetty/base/sort.h"

#include <stdlib.h>

enum {
    PROBES = 128,          /* bodies whose surroundings are examined */
    MAX_SCANNED = 100000,  /* of a larger system, an even sample stands for the rest */
    NEIGHBORS = 12,        /* within the softening length, in the denser parts */
    MAX_FOR_DOUBLE = 2500, /* bodies; up to here, double precision keeps the pace too */
    MAX_FOR_FINE_STEPS = 12000,
};

static const double ROUGH_THETA = 0.7;
static const double STEPS_PER_SECOND = 30, FEW_BODY_STEPS_PER_SECOND = 60;
static const double FEW_BODY_STEPS_PER_RADIAN = 40;
/* dt is this times the time to fall through one softening length, where the pull is strong. A
 * small system can afford the finer step, and would be a blur on the screen without it. */
static const double FALL_SHARE = 0.1, ROUGH_FALL_SHARE = 0.3;
/* The strongest pull of a softened point, over its mass / softening^2. */
static const double PEAK_PULL = 0.385;

static const double G_SI = 6.6743e-11;
static const double KNOWN_G[] = {
    6.6743e-11,         /* SI */
    6.6743e-8,          /* cgs */
    4.30091e-6,         /* kpc, km/s, suns */
    2.9591220828559e-4, /* au, days, suns */
    4.30091e-3,         /* pc, km/s, suns */
    4 * PI *PI,         /* au, years, suns */
    43007.1,            /* kpc, km/s, 1e10 suns */
};

/* What one body sees, with G = 1. */
struct surroundings {
    double neighbor_distance; /* to the NEIGHBORS-th nearest */
    double pull;              /* softened acceleration */
    double orbit_time;        /* a radian of the fastest orbit about any other body */
};

static void keep_if_near(double nearest[NEIGHBORS], double square) {
    int place = NEIGHBORS - 1;
    if (square >= nearest[place])
        return;
    for (; place > 0 && nearest[place - 1] > square; place--)
        nearest[place] = nearest[place - 1];
    nearest[place] = square;
}

static struct surroundings look_around(const struct bodies *bodies, size_t probe,
                                       double softening) {
    const size_t stride = (bodies->count + MAX_SCANNED - 1) / MAX_SCANNED;
    const struct body body = bodies_get(bodies, probe);
    double nearest[NEIGHBORS], fastest = 0;
    for (int i = 0; i < NEIGHBORS; i++)
        nearest[i] = INFINITY;
    dvec pull = {0};
    for (size_t i = 0; i < bodies->count; i += stride) {
        const dvec gap = dvec_sub(dvec_array_get(bodies->position, i), body.position);
        const double square = dvec_dot(gap, gap), softened = square + softening * softening;
        if (square == 0)
            continue;
        const double inverse_cube = 1 / (softened * sqrt(softened));
        const double rate_squared = (body.mass + bodies->mass[i]) * inverse_cube;
        keep_if_near(nearest, square);
        pull = dvec_add_scaled(pull, gap, bodies->mass[i] * inverse_cube);
        fastest = rate_squared > fastest ? rate_squared : fastest;
    }
    return (struct surroundings){sqrt(nearest[NEIGHBORS - 1]) / cbrt((double)stride),
                                 dvec_length(pull) * (double)stride, 1 / sqrt(fastest)};
}

/* The surroundings of the bodies in the dense parts, which set the scales. */
static struct surroundings survey(const struct bodies *bodies, double softening) {
    double distances[PROBES], pulls[PROBES], times[PROBES];
    const size_t count = min_size(bodies->count, PROBES);
    for (size_t i = 0; i < count; i++) {
        const struct surroundings seen = look_around(bodies, i * bodies->count / count, softening);
        distances[i] = seen.neighbor_distance;
        pulls[i] = seen.pull;
        times[i] = seen.orbit_time;
    }
    sort_numbers(distances, count);
    sort_numbers(pulls, count);
    sort_numbers(times, count);
    return (struct surroundings){sort_quantile(distances, count, 0.2),
                                 sort_quantile(pulls, count, 0.95),
                                 sort_quantile(times, count, 0.5)};
}

/* `balanced` is the G that would put the bodies in virial equilibrium. Most models have G = 1, and
 * may well start cold; other data mostly come in one of a few systems of units. */
static double g_near(double balanced, double total_mass) {
    if (!(balanced > 0 && isfinite(balanced)))
        return total_mass > 1e15 ? G_SI : 1;
    if (balanced > 0.02 && balanced < 3)
        return 1;
    for (size_t i = 0; i < COUNT_OF(KNOWN_G); i++)
        if (balanced > KNOWN_G[i] / 3 && balanced < KNOWN_G[i] * 3)
            return KNOWN_G[i];
    return text_rounded(balanced, 1);
}

static bool guess_g(const struct galaxy *galaxy, double *g, struct error *error) {
    const struct bodies_totals totals = bodies_totals(&galaxy->bodies);
    const double internal = totals.kinetic - dvec_dot(totals.momentum, totals.drift) / 2;
    double potential;
    if (!nbody_bare_potential(&galaxy->bodies, galaxy->context->pool, &potential, error))
        return false;
    *g = g_near(-2 * internal / potential, totals.mass);
    return true;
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

static bool is_large(const struct bodies *bodies) {
    return bodies->count > MAX_FOR_FINE_STEPS;
}

static double suitable_dt(const struct galaxy *galaxy, bool few) {
    const double softening = scene_param(galaxy->context, SOFTENING);
    const double g = scene_param(galaxy->context, G);
    const struct bodies *bodies = &galaxy->bodies;
    const struct surroundings dense = survey(bodies, softening);
    if (few)
        return dense.orbit_time / sqrt(g) / FEW_BODY_STEPS_PER_RADIAN;
    /* Without softening no fixed step is safe: take a short one. */
    const double length = fmax(softening, dense.neighbor_distance / 100);
    /* The probes would miss the few bodies next to a star or a black hole. */
    const double heaviest = bodies->mass[bodies_heaviest(bodies)];
    const double pull = fmax(dense.pull, PEAK_PULL * heaviest / (length * length));
    return (is_large(bodies) ? ROUGH_FALL_SHARE : FALL_SHARE) * sqrt(length / (g * pull));
}

bool galaxy_suit_parameters(struct galaxy *galaxy, double g_hint, struct error *error) {
    struct scene_context *context = galaxy->context;
    const size_t count = galaxy->bodies.count;
    const bool few = bodies_source_count(&galaxy->bodies) <= MAX_ORBS;
    double g = g_hint;
    if (g == 0 && !context->params.set_by_user[G] && !guess_g(galaxy, &g, error))
        return false;
    char note[MESSAGE_SIZE] = "";
    choose(context, G, g, note);
    choose(context, SOFTENING,
           few ? 0 : text_rounded(survey(&galaxy->bodies, 0).neighbor_distance / 2, 2), note);
    choose(context, DT, text_rounded(suitable_dt(galaxy, few), 2), note);
    choose(context, INTEGRATOR, few ? NBODY_HERMITE : NBODY_LEAPFROG, note);
    choose(context, PRECISION, count <= MAX_FOR_DOUBLE ? GRAVITY_DOUBLE : GRAVITY_SINGLE, note);
    if (is_large(&galaxy->bodies))
        choose(context, THETA, ROUGH_THETA, note);
    else if (!context->params.set_by_user[THETA])
        context->params.value[THETA] = GRAVITY_DEFAULT_THETA;
    context->pace = scene_param(context, DT) * (few ? FEW_BODY_STEPS_PER_SECOND : STEPS_PER_SECOND);
    const bool guessed = g_hint == 0 && g != 1 && !context->params.set_by_user[G];
    if (*note)
        report_note(context->reporter, "chose%s to suit the file%s; --set overrides them", note,
                    guessed ? " (g is a guess from its speeds and masses)" : "");
    return true;
}
