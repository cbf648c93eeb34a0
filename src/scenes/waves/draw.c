#include "kinetty/render/floor.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/liquid.h"
#include "kinetty/render/mesh.h"
#include "kinetty/render/spheres.h"
#include "waves.h"

#include <string.h>

enum { BALL_COLOR = 0xff5a30, PILLAR_COLOR = 0xffcf40 };
enum { DROP_SAMPLES = 12, TILES_ALONG = 10 };

/* Water begins to whiten at this Froude number, taken on the tank's depth. */
static const float FOAM_FROUDE = 0.9F;
static const float FOAM_REACH = 1.25F; /* cells from the surface */

/* The lid is far above the water, to leave room for splashes. The glass is drawn lower, but rises
 * with the tilt. */
static float rim_height(const struct waves *waves) {
    const vec3 size = waves_tank_size(waves);
    const float depth = max_float(waves_still_level(waves), scene_float(waves->context, DEPTH));
    const float freeboard = (0.06F + 0.6F * waves_turn(waves).sine) * size.x;
    return waves->context->preset == PRESET_DROP ? min_float(depth + freeboard, size.z) : size.z;
}

static void copy_water(const struct waves *waves, const struct liquid *liquid) {
    const struct free_surface *water = waves->water;
    const struct grid *grid = &water->grid;
    const float foam_speed_squared =
        FOAM_FROUDE * FOAM_FROUDE * waves_tank_size(waves).z * scene_float(waves->context, GRAVITY);
    const float spacing = grid->spacing;
    memset(liquid->foam, 0, grid_cells(grid) * sizeof *liquid->foam);
    size_t n = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            const ptrdiff_t row = grid_index(grid, 0, j, k), end = row + grid->size[GRID_X];
            for (ptrdiff_t at = row; at < end; at++, n++) {
                const float distance = water->level.distance[at];
                liquid->distance[n] = distance * spacing;
                if (fabsf(distance) > FOAM_REACH)
                    continue;
                const vec3 velocity = grid_faces_at_centre(grid, &water->velocity, at);
                liquid->foam[n] =
                    0.6F * smoothstep(0.3F, 3, vec3_dot(velocity, velocity) / foam_speed_squared);
            }
        }
    }
}

static void draw_water(const struct waves *waves, struct display_list *list) {
    const struct grid *grid = &waves->water->grid;
    const vec3 size = waves_tank_size(waves);
    const struct liquid_lattice lattice = {grid->size[GRID_X], grid->size[GRID_Y],
                                           grid->size[GRID_Z], grid_to_world(grid, (vec3){0, 0, 0}),
                                           grid->spacing};
    const struct liquid_style style = {
        grid->low,
        grid_high(grid),
        .tile = size.x / TILES_ALONG,
        .clarity = max_float(0.85F * waves_still_level(waves), 0.33F * size.z),
        .foamy = true,
        .relief = waves->context->preset == PRESET_DAM ? 0.5F : 2,
    };
    const struct liquid *liquid = liquid_add(list, lattice, style);
    if (liquid)
        copy_water(waves, liquid);
}

/* It swells out of nothing as it begins to fall. */
static struct rounded_box shown_drop(const struct waves *waves, int n) {
    const float radius = waves->drops.radius[n];
    const float age = waves->drops.speed[n] / sqrtf(scene_float(waves->context, GRAVITY) * radius);
    return (struct rounded_box){waves->drops.center[n],
                                .radius = radius * sqrtf(clamp_float(age, 0.01F, 1))};
}

static void draw_drop(struct rounded_box drop, float clarity, struct display_list *list) {
    const float spacing = 2 * drop.radius / (DROP_SAMPLES - 4);
    const vec3 origin =
        vec3_add_scaled(drop.center, (vec3){1, 1, 1}, -spacing * (DROP_SAMPLES - 1) / 2);
    const struct liquid *liquid = liquid_add(
        list, (struct liquid_lattice){DROP_SAMPLES, DROP_SAMPLES, DROP_SAMPLES, origin, spacing},
        (struct liquid_style){.clarity = clarity});
    for (int n = 0; liquid && n < DROP_SAMPLES * DROP_SAMPLES * DROP_SAMPLES; n++) {
        const int row = n / DROP_SAMPLES;
        const vec3 point =
            grid_point(GRID_CENTRE, n % DROP_SAMPLES, row % DROP_SAMPLES, row / DROP_SAMPLES);
        liquid->distance[n] = rounded_box_distance(&drop, vec3_add_scaled(origin, point, spacing));
    }
}

static void draw_solids(const struct waves *waves, struct display_list *list) {
    if (scene_int(waves->context, PILLAR)) {
        const struct rounded_box pillar = waves_pillar(waves);
        const vec3 half = pillar.half_size; /* the lower half is under the floor */
        const vec3 axes[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z / 2}};
        mesh_add_box(list, vec3_add(pillar.center, axes[2]), axes, rgb_from_hex(PILLAR_COLOR));
    }
    struct sphere *ball = waves->ball.present ? spheres_add(list, 1) : NULL;
    if (ball)
        *ball =
            (struct sphere){waves->ball.center, waves_ball_radius(waves), rgb_from_hex(BALL_COLOR)};
}

void waves_draw(void *state, struct display_list *list) {
    const struct waves *waves = state;
    const vec3 low = waves->water->grid.low, rim = {-low.x, -low.y, rim_height(waves)};
    draw_solids(waves, list);
    lines_add_box(list, low, rim, rgb_from_hex(GLASS_COLOR));
    for (int n = 0; n < MAX_DROPS; n++)
        if (waves->drops.radius[n] > 0)
            draw_drop(shown_drop(waves, n), waves_tank_size(waves).z, list);
    draw_water(waves, list);
    list->ramp = " .-~=+*#%@";
    list->framing = framing_of_box(low, rim);
    turn_display_list(list, waves_turn(waves));
}
