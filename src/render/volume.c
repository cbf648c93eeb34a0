#include "volume_kernels.h"

#include "kinetty/base/bounds.h"
#include "light.h"

#include <assert.h>
#include <string.h>

static const rgb SUN = {1.12F, 1.04F, 0.92F}, SKY = {0.04F, 0.052F, 0.085F};
static const rgb FIRELIGHT = {1, 0.33F, 0.06F};
static const float FLOOR_SHADOW = 0.7F;

static const float SECOND_RADIATION_CONSTANT = 14388; /* micrometre kelvins */
static const rgb WAVELENGTH = {0.65F, 0.53F, 0.42F};  /* micrometres */
/* The eye has adapted to a flame of this temperature, but still sees it as yellow. */
static const float WHITE_KELVIN = 2200;
static const rgb ADAPTED_WHITE = {1, 0.9F, 0.22F};
static const float BRIGHT_KELVIN = 1330;    /* where the red reaches 1 */
static const float FLAME_EDGE_KELVIN = 250; /* a flame's opacity builds up over this range */

/* Wien's form of Planck's law, which is exact to 0.1% here, over its value for white. */
static float relative_radiance(float wavelength, float kelvin) {
    return expf(SECOND_RADIATION_CONSTANT / wavelength * (1 / WHITE_KELVIN - 1 / kelvin));
}

/* The true brightness spans a millionfold in one flame; like the eye, this compresses it. */
rgb black_body_light(float kelvin) {
    if (!(kelvin > GLOW_LOWEST_KELVIN))
        return rgb_gray(0);
    const rgb color = {relative_radiance(WAVELENGTH.r, kelvin),
                       relative_radiance(WAVELENGTH.g, kelvin),
                       relative_radiance(WAVELENGTH.b, kelvin)};
    const float warmth = kelvin / BRIGHT_KELVIN;
    return rgb_scale(rgb_multiply(color, ADAPTED_WHITE),
                     warmth * warmth * warmth / rgb_largest(color));
}

static void tabulate_glows(struct volume *volume, float flame) {
    for (int n = 0; n <= GLOW_STEPS; n++) {
        const float above = (float)n * GLOW_KELVIN_STEP;
        const float presence = smoothstep(0, FLAME_EDGE_KELVIN, above);
        const float opacity = -expm1f(-flame * volume->spacing * RAY_STEP * presence);
        volume->glows[n] = (struct glow){
            rgb_scale(black_body_light(GLOW_LOWEST_KELVIN + above), opacity), opacity};
    }
}

/* The box has no visible walls, so what nears them fades, but not towards the floor. */
static float fade_at(const struct volume_cells *cells, float rim, int axis, int index) {
    const float place = ((float)index + 0.5F) / (float)cells->size[axis];
    const float to_wall = axis == 2 ? (1 - place) / 2 : min_float(place, 1 - place);
    return rim > 0 ? smoothstep(0, rim, to_wall) : 1;
}

static void clear_voxels(struct voxel *voxels, size_t count) {
    for (size_t n = 0; n < count; n++)
        voxels[n] = EMPTY_VOXEL;
}

/* The lowest layer of the shell repeats the cells above it, so that smoke sits on the floor. */
static void fill_shell(const struct volume *volume) {
    const size_t row = (size_t)volume->size[0], layer = row * (size_t)volume->size[1];
    const size_t top = (size_t)volume->size[2] - 1;
    for (size_t k = 1; k < top; k++) {
        clear_voxels(volume->voxels + k * layer, row);
        clear_voxels(volume->voxels + (k + 1) * layer - row, row);
    }
    clear_voxels(volume->voxels + top * layer, layer);
    memcpy(volume->voxels, volume->voxels + layer, layer * sizeof(struct voxel));
}

static bool fill_voxels(const struct volume *volume, const struct volume_cells *cells,
                        const struct volume_style *style, struct display_list *list) {
    const size_t pitch = round_up((size_t)cells->size[0], SIMD_MAX_LANES) + SIMD_MAX_LANES;
    const size_t sheet = pitch * (size_t)(cells->size[1] + 2);
    struct volume_layer layer = {cells, style, .pitch = (ptrdiff_t)pitch};
    float *sun = DISPLAY_NEW(list, float, 2 * sheet);
    for (int axis = 0; axis < 3; axis++) {
        const size_t length = round_up((size_t)cells->size[axis], SIMD_MAX_LANES);
        float *fade = DISPLAY_NEW(list, float, length);
        if (!fade || !sun)
            return false;
        for (size_t n = 0; n < length; n++)
            fade[n] = fade_at(cells, style->rim, axis, (int)n);
        layer.fade[axis] = fade;
    }
    for (size_t n = 0; n < 2 * sheet; n++)
        sun[n] = 1;
    sun += pitch + SIMD_MAX_LANES;
    for (layer.k = cells->size[2] - 1; layer.k >= 0; layer.k--) {
        layer.sun_above = sun + (layer.k % 2 ? 0 : sheet);
        layer.sun_below = sun + (layer.k % 2 ? sheet : 0);
        SIMD_KERNELS(volume_kernels)->light_layer(volume, &layer);
    }
    fill_shell(volume);
    return true;
}

/* False if there is nothing to see. */
static bool find_bounds(struct volume *volume) {
    volume->low = bounds_empty().low;
    volume->high = (vec3){0, 0, 0};
    for (int k = 0; k < volume->bricks[2]; k++) {
        for (int j = 0; j < volume->bricks[1]; j++) {
            for (int i = 0; i < volume->bricks[0]; i++) {
                if (!volume->occupied[volume_brick_index(volume, i, j, k)])
                    continue;
                const vec3 corner = vec3_scale((vec3){(float)i, (float)j, (float)k}, BRICK_SIDE);
                volume->low = vec3_min(volume->low, corner);
                volume->high = vec3_max(volume->high, corner);
            }
        }
    }
    volume->high = vec3_add(volume->high, (vec3){BRICK_SIDE, BRICK_SIDE, BRICK_SIDE});
    return volume->low.x < volume->high.x;
}

void volume_add(struct display_list *list, const struct volume_cells *cells,
                struct volume_style style) {
    assert(cells->density && cells->spacing > 0 && cells->size[0] <= cells->row);
    struct volume volume = {
        .origin = vec3_add_scaled(cells->low, (vec3){1, 1, 1}, -cells->spacing / 2),
        .spacing = cells->spacing,
        .sun = rgb_multiply(style.albedo, SUN),
        .sky = rgb_multiply(style.albedo, SKY),
        .lamp = rgb_scale(FIRELIGHT, style.lamp),
        .burns = cells->heat != NULL,
    };
    size_t voxels = 1, bricks = 1;
    for (int axis = 0; axis < 3; axis++) {
        volume.size[axis] = cells->size[axis] + 2;
        volume.bricks[axis] = cells->size[axis] / BRICK_SIDE + 1;
        voxels *= (size_t)volume.size[axis];
        bricks *= (size_t)volume.bricks[axis];
    }
    volume.voxels = DISPLAY_NEW(list, struct voxel, voxels + SIMD_MAX_LANES);
    volume.occupied = DISPLAY_NEW(list, bool, bricks);
    if (!volume.voxels || !volume.occupied)
        return;
    memset(volume.occupied, 0, bricks * sizeof(bool));
    if (volume.burns)
        tabulate_glows(&volume, style.flame);
    if (fill_voxels(&volume, cells, &style, list) && find_bounds(&volume))
        display_list_add(list, PASS_TRANSLUCENT, volume_paint, &volume, sizeof volume);
}

/* The optical depth from a point towards the key light, by the nearest cell of each layer. */
static float depth_towards_sun(const struct volume_cells *cells, struct volume_style style,
                               vec3 from) {
    const vec3 step = vec3_scale(LIGHT_DIRECTION, 1 / LIGHT_DIRECTION.z);
    vec3 at = vec3_scale(vec3_sub(from, cells->low), 1 / cells->spacing);
    at = vec3_add_scaled(at, step, 0.5F - at.z);
    float sum = 0;
    for (int k = 0; k < cells->size[2] && at.x >= 0 && at.y >= 0; k++, at = vec3_add(at, step))
        if (at.x < (float)cells->size[0] && at.y < (float)cells->size[1])
            sum += cells->density[(int)at.x + (int)at.y * cells->row + k * cells->layer];
    return sum * style.extinction * cells->spacing / LIGHT_DIRECTION.z;
}

void volume_shade_floor(const struct volume_cells *cells, struct volume_style style,
                        struct floor *floor) {
    for (int j = 0; floor && j < FLOOR_MAP_SIDE; j++) {
        for (int i = 0; i < FLOOR_MAP_SIDE; i++) {
            const float u = 2 * (float)i / (FLOOR_MAP_SIDE - 1) - 1;
            const float v = 2 * (float)j / (FLOOR_MAP_SIDE - 1) - 1;
            const vec3 offset = {u * floor->style.half_x, v * floor->style.half_y, 0};
            const float depth = max_float(
                depth_towards_sun(cells, style, vec3_add(floor->style.center, offset)), 0);
            floor->light[j][i] =
                rgb_scale(floor->light[j][i], 1 - FLOOR_SHADOW * depth / (1 + depth));
        }
    }
}
