/* What a tunnel cannot tell: the walls are too near, or the cells too coarse. */
#include "internal.h"

/* A slow flow has no thin layer, but the body itself must still span some cells. */
static const float MAX_LAYER = 0.5F;
/* Less than a tenth of the way open, the wind is a jet that takes tiny steps and means nothing. */
static const float MAX_FILLED = 0.9F;
/* Beyond either, the fall of pressure along a channel is some 5% out. */
static const float MAX_ROUNDING = 0.025F;
enum { MIN_CHANNEL_CELLS = 8 };

/* Bodies that stand in line with the wind leave a way round, however many they are. */
static float largest_cross_section(const struct gas *gas) {
    const struct grid *grid = &gas->setup.grid;
    const struct grid_solids *solids = gas_solids(gas);
    float most = 0;
    for (int i = 0; solids && i <= grid->size[GRID_X]; i++) {
        float covered = 0;
        for (int k = 0; k < grid->size[GRID_Z]; k++)
            for (int j = 0; j < grid->size[GRID_Y]; j++)
                covered += 1 - solids->fluid_fraction.along[GRID_X][grid_index(grid, i, j, k)];
        most = max_float(covered, most);
    }
    return most / (float)grid->size[GRID_Y] / (float)grid->size[GRID_Z];
}

bool air_check_open(const struct air *air, struct error *error) {
    const float filled = air->gas.inflow ? largest_cross_section(&air->gas) : 0;
    return filled <= MAX_FILLED ||
           world_fail(air->world, air->keys, error,
                      "the bodies shut %.0f%% of the room's cross-section, so the wind cannot "
                      "pass; make them smaller, or the room larger",
                      100 * filled);
}

/* Along its own axes, so that it stays as the body turns a little, in the order of the world's. */
static vec3 size_in_wind(const struct body *body, const struct grid *grid) {
    const vec3 *axis = body->transform.axis, half = body->shape.half_size;
    int across = 1;
    for (int n = 0; n < 3; n++)
        across = fabsf(axis[n].y) > fabsf(axis[across].y) ? n : across;
    const int first = (across + 1) % 3, second = (across + 2) % 3;
    const int along = fabsf(axis[first].x) > fabsf(axis[second].x) ? first : second;
    const float width = 2 * vec3_component(half, across);
    const bool spans =
        grid->size[GRID_Y] == 1 || width >= (float)grid->size[GRID_Y] * grid->spacing;
    return (vec3){2 * vec3_component(half, along), spans ? INFINITY : width,
                  2 * vec3_component(half, 3 - across - along)};
}

struct air_limits air_limits(const struct air *air) {
    const struct gas *gas = &air->gas;
    const struct grid *grid = &gas->setup.grid;
    float length = 0, of_longest = INFINITY, of_free = INFINITY;
    for (size_t i = 0; i < gas->setup.bodies.count; i++) {
        const struct body *body = &gas->setup.bodies.items[i];
        if (body->absent)
            continue;
        const vec3 size = size_in_wind(body, grid);
        const float breadth = min_float(air_body_length(size), max_float(size.y, size.z));
        if (!body_is_fixed(body))
            of_free = min_float(breadth, of_free);
        if (air_body_length(size) > length && air->keys->wind > 0)
            of_longest = breadth;
        length = max_float(air_body_length(size), length);
    }
    const float reynolds = air->keys->wind * length / max_float(air->keys->viscosity, 1e-12F);
    return (struct air_limits){gas_blockage(gas), length, reynolds,
                               length * min_float(AIR_BLASIUS / sqrtf(reynolds), MAX_LAYER) /
                                   grid->spacing,
                               min_float(of_longest, of_free) / grid->spacing};
}

static void note_coarse_room(const struct air *air) {
    const struct grid *grid = &air->gas.setup.grid;
    for (int axis = GRID_Z; axis >= (air->keys->flat ? GRID_Z : GRID_Y); axis--) {
        const int cells = grid->size[axis];
        const float side = vec3_component(air->world->definition->room, axis);
        const float taken = (float)cells * grid->spacing;
        if (fabsf(taken - side) > MAX_ROUNDING * side ||
            (air->keys->walls == AIR_NO_SLIP && cells < MIN_CHANNEL_CELLS)) {
            report_note(air->context->reporter,
                        "the room's %s of %.3g m is taken as %d cell%s, or %.3g m, so "
                        "pressures are only a guide; give the air more cells",
                        axis == GRID_Z ? "height" : "width", side, cells, cells == 1 ? "" : "s",
                        taken);
            return;
        }
    }
}

static void note_bodies_off_plane(const struct air *air) {
    const float plane = grid_to_world(&air->gas.setup.grid, (vec3){0, 0, 0}).y;
    size_t missed = 0;
    for (size_t i = 0; i < air->gas.setup.bodies.count; i++) {
        const struct body *body = &air->gas.setup.bodies.items[i];
        const struct bounds bounds = body_bounds(body);
        missed += !body->absent && (bounds.low.y > plane || bounds.high.y < plane);
    }
    if (missed > 0)
        report_note(air->context->reporter,
                    "flat air is in the plane y = %.3g, and misses %zu of the bodies", plane,
                    missed);
}

/* In still air only free bodies are judged, and by their size alone. */
void air_note_limits(struct air *air) {
    const bool windy = air->keys->wind > 0, is_first = air->context->step == 0;
    if (windy && is_first)
        note_coarse_room(air);
    if (!air->gas.coupling)
        return;
    if (air->keys->flat && is_first)
        note_bodies_off_plane(air);
    const struct air_limits limits = air_limits(air);
    const bool blocked = windy && limits.blockage > AIR_MAX_BLOCKAGE;
    const bool coarse = windy && limits.length > 0 && limits.layer_cells < AIR_MIN_LAYER_CELLS;
    const bool slender = limits.breadth_cells < AIR_MIN_BREADTH_CELLS;
    if (windy && is_first && limits.blockage == 0)
        report_note(air->context->reporter,
                    "the wind meets no body: they are all smaller than a cell, or outside %s",
                    air->keys->flat ? "the room's middle plane" : "the room");
    if (blocked && !air->noted_blockage)
        report_note(air->context->reporter,
                    "the bodies block %.0f%% of the tunnel, so the forces differ from those in "
                    "open air",
                    100 * limits.blockage);
    if (coarse && !air->noted_resolution)
        report_note(air->context->reporter,
                    "the boundary layer is not resolved: at a Reynolds number of %.3g it is %.2g "
                    "cells thick and needs %g, so the forces are only a guide",
                    limits.reynolds, fminf(limits.layer_cells, AIR_MIN_LAYER_CELLS - 0.1F),
                    AIR_MIN_LAYER_CELLS);
    else if (slender && !air->noted_resolution)
        report_note(air->context->reporter,
                    "a body is %.2g cells across and needs %g, so the forces are only a guide",
                    fminf(limits.breadth_cells, AIR_MIN_BREADTH_CELLS - 0.1F),
                    AIR_MIN_BREADTH_CELLS);
    air->noted_blockage |= blocked;
    air->noted_resolution |= coarse || slender;
}
