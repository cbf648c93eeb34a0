#include "kinetty/scenes/gas_scene.h"

#include <string.h>

/* As fractions of the box's height. */
static const float STIR_RADIUS = 0.13F, POUR_RADIUS = 0.065F;
/* A pointer's last move is taken to have lasted this long, in seconds of wall time. */
static const float MOVE_SECONDS = 1.0F / 30;
static const float FASTEST_PUSH = 3; /* times the scene's typical speed */
static const float SWIRL_GRIP = 0.2F;
static const float POUR_SHARE = 0.3F; /* of the tracers */

static float box_height(const struct gas_scene *scene) {
    return scene->gas.setup.grid.spacing * (float)scene->gas.setup.grid.size[GRID_Z];
}

/* A pointer beyond the box works at its nearest wall. */
static struct gas_puff brush_at(const struct gas_scene *scene, vec3 point, float size) {
    const struct grid *grid = &scene->gas.setup.grid;
    const float radius = size * box_height(scene);
    return (struct gas_puff){vec3_clamp(point, grid->low, grid_high(grid)),
                             {radius, radius, radius}};
}

static void stir(struct gas_scene *scene, const struct tool_event *event) {
    struct gas_puff puff = brush_at(scene, event->point, STIR_RADIUS);
    const float speed = vec3_length(event->motion) / (MOVE_SECONDS * (float)scene->context->pace);
    if (speed > 0) {
        puff.velocity = vec3_scale(vec3_normalize(event->motion),
                                   min_float(speed, FASTEST_PUSH * scene->typical_speed));
        puff.grip = 1;
    } else {
        const float turn = (event->secondary ? -2 : 2) * scene->typical_speed / puff.radii.x;
        puff.spin = vec3_scale(event->ray.direction, turn);
        puff.grip = SWIRL_GRIP;
    }
    gas_add_puff(&scene->gas, &puff);
}

static void pour(struct gas_scene *scene, const struct tool_event *event) {
    struct gas_puff puff = brush_at(scene, event->point, POUR_RADIUS);
    memcpy(puff.amount, scene->poured, sizeof puff.amount);
    gas_add_puff(&scene->gas, &puff);
    gas_scene_seed(scene, &puff, POUR_SHARE, box_height(scene) / scene->typical_speed);
}

static void apply(struct gas_scene *scene, const struct tool_event *event) {
    if (event->tool == GAS_TOOL_PUSH)
        stir(scene, event);
    else
        pour(scene, event);
}

void gas_scene_use_tool(void *state, const struct tool_event *event) {
    struct gas_scene *scene = state;
    scene->holding = event->phase != TOOL_RELEASE;
    scene->held = *event;
    if (scene->holding)
        apply(scene, event);
}

void gas_scene_hold_tool(struct gas_scene *scene) {
    if (!scene->holding)
        return;
    apply(scene, &scene->held);
    scene->held.motion = (vec3){0, 0, 0};
}
