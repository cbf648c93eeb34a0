/* A few bodies as spheres with names: stars with the trails behind them, or planets with their
 * orbits. */
#include "galaxy.h"
#include "kinetty/physics/kepler.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/spheres.h"
#include "kinetty/render/splats.h"
#include "kinetty/render/trails.h"

enum { MIN_CROWD = 12, POINTS_BETWEEN_CHECKS = 8 };

/* A path that has strayed from its ellipse by this share of its distance is drawn as it was. */
static const double STRAY = 0.06;
static const float HAZE_RADIUS = 0.6F;  /* in picture units */
static const float CORE_RADIUS = 0.25F; /* of the framing */
static const float STAR_SHINE = 2.2F, PLANET_SHINE = 0.8F;

struct trail_style {
    size_t length;
    float head;
    bool dotted;
};

static uint64_t steps_between_points(const struct galaxy *galaxy) {
    return galaxy->context->preset == CLASSIC ? 5 : galaxy->context->preset == FIGURE8 ? 1 : 2;
}

static struct trail_style trail_style_of(const struct galaxy *galaxy) {
    switch (galaxy->context->preset) {
    case CLASSIC:
        return (struct trail_style){70, 0.8F, true};
    case FIGURE8:
        return (struct trail_style){260, 1}; /* it reaches the next star */
    case PYTHAGOREAN:
        return (struct trail_style){300, 1, true};
    default:
        return (struct trail_style){
            galaxy->orb_count > 3 && !galaxy_is_planetary(&galaxy->bodies) ? 100 : TRAIL_POINTS, 1};
    }
}

static vec3 orb_position(const struct galaxy *galaxy, size_t orb) {
    return galaxy_to_picture(galaxy, dvec_array_get(galaxy->bodies.position, orb));
}

struct trail_history galaxy_new_trails(const struct galaxy *galaxy) {
    return trail_history_make(&galaxy->context->arena, galaxy->orb_count, TRAIL_POINTS,
                              steps_between_points(galaxy));
}

void galaxy_extend_trails(struct galaxy *galaxy, uint64_t step) {
    for (size_t orb = 0; orb < galaxy->orb_count; orb++)
        trail_history_record(&galaxy->trails, orb, step,
                             galaxy_to_trail(galaxy, dvec_array_get(galaxy->bodies.position, orb)));
}

static struct kepler_orbit orbit_of(const struct galaxy *galaxy, size_t orb, size_t sun_index) {
    const struct point_mass sun = point_masses_get(&galaxy->bodies, sun_index);
    const struct point_mass planet = point_masses_get(&galaxy->bodies, orb);
    return kepler_orbit_of(scene_param(galaxy->context, G) * (sun.mass + planet.mass),
                           dvec_sub(planet.position, sun.position),
                           dvec_sub(planet.velocity, sun.velocity));
}

/* The trails are still at true distances. */
static bool has_kept_to(const struct galaxy *galaxy, const struct kepler_orbit *orbit,
                        const struct trail *planet, const struct trail *sun) {
    for (size_t age = 1; age < planet->count; age += POINTS_BETWEEN_CHECKS) {
        const dvec offset = dvec_scale(
            dvec_from_vec3(vec3_sub(planet->points[age], sun->points[age])), galaxy->units.length);
        const dvec expected = kepler_position(orbit, kepler_anomaly_of(orbit, offset));
        if (dvec_length(dvec_sub(offset, expected)) > STRAY * dvec_length(offset))
            return false;
    }
    return true;
}

static bool shows_ellipse(const struct galaxy *galaxy, const struct trail *trails, size_t orb,
                          size_t sun) {
    const struct kepler_orbit orbit = orbit_of(galaxy, orb, sun);
    const int choice = scene_int(galaxy->context, ORBITS);
    if (choice == ORBITS_TRAILS || orb == sun || !(orbit.eccentricity < 1 && orbit.pericenter > 0))
        return false;
    return choice == ORBITS_ELLIPSES || (galaxy_is_planetary(&galaxy->bodies) &&
                                         scene_int(galaxy->context, INTEGRATOR) != NBODY_FORWARD &&
                                         has_kept_to(galaxy, &orbit, &trails[orb], &trails[sun]));
}

/* The one that a planet would follow from now on if the others were not there. */
static void trace_ellipse(const struct galaxy *galaxy, size_t orb, size_t sun_index, size_t length,
                          struct trail *trail) {
    const struct kepler_orbit orbit = orbit_of(galaxy, orb, sun_index);
    const dvec sun = dvec_array_get(galaxy->bodies.position, sun_index);
    const double anomaly =
        kepler_anomaly_of(&orbit, dvec_sub(dvec_array_get(galaxy->bodies.position, orb), sun));
    *trail = (struct trail){trail->points, length, trail->color, 0.9F, 0.12F};
    for (size_t i = 1; i < length; i++) {
        const double behind = 2 * PI * (double)i / (double)(length - 1);
        trail->points[i] =
            galaxy_to_picture(galaxy, dvec_add(sun, kepler_position(&orbit, anomaly - behind)));
    }
}

static struct trail *draw_paths(const struct galaxy *galaxy, size_t heaviest,
                                struct display_list *list) {
    const struct trail_style style = trail_style_of(galaxy);
    struct trail *trails =
        trails_add_history(list, &galaxy->trails, galaxy->context->step, style.length);
    bool ellipses[MAX_ORBS];
    for (size_t orb = 0; trails && orb < galaxy->orb_count; orb++)
        ellipses[orb] = shows_ellipse(galaxy, trails, orb, heaviest);
    for (size_t orb = 0; trails && orb < galaxy->orb_count; orb++) {
        struct trail *trail = &trails[orb];
        trail->color = galaxy->light[orb];
        trail->head = style.head;
        trail->dotted = style.dotted;
        trail->points[0] = orb_position(galaxy, orb);
        if (ellipses[orb])
            trace_ellipse(galaxy, orb, heaviest, style.length, trail);
        else
            for (size_t age = 1; age < trail->count; age++)
                trail->points[age] = galaxy_trail_to_picture(galaxy, trail->points[age]);
    }
    return trails;
}

/* A few orbs are framed on their trails, which change more slowly than their places. A crowd is
 * steady by itself, and its trails would leave it small. */
static struct framing frame_orbs(const struct trail *trails, size_t count, bool planetary) {
    const bool crowd = !planetary && count >= MIN_CROWD;
    const size_t points_each = crowd ? 1 : BULK_SAMPLES / count;
    struct bulk_sample sample;
    sample.count = 0;
    for (size_t orb = 0; orb < count; orb++)
        for (size_t i = 0; i < points_each; i++)
            bulk_add(&sample,
                     dvec_from_vec3(trails[orb].points[trails[orb].count * i / points_each]));
    struct framing framing = crowd ? framing_of_bulk(&sample, 0.03F, 1.4F)
                                   : framing_of_bulk(&sample, 0, planetary ? 1.1F : 1.2F);
    framing.half_size = vec3_max(framing.half_size, (vec3){0.8F, 0.55F, 0.1F});
    return framing;
}

/* A label would cover the sun among its planets. */
static void draw_names(const struct galaxy *galaxy, size_t sun, const struct trail *trails,
                       struct display_list *list) {
    size_t named = 0;
    for (size_t orb = 0; orb < galaxy->orb_count; orb++)
        named += orb != sun && galaxy->names[orb].text[0];
    struct label *label = named ? labels_add(list, named) : NULL;
    for (size_t orb = 0; label && orb < galaxy->orb_count; orb++) {
        if (orb == sun || !galaxy->names[orb].text[0])
            continue;
        *label = (struct label){orb_position(galaxy, orb), galaxy->light[orb],
                                .radius = 1.4F * trails[orb].radius};
        text_append(label->text, sizeof label->text, "%s", galaxy->names[orb].text);
        label++;
    }
}

/* A file's radii are drawn to scale if they show so, and else enlarged alike. Without them, sizes
 * only hint at the masses. `usual` suits the largest. */
static float radius_of(const struct galaxy *galaxy, size_t orb, size_t heaviest, bool planetary,
                       float usual) {
    double largest = 0;
    for (size_t i = 0; galaxy->radii && i < galaxy->orb_count; i++)
        largest = fmax(largest, galaxy->radii[i]);
    if (galaxy->radii && largest > 0) {
        const float shown =
            clamp_float((float)(largest / galaxy->units.length), usual / 2, 10 * usual);
        return max_float(shown * (float)(galaxy->radii[orb] / largest), usual / 6);
    }
    const double share = galaxy->bodies.mass[orb] / galaxy->bodies.mass[heaviest];
    return usual * clamp_float((float)pow(share, planetary ? 0.06 : 1.0 / 3), 0.3F, 1);
}

static void draw_spheres(const struct galaxy *galaxy, size_t heaviest, bool planetary,
                         struct trail *trails, struct display_list *list) {
    const vec3 size = list->framing.half_size;
    const float crowding =
        planetary ? 0.8F : powf(3 / (float)max_size(galaxy->orb_count, 3), 0.56F);
    const float largest = 0.065F * crowding * max_float(size.x, max_float(size.y, size.z));
    /* Small stars are paler, to stand out from their trails. */
    const float desaturation = planetary ? 0 : 0.25F * (1 - crowding);
    struct sphere *spheres = spheres_add(list, galaxy->orb_count);
    for (size_t orb = 0; spheres && orb < galaxy->orb_count; orb++) {
        const bool star = !planetary || orb == heaviest;
        const rgb color = rgb_lerp(galaxy->light[orb], rgb_gray(1), desaturation);
        spheres[orb] = (struct sphere){
            orb_position(galaxy, orb), radius_of(galaxy, orb, heaviest, planetary, largest), color,
            star ? STAR_SHINE : PLANET_SHINE, galaxy->orb_count > MIN_CROWD ? '*' : 'O'};
        trails[orb].radius = spheres[orb].radius;
    }
}

/* A haze round each star, which joins those of one disc into a galaxy. */
static void draw_haze(const struct galaxy *galaxy, struct display_list *list) {
    struct splat *splats = splats_add(list, galaxy->orb_count, HAZE_RADIUS);
    for (size_t orb = 0; splats && orb < galaxy->orb_count; orb++)
        splats[orb] =
            (struct splat){orb_position(galaxy, orb), rgb_scale(galaxy->light[orb], 0.5F), 0.06F};
}

/* A bright core and a name at the middle of each disc, whose stars are half of the orbs. */
static void draw_discs(const struct galaxy *galaxy, struct display_list *list) {
    const size_t firsts[] = {0, galaxy->orb_count / 2, galaxy->orb_count};
    struct splat *cores = splats_add(list, 2, CORE_RADIUS * list->framing.half_size.x);
    struct label *names = labels_add(list, 2);
    for (size_t disc = 0; cores && names && disc < 2; disc++) {
        struct bulk_sample sample;
        sample.count = 0;
        for (size_t orb = firsts[disc]; orb < firsts[disc + 1]; orb++)
            bulk_add(&sample, dvec_from_vec3(orb_position(galaxy, orb)));
        const struct framing middle = framing_of_bulk(&sample, 0.2, 1);
        const rgb light = galaxy->light[firsts[disc]];
        cores[disc] = (struct splat){middle.center, rgb_lerp(light, rgb_gray(1), 0.15F), 0.35F};
        const float below = 1.5F * middle.half_size.y + 0.2F * list->framing.half_size.y;
        names[disc] = (struct label){vec3_add(middle.center, (vec3){0, -below, 0}), light};
        text_append(names[disc].text, sizeof names[disc].text, "galaxy %zu", disc + 1);
    }
}

void galaxy_draw_orbs(const struct galaxy *galaxy, struct display_list *list) {
    const struct point_masses orbs = point_masses_slice(&galaxy->bodies, 0, galaxy->orb_count);
    const size_t heaviest = point_masses_heaviest(&orbs);
    const bool planetary = galaxy_is_planetary(&galaxy->bodies);
    struct trail *trails = draw_paths(galaxy, heaviest, list);
    if (!trails)
        return;
    list->framing = frame_orbs(trails, galaxy->orb_count, planetary);
    draw_spheres(galaxy, heaviest, planetary, trails, list);
    draw_names(galaxy, planetary ? heaviest : SIZE_MAX, trails, list);
    if (galaxy->context->preset == CLASSIC)
        draw_haze(galaxy, list);
    if (galaxy->context->preset == CLASSIC && !galaxy->context->input.count &&
        galaxy->orb_count >= MIN_CROWD)
        draw_discs(galaxy, list);
}
