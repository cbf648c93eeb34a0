#include "internal.h"

#include "kinetty/render/splats.h"

enum { SPARK_STREAM = 1 << 30 };

static const float LIFETIME = 1.1F, MAX_TRIES = 1e5F;
static const float SPARKING_HEAT = 900;
/* A spark is thrown about by eddies too small for the grid, at this fraction of the flow's speed.
 */
static const float SCATTER = 0.55F, SCATTER_RATE = 2.5F;
static const float COOLEST_KELVIN = 1250, HOTTEST_KELVIN = 2000;

/* A spark's last step is the one thing about it that never changes, so it serves as its name. */
static void scatter(struct air *air, float distance) {
    const struct scene_context *context = air->context;
    struct tracers *sparks = &air->sparks;
    for (int n = 0; n < sparks->count; n++) {
        const uint64_t name = SPARK_STREAM + 2 * (context->step + (uint64_t)sparks->steps_left[n]);
        sparks->position[n].x +=
            distance * random_noise(context->seed, name, context->time * SCATTER_RATE);
        sparks->position[n].y +=
            distance * random_noise(context->seed, name + 1, context->time * SCATTER_RATE);
    }
}

void sparks_step(struct air *air, float dt) {
    const struct scene_context *context = air->context;
    const struct gas *gas = &air->gas;
    const struct grid *grid = &gas->setup.grid;
    struct random random = random_stream(context->seed, context->step, SPARK_STREAM);
    const int tries =
        (int)(min_float(air->keys->sparks * dt, MAX_TRIES) + random_float(&random, 0, 1));
    for (int n = 0; n < tries; n++) {
        int cell[GRID_AXES];
        for (int axis = 0; axis < GRID_AXES; axis++)
            cell[axis] = (int)random_below(&random, (size_t)grid->size[axis]);
        if (gas->content[GAS_HEAT][grid_index(grid, cell[0], cell[1], cell[2])] > SPARKING_HEAT)
            tracers_add(&air->sparks,
                        grid_to_world(grid, grid_point(GRID_CENTER, cell[0], cell[1], cell[2])),
                        (int)(min_float(LIFETIME / dt, 1e9F) * random_float(&random, 0.4F, 1)) + 1);
    }
    tracers_move(&air->sparks, gas, dt);
    scatter(air, SCATTER * air->typical_speed * dt);
}

void sparks_draw(const struct air *air, struct display_list *list) {
    const float dt = scene_float(air->context, PARAM_DT);
    struct splat *dots = splats_add(list, (size_t)air->sparks.count, 0);
    for (int n = 0; dots && n < air->sparks.count; n++) {
        const float youth = saturate((float)air->sparks.steps_left[n] * dt / LIFETIME);
        dots[n] = (struct splat){air->sparks.position[n],
                                 black_body_light(lerp(COOLEST_KELVIN, HOTTEST_KELVIN, youth)), 1};
    }
}
