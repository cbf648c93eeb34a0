/* Bodies from a file, and a look for them. */
#include "galaxy.h"
#include "kinetty/formats/source.h"
#include "kinetty/scenes/registry.h"
#include "starlight.h"

#include <float.h>

enum { CLUMP_ROUNDS = 8, MAX_MASS_CLASSES = 8, MIN_FOR_A_HALO = 1000 };

/* Two clumps count as two galaxies if they are this many times their summed radii apart. */
static const double CLEAR_SEPARATION = 2.2;
static const double HALO_BODY_OVER_STAR = 4;

static bool copy_bodies(struct galaxy *galaxy, const struct dataset *table, struct error *error) {
    const size_t orb_count = galaxy_orbs_among(table->count);
    if (orb_count && dataset_has(table, COLUMN_RADIUS))
        galaxy->radii = ARENA_NEW(&galaxy->context->arena, double, orb_count);
    if (!galaxy_allocate(galaxy, table->count, orb_count, error))
        return false;
    for (size_t i = 0; i < table->count; i++) {
        if (dataset_value(table, COLUMN_MASS, i) < 0)
            return error_fail(error,
                              "%s: body %zu has a negative mass; check the file or --columns",
                              galaxy->context->input.paths[0], i + 1);
        point_masses_set(&galaxy->bodies, i,
                         (struct point_mass){dataset_dvec(table, COLUMN_X, i),
                                             dataset_dvec(table, COLUMN_VX, i),
                                             dataset_value(table, COLUMN_MASS, i)});
    }
    for (size_t i = 0; i < galaxy->orb_count; i++) {
        text_append(galaxy->names[i].text, ORB_NAME_SIZE, "%s",
                    dataset_text(table, COLUMN_NAME, i));
        text_sanitize(galaxy->names[i].text);
        if (galaxy->radii)
            galaxy->radii[i] = fmax(fmin(dataset_value(table, COLUMN_RADIUS, i), DBL_MAX), 0);
    }
    const struct point_masses_totals totals = point_masses_totals(&galaxy->bodies);
    return isfinite(totals.mass + totals.kinetic + dvec_length(totals.center)) ||
           error_fail(error, "%s: its numbers are too large to add up; use other units",
                      galaxy->context->input.paths[0]);
}

/* A model without types still gives its halo away: bodies come in a few exact masses, and many are
 * far heavier than the lightest. Returns the mass above which they are dark, or infinity. */
static double halo_threshold(const struct point_masses *bodies) {
    double classes[MAX_MASS_CLASSES], lightest = INFINITY;
    size_t class_count = 0, heavy = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        size_t known = 0;
        while (known < class_count && classes[known] != bodies->mass[i])
            known++;
        if (known == MAX_MASS_CLASSES)
            return INFINITY;
        classes[known] = bodies->mass[i];
        class_count = max_size(class_count, known + 1);
        lightest = fmin(lightest, bodies->mass[i]);
    }
    for (size_t i = 0; i < bodies->count; i++)
        heavy += bodies->mass[i] > HALO_BODY_OVER_STAR * lightest;
    const bool plausible = heavy >= MIN_FOR_A_HALO && heavy < bodies->count / 4 * 3;
    return plausible ? HALO_BODY_OVER_STAR * lightest : INFINITY;
}

/* Gives white light to all that is not dark, or to everything if all is. Returns their number. */
static size_t mark_visible(struct galaxy *galaxy, const struct dataset *table) {
    const double threshold = table->type ? INFINITY : halo_threshold(&galaxy->bodies);
    size_t dark = 0;
    for (size_t i = 0; i < table->count; i++)
        dark += dataset_is_dark(table, i) || galaxy->bodies.mass[i] > threshold;
    const bool show_all = dark == table->count || galaxy->orb_count;
    for (size_t i = 0; i < table->count; i++)
        if (show_all || !(dataset_is_dark(table, i) || galaxy->bodies.mass[i] > threshold))
            galaxy->light[i] = rgb_gray(1);
    return show_all ? table->count : table->count - dark;
}

/* Leaves out the outliers of a crowd. */
static void sample_visible(const struct galaxy *galaxy, size_t visible,
                           struct bulk_sample *sample) {
    sample->count = 0;
    for (size_t i = 0, seen = 0; i < galaxy->bodies.count; i++)
        if (galaxy->light[i].r > 0 && seen++ % bulk_stride(visible) == 0)
            bulk_add(sample, dvec_array_get(galaxy->bodies.position, i));
    const struct bulk_box fence = bulk_fence(sample);
    const size_t count = sample->count;
    sample->count = 0;
    for (size_t i = 0; i < count; i++)
        if (galaxy->orb_count || bulk_contains(fence, sample->points[i]))
            bulk_add(sample, sample->points[i]);
}

struct clumps {
    size_t count; /* 1 or 2 */
    dvec center[FAMILY_COUNT];
    double radius[FAMILY_COUNT]; /* holds half of the clump */
    size_t members[FAMILY_COUNT];
};

static double distance(dvec a, dvec b) {
    return dvec_length(dvec_sub(a, b));
}

static size_t clump_of(const struct clumps *clumps, dvec point) {
    return clumps->count > 1 &&
           distance(point, clumps->center[1]) < distance(point, clumps->center[0]);
}

/* One round of k-means (Lloyd 1982). */
static struct clumps refined(const struct clumps *old, const struct bulk_sample *sample) {
    struct clumps clumps = {old->count};
    for (size_t k = 0; k < clumps.count; k++) {
        double coordinates[4][BULK_SAMPLES];
        struct point_masses members = {
            0, {coordinates[0], coordinates[1], coordinates[2]}, .mass = coordinates[3]};
        members.velocity = members.position; /* unused */
        for (size_t i = 0; i < sample->count; i++)
            if (clump_of(old, sample->points[i]) == k)
                point_masses_set(&members, members.count++,
                                 (struct point_mass){sample->points[i], sample->points[i], 1});
        clumps.members[k] = members.count;
        clumps.center[k] = point_masses_totals(&members).center;
        clumps.radius[k] = point_masses_half_mass_radius(&members, clumps.center[k]);
    }
    return clumps;
}

static struct clumps find_clumps(const struct bulk_sample *sample) {
    const struct clumps one = refined(&(struct clumps){1}, sample);
    /* The rows of two galaxies mostly follow each other. */
    struct clumps two = {2, {sample->points[0], sample->points[sample->count - 1]}};
    for (int round = 0; round < CLUMP_ROUNDS; round++)
        two = refined(&two, sample);
    const size_t smaller = min_size(two.members[0], two.members[1]);
    const bool clear =
        smaller >= max_size(sample->count / 10, 5) &&
        distance(two.center[0], two.center[1]) > CLEAR_SEPARATION * (two.radius[0] + two.radius[1]);
    return clear ? two : one;
}

static uint32_t own_color(const struct dataset *table, size_t row, bool is_orb) {
    const uint32_t color = dataset_color(table, row);
    return color == DATASET_NO_COLOR && is_orb
               ? dataset_conventional_color(dataset_text(table, COLUMN_NAME, row))
               : color;
}

static void color_bodies(struct galaxy *galaxy, const struct dataset *table,
                         const struct clumps *clumps) {
    const struct starlight families[] = {starlight_of(FAMILY_BLUE), starlight_of(FAMILY_ROSE)};
    for (size_t i = 0; i < table->count; i++) {
        const dvec position = dataset_dvec(table, COLUMN_X, i);
        const size_t k = clump_of(clumps, position);
        const double radius = distance(position, clumps->center[k]) / clumps->radius[k];
        struct random random = random_stream(galaxy->context->seed, 0, i);
        const uint32_t color = own_color(table, i, i < galaxy->orb_count);
        if (color != DATASET_NO_COLOR)
            galaxy->light[i] = rgb_from_hex(color);
        else if (galaxy->orb_count)
            galaxy->light[i] = clumps->count > 1 ? families[k].outer : starlight_of_orb(i);
        else if (galaxy->light[i].r > 0)
            galaxy->light[i] = starlight_in_disc(&families[k], radius, 0, &random);
    }
}

static void choose_look(struct galaxy *galaxy, const struct dataset *table) {
    struct bulk_sample sample;
    sample_visible(galaxy, mark_visible(galaxy, table), &sample);
    const struct clumps clumps = find_clumps(&sample);
    color_bodies(galaxy, table, &clumps);
    const double length = hypot(clumps.radius[0], clumps.radius[1]);
    const dvec origin = galaxy->orb_count ? point_masses_totals(&galaxy->bodies).center
                                          : bulk_box(&sample, 0.5).center;
    galaxy->units = (struct picture_units){origin, length > 0 ? length : 1};
}

/* With the pace of a preset, a dt in the file's units might take a step an hour. */
static void keep_step_rate(struct scene_context *context) {
    const double usual_dt = scene_preset_values(&galaxy_scene, context->preset).value[DT];
    context->pace *= scene_param(context, DT) / usual_dt;
}

bool galaxy_load(struct galaxy *galaxy, struct error *error) {
    struct scene_context *context = galaxy->context;
    struct dataset *table = &context->loaded;
    if (!source_load(context->input.paths[0], &context->input.options, context->reporter, table,
                     error) ||
        !copy_bodies(galaxy, table, error))
        return false;
    choose_look(galaxy, table);
    if (context->params.set_by_user[BODIES])
        report_note(context->reporter,
                    "the file decides the number of bodies; bodies has no effect");
    context->params.value[BODIES] = (double)galaxy->bodies.count;
    if (!context->preset_named)
        return galaxy_choose_params(
            galaxy, table->gravity > 0 ? table->gravity : table->gravity_of_units, error);
    keep_step_rate(context);
    return true;
}
