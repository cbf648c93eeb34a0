/* A few bodies as spheres with names: stars with the trails behind them, or planets with their
 * orbits. */
#include "galaxy.h"
#include "kinetty/physics/kepler.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/spheres.h"
#include "kinetty/render/trails.h"

enum { ORBIT_POINTS = 160, MIN_CROWD = 12 };

static const double SUN_SHARE_OF_MASS = 0.95;
static const float STAR_SHINE = 2.2F, PLANET_SHINE = 0.8F;

struct trail_style {
    uint64_t steps_between_points;
    size_t length;
    float head;
};

static struct trail_style trail_style_of(const struct galaxy *galaxy) {
    switch (galaxy->context->preset) {
    case CLASSIC:
        return (struct trail_style){5, TRAIL_POINTS, 0.7F};
    case FIGURE8:
        return (struct trail_style){1, 260, 1}; /* it reaches the next star */
    default:
        return (struct trail_style){2, galaxy->orb_count > 3 ? 100 : TRAIL_POINTS, 1};
    }
}

static vec3 orb_position(const struct galaxy *galaxy, size_t orb) {
    return galaxy_to_picture(galaxy, dvec_array_get(galaxy->bodies.position, orb));
}

struct trail_history galaxy_new_trails(const struct galaxy *galaxy) {
    return trail_history_make(&galaxy->context->arena, galaxy->orb_count, TRAIL_POINTS,
                              trail_style_of(galaxy).steps_between_points);
}

void galaxy_extend_trails(struct galaxy *galaxy, uint64_t step) {
    for (size_t orb = 0; orb < galaxy->orb_count; orb++)
        trail_history_record(&galaxy->trails, orb, step,
                             galaxy_to_trail(galaxy, dvec_array_get(galaxy->bodies.position, orb)));
}

static struct trail *draw_trails(const struct galaxy *galaxy, struct display_list *list) {
    const struct trail_style style = trail_style_of(galaxy);
    struct trail *trails =
        trails_add_history(list, &galaxy->trails, galaxy->context->step, style.length);
    for (size_t orb = 0; trails && orb < galaxy->orb_count; orb++) {
        struct trail *trail = &trails[orb];
        trail->color = galaxy->light[orb];
        trail->head = style.head;
        trail->points[0] = orb_position(galaxy, orb);
        for (size_t age = 1; age < trail->count; age++)
            trail->points[age] = galaxy_trail_to_picture(galaxy, trail->points[age]);
    }
    return trails;
}

/* The ellipse that each planet would follow from now on if the others were not there. */
static struct trail *draw_orbits(const struct galaxy *galaxy, size_t sun_index,
                                 struct display_list *list) {
    const struct body sun = bodies_get(&galaxy->bodies, sun_index);
    struct trail *trails = trails_add(list, galaxy->orb_count, ORBIT_POINTS);
    for (size_t orb = 0; trails && orb < galaxy->orb_count; orb++) {
        const struct body planet = bodies_get(&galaxy->bodies, orb);
        const dvec offset = dvec_sub(planet.position, sun.position);
        const struct kepler_orbit orbit =
            kepler_orbit_of(scene_param(galaxy->context, G) * (sun.mass + planet.mass), offset,
                            dvec_sub(planet.velocity, sun.velocity));
        const bool closed = orbit.eccentricity < 1 && orbit.pericentre > 0;
        const double anomaly = kepler_anomaly_of(&orbit, offset);
        vec3 *points = trails[orb].points;
        trails[orb] =
            (struct trail){points, closed ? ORBIT_POINTS : 1, galaxy->light[orb], 0.9F, 0.12F};
        points[0] = orb_position(galaxy, orb);
        for (size_t i = 1; i < trails[orb].count; i++) {
            const double behind = 2 * PI * (double)i / (ORBIT_POINTS - 1);
            points[i] = galaxy_to_picture(
                galaxy, dvec_add(sun.position, kepler_position(&orbit, anomaly - behind)));
        }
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
    struct framing framing = crowd ? framing_of_bulk(&sample, 0.03F, 1.25F)
                                   : framing_of_bulk(&sample, 0, planetary ? 1.1F : 1.2F);
    framing.half_size = vec3_max(framing.half_size, (vec3){0.8F, 0.55F, 0.1F});
    return framing;
}

/* A label would cover the sun among its planets. */
static void draw_names(const struct galaxy *galaxy, size_t sun, struct display_list *list) {
    size_t named = 0;
    for (size_t orb = 0; orb < galaxy->orb_count; orb++)
        named += orb != sun && galaxy->names[orb].text[0];
    struct label *label = named ? labels_add(list, named) : NULL;
    for (size_t orb = 0; label && orb < galaxy->orb_count; orb++) {
        if (orb == sun || !galaxy->names[orb].text[0])
            continue;
        *label = (struct label){orb_position(galaxy, orb), galaxy->light[orb]};
        text_append(label->text, sizeof label->text, "%s", galaxy->names[orb].text);
        label++;
    }
}

/* Sizes only hint at the masses: to scale, nothing would show. */
static void draw_spheres(const struct galaxy *galaxy, size_t heaviest, bool planetary,
                         struct trail *trails, struct display_list *list) {
    const vec3 size = list->framing.half_size;
    const float crowding =
        planetary ? 0.8F : powf(3 / (float)max_size(galaxy->orb_count, 3), 0.52F);
    const float largest = 0.065F * crowding * max_float(size.x, max_float(size.y, size.z));
    /* Small stars are paler, to stand out from their trails. */
    const float pallor = planetary ? 0 : 0.25F * (1 - crowding);
    struct sphere *spheres = spheres_add(list, galaxy->orb_count);
    for (size_t orb = 0; spheres && orb < galaxy->orb_count; orb++) {
        const double share = galaxy->bodies.mass[orb] / galaxy->bodies.mass[heaviest];
        const float scale = clamp_float((float)pow(share, planetary ? 0.06 : 1.0 / 3), 0.3F, 1);
        const bool star = !planetary || orb == heaviest;
        const rgb color = rgb_lerp(galaxy->light[orb], rgb_grey(1), pallor);
        spheres[orb] = (struct sphere){orb_position(galaxy, orb), largest * scale, color,
                                       star ? STAR_SHINE : PLANET_SHINE};
        trails[orb].radius = spheres[orb].radius;
    }
}

void galaxy_draw_orbs(const struct galaxy *galaxy, struct display_list *list) {
    const struct bodies orbs = bodies_slice(&galaxy->bodies, 0, galaxy->orb_count);
    const size_t heaviest = bodies_heaviest(&orbs);
    const bool planetary =
        galaxy->bodies.mass[heaviest] > SUN_SHARE_OF_MASS * bodies_totals(&galaxy->bodies).mass;
    struct trail *trails =
        planetary ? draw_orbits(galaxy, heaviest, list) : draw_trails(galaxy, list);
    if (!trails)
        return;
    list->framing = frame_orbs(trails, galaxy->orb_count, planetary);
    draw_spheres(galaxy, heaviest, planetary, trails, list);
    draw_names(galaxy, planetary ? heaviest : SIZE_MAX, list);
}
