/* From particles to a liquid: they are spread onto a grid and blurred, and the surface lies where
 * that density falls to a threshold. */
#include "particle_water.h"

#include "kinetty/base/random.h"
#include "kinetty/render/liquid.h"

#include <string.h>

enum { MAX_SAMPLES = 200000, MAX_ON_AXIS = 512, TILES_ALONG = 10 };
enum { FOAM_CARRIERS = 4 }; /* one particle in this many */

static const float SURFACE_DENSITY = 0.33F;
static const float DENSITY_TO_DISTANCE = 2.6F; /* samples, across the blurred surface */
static const float CLARITY = 1.5F;             /* depths */
static const float RELIEF = 1;
static const float STEPS_NEAR = 2, DISTANCE_PER_STEP = 0.57F; /* on a diagonal, 1 / sqrt 3 */
static const float FOAM_SHOWS = 0.2F, FOAM_COVERS = 1.1F;     /* of its mean at a sample */
static const float FOAM_OF_FASTEST = 0.8F;
static const float FAST = 1.3F, FASTEST = 2.4F; /* wave speeds at which water whitens */

/* The first of eight samples round a point, and the point's place between them. */
struct footprint {
    size_t first;
    vec3 part;
};

static struct liquid_lattice lattice_for(const struct particle_water *water) {
    const vec3 size = water_room(water);
    const float longest = max_float(size.x, max_float(size.y, size.z));
    const float finest = max_float(cbrtf(vec3_volume(size) / MAX_SAMPLES), longest / MAX_ON_AXIS);
    const float spacing = max_float(water->fluid.spacing, finest);
    const vec3 samples = vec3_scale(size, 1 / spacing);
    struct liquid_lattice lattice = {(int)clamp_float(samples.x + 0.5F, 2, MAX_ON_AXIS),
                                     (int)clamp_float(samples.y + 0.5F, 2, MAX_ON_AXIS),
                                     (int)clamp_float(samples.z + 0.5F, 2, MAX_ON_AXIS),
                                     .spacing = spacing};
    const vec3 span = {(float)lattice.nx - 1, (float)lattice.ny - 1, (float)lattice.nz - 1};
    lattice.origin = vec3_add_scaled(
        vec3_lerp(water->world->room.low, water->world->room.high, 0.5F), span, -0.5F * spacing);
    return lattice;
}

static inline struct footprint footprint_of(const struct liquid_lattice *lattice, vec3 point) {
    const vec3 at = vec3_scale(vec3_sub(point, lattice->origin), 1 / lattice->spacing);
    const vec3 inside = {clamp_float(at.x, 0, (float)lattice->nx - 1.001F),
                         clamp_float(at.y, 0, (float)lattice->ny - 1.001F),
                         clamp_float(at.z, 0, (float)lattice->nz - 1.001F)};
    const int i = (int)inside.x, j = (int)inside.y, k = (int)inside.z;
    return (struct footprint){(size_t)((k * lattice->ny + j) * lattice->nx + i),
                              vec3_sub(inside, (vec3){(float)i, (float)j, (float)k})};
}

/* Row 0 to 3 of a footprint: two samples that are neighbours in x. Returns its weight. */
static inline float footprint_row(const struct liquid_lattice *lattice, struct footprint footprint,
                                  int row, size_t *index) {
    *index = footprint.first + (size_t)(((row >> 1) * lattice->ny + (row & 1)) * lattice->nx);
    return (row & 1 ? footprint.part.y : 1 - footprint.part.y) *
           (row & 2 ? footprint.part.z : 1 - footprint.part.z);
}

static inline void spread(const struct liquid_lattice *lattice, float *values,
                          struct footprint footprint, float amount) {
    for (int row = 0; row < 4; row++) {
        size_t index;
        const float share = amount * footprint_row(lattice, footprint, row, &index);
        values[index] += share * (1 - footprint.part.x);
        values[index + 1] += share * footprint.part.x;
    }
}

static inline float sample(const struct liquid_lattice *lattice, const float *values,
                           struct footprint footprint) {
    float sum = 0;
    for (int row = 0; row < 4; row++) {
        size_t index;
        const float weight = footprint_row(lattice, footprint, row, &index);
        sum += weight * lerp(values[index], values[index + 1], footprint.part.x);
    }
    return sum;
}

/* By 1 2 1 along the axis whose `length` samples lie `stride` apart. The ends are mirrored, so
 * that water stays dense up to the glass. */
static void blur_axis(const float *from, float *to, size_t count, size_t stride, size_t length) {
    for (size_t line = 0, place = 0; line < count; line += stride) {
        const float *before = from + (place > 0 ? line - stride : line);
        const float *after = from + (place + 1 < length ? line + stride : line);
        for (size_t i = 0; i < stride; i++)
            to[line + i] = 0.5F * from[line + i] + 0.25F * (before[i] + after[i]);
        place = place + 1 < length ? place + 1 : 0;
    }
}

static void blur(const struct liquid_lattice *lattice, float *from, float *to) {
    const size_t nx = (size_t)lattice->nx, ny = (size_t)lattice->ny, nz = (size_t)lattice->nz;
    blur_axis(from, to, nx * ny * nz, 1, nx);
    blur_axis(to, from, nx * ny * nz, nx, ny);
    blur_axis(from, to, nx * ny * nz, nx * ny, nz);
}

/* Only some particles take foam, so that it lies in patches which drift with the water. */
static float whiteness(const struct particle_fluid *fluid, size_t i, float per_wave_speed) {
    const float fast = smoothstep(FAST, FASTEST, vec3_length(fluid->velocity[i]) * per_wave_speed);
    const bool takes_foam = random_below(&(struct random){fluid->id[i]}, FOAM_CARRIERS) == 0;
    return takes_foam ? FOAM_CARRIERS * max_float(fluid->foam[i], FOAM_OF_FASTEST * fast) : 0;
}

/* Density is 0 in all the air, and alone it would make rays creep there. Two sweeps count each
 * sample's steps to the liquid along the axes, which bounds its distance from below. */
static void count_steps(const struct liquid_lattice *lattice, float *steps) {
    const ptrdiff_t row = lattice->nx, layer = row * lattice->ny, count = layer * lattice->nz;
    for (ptrdiff_t way = 1; way >= -1; way -= 2) {
        float *at = way > 0 ? steps : steps + count - 1;
        for (int line = 0; line < lattice->ny * lattice->nz; line++) {
            const ptrdiff_t beside = line % lattice->ny ? way * row : 0;
            const ptrdiff_t below = line >= lattice->ny ? way * layer : 0;
            float last = *at;
            for (int i = 0; i < lattice->nx; i++, at += way)
                *at = last =
                    min_float(min_float(*at, min_float(at[-beside], at[-below]) + 1), last + 1);
        }
    }
}

/* The liquid's arrays hold density, and foam times density, until this. */
static void finish_liquid(const struct liquid *liquid, float *steps, size_t count) {
    for (size_t i = 0; i < count; i++)
        steps[i] = liquid->distance[i] > SURFACE_DENSITY ? 0 : MAX_ON_AXIS;
    count_steps(&liquid->lattice, steps);
    for (size_t i = 0; i < count; i++) {
        const float density = liquid->distance[i];
        liquid->foam[i] = smoothstep(FOAM_SHOWS, FOAM_COVERS,
                                     liquid->foam[i] / max_float(density, 0.1F * SURFACE_DENSITY));
        const float far = max_float(steps[i] - STEPS_NEAR, 0) * DISTANCE_PER_STEP;
        liquid->distance[i] =
            ((SURFACE_DENSITY - density) * DENSITY_TO_DISTANCE + far) * liquid->lattice.spacing;
    }
}

void water_draw_surface(const struct particle_water *water, struct display_list *list) {
    const struct particle_fluid *fluid = &water->fluid;
    const struct liquid_lattice lattice = lattice_for(water);
    const size_t count = (size_t)lattice.nx * (size_t)lattice.ny * (size_t)lattice.nz;
    float *mass = DISPLAY_NEW(list, float, count), *white = DISPLAY_NEW(list, float, count);
    const struct liquid_style style = {fluid->tank.low,
                                       fluid->tank.high,
                                       .tile = water_room(water).x / TILES_ALONG,
                                       .clarity = CLARITY * water_depth(water),
                                       .foamy = true,
                                       .see_through = water->world->definition->links.count > 0,
                                       .relief = RELIEF};
    struct liquid *liquid = mass && white ? liquid_add(list, lattice, style) : NULL;
    if (!liquid)
        return;
    memset(mass, 0, count * sizeof *mass);
    memset(white, 0, count * sizeof *white);
    const float share =
        particle_fluid_particle_volume(water_method(water), fluid->spacing / lattice.spacing);
    const float per_wave_speed = 1 / water_typical_speed(water);
    for (size_t i = 0; i < fluid->count; i++) {
        const struct footprint footprint = footprint_of(&lattice, fluid->position[i]);
        spread(&lattice, mass, footprint, share);
        spread(&lattice, white, footprint, share * whiteness(fluid, i, per_wave_speed));
    }
    blur(&lattice, mass, liquid->distance);
    blur(&lattice, white, liquid->foam);
    for (size_t i = 0; i < fluid->count; i++)
        water->values[i] =
            sample(&lattice, liquid->distance, footprint_of(&lattice, fluid->position[i]));
    water_draw_specks(fluid, water->values, list);
    finish_liquid(liquid, mass, count);
    list->ramp = " ~~~~~==**";
}
