/* The water, its spray and falling drops, in a glass tank. */
#include "grid_water.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/liquid.h"
#include "kinetty/render/splats.h"
#include "kinetty/world/flow.h"

#include <string.h>

enum { DROP_SAMPLES = 12, TILES_ALONG = 10 };

/* Water begins to whiten at this Froude number, taken on the room's height. */
static const float FOAM_FROUDE = 0.9F;

static const rgb SPRAY_COLOR = {0.55F, 0.88F, 1};
static const float MIN_SHOWN_DROPLET = 0.004F, OPAQUE_DROPLET = 0.04F; /* volumes in cells */

/* A lid may be far above the water, to leave room for splashes. The glass is then drawn lower, but
 * rises with the tilt. */
static float rim_height(const struct grid_water *part) {
    const struct water_definition *keys = grid_water_keys_of(part);
    const vec3 room = part->world->definition->room, down = vec3_normalize(part->world->gravity);
    const float depth = max_float(keys->depth, grid_water_still_depth(part));
    return min_float(depth + keys->grid.freeboard + 0.6F * hypotf(down.x, down.y) * room.x, room.z);
}

static void copy_water(const struct grid_water *part, const struct liquid *liquid) {
    const struct free_surface *water = part->water;
    const struct grid *grid = &water->grid;
    const float foam_speed_squared =
        FOAM_FROUDE * FOAM_FROUDE * part->world->definition->room.z * grid_water_gravity(part);
    const float spacing = grid->spacing;
    memset(liquid->foam, 0, grid_cells(grid) * sizeof *liquid->foam);
    size_t n = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            const ptrdiff_t row = grid_index(grid, 0, j, k), end = row + grid->size[GRID_X];
            for (ptrdiff_t at = row; at < end; at++, n++) {
                const float level = water->liquid.level[at];
                liquid->distance[n] = level * spacing;
                if (fabsf(level) > 1.25F || foam_speed_squared == 0)
                    continue;
                const vec3 velocity = grid_faces_at_center(grid, &water->velocity, at);
                liquid->foam[n] =
                    0.6F * smoothstep(0.3F, 3, vec3_dot(velocity, velocity) / foam_speed_squared);
            }
        }
    }
}

/* The room, cut down to the slab. */
static struct bounds shown_room(const struct world *world) {
    const struct slab slab = world->context->slab;
    if (!slab_cuts(slab))
        return world->room;
    float low[GRID_AXES] = {-INFINITY, -INFINITY, -INFINITY},
          high[GRID_AXES] = {INFINITY, INFINITY, INFINITY};
    low[slab.axis] = (float)(slab.middle - slab.thickness / 2);
    high[slab.axis] = (float)(slab.middle + slab.thickness / 2);
    return (struct bounds){vec3_max(world->room.low, (vec3){low[0], low[1], low[2]}),
                           vec3_min(world->room.high, (vec3){high[0], high[1], high[2]})};
}

static bool has_free_bodies(const struct world *world) {
    for (size_t n = 0; n < world->bodies.count; n++)
        if (!body_is_fixed(&world->bodies.items[n]))
            return true;
    return false;
}

static void draw_water(const struct grid_water *part, struct display_list *list) {
    const struct grid *grid = &part->water->grid;
    const vec3 room = part->world->definition->room;
    const struct liquid_lattice lattice = {grid->size[GRID_X], grid->size[GRID_Y],
                                           grid->size[GRID_Z], grid_to_world(grid, (vec3){0, 0, 0}),
                                           grid->spacing};
    const struct bounds shown = shown_room(part->world);
    if (!(shown.low.x < shown.high.x && shown.low.y < shown.high.y && shown.low.z < shown.high.z))
        return;
    const struct liquid_style style = {
        shown.low,
        shown.high,
        .tile = max_float(room.x, room.y) / TILES_ALONG,
        .clarity = max_float(0.85F * grid_water_still_depth(part), 0.33F * room.z),
        .foamy = true,
        .see_through = has_free_bodies(part->world) || part->dye.count > 0,
        .relief = grid_water_keys_of(part)->grid.relief,
    };
    const struct liquid *liquid = liquid_add(list, lattice, style);
    if (liquid)
        copy_water(part, liquid);
}

static bool is_shown(const struct grid_water *part, const struct droplet *droplet) {
    const struct slab slab = part->world->context->slab;
    const struct grid_solids *solids = part->water->coupling->solids;
    /* Those that lie on a body would look like noise. */
    return droplet->volume >= MIN_SHOWN_DROPLET &&
           grid_sample(&solids->grid, solids->distance, GRID_CENTER, droplet->position) > 1 &&
           slab_contains(slab, vec3_component(grid_to_world(&part->water->grid, droplet->position),
                                              slab.axis));
}

static void draw_spray(const struct grid_water *part, struct display_list *list) {
    const struct free_surface *water = part->water;
    const struct spray *spray = &water->spray;
    size_t count = 0;
    for (uint32_t n = 0; n < spray->count; n++)
        count += is_shown(part, &spray->droplets[n]);
    struct splat *splat = count ? splats_add(list, count, 0) : NULL;
    for (uint32_t n = 0; splat && n < spray->count; n++) {
        const struct droplet *droplet = &spray->droplets[n];
        if (is_shown(part, droplet))
            *splat++ = (struct splat){grid_to_world(&water->grid, droplet->position), SPRAY_COLOR,
                                      sqrtf(saturate(droplet->volume / OPAQUE_DROPLET))};
    }
}

/* It grows out of nothing as it begins to fall. */
static void draw_drop(const struct grid_water *part, int drop, struct display_list *list) {
    const struct drops *drops = &part->drops;
    const float age = drops->speed[drop] / sqrtf(grid_water_gravity(part) * drops->radius[drop]);
    const float radius = drops->radius[drop] * sqrtf(clamp_float(age, 0.01F, 1));
    const float spacing = 2 * radius / (DROP_SAMPLES - 4);
    const vec3 corner = vec3_scale((vec3){1, 1, 1}, -spacing * (DROP_SAMPLES - 1) / 2);
    const struct liquid *liquid =
        liquid_add(list,
                   (struct liquid_lattice){DROP_SAMPLES, DROP_SAMPLES, DROP_SAMPLES,
                                           vec3_add(drops->center[drop], corner), spacing},
                   (struct liquid_style){.clarity = part->world->definition->room.z});
    for (int n = 0; liquid && n < DROP_SAMPLES * DROP_SAMPLES * DROP_SAMPLES; n++) {
        const int row = n / DROP_SAMPLES;
        const vec3 point =
            grid_point(GRID_CENTER, n % DROP_SAMPLES, row % DROP_SAMPLES, row / DROP_SAMPLES);
        liquid->distance[n] = vec3_length(vec3_add_scaled(corner, point, spacing)) - radius;
    }
}

void grid_water_draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct grid_water *part = state;
    const struct world *world = part->world;
    const vec3 low = world->room.low;
    const vec3 rim = {world->room.high.x, world->room.high.y, low.z + rim_height(part)};
    if (world->definition->edges)
        lines_add_box(list, low, rim, rgb_from_hex(GLASS_COLOR));
    for (int n = 0; n < GRID_WATER_MAX_DROPS; n++)
        if (part->drops.radius[n] > 0)
            draw_drop(part, n, list);
    grid_water_draw_dye(part, list);
    /* It would hide its flow, which is drawn with an outline of the surface. */
    if (flow_shown(world->definition) == SHOW_NONE)
        draw_water(part, list);
    draw_spray(part, list);
    list->ramp = " .-~=+*#%@";
    if (isnan(world->definition->camera->low.x))
        list->framing = framing_of_box(low, rim);
}
