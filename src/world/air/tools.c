#include "internal.h"

#include <assert.h>
#include <string.h>

/* As fractions of the box's height. */
static const float STIR_RADIUS = 0.13F, POUR_RADIUS = 0.065F;
/* A pointer's last move is taken to have lasted this long, in seconds of wall time. */
static const float MOVE_SECONDS = 1.0F / 30;
static const float FASTEST_PUSH = 3; /* times the scene's typical speed */
static const float SWIRL_GRIP = 0.2F;
static const float MAX_DABS = 100;
static const float POUR_SHARE = 0.3F; /* of the tracers */

/* A pointer beyond the box works at its nearest wall. */
static struct gas_puff brush_at(const struct air *air, vec3 point, float size) {
    const struct grid *grid = &air->gas.setup.grid;
    const float radius = size * air_height(air);
    return (struct gas_puff){vec3_clamp(point, grid->low, grid_high(grid)),
                             {radius, radius, radius}};
}

static void stir(struct air *air, const struct tool_event *event) {
    struct gas_puff puff = brush_at(air, event->point, STIR_RADIUS);
    const float speed = vec3_length(event->motion) / (MOVE_SECONDS * (float)air->context->pace);
    if (speed > 0) {
        puff.velocity = vec3_scale(vec3_normalize(event->motion),
                                   min_float(speed, FASTEST_PUSH * air->typical_speed));
        puff.grip = 1;
    } else {
        const float turn = (event->secondary ? -2 : 2) * air->typical_speed / puff.radii.x;
        puff.spin = vec3_scale(event->ray.direction, turn);
        puff.grip = SWIRL_GRIP;
    }
    gas_add_puff(&air->gas, &puff);
}

static void pour(struct air *air, const struct tool_event *event) {
    struct gas_puff puff = brush_at(air, event->point, POUR_RADIUS);
    puff.amount[air->gas.setup.burns ? GAS_FUEL : GAS_SMOKE] = 1;
    puff.amount[GAS_HEAT] = AIR_FUEL_HEAT;
    /* A fast drag leaves a stroke, and not beads. */
    const vec3 end = puff.center;
    const vec3 start = brush_at(air, vec3_sub(event->point, event->motion), POUR_RADIUS).center;
    const int dabs = (int)min_float(2 * vec3_distance(start, end) / puff.radii.x, MAX_DABS) + 1;
    for (int n = 1; n <= dabs; n++) {
        puff.center = vec3_lerp(start, end, (float)n / (float)dabs);
        gas_add_puff(&air->gas, &puff);
    }
    air_seed(air, &puff, POUR_SHARE, scene_float(air->context, PARAM_DT));
}

void air_use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool < air_part.tool_count);
    if (event->phase == TOOL_RELEASE)
        return;
    if (tool == AIR_TOOL_STIR)
        stir(state, event);
    else
        pour(state, event);
}

/* Its last move pushes in the step that follows it; after that it is held still. */
void air_hold_tool(struct air *air) {
    struct tool_event *held = &air->context->held.event;
    for (size_t tool = 0; air->context->held.down && tool < air_part.tool_count; tool++) {
        if (strcmp(air->context->scene->tools[held->tool].name, air_part.tools[tool].name) != 0)
            continue;
        air_use_tool(air, tool, held);
        held->motion = (vec3){0, 0, 0};
    }
}
