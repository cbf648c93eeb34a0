/* The grid that fits the room, and the water that it begins with. */
#include "grid_water.h"

#include "kinetty/formats/checkpoint.h"
#include "kinetty/world/water_shared.h"

enum { MIN_CELLS = 2 };
static const float FULLEST = 0.9F;       /* of the room, for anything more to be put in */
static const float THINNEST_WALL = 1.5F; /* cells */
static const float STRONGEST_HARMONIC = 0.25F;
static const float MAX_ROUNDING = 0.05F; /* of a side of the room */

static int cells_along(float length, float spacing) {
    return max_int((int)(length / spacing + 0.5F), MIN_CELLS);
}

/* Its cells are cubes, so a shorter side may miss the room's by half a cell. The floors agree. */
static struct grid grid_in_room(const struct world *world, int more_y, int more_z) {
    const vec3 room = world->definition->room,
               middle = vec3_lerp(world->room.low, world->room.high, 0.5F);
    const float spacing =
        max_float(room.x, max_float(room.y, room.z)) / (float)world->definition->water->cells;
    const int nx = cells_along(room.x, spacing), ny = cells_along(room.y, spacing) + more_y;
    return grid_make(nx, ny, cells_along(room.z, spacing) + more_z, spacing,
                     (vec3){middle.x - (float)nx * spacing / 2, middle.y - (float)ny * spacing / 2,
                            world->room.low.z});
}

/* A checkpoint of version 1 rounded its sides in single precision, so at a tie it may differ. */
static struct grid choose_grid(const struct world *world) {
    static const int MORE[] = {0, -1, 1};
    for (size_t n = 0; world->migrating && n < COUNT_OF(MORE) * COUNT_OF(MORE); n++) {
        const struct grid grid =
            grid_in_room(world, MORE[n / COUNT_OF(MORE)], MORE[n % COUNT_OF(MORE)]);
        if (grid_floats(&grid) == checkpoint_count(world->migrating, "level"))
            return grid;
    }
    return grid_in_room(world, 0, 0);
}

/* With the second harmonic that belongs to it (Tadjbakhsh and Keller 1960), a wave repeats itself.
 * Without, a free harmonic would beat against it. */
static float distance_to_surface(const void *region, vec3 point) {
    const struct grid_water *part = region;
    const struct grid *grid = &part->water->grid;
    const float depth = grid_water_keys_of(part)->depth / grid->spacing;
    const float first = grid_water_keys_of(part)->grid.wave / grid->spacing;
    if (first == 0)
        return point.z + 0.5F - depth;
    const float k = PI_F / (float)grid->size[GRID_X], phase = k * (point.x + 0.5F);
    const float tangent = tanhf(k * depth);
    const float second =
        first * min_float(k * first * (tangent + 3 / powf(tangent, 3)) / 8, STRONGEST_HARMONIC);
    const float surface = depth + first * cosf(phase) + second * cosf(2 * phase);
    const float slope = k * (first * sinf(phase) + 2 * second * sinf(2 * phase));
    return (point.z + 0.5F - surface) / hypotf(1, slope);
}

static float distance_to_everything(const void *region, vec3 point) {
    (void)region;
    (void)point;
    return -INFINITY;
}

static bool fill(struct grid_water *part, struct error *error) {
    const struct water_definition *keys = grid_water_keys_of(part);
    const struct scene_context *context = part->world->context;
    if (keys->depth >= part->world->definition->room.z)
        free_surface_fill(part->water, distance_to_everything, NULL);
    else if (keys->depth > 0)
        free_surface_fill(part->water, distance_to_surface, part);
    for (size_t n = 0; n < keys->fill.count; n++) {
        const struct fill_definition *item = &keys->fill.items[n];
        const struct transform transform = world_placement(&item->shape);
        struct shape shape;
        if (!world_shape(part->world, &item->shape, item->source, &shape, error))
            return false;
        if (free_surface_inject(part->water, &shape, &transform, (vec3){0, 0, 0}, 0) == 0 &&
            !context->resumed)
            report_note(context->reporter,
                        "fill %zu adds no water: it is outside the room, in a body or under water",
                        n + 1);
    }
    if (keys->depth > 0 && keys->depth < 2 * part->water->grid.spacing && !context->resumed)
        report_note(context->reporter, "the water is under two cells deep, too thin to move truly");
    return true;
}

static bool stays_dry(const struct grid_water *part, const struct body *body) {
    const struct world *world = part->world;
    const struct water_definition *keys = grid_water_keys_of(part);
    return body_is_fixed(body) && keys->fill.count + world->definition->sources.count == 0 &&
           body_bounds(body).low.z > world->room.low.z + keys->depth + keys->grid.wave;
}

/* The cells inside and outside a thin wall touch at its corners, and change sides as it moves. */
static void warn_of_thin_walls(const struct grid_water *part) {
    const struct world *world = part->world;
    const float spacing = part->water->grid.spacing;
    for (size_t n = 0; n < world->bodies.count && !world->context->resumed; n++) {
        const struct body_definition *keys = &world->definition->bodies.items[n];
        const struct shape *shape = &world->bodies.items[n].shape;
        if (!keys->shape.mesh || !keys->solid ||
            shape_wall_thickness(shape) >= THINNEST_WALL * spacing)
            continue;
        report_note(world->context->reporter,
                    "the mesh on line %d has walls of about %.2g m, which leak in cells of %.2g m; "
                    "raise cells, or use method: particles",
                    keys->source->line, shape_wall_thickness(shape), spacing);
        return;
    }
}

/* A fixed sheet of any thickness shuts the faces that it crosses, so only its breadth matters. */
static void warn_of_small_bodies(const struct grid_water *part) {
    const struct world *world = part->world;
    const float spacing = part->water->grid.spacing;
    for (size_t n = 0; n < world->bodies.count && !world->context->resumed; n++) {
        const struct body_definition *keys = &world->definition->bodies.items[n];
        const vec3 half = world->bodies.items[n].shape.half_size;
        const float least = min_float(half.x, min_float(half.y, half.z));
        const float across = keys->fixed ? shape_breadth(&world->bodies.items[n].shape) : 2 * least;
        if (!keys->solid || keys->spare || across >= spacing ||
            stays_dry(part, &world->bodies.items[n]))
            continue;
        note_small_body(world, keys, across, "cell", spacing);
        return;
    }
}

/* The bodies keep to the room's true walls, and the water to the grid's. */
static void warn_of_rounded_room(const struct grid_water *part) {
    static const char *const SIDES[] = {"length", "width", "height"};
    const struct world *world = part->world;
    const struct grid *grid = &part->water->grid;
    const bool is_full = grid_water_keys_of(part)->depth >= world->definition->room.z;
    for (int axis = GRID_X; axis <= (is_full ? GRID_Z : GRID_Y); axis++) {
        const float side = vec3_component(world->definition->room, axis),
                    taken = (float)grid->size[axis] * grid->spacing;
        if (fabsf(taken - side) <= MAX_ROUNDING * side || world->context->resumed)
            continue;
        report_note(world->context->reporter,
                    "the room's %s of %.3g m is taken as %d cells, or %.3g m, so levels and forces "
                    "are only a guide; give the water more cells",
                    SIDES[axis], side, grid->size[axis], taken);
        return;
    }
}

bool grid_water_build_tank(struct grid_water *part, struct error *error) {
    struct world *world = part->world;
    const struct free_surface_definition definition = {
        choose_grid(world), grid_water_keys_of(part)->walls != 0, world->bodies};
    const vec3 room = world->definition->room;
    const float narrowest = min_float(room.x, min_float(room.y, room.z));
    if (narrowest < (MIN_CELLS - 0.5F) * definition.grid.spacing)
        return world_fail(
            world, grid_water_keys_of(part), error,
            "the room is too narrow for cells of %.3g m; raise cells to %.0f, or widen it",
            definition.grid.spacing,
            ceilf(MIN_CELLS * definition.grid.spacing / narrowest *
                  (float)grid_water_keys_of(part)->cells));
    part->water =
        free_surface_create(&definition, world->context->pool, &world->context->arena, error);
    if (!part->water || !fill(part, error))
        return false;
    warn_of_rounded_room(part);
    warn_of_small_bodies(part);
    warn_of_thin_walls(part);
    return true;
}

float grid_water_still_depth(const struct grid_water *part) {
    const vec3 room = part->world->definition->room;
    return (float)part->water->budget.expected / (room.x * room.y);
}

bool grid_water_has_room_for(const struct grid_water *part, float volume) {
    const vec3 room = part->world->definition->room;
    return grid_water_still_depth(part) + volume / (room.x * room.y) < FULLEST * room.z;
}

vec3 grid_water_within_room(const struct grid_water *part, vec3 point, float margin) {
    const struct bounds room = part->world->room;
    const vec3 middle = vec3_lerp(room.low, room.high, 0.5F);
    return vec3_clamp(point, vec3_min(vec3_add(room.low, (vec3){margin, margin, margin}), middle),
                      vec3_max(vec3_sub(room.high, (vec3){margin, margin, 0}), middle));
}
