/* What a tunnel cannot tell: the walls are too near, or the cells too coarse. */
#include "internal.h"

/* A slow flow has no thin layer, but the body itself must still span some cells. */
static const float MAX_LAYER = 0.5F;
/* Less than a tenth of the way open, the wind is a jet that takes tiny steps and means nothing. */
static const float MAX_FILLED = 0.9F;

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

/* Along its own axes, so that it stays as the body turns a little; the one across comes second. */
static vec3 size_in_wind(const struct body *body) {
    const vec3 size = vec3_scale(body->shape.half_size, 2), *axis = body->transform.axis;
    if (fabsf(axis[1].y) >= max_float(fabsf(axis[0].y), fabsf(axis[2].y)))
        return size;
    return fabsf(axis[0].y) > fabsf(axis[2].y) ? (vec3){size.y, size.x, size.z}
                                               : (vec3){size.x, size.z, size.y};
}

struct air_limits air_limits(const struct air *air) {
    const struct gas *gas = &air->gas;
    const struct grid *grid = &gas->setup.grid;
    float length = 0;
    for (size_t i = 0; i < gas->setup.bodies.count; i++) {
        const struct body *body = &gas->setup.bodies.items[i];
        if (!body->absent)
            length = max_float(air_body_length(size_in_wind(body)), length);
    }
    const float reynolds = air->keys->wind * length / max_float(air->keys->viscosity, 1e-12F);
    return (struct air_limits){gas_blockage(gas), length, reynolds,
                               length * min_float(AIR_BLASIUS / sqrtf(reynolds), MAX_LAYER) /
                                   grid->spacing};
}

void air_note_limits(struct air *air) {
    if (!(air->keys->wind > 0) || !air->gas.coupling)
        return;
    const struct air_limits limits = air_limits(air);
    const bool blocked = limits.blockage > AIR_MAX_BLOCKAGE;
    const bool coarse = limits.length > 0 && limits.layer_cells < AIR_MIN_LAYER_CELLS;
    if (limits.blockage == 0 && air->context->step == 0)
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
                    "the boundary layer is not resolved: at a Reynolds number of %.3g it is %.3g "
                    "cells thick and needs %g, so the forces are only a guide",
                    limits.reynolds, floorf(100 * limits.layer_cells) / 100, AIR_MIN_LAYER_CELLS);
    air->noted_blockage |= blocked;
    air->noted_resolution |= coarse;
}
