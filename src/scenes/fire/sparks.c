#include "fire.h"

#include "kinetty/base/random.h"
#include "kinetty/render/splats.h"

enum { SPARK_STREAM = 1 << 30 };

static const float LIFETIME = 1.1F;
static const float SPARKING_HEAT = 900;
/* A spark is thrown about by eddies too small for the grid, at this fraction of the flow's speed.
 */
static const float SCATTER = 0.55F, SCATTER_RATE = 2.5F;
static const float COOLEST_KELVIN = 1250, HOTTEST_KELVIN = 2000;

/* A spark's last step is the one thing about it that never changes, so it serves as its name. */
static void scatter(struct fire *fire, float distance) {
    struct tracers *sparks = &fire->sparks;
    for (int n = 0; n < sparks->count; n++) {
        const uint64_t name =
            SPARK_STREAM + 2 * (fire->scene.context->step + (uint64_t)sparks->steps_left[n]);
        sparks->position[n].x += distance * gas_scene_wobble(&fire->scene, name, SCATTER_RATE);
        sparks->position[n].y += distance * gas_scene_wobble(&fire->scene, name + 1, SCATTER_RATE);
    }
}

void sparks_step(struct fire *fire, const struct hearth *hearth) {
    const struct scene_context *context = fire->scene.context;
    const struct gas *gas = &fire->scene.gas;
    const struct grid *grid = &gas->setup.grid;
    const float dt = scene_float(context, PARAM_DT);
    struct random random = random_stream(context->seed, context->step, SPARK_STREAM);
    const int tries = (int)(hearth->sparks_a_second * dt + random_float(&random, 0, 1));
    for (int n = 0; n < tries; n++) {
        int cell[GRID_AXES];
        for (int axis = 0; axis < GRID_AXES; axis++)
            cell[axis] = (int)random_below(&random, (size_t)grid->size[axis]);
        if (gas->content[GAS_HEAT][grid_index(grid, cell[0], cell[1], cell[2])] > SPARKING_HEAT)
            tracers_add(&fire->sparks,
                        grid_to_world(grid, grid_point(GRID_CENTRE, cell[0], cell[1], cell[2])),
                        (int)(LIFETIME / dt * random_float(&random, 0.4F, 1)) + 1);
    }
    tracers_move(&fire->sparks, gas, dt);
    scatter(fire, SCATTER * hearth->typical_speed * dt);
}

void sparks_draw(const struct fire *fire, struct display_list *list) {
    const float dt = scene_float(fire->scene.context, PARAM_DT);
    struct splat *dots = splats_add(list, (size_t)fire->sparks.count, 0);
    for (int n = 0; dots && n < fire->sparks.count; n++) {
        const float youth = saturate((float)fire->sparks.steps_left[n] * dt / LIFETIME);
        dots[n] = (struct splat){fire->sparks.position[n],
                                 black_body_light(lerp(COOLEST_KELVIN, HOTTEST_KELVIN, youth)), 1};
    }
}
