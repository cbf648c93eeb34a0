/* The water scene. Its state is a world, whose bodies begin with those of `enum water_body`. */
#ifndef KINETTY_SCENES_WATER_H
#define KINETTY_SCENES_WATER_H

#include "kinetty/formats/drawing.h"
#include "kinetty/world/particle_water.h"

enum water_param {
    WATER_DT = PARAM_DT,
    WATER_PARTICLES,
    WATER_METHOD,
    WATER_ITERATIONS,
    WATER_SUBSTEPS,
    WATER_GRAVITY,
    WATER_VISCOSITY,
    WATER_LENGTH,
    WATER_WIDTH,
    WATER_HEIGHT,
    WATER_FILL,
    WATER_PADDLE,
    WATER_PERIOD,
    WATER_TILT,
    WATER_BOX_DENSITY,
    WATER_BOX_SIZE,
    WATER_SHOW,
};

enum water_preset { WATER_SPLASH, WATER_CLASSIC, WATER_FORCE, WATER_FLOAT, WATER_DAM, WATER_WHEEL };
enum water_body { BODY_BOX, BODY_PADDLE, BODY_WHEEL };

enum water_metric {
    METRIC_PARTICLES,
    METRIC_KINETIC,
    METRIC_LEVEL,
    METRIC_COMPRESSION,
    METRIC_ESCAPED,
    METRIC_DAM_TIME,
    METRIC_FRONT,
    METRIC_SUBMERGED,
    METRIC_SPIN,
};

extern const struct scene water_scene;

/* The tank of a file, which takes the place of the preset's. */
struct water_tank {
    struct bounds room;
    float spacing;
    /* A drawing, or NULL. Its characters are twice as high as wide. */
    const struct drawing *drawing;
    vec3 corner; /* the drawing's lower left one */
    float block; /* the width of a character */
};

/* world_text.c */
struct world *water_create_in(struct scene_context *context, const struct water_tank *tank,
                              struct error *error);
struct world *water_resume(struct scene_context *context, struct error *error);

/* load.c */
struct world *water_load(struct scene_context *context, struct error *error);

/* box.c */
void water_drop_box(struct world *world, vec3 point);
bool water_migrate_box(struct world *world, const struct checkpoint *checkpoint,
                       struct error *error);

/* metrics.c */
void water_measure(void *state, struct readings *readings);
/* The share of a box's volume that lies below a height. */
float water_share_below(const struct body *box, float height);

#endif
