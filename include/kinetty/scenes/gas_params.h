/* The parameters and metrics that smoke and fire share. */
#ifndef KINETTY_SCENES_GAS_PARAMS_H
#define KINETTY_SCENES_GAS_PARAMS_H

#include "kinetty/world/air.h"

enum gas_param {
    GAS_PARAM_RENDER = PARAM_DT + 1,
    GAS_PARAM_WIND,
    GAS_PARAM_BUOYANCY,
    GAS_PARAM_CONFINEMENT,
    GAS_PARAM_JITTER,
    GAS_PARAM_FADE,
    GAS_PARAM_VISCOSITY,
    GAS_PARAM_DIFFUSIVITY,
    GAS_PARAM_ADVECTION,
    GAS_PARAM_PRESSURE,
    GAS_PARAM_WALLS,
    GAS_PARAM_NX,
    GAS_PARAM_NY,
    GAS_PARAM_NZ,
    GAS_PARAM_TRACERS,
    GAS_PARAM_COUNT
};

static const char *const WALL_NAMES[] = {"free-slip", "no-slip", "open", NULL};

/* The rows that do not differ between the scenes; each adds dt, render and buoyancy. */
/* clang-format off */
#define GAS_PARAM_ROWS \
    [GAS_PARAM_WIND] = {"wind", "wind along x, through open walls", "m/s", 0, -10, 10, .live = true}, \
    [GAS_PARAM_CONFINEMENT] = {"confinement", "how hard small eddies are spun up again", "1/s", \
                               1.2, 0, 50, .live = true}, \
    [GAS_PARAM_JITTER] = {"jitter", "unsteadiness of the source", NULL, 0.5, 0, 5, .live = true}, \
    [GAS_PARAM_FADE] = {"fade", "how fast smoke thins away", "1/s", 0.2, 0, 20, .live = true}, \
    [GAS_PARAM_VISCOSITY] = {"viscosity", "kinematic viscosity", "m^2/s", 0, 0, 1, .live = true}, \
    [GAS_PARAM_DIFFUSIVITY] = {"diffusivity", "of what the flow carries", "m^2/s", 0, 0, 1, \
                               .live = true}, \
    [GAS_PARAM_ADVECTION] = {"advection", "smooth and cheap, sharp, or accurate", NULL, GAS_MACCORMACK, \
                             .choices = air_advection_names, .live = true}, \
    [GAS_PARAM_PRESSURE] = {"pressure", "solved in full, by 20 sweeps, or not at all", NULL, \
                            PRESSURE_AUTO, .choices = air_pressure_names, .live = true}, \
    [GAS_PARAM_WALLS] = {"walls", "the sides and the top", NULL, AIR_OPEN, \
                         .choices = WALL_NAMES}, \
    [GAS_PARAM_NX] = {"nx", "cells along x", NULL, 55, 1, 4096, .whole = true}, \
    [GAS_PARAM_NY] = {"ny", "cells along y", NULL, 47, 1, 4096, .whole = true}, \
    [GAS_PARAM_NZ] = {"nz", "cells up the box, which sets their size", NULL, 64, 1, 4096, \
                      .whole = true}, \
    [GAS_PARAM_TRACERS] = {"tracers", "the most tracer particles", NULL, 6000, 0, 1e6, .whole = true}

#define GAS_METRIC_MAX_SPEED {"max_speed", "the speed of the fastest cell", "m/s", .headline = true, .label = "top speed"}
#define GAS_METRIC_DIVERGENCE {"divergence", "RMS divergence less its source, after projection over before"}
/* clang-format on */

#endif
