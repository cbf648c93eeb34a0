/* The tank and the water that a run begins with. */
#include "water.h"

#include "kinetty/physics/neighbors.h"

enum { MIN_ROOM_TO_POUR = 500 };

static const float NARROWEST_TANK = 2;               /* spacings */
static const vec3 BOX_SHAPE = {0.5F, 0.38F, 0.27F};  /* half sizes over its length */
static const vec3 BOX_TUMBLE = {0.25F, 0.45F, 0.3F}; /* as it is dropped, in radians */
static const float HEAP_HEIGHT = 0.85F;              /* of the tank's */

/* A loaded file gets steps of this many sub-steps, at this many a second. */
static const double SUBSTEPS_FOR_FILES = 6, STEPS_A_SECOND = 30;

void water_suggest(struct water *water, enum water_param row, double value) {
    param_suggest(water_scene.params, &water->context->params, (int)row, value);
}

static bool allocate(struct water *water, size_t capacity, struct error *error) {
    struct arena *arena = &water->context->arena;
    if (capacity > NEIGHBORS_MAX_POINTS)
        return error_fail(error, "%zu particles are too many; use fewer", capacity);
    const double scratch = (double)capacity * (sizeof(uint32_t) + sizeof(float));
    if (!memory_require(pfluid_bytes(capacity) + scratch, error, "room for %zu particles",
                        capacity))
        return false;
    pfluid_init(&water->fluid, arena, capacity);
    water->slot_of_id = ARENA_NEW(arena, uint32_t, capacity);
    water->values = ARENA_NEW(arena, float, capacity);
    return arena_check(arena, error);
}

bool water_reserve(struct water *water, size_t count, struct error *error) {
    return allocate(water, count + max_size(count / 2, MIN_ROOM_TO_POUR), error);
}

bool water_size_by_params(struct water *water, struct error *error) {
    const struct scene_context *context = water->context;
    const vec3 size = {scene_float(context, WATER_LENGTH), scene_float(context, WATER_WIDTH),
                       scene_float(context, WATER_HEIGHT)};
    water->high = size;
    water->fluid.spacing =
        cbrtf(size.x * size.y * water_depth(water) / scene_float(context, WATER_PARTICLES));
    if (min_float(size.x, min_float(size.y, size.z)) < NARROWEST_TANK * water->fluid.spacing)
        return error_usage(error,
                           "a tank of %g by %g by %g is too thin for particles %.3g apart; make "
                           "length, width and height more alike, or raise particles",
                           size.x, size.y, size.z, water->fluid.spacing);
    return true;
}

void water_drop_box(struct water *water, vec3 center) {
    struct pfluid *fluid = &water->fluid;
    const vec3 size = water_size(water);
    const float length =
        scene_float(water->context, WATER_BOX_SIZE) * min_float(size.x, min_float(size.y, size.z));
    const vec3 half_size = vec3_scale(BOX_SHAPE, length);
    const struct tank sides = {fluid->tank.low, fluid->tank.high};
    fluid->has_box = true;
    fluid->box = (struct rigid_box){
        half_size, .pose = pose_upright(tank_move(&sides, center, center, vec3_length(half_size)))};
    pose_turn(&fluid->box.pose, BOX_TUMBLE);
}

/* A block against the left wall, layer by layer, as dense as a cubic lattice. Balls may not start
 * nearer than a spacing, so they get a looser one. */
static void stack_water(struct water *water, size_t count, float length) {
    struct pfluid *fluid = &water->fluid;
    const bool balls = water_method(water) != PFLUID_PBF;
    const float spacing = fluid->spacing, width = water_size(water).y;
    const float rounding = balls ? 0.01F : 0.5F;
    const size_t nx = max_size((size_t)(length / spacing + rounding), 1);
    const size_t ny = (size_t)(width / spacing + rounding);
    vec3 pitch = {length / (float)nx, width / (float)ny, spacing};
    if (!balls)
        pitch.z *= (spacing / pitch.x) * (spacing / pitch.y);
    for (size_t n = 0; n < count; n++) {
        const size_t j = n % ny, i = n / ny % nx, k = n / ny / nx;
        const vec3 at = {((float)i + 0.5F) * pitch.x, ((float)j + 0.5F) * pitch.y,
                         ((float)k + 0.5F) * pitch.z};
        pfluid_add(fluid, tank_move(&fluid->tank, at, at, 0.5F * spacing), (vec3){0, 0, 0});
    }
}

static bool fill_tank(struct water *water, struct error *error) {
    const struct scene_context *context = water->context;
    const size_t count = (size_t)scene_param(context, WATER_PARTICLES);
    if (!water_reserve(water, count, error) || !water_size_by_params(water, error))
        return false;
    const vec3 size = water_size(water);
    float length = size.x * min_float(scene_float(context, WATER_FILL) / HEAP_HEIGHT, 1);
    if (context->preset == WATER_FLOAT)
        length = size.x;
    if (context->preset == WATER_DAM) {
        length = water_column_width(water);
        if (length > size.x || 2 * length > size.z)
            return error_usage(error,
                               "a column %.3g wide and %.3g high does not fit the tank; lower fill",
                               length, 2 * length);
    }
    water->fluid.tank = (struct tank){water->low, water->high};
    stack_water(water, count, max_float(length, water->fluid.spacing));
    return true;
}

/* The height that the water stands or falls from decides how hard it is squeezed. */
static void choose_substeps(struct water *water) {
    struct scene_context *context = water->context;
    const struct pfluid *fluid = &water->fluid;
    float top = water->low.z + fluid->spacing;
    for (size_t i = 0; i < fluid->count; i++)
        top = clamp_float(fluid->position[i].z, top, water->high.z);
    const double longest = pfluid_longest_substep(water_method(water), fluid->spacing,
                                                  scene_float(context, WATER_GRAVITY),
                                                  0.5F * (top - water->low.z + water_depth(water)));
    if (context->input.count && !context->preset_named) {
        water_suggest(water, WATER_DT, SUBSTEPS_FOR_FILES * longest);
        context->pace = STEPS_A_SECOND * scene_param(context, WATER_DT);
    }
    water_suggest(water, WATER_SUBSTEPS, round(scene_param(context, WATER_DT) / longest));
}

static bool make_room_to_resume(struct water *water, struct error *error) {
    const struct checkpoint *checkpoint = water->context->resumed;
    if (!allocate(water, checkpoint_count(checkpoint, "id"), error))
        return false;
    water->wall_blocks = checkpoint_count(checkpoint, "walls");
    water->fluid.tank.walls.solid = ARENA_NEW(&water->context->arena, uint8_t, water->wall_blocks);
    return arena_check(&water->context->arena, error);
}

void *water_create(struct scene_context *context, struct error *error) {
    struct water *water = ARENA_NEW(&context->arena, struct water, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    water->context = context;
    water->hand.tool = WATER_NO_TOOL;
    if (context->resumed)
        return make_room_to_resume(water, error) ? water : NULL;
    if (!(context->input.count ? water_load(water, error) : fill_tank(water, error)))
        return NULL;
    choose_substeps(water);
    const vec3 size = water_size(water);
    if (context->preset == WATER_FLOAT || context->preset == WATER_FORCE) {
        const float along = context->preset == WATER_FLOAT ? 0.5F : 0.85F;
        water_drop_box(water, vec3_add(water->low, (vec3){along * size.x, 0.5F * size.y, size.z}));
    }
    return water;
}
