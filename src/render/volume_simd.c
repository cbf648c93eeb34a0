#include "volume_kernels.h"

#include "light.h"

#include "kinetty/base/simd_shuffle.h"

static const float THINNEST = 0.002F; /* a step through less than this shows nothing */
static const float OPAQUE = 0.01F;    /* a ray stops when less than this gets through */
/* Shadows are deepened, or a few thousand cells of text would show no billows. */
static const float SHADOW_STRENGTH = 1.3F;

/* The four numbers of a voxel or of a glow. */
typedef float quad __attribute__((vector_size(16), aligned(4)));

/* exp(-depth), closely enough for the eye, and never negative. */
#define TRANSMITTED(depth) (1 / (1 + (depth) * (1 + 0.6F * (depth))))

/* A sample reads the voxels at and after it, so a voxel is seen from the bricks of both. */
static void occupy(const struct volume *volume, int first_i, int last_i, int j, int k) {
    for (int brick_k = (k - 1) / BRICK_SIDE; brick_k <= k / BRICK_SIDE; brick_k++)
        for (int brick_j = (j - 1) / BRICK_SIDE; brick_j <= j / BRICK_SIDE; brick_j++)
            for (int brick_i = (first_i - 1) / BRICK_SIDE; brick_i <= last_i / BRICK_SIDE;
                 brick_i++)
                volume->occupied[volume_brick_index(volume, brick_i, brick_j, brick_k)] = true;
}

SIMD_INLINE void store_voxels(struct voxel *to, vfloat thickness, vfloat glow, vfloat sun,
                              vfloat lamp) {
#pragma GCC unroll 8
    for (int lane = 0; lane < VF_LANES; lane++)
        *(quad *)&to[lane] = (quad){thickness[lane], glow[lane], sun[lane], lamp[lane]};
}

/* Light comes down a layer at a time. It comes from the low side in both x and y, by less than a
 * cell for each layer; interpolating that shift also softens the shadows. */
SIMD_INLINE vfloat sun_arriving(const float *above, ptrdiff_t pitch) {
    const vfloat x = vf_splat(-LIGHT_DIRECTION.x / LIGHT_DIRECTION.z);
    const vfloat y = vf_splat(-LIGHT_DIRECTION.y / LIGHT_DIRECTION.z);
    return vf_lerp(vf_lerp(vf_load(above), vf_load(above - 1), x),
                   vf_lerp(vf_load(above - pitch), vf_load(above - pitch - 1), x), y);
}

static void light_row(const struct volume *volume, const struct volume_layer *layer, int j) {
    const struct volume_cells cells = *layer->cells;
    const int k = layer->k;
    const ptrdiff_t from = j * cells.row + k * cells.layer, lit = j * layer->pitch;
    const float fade = layer->fade[1][j] * layer->fade[2][k];
    const float extinction = layer->style->extinction * cells.spacing * RAY_STEP;
    const float haze = layer->style->haze;
    const float height = 1 - (float)k / (float)cells.size[2];
    const vfloat lamp = vf_splat(height * height * height);
    struct voxel *to =
        volume->voxels + ((ptrdiff_t)(k + 1) * volume->size[1] + j + 1) * volume->size[0] + 1;
    int first = cells.size[0], last = -1;
    for (int i = 0; i < cells.size[0]; i += VF_LANES) {
        const vint inside = vi_lanes() + i < cells.size[0];
        const vfloat shown = fade * vf_load(layer->fade[0] + i);
        const vfloat density =
            vf_clamp(vf_load(cells.density + from + i) - haze, vf_splat(0), vf_splat(1e3F));
        const vfloat full = density * shown * extinction;
        const vfloat thickness = vf_keep(inside & (full > THINNEST), full);
        const vfloat heat =
            cells.heat ? vf_keep(inside, vf_load(cells.heat + from + i)) : vf_splat(0);
        const vfloat glow = vf_clamp(
            (heat * vf_sqrt(shown) + (cells.ambient - GLOW_LOWEST_KELVIN)) * (1 / GLOW_KELVIN_STEP),
            vf_splat(-GLOW_STEPS), vf_splat(GLOW_STEPS - 1));
        const vfloat sun = sun_arriving(layer->sun_above + lit + i, layer->pitch);
        const vfloat shadow = thickness * (SHADOW_STRENGTH / (RAY_STEP * LIGHT_DIRECTION.z));
        vf_store(layer->sun_below + lit + i, sun * TRANSMITTED(shadow));
        store_voxels(to + i, thickness, glow, sun, lamp);
        const unsigned present = vi_bits((thickness > 0) | (glow > 0));
        if (present) {
            first = min_int(first, i + __builtin_ctz(present));
            last = i + 31 - __builtin_clz(present);
        }
    }
    to[-1] = to[cells.size[0]] = EMPTY_VOXEL;
    if (first <= last)
        occupy(volume, first + 1, last + 1, j + 1, k + 1);
}

static void light_layer(const struct volume *volume, const struct volume_layer *layer) {
    for (int j = 0; j < layer->cells->size[1]; j++)
        light_row(volume, layer, j);
}

SIMD_INLINE quad blend(quad from, quad to, float t) {
    return from + (to - from) * t;
}

/* Trilinear in y and z. A wide vector takes the next voxel along x with it. */
SIMD_INLINE vfloat blend_rows(const quad *at, ptrdiff_t row, ptrdiff_t layer, quad part) {
    const vfloat y = vf_splat(part[1]), z = vf_splat(part[2]);
    const quad *above = at + layer;
    return vf_lerp(vf_lerp(vf_load((const float *)at), vf_load((const float *)(at + row)), y),
                   vf_lerp(vf_load((const float *)above), vf_load((const float *)(above + row)), y),
                   z);
}

SIMD_INLINE quad sample(const quad *at, ptrdiff_t row, ptrdiff_t layer, quad part) {
    const vfloat near = blend_rows(at, row, layer, part);
#if SIMD_BYTES == 32
    return blend(_mm256_castps256_ps128(near), _mm256_extractf128_ps(near, 1), part[0]);
#else
    return blend(near, blend_rows(at + 1, row, layer, part), part[0]);
#endif
}

typedef int32_t quad_int __attribute__((vector_size(16)));

SIMD_INLINE quad quad_of(vec3 vector) {
    return (quad){vector.x, vector.y, vector.z, 0};
}

/* How many steps certainly stay inside the brick that holds this point. */
SIMD_INLINE int steps_within_brick(quad point, quad_int brick, quad exit_side, quad inverse_step) {
    const quad wall = __builtin_convertvector(brick, quad) * (float)BRICK_SIDE + exit_side;
    const quad steps = (wall - point) * inverse_step;
    return (int)clamp_float(min_float(steps[0], min_float(steps[1], steps[2])), 0, 2 * BRICK_SIDE);
}

SIMD_INLINE float inverse_or_huge(float step) {
    return fabsf(step) > 1e-12F ? 1 / step : 1e12F;
}

static struct pixel march(const struct volume *volume, struct ray ray, float enter, float leave) {
    const quad *voxels = (const quad *)volume->voxels, *glows = (const quad *)volume->glows;
    const ptrdiff_t row = volume->size[0], layer = row * volume->size[1];
    const quad step = quad_of(ray.direction) * RAY_STEP;
    const quad inverse = {inverse_or_huge(step[0]), inverse_or_huge(step[1]),
                          inverse_or_huge(step[2])};
    const quad exit_side = (quad)((inverse > 0) & (quad_int)((quad){0} + (float)BRICK_SIDE));
    const quad sun = {volume->sun.r, volume->sun.g, volume->sun.b};
    const quad sky = {volume->sky.r, volume->sky.g, volume->sky.b};
    const quad lamp = {volume->lamp.r, volume->lamp.g, volume->lamp.b};
    const float first = ceilf(enter / RAY_STEP) * RAY_STEP;
    const quad start = quad_of(ray_at(ray, first));
    const int count = (int)clamp_float(ceilf((leave - first) / RAY_STEP), 0, 1e5F);
    quad light = {0};
    float clear = 1;
    int reached = 0;
    for (int n = 0; n < count && clear > OPAQUE; n++) {
        const quad point = start + step * (float)n;
        const quad_int cell = __builtin_convertvector(point, quad_int), brick = cell >> BRICK_SHIFT;
        /* Rounding can put a point of a distant ray outside the box that it was clipped to. */
        if ((unsigned)cell[0] >= (unsigned)volume->size[0] - 1 ||
            (unsigned)cell[1] >= (unsigned)volume->size[1] - 1 ||
            (unsigned)cell[2] >= (unsigned)volume->size[2] - 1)
            continue;
        if (!volume->occupied[volume_brick_index(volume, brick[0], brick[1], brick[2])]) {
            n += steps_within_brick(point, brick, exit_side, inverse);
            continue;
        }
        const quad found = sample(voxels + cell[0] + cell[1] * row + cell[2] * layer, row, layer,
                                  point - __builtin_convertvector(cell, quad));
        const struct voxel here = {found[0], found[1], found[2], found[3]};
        reached = clear > 0.5F && (here.thickness > 0 || here.glow > 0) ? n : reached;
        if (here.glow > 0) {
            const int entry = min_int((int)here.glow, GLOW_STEPS - 1);
            const quad glow = blend(glows[entry], glows[entry + 1], here.glow - (float)entry);
            light += glow * clear;
            clear *= 1 - glow[3];
        }
        const float through = TRANSMITTED(here.thickness);
        light += (sky + sun * here.sun + lamp * here.lamp) * (clear * (1 - through));
        clear *= through;
    }
    return (struct pixel){
        {light[0], light[1], light[2]}, 1 - clear, first + (float)reached * RAY_STEP};
}

const struct volume_kernels SIMD_EXPORT(volume_kernels) = {light_layer, march};
