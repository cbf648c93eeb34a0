/* The fire scene: the tables are in fire.c, and each preset has a file. */
#ifndef KINETTY_SCENES_FIRE_FIRE_H
#define KINETTY_SCENES_FIRE_FIRE_H

#include "kinetty/scenes/gas_scene.h"

/* What makes one preset. */
struct hearth {
    float box_height, typical_speed;
    float draught;         /* the speed of stray gusts, for a jitter of 1 */
    float sparks_a_second; /* if the whole box were alight */
    struct gas_look look;
    float lamp_power; /* of the light on the floor, for a box full of flame */
    void (*feed)(struct gas_scene *scene);
    void (*draw_props)(const struct gas_scene *scene, struct display_list *list); /* may be NULL */
};

extern const struct hearth fire_campfire, fire_candle, fire_fireball;

struct fire {
    struct gas_scene scene;
    struct tracers sparks;
};

enum { SPARK_CAPACITY = 256 };

/* Sparks start where the flame is hot, ride on the gas, and cool as they go. */
void sparks_step(struct fire *fire, const struct hearth *hearth);
void sparks_draw(const struct fire *fire, struct display_list *list);

#endif
