/* The picture's units, and bodies as stars. */
#include "galaxy.h"
#include "kinetty/base/sort.h"
#include "kinetty/render/stars.h"

/* Floats must be able to square whatever is drawn. */
static const float FARTHEST = 1e9F;

static const vec3 MIN_HALF_SIZE = {0.02F, 0.02F, 0.02F};

static const rgb DARK_MATTER_LIGHT = {0.3F, 0.1F, 0.9F};
static const float BRIGHTNESS = 3.8F;
/* A narrower framing is filled by its subject, and needs no more light. */
static const float CLOSE_VIEW = 2;
/* The framing grows no larger than this, plus so many radii of the bulk of the stars. */
static const float WIDEST_VIEW = 3.5F, BULK_ROOM = 1.5F;
/* Without the usual dashes, which streak a glow. */
static const char STAR_RAMP[] = " .::++*#%@";
static const float ASTEROID_EXPOSURE = 0.12F;

static bool is_compressed(const struct galaxy *galaxy) {
    return scene_int(galaxy->context, DISTANCES) != 0;
}

/* Compression takes the cube root of large distances from the origin, and leaves small ones in
 * proportion, or it would magnify the Sun's wobble. */
static const double COMPRESSION_CORE = 0.1;

static inline vec3 to_picture(struct picture_units units, bool compressed, dvec position) {
    dvec offset = dvec_scale(dvec_sub(position, units.origin), 1 / units.length);
    if (compressed)
        offset = dvec_scale(offset, pow(dvec_length(offset) + COMPRESSION_CORE, -2.0 / 3));
    return (vec3){clamp_float((float)offset.x, -FARTHEST, FARTHEST),
                  clamp_float((float)offset.y, -FARTHEST, FARTHEST),
                  clamp_float((float)offset.z, -FARTHEST, FARTHEST)};
}

vec3 galaxy_to_picture(const struct galaxy *galaxy, dvec position) {
    return to_picture(galaxy->units, is_compressed(galaxy), position);
}

vec3 galaxy_to_trail(const struct galaxy *galaxy, dvec position) {
    return to_picture(galaxy->units, false, position);
}

vec3 galaxy_trail_to_picture(const struct galaxy *galaxy, vec3 point) {
    return to_picture((struct picture_units){.length = 1}, is_compressed(galaxy),
                      dvec_from_vec3(point));
}

dvec galaxy_from_picture(const struct galaxy *galaxy, vec3 point) {
    const double stretch = is_compressed(galaxy) ? vec3_dot(point, point) : 1; /* nearly */
    return dvec_add_scaled(galaxy->units.origin, dvec_from_vec3(point),
                           stretch * galaxy->units.length);
}

static bool shines(rgb light) {
    return rgb_largest(light) > 0;
}

static float radius_of(struct framing framing) {
    return max_float(framing.half_size.x, max_float(framing.half_size.y, framing.half_size.z));
}

/* Until, seen from above, it holds this share of the points: a subject that lies along a diagonal
 * sticks out of the ellipsoid. */
static struct framing widened(struct framing framing, const struct bulk_sample *sample,
                              double kept) {
    framing.half_size = vec3_max(framing.half_size, MIN_HALF_SIZE);
    if (sample->count == 0)
        return framing;
    float reaches[BULK_SAMPLES];
    for (size_t i = 0; i < sample->count; i++) {
        const vec3 offset = vec3_sub(dvec_to_vec3(sample->points[i]), framing.center);
        reaches[i] = hypotf(offset.x / framing.half_size.x, offset.y / framing.half_size.y);
    }
    const size_t rank = (size_t)(kept * (double)(sample->count - 1));
    const float growth = max_float(sort_select(reaches, sample->count, rank), 1);
    framing.half_size.x *= growth;
    framing.half_size.y *= growth;
    return framing;
}

static struct framing frame_stars(const struct galaxy *galaxy) {
    struct bulk_sample sample;
    sample.count = 0;
    const size_t count = galaxy->bodies.count;
    for (size_t i = 0; i < count; i += bulk_stride(count))
        if (shines(galaxy->light[i]))
            bulk_add(&sample, dvec_from_vec3(galaxy_to_picture(
                                  galaxy, dvec_array_get(galaxy->bodies.position, i))));
    struct framing framing = widened(framing_of_bulk(&sample, 0.015, 1.25F), &sample, 0.985);
    /* Tidal tails fly out for ever: in the end, let them leave the picture. */
    const struct framing bulk = framing_of_bulk(&sample, 0.22, 1);
    const float widest = WIDEST_VIEW + BULK_ROOM * radius_of(bulk);
    const float shrink = min_float(widest / radius_of(framing), 1);
    framing.center = vec3_lerp(bulk.center, framing.center, shrink * shrink);
    framing.half_size = vec3_scale(framing.half_size, shrink);
    return framing;
}

/* Every body after the orbs. */
static void draw_stars(const struct galaxy *galaxy, float exposure, struct display_list *list) {
    const bool dark_shown = scene_int(galaxy->context, DARK_MATTER) != 0;
    const bool compressed = is_compressed(galaxy);
    size_t shining = 0;
    for (size_t i = galaxy->orb_count; i < galaxy->bodies.count; i++)
        shining += shines(galaxy->light[i]);
    const size_t count = dark_shown ? galaxy->bodies.count - galaxy->orb_count : shining;
    if (count == 0)
        return;
    /* Showing the dark matter must not dim the stars. */
    struct star *star =
        stars_add(list, count, exposure * (float)count / (float)max_size(shining, 1));
    for (size_t i = galaxy->orb_count; star && i < galaxy->bodies.count; i++) {
        const bool dark = !shines(galaxy->light[i]);
        if (dark && !dark_shown)
            continue;
        const dvec position = dvec_array_get(galaxy->bodies.position, i);
        *star++ = (struct star){to_picture(galaxy->units, compressed, position),
                                dark ? DARK_MATTER_LIGHT : galaxy->light[i]};
    }
}

void galaxy_draw(void *state, struct display_list *list) {
    const struct galaxy *galaxy = state;
    const float exposure = scene_float(galaxy->context, EXPOSURE);
    list->units = galaxy->units;
    if (galaxy->orb_count) {
        galaxy_draw_orbs(galaxy, list);
        draw_stars(galaxy, ASTEROID_EXPOSURE * exposure, list);
        return;
    }
    list->ramp = STAR_RAMP;
    list->framing = frame_stars(galaxy);
    /* A wider view holds fainter things, so it gets a longer exposure: but not so long that the
     * galaxies themselves burn out. */
    draw_stars(galaxy, BRIGHTNESS * exposure / max_float(radius_of(list->framing), CLOSE_VIEW),
               list);
}
