/* What slices and files tell of one cell. */
#ifndef KINETTY_SCENES_GAS_QUANTITIES_H
#define KINETTY_SCENES_GAS_QUANTITIES_H

#include "kinetty/scenes/gas_scene.h"

/* Pressure over density, in m^2/s^2. */
static inline float pressure_in(const struct gas_scene *scene, ptrdiff_t at) {
    return scene->gas.pressure[at] * scene->gas.setup.grid.spacing /
           scene_float(scene->context, PARAM_DT);
}

static inline float kelvin_in(const struct gas_scene *scene, ptrdiff_t at) {
    return scene->gas.content[GAS_HEAT][at] + GAS_AMBIENT_KELVIN;
}

#endif
