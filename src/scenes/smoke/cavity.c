/* The lid-driven cavity: a unit square in x and z whose lid slides along +x at unit speed. */
#include "smoke.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/splats.h"

enum { LID_DASHES = 8, LID_COLOR = 0xffb040, WALL_COLOR = 0x8a96b0 };

static const float TRACER_LIFETIME = 8;
static const float LID_HEIGHT = 1.025F;

static const struct gas_look LOOK = {
    {{0.9F, 0.9F, 0.92F}, .extinction = 300}, 0, {0, 0, 0}, {1, 0, 1}};

/* Setting one of nx and nz keeps the cavity square; setting both may make it oblong. */
static bool set_up(struct scene_context *context, struct gas_setup *setup, struct error *error) {
    (void)error;
    struct param_values *params = &context->params;
    if (!context->resumed &&
        params->set_by_user[GAS_PARAM_NX] != params->set_by_user[GAS_PARAM_NZ]) {
        const double side =
            params->value[params->set_by_user[GAS_PARAM_NX] ? GAS_PARAM_NX : GAS_PARAM_NZ];
        params->value[GAS_PARAM_NX] = params->value[GAS_PARAM_NZ] = side;
    }
    *setup = gas_scene_setup(context, 1);
    setup->grid.low.x = 0;
    setup->walls.kind[SIDE_TOP] = WALL_NO_SLIP;
    setup->walls.sliding[SIDE_TOP][GRID_X] = 1;
    return true;
}

static void step(struct gas_scene *scene) {
    const struct grid *grid = &scene->gas.setup.grid;
    const struct framing box = framing_of_box(grid->low, grid_high(grid));
    struct gas_rules rules = gas_scene_rules(scene);
    rules.viscosity = 1 / scene_float(scene->context, SMOKE_PARAM_REYNOLDS);
    gas_scene_transport(scene, &rules);
    /* The first step fills the box; later ones replace the tracers that have died. */
    gas_scene_seed(scene, &(struct gas_puff){box.center, vec3_scale(box.half_size, 1.5F)},
                   TRACER_LIFETIME / rules.dt, TRACER_LIFETIME);
    gas_respond(&scene->gas, &rules);
}

static void draw_lid(const struct gas_scene *scene, struct display_list *list) {
    const float width = grid_high(&scene->gas.setup.grid).x, pitch = width / LID_DASHES;
    const float shift = (float)fmod(scene->context->time, pitch);
    struct lines *dashes = lines_add(list, LID_DASHES + 1);
    for (int n = 0; dashes && n <= LID_DASHES; n++) {
        const float start = (float)(n - 1) * pitch + shift;
        dashes->items[n] =
            (struct line){{clamp_float(start, 0, width), 0, LID_HEIGHT},
                          {clamp_float(start + 0.6F * pitch, 0, width), 0, LID_HEIGHT},
                          rgb_from_hex(LID_COLOR)};
    }
}

static void draw_walls(const struct gas_scene *scene, struct display_list *list) {
    const float gap = LID_HEIGHT - 1, right = grid_high(&scene->gas.setup.grid).x + gap;
    const vec3 corners[] = {{-gap, 0, 1}, {-gap, 0, -gap}, {right, 0, -gap}, {right, 0, 1}};
    struct lines *walls = lines_add(list, COUNT_OF(corners) - 1);
    for (size_t n = 0; walls && n < walls->count; n++)
        walls->items[n] = (struct line){corners[n], corners[n + 1], rgb_from_hex(WALL_COLOR)};
}

/* There is no smoke for tracers to take their opacity from, so they are plain dots. */
static void draw_dots(const struct gas_scene *scene, struct display_list *list) {
    struct splat *dots = splats_add(list, (size_t)scene->tracers.count, 0);
    for (int n = 0; dots && n < scene->tracers.count; n++) {
        dots[n] = (struct splat){scene->tracers.position[n], rgb_grey(1), 1};
        dots[n].position.y -= scene->gas.setup.grid.spacing / 2;
    }
}

static void draw(const struct gas_scene *scene, struct display_list *list) {
    gas_scene_draw(scene, &LOOK, list);
    draw_lid(scene, list);
    draw_walls(scene, list);
    draw_dots(scene, list);
    list->framing.half_size = vec3_scale(list->framing.half_size, 2 * LID_HEIGHT - 1);
}

/* The vertex of the parabola through the least of `sign` times the samples and its neighbours. */
static double extreme_along(const struct gas *gas, int component, int axis, float sign) {
    const struct grid *grid = &gas->setup.grid;
    const int *size = grid->size;
    const vec3 middle =
        vec3_scale(grid_point(GRID_CENTRE, size[0] - 1, size[1] - 1, size[2] - 1), 0.5F);
    double window[3] = {0}, least = 0, extreme = 0;
    for (int n = -1; n <= size[axis]; n++) {
        const vec3 point = {axis == GRID_X ? (float)n : middle.x, middle.y,
                            axis == GRID_Z ? (float)n : middle.z};
        window[0] = window[1];
        window[1] = window[2];
        window[2] = sign * grid_sample(grid, gas->velocity.along[component],
                                       (enum grid_place)component, point);
        const double slope = (window[2] - window[0]) / 2,
                     bend = window[0] - 2 * window[1] + window[2];
        if (n > 0 && window[1] < least) {
            least = window[1];
            extreme = sign * (least - (bend > fabs(slope) ? slope * slope / (2 * bend) : 0));
        }
    }
    return extreme;
}

struct cavity_extremes cavity_measure(const struct gas *gas) {
    return (struct cavity_extremes){extreme_along(gas, GRID_X, GRID_Z, 1),
                                    extreme_along(gas, GRID_Z, GRID_X, -1),
                                    extreme_along(gas, GRID_Z, GRID_X, 1)};
}

const struct smoke_flow smoke_cavity = {set_up, step, draw, 0.5F};
