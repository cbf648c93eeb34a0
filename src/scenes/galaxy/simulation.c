/* The life of a run: building, stepping, measuring, keeping and saving. */
#include "galaxy.h"
#include "kinetty/render/stars.h"

/* The screen holds up to this many display lists at a time. */
enum { DISPLAY_LISTS = 3 };

static const char MASS_RECORD[] = "mass", NAME_RECORD[] = "orb_names",
                  RADIUS_RECORD[] = "orb_radii";

static const double CRITICAL_ENERGY_ERROR = 0.05;
/* For nbody_settings, in equilibrium; and the most that a collapse may shorten it by. */
static const double FALL_SHARE = 0.13, MAX_SHORTENING = 16;

static bool (*const SET_UPS[])(struct galaxy *, struct error *) = {
    [COLLISION] = galaxy_set_up_collision, [CLASSIC] = galaxy_set_up_classic,
    [ANTENNAE] = galaxy_set_up_antennae,   [DISK] = galaxy_set_up_disk,
    [PLUMMER] = galaxy_set_up_plummer,     [SOLAR] = galaxy_set_up_solar,
    [FIGURE8] = galaxy_set_up_figure8,     [PYTHAGOREAN] = galaxy_set_up_pythagorean,
};

static struct gravity_settings gravity_of(const struct scene_context *context) {
    return (struct gravity_settings){
        .g = scene_param(context, G),
        .softening = scene_param(context, SOFTENING),
        .solver = (enum gravity_solver)scene_int(context, SOLVER),
        .precision = (enum gravity_precision)scene_int(context, PRECISION),
        .theta = scene_param(context, THETA),
    };
}

static enum nbody_integrator integrator_of(const struct scene_context *context) {
    const int choice = scene_int(context, INTEGRATOR);
    return choice == INTEGRATOR_VERLET ? NBODY_LEAPFROG : (enum nbody_integrator)choice;
}

bool galaxy_allocate(struct galaxy *galaxy, size_t count, size_t orb_count, struct error *error) {
    struct scene_context *context = galaxy->context;
    const size_t lists = context->on_screen ? DISPLAY_LISTS : 1;
    const double bytes =
        (double)count * (double)(POINT_MASS_BYTES + sizeof(rgb) + lists * sizeof(struct star));
    if (!memory_require(bytes + nbody_bytes(count, integrator_of(context)), error, "%zu bodies",
                        count))
        return false;
    galaxy->bodies = point_masses_create(&context->arena, count);
    galaxy->light = ARENA_NEW(&context->arena, rgb, count);
    galaxy->orb_count = orb_count;
    galaxy->names = ARENA_NEW(&context->arena, struct orb_name, orb_count);
    galaxy->trails = galaxy_new_trails(galaxy);
    return arena_check(&context->arena, error);
}

static bool allocate_for_checkpoint(struct galaxy *galaxy, struct error *error) {
    const struct checkpoint *checkpoint = galaxy->context->resumed;
    const size_t count = checkpoint_count(checkpoint, MASS_RECORD);
    const size_t orb_count = checkpoint_count(checkpoint, NAME_RECORD) / ORB_NAME_SIZE;
    if (count == 0 || orb_count > min_size(count, MAX_ORBS))
        return error_fail(error, "the checkpoint's number of bodies is not valid");
    if (checkpoint_count(checkpoint, RADIUS_RECORD) > 0)
        galaxy->radii = ARENA_NEW(&galaxy->context->arena, double, orb_count);
    return galaxy_allocate(galaxy, count, orb_count, error);
}

static void begin_run(struct galaxy *galaxy) {
    const struct gravity_settings gravity = gravity_of(galaxy->context);
    const double kinetic = point_masses_totals(&galaxy->bodies).kinetic;
    const double energy = kinetic + nbody_potential_energy(galaxy->nbody, &gravity);
    galaxy->baseline =
        (struct baseline){energy, energy != 0 ? energy : kinetic, gravity.g, gravity.softening};
    galaxy_extend_trails(galaxy, 0);
}

static void mark_unused_params(const struct galaxy *galaxy) {
    struct scene_context *context = galaxy->context;
    const bool loaded = context->input.count > 0;
    const bool meeting = !loaded && (context->preset == COLLISION || context->preset == ANTENNAE);
    const bool spiral = !loaded && (context->preset == COLLISION || context->preset == DISK);
    const bool hermite = integrator_of(context) == NBODY_HERMITE;
    bool *unused = context->params.unused;
    for (int row = PERICENTER; row <= ARGUMENT2; row++)
        unused[row] = !meeting;
    unused[ARMS] = unused[TOOMRE_Q] = unused[HALO_MASS] = !spiral;
    unused[BODIES] = loaded;
    unused[PRECISION] = unused[SOLVER] = unused[THETA] = unused[SUBSTEPS] = hermite;
    unused[ACCURACY] = !hermite;
    unused[ORBITS] = galaxy->orb_count == 0;
    unused[EXPOSURE] = unused[DARK_MATTER] = galaxy->orb_count == galaxy->bodies.count;
}

void *galaxy_create(struct scene_context *context, struct error *error) {
    struct galaxy *galaxy = ARENA_NEW(&context->arena, struct galaxy, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    galaxy->context = context;
    const bool filled = context->resumed       ? allocate_for_checkpoint(galaxy, error)
                        : context->input.count ? galaxy_load(galaxy, error)
                                               : SET_UPS[context->preset](galaxy, error);
    if (!filled)
        return NULL;
    galaxy->nbody =
        nbody_create(&context->arena, context->pool, galaxy->bodies, integrator_of(context));
    if (!arena_check(&context->arena, error))
        return NULL;
    mark_unused_params(galaxy);
    if (!context->resumed)
        begin_run(galaxy);
    return galaxy;
}

/* A new g or softening changes the energy at a stroke. That is no error of the integrator's. */
static struct baseline baseline_under(struct galaxy *galaxy, const struct gravity_settings *now) {
    const struct baseline old = galaxy->baseline;
    if (old.g == now->g && old.softening == now->softening)
        return old;
    struct gravity_settings before = *now;
    before.g = old.g;
    before.softening = old.softening;
    const double change =
        nbody_potential_energy(galaxy->nbody, now) - nbody_potential_energy(galaxy->nbody, &before);
    return (struct baseline){old.energy + change, old.scale, now->g, now->softening};
}

/* Leapfrog errs by a share of the kinetic energy that goes with the square of its step. In a
 * collapse that energy is many times the total, against which the error is judged. */
static double fall_share_of(const struct galaxy *galaxy) {
    if (scene_int(galaxy->context, SUBSTEPS) == SUBSTEPS_OFF)
        return 0;
    const struct point_masses_totals totals = point_masses_totals(&galaxy->bodies);
    const double of_drift = dvec_dot(totals.momentum, totals.drift) / 2;
    const double ratio = (totals.kinetic - of_drift) / fabs(galaxy->baseline.energy - of_drift);
    return FALL_SHARE / (ratio > 1 ? fmin(pow(ratio, 0.75), MAX_SHORTENING) : 1);
}

enum step_result galaxy_step(void *state, struct error *error) {
    struct galaxy *galaxy = state;
    const struct scene_context *context = galaxy->context;
    const struct nbody_settings settings = {gravity_of(context), scene_param(context, DT),
                                            scene_param(context, ACCURACY), fall_share_of(galaxy)};
    galaxy->baseline = baseline_under(galaxy, &settings.gravity);
    if (context->held.down)
        galaxy->baseline.energy += galaxy_pull(galaxy);
    if (!nbody_step(galaxy->nbody, &settings, error))
        return STEP_FAILED;
    galaxy_extend_trails(galaxy, context->step + 1);
    return STEP_DONE;
}

/* Never -0, which would be printed with its sign. */
static double ratio_or_zero(double part, double whole) {
    return part != 0 && whole != 0 ? part / whole : 0;
}

void galaxy_measure(void *state, struct readings *readings) {
    struct galaxy *galaxy = state;
    const struct gravity_settings gravity = gravity_of(galaxy->context);
    const struct point_masses_totals totals = point_masses_totals(&galaxy->bodies);
    const struct baseline baseline = baseline_under(galaxy, &gravity);
    const double potential = nbody_potential_energy(galaxy->nbody, &gravity);
    const double energy = totals.kinetic + potential;
    double *value = readings->value;
    value[METRIC_BODIES] = (double)galaxy->bodies.count;
    value[METRIC_MASS] = totals.mass;
    value[METRIC_KINETIC] = totals.kinetic;
    value[METRIC_POTENTIAL] = potential;
    value[METRIC_ENERGY] = energy;
    value[METRIC_ENERGY_ERROR] = ratio_or_zero(energy - baseline.energy, baseline.scale);
    if (fabs(value[METRIC_ENERGY_ERROR]) > CRITICAL_ENERGY_ERROR)
        readings->health[METRIC_ENERGY_ERROR] = HEALTH_CRITICAL;
    value[METRIC_MOMENTUM] = dvec_length(totals.momentum);
    value[METRIC_ANGULAR_MOMENTUM] = dvec_length(totals.angular_momentum);
    value[METRIC_VIRIAL] = ratio_or_zero(2 * totals.kinetic, fabs(potential));
    value[METRIC_HALF_MASS_RADIUS] = point_masses_half_mass_radius(&galaxy->bodies, totals.center);
}

void galaxy_visit(void *state, struct state_visitor *visitor) {
    struct galaxy *galaxy = state;
    const struct point_masses bodies = galaxy->bodies;
    STATE_VISIT(visitor, "x", bodies.position.x, bodies.count);
    STATE_VISIT(visitor, "y", bodies.position.y, bodies.count);
    STATE_VISIT(visitor, "z", bodies.position.z, bodies.count);
    STATE_VISIT(visitor, "vx", bodies.velocity.x, bodies.count);
    STATE_VISIT(visitor, "vy", bodies.velocity.y, bodies.count);
    STATE_VISIT(visitor, "vz", bodies.velocity.z, bodies.count);
    STATE_VISIT(visitor, MASS_RECORD, bodies.mass, bodies.count);
    STATE_VISIT(visitor, "initial_energy", &galaxy->baseline.energy, 1);
    STATE_VISIT(visitor, "energy_scale", &galaxy->baseline.scale, 1);
    STATE_VISIT(visitor, "energy_g", &galaxy->baseline.g, 1);
    STATE_VISIT(visitor, "energy_softening", &galaxy->baseline.softening, 1);
    STATE_VISIT(visitor, "picture_origin", (double *)&galaxy->units.origin, 3);
    STATE_VISIT(visitor, "picture_length", &galaxy->units.length, 1);
    STATE_VISIT(visitor, "light", (float *)galaxy->light, 3 * bodies.count);
    STATE_VISIT(visitor, NAME_RECORD, (uint8_t *)galaxy->names, galaxy->orb_count * ORB_NAME_SIZE);
    STATE_VISIT(visitor, "orb_trails", galaxy->trails.points, galaxy->orb_count * TRAIL_POINTS);
    if (galaxy->radii)
        STATE_VISIT(visitor, RADIUS_RECORD, galaxy->radii, galaxy->orb_count);
}

bool galaxy_restore(void *state, struct error *error) {
    struct galaxy *galaxy = state;
    if (!(galaxy->units.length > 0) || galaxy->baseline.g < 0 || galaxy->baseline.softening < 0)
        return error_fail(error, "the checkpoint's units are not valid");
    for (size_t i = 0; i < galaxy->bodies.count; i++)
        if (galaxy->bodies.mass[i] < 0 || rgb_smallest(galaxy->light[i]) < 0)
            return error_fail(error, "the checkpoint's body %zu has a negative mass or light",
                              i + 1);
    for (size_t i = 0; i < galaxy->orb_count; i++) {
        galaxy->names[i].text[ORB_NAME_SIZE - 1] = '\0';
        text_sanitize(galaxy->names[i].text);
    }
    nbody_invalidate_forces(galaxy->nbody);
    return true;
}

bool galaxy_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct point_masses *bodies = &((const struct galaxy *)state)->bodies;
    if (!dataset_create(data, &(struct dataset_def){.count = bodies->count, .has_mass = true},
                        error))
        return false;
    for (size_t row = 0; row < bodies->count; row++) {
        const struct point_mass body = point_masses_get(bodies, row);
        const double values[] = {body.position.x, body.position.y, body.position.z, body.velocity.x,
                                 body.velocity.y, body.velocity.z, body.mass};
        for (size_t column = 0; column < COUNT_OF(values); column++)
            dataset_set(data, column, row, values[column]);
    }
    return true;
}
