/* The smoke scene: the tables are in smoke.c, and each kind of preset has a file. */
#ifndef KINETTY_SCENES_SMOKE_SMOKE_H
#define KINETTY_SCENES_SMOKE_SMOKE_H

#include "kinetty/scenes/gas_scene.h"

enum { SMOKE_PARAM_REYNOLDS = GAS_PARAM_COUNT, SMOKE_PARAM_COUNT };

/* What makes one preset. */
struct smoke_flow {
    bool (*set_up)(struct scene_context *context, struct gas_setup *setup, struct error *error);
    void (*step)(struct gas_scene *scene);
    void (*draw)(const struct gas_scene *scene, struct display_list *list);
    float typical_speed;
};

extern const struct smoke_flow smoke_plume, smoke_obstacle, smoke_ring, smoke_classic, smoke_cavity;

/* The extremes of u on the upright centre line, and of w on the level one. */
struct cavity_extremes {
    double u_min, w_max, w_min;
};

struct cavity_extremes cavity_measure(const struct gas *gas);

#endif
