/* The smoke scene. Its presets are worlds, but for the classic program. */
#ifndef KINETTY_SCENES_SMOKE_SMOKE_H
#define KINETTY_SCENES_SMOKE_SMOKE_H

#include "kinetty/scenes/gas_params.h"

enum {
    SMOKE_PARAM_REYNOLDS = GAS_PARAM_COUNT,
    SMOKE_PARAM_ANGLE,
    SMOKE_PARAM_YAW,
    SMOKE_PARAM_ROLL,
    SMOKE_PARAM_AREA,
    SMOKE_PARAM_SHOW,
    SMOKE_PARAM_COUNT
};

enum reference_area { AREA_FRONTAL, AREA_PLAN };

/* NULL on an error. It belongs to context->arena. */
struct air *classic_create(struct scene_context *context, struct error *error);
void classic_step(struct air *air);
void classic_draw(struct air *air, struct display_list *list);

/* The extremes of u on the upright centre line, and of w on the level one. */
struct cavity_extremes {
    double u_min, w_max, w_min;
};

struct cavity_extremes cavity_measure(const struct gas *gas);

/* Follows the swings of the lift coefficient, to time the shedding of vortices. */
struct shedding {
    double last;            /* the coefficient at the last step */
    double extreme, turned; /* of this swing, and of the one before */
    double middle;          /* between the last two extremes */
    double rising;          /* 1 or 0 */
    double crossed, period; /* when it last rose through the middle, and since the time before */
};

struct smoke {
    struct world *world; /* NULL for the classic program */
    struct air *air;
    struct shedding shedding;
};

struct tunnel_reading {
    double drag, lift, cd, cl, strouhal;
    struct air_limits limits;
};

/* Of the world's first body. */
struct tunnel_reading tunnel_measure(const struct air *air, const struct shedding *shedding);
/* After each step. */
void tunnel_follow(const struct air *air, struct shedding *shedding);

/* Makes the mesh or the text drawing of --load the tunnel's body. With `sheds` its wake is
 * disturbed at the start. The patch is in context->arena. */
bool tunnel_load(struct scene_context *context, bool sheds, struct world_patch *patch,
                 struct error *error);

#endif
