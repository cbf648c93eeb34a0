#include "kinetty/scenes/gas_scene.h"

#include "kinetty/base/random.h"

const char *const gas_advection_names[] = {"linear", "maccormack", NULL};
const char *const gas_pressure_names[] = {"auto", "gauss-seidel", "none", NULL};
const char *const gas_wall_names[] = {"free-slip", "no-slip", "open", NULL};

struct gas_setup gas_scene_setup(const struct scene_context *context, float height) {
    const int nx = scene_int(context, GAS_PARAM_NX), ny = scene_int(context, GAS_PARAM_NY);
    const int nz = scene_int(context, GAS_PARAM_NZ);
    const float spacing = height / (float)nz;
    const vec3 low = {-spacing * (float)nx / 2, -spacing * (float)ny / 2, 0};
    const enum wall_kind kind = (enum wall_kind)scene_int(context, GAS_PARAM_WALLS);
    struct gas_setup setup = {grid_make(nx, ny, nz, spacing, low)};
    /* A box one cell thick is a flow in two dimensions, which its sides must not hinder. */
    for (int side = 0; side < GRID_SIDES; side++)
        setup.walls.kind[side] = setup.grid.size[side / 2] > 1 ? kind : WALL_FREE_SLIP;
    if (kind == WALL_OPEN)
        setup.walls.kind[SIDE_FLOOR] = WALL_FREE_SLIP;
    return setup;
}

bool gas_scene_create(struct gas_scene *scene, struct scene_context *context,
                      struct gas_setup setup, struct error *error) {
    scene->context = context;
    scene->tracers = tracers_create(scene_int(context, GAS_PARAM_TRACERS), &context->arena);
    return gas_create(&scene->gas, setup, context->pool, &context->arena, error);
}

struct gas_rules gas_scene_rules(const struct gas_scene *scene) {
    const struct scene_context *context = scene->context;
    return (struct gas_rules){
        .dt = scene_float(context, PARAM_DT),
        .advection = (enum advection_scheme)scene_int(context, GAS_PARAM_ADVECTION),
        .pressure = (enum pressure_method)scene_int(context, GAS_PARAM_PRESSURE),
        .viscosity = scene_float(context, GAS_PARAM_VISCOSITY),
        .diffusivity = scene_float(context, GAS_PARAM_DIFFUSIVITY),
        .buoyancy = scene_float(context, GAS_PARAM_BUOYANCY),
        .confinement = scene_float(context, GAS_PARAM_CONFINEMENT),
        .fade = scene_float(context, GAS_PARAM_FADE),
        .wind = {scene_float(context, GAS_PARAM_WIND)},
    };
}

void gas_scene_transport(struct gas_scene *scene, const struct gas_rules *rules) {
    tracers_move(&scene->tracers, &scene->gas, rules->dt);
    gas_transport(&scene->gas, rules);
    gas_scene_hold_tool(scene);
}

void gas_scene_seed(struct gas_scene *scene, const struct gas_puff *puff, float share,
                    float lifetime) {
    const struct scene_context *context = scene->context;
    const float steps = clamp_float(lifetime / scene_float(context, PARAM_DT), 1, 1e9F);
    struct random random =
        random_stream(context->seed, context->step, (uint64_t)scene->tracers.count);
    const float births =
        share * (float)scene->tracers.capacity / steps + random_float(&random, 0, 1);
    const struct grid *grid = &scene->gas.setup.grid;
    for (int n = 0; n < (int)births && scene->tracers.count < scene->tracers.capacity; n++) {
        const vec3 way = random_direction(&random);
        const vec3 offset = vec3_multiply(way, puff->radii);
        vec3 position = vec3_add_scaled(puff->center, offset, cbrtf(random_float(&random, 0, 1)));
        if (grid->size[GRID_Y] == 1)
            position.y = grid_to_world(grid, (vec3){0, 0, 0}).y;
        tracers_add(&scene->tracers, position,
                    (int)(steps * random_float(&random, 0.7F, 1.3F)) + 1);
    }
}

float gas_scene_wobble(const struct gas_scene *scene, uint64_t item, double rate) {
    struct random phase = random_stream(scene->context->seed, UINT64_MAX, item);
    const double beats = fmod(fabs(scene->context->time * rate), 1e15) + random_unit(&phase);
    struct random last = random_stream(~scene->context->seed, (uint64_t)beats, item);
    struct random next = random_stream(~scene->context->seed, (uint64_t)beats + 1, item);
    return lerp(random_float(&last, -1, 1), random_float(&next, -1, 1),
                smoothstep(0, 1, (float)(beats - floor(beats))));
}

vec3 gas_scene_gust(const struct gas_scene *scene, uint64_t item, double rate) {
    return (vec3){gas_scene_wobble(scene, 3 * item, rate),
                  gas_scene_wobble(scene, 3 * item + 1, rate),
                  gas_scene_wobble(scene, 3 * item + 2, rate)};
}

bool gas_scene_in_pulse(const struct gas_scene *scene, double period, double length) {
    const double dt = scene_param(scene->context, PARAM_DT);
    return fmod(scene->context->time + dt / 2, period) < fmax(length, dt);
}

void gas_scene_visit(void *state, struct state_visitor *visitor) {
    struct gas_scene *scene = state;
    gas_visit(&scene->gas, visitor);
    tracers_visit(&scene->tracers, visitor,
                  (struct tracer_names){"tracer_position", "tracer_steps_left", "tracer_count"});
}

bool gas_scene_restore(void *state, struct error *error) {
    return tracers_check(&((struct gas_scene *)state)->tracers, error);
}
