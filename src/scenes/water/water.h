/* The water scene's state, shared by its files.
 *
 * Everything is simulated, measured and saved in the tank's own frame. Tilting and shaking change
 * the gravity felt there, and only the picture and the pointer know where the tank really is. */
#ifndef KINETTY_SCENES_WATER_H
#define KINETTY_SCENES_WATER_H

#include "kinetty/physics/pfluid.h"
#include "kinetty/render/turn.h"
#include "kinetty/scenes/scene.h"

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

enum water_preset { WATER_SPLASH, WATER_CLASSIC, WATER_FORCE, WATER_FLOAT, WATER_DAM };
enum water_show { SHOW_LIQUID, SHOW_SPEED, SHOW_PRESSURE };
enum water_tool { WATER_SHAKE, WATER_TIP, WATER_PUSH, WATER_POUR, WATER_DROP_BOX, WATER_NO_TOOL };

enum water_metric {
    METRIC_PARTICLES,
    METRIC_KINETIC,
    METRIC_LEVEL,
    METRIC_COMPRESSION,
    METRIC_ESCAPED,
    METRIC_DAM_TIME,
    METRIC_FRONT,
    METRIC_SUBMERGED,
};

/* What moves the water from outside. */
struct water_motion {
    float paddle;       /* how far the left wall has advanced */
    float paddle_phase; /* in strokes */
    vec3 lean;          /* the tank's turn about its middle, for turn_about */
    vec3 shift, shift_velocity;
};

/* The tool that is held down, and the pointer in world space. */
struct water_hand {
    uint8_t tool, secondary;
    vec3 point, direction;
    vec3 travel; /* since the press; for WATER_PUSH, since the last step */
    float timer; /* of the tool's own rhythm, in turns */
};

struct water {
    struct scene_context *context;
    struct pfluid fluid;
    vec3 low, high;     /* the tank with its paddle drawn back */
    size_t wall_blocks; /* the length of the wall map */
    struct water_motion motion;
    struct water_hand hand;
    uint32_t *slot_of_id; /* scratch, one for each particle */
    float *values;        /* the same */
};

extern const struct scene water_scene;

static inline enum pfluid_method water_method(const struct water *water) {
    return (enum pfluid_method)scene_int(water->context, WATER_METHOD);
}

static inline vec3 water_size(const struct water *water) {
    return vec3_sub(water->high, water->low);
}

/* Of the water that the run began with, spread over the floor. */
static inline float water_depth(const struct water *water) {
    return scene_float(water->context, WATER_FILL) * water_size(water).z;
}

/* Of a long wave in that water: the measure of every speed in the scene. */
static inline float water_wave_speed(const struct water *water) {
    return sqrtf(scene_float(water->context, WATER_GRAVITY) * water_depth(water));
}

/* Of a column twice as high as wide that holds that water. */
static inline float water_column_width(const struct water *water) {
    return sqrtf(0.5F * water_depth(water) * water_size(water).x);
}

/* setup.c */
void *water_create(struct scene_context *context, struct error *error);
/* Makes room for this many particles, and for more to be poured. */
bool water_reserve(struct water *water, size_t count, struct error *error);
/* Sets the tank's size and the spacing to those of the parameters. */
bool water_size_by_params(struct water *water, struct error *error);
/* Sets a parameter, as near as its range allows, unless the user has. */
void water_suggest(struct water *water, enum water_param row, double value);
void water_drop_box(struct water *water, vec3 center);

/* load.c */
bool water_load(struct water *water, struct error *error);

/* step.c */
enum step_result water_step(void *state, struct error *error);
/* From the tank's frame to the world. */
struct turn water_turn(const struct water *water);

/* tools.c */
void water_use_tool(void *state, const struct tool_event *event);
/* Pushing and pouring, once a step. */
void water_work_by_hand(struct water *water);

/* metrics.c */
void water_measure(void *state, struct readings *readings);
size_t water_count_escaped(const struct water *water);

/* store.c */
void water_visit(void *state, struct state_visitor *visitor);
bool water_restore(void *state, struct error *error);
bool water_to_dataset(void *state, struct dataset *data, struct error *error);

/* draw.c, solids.c, surface.c and specks.c */
void water_draw(void *state, struct display_list *list);
void water_draw_solids(const struct water *water, struct display_list *list);
void water_draw_surface(const struct water *water, struct display_list *list);
/* After the liquid. `density` is that of the picture at each particle, and 1 in deep water. */
void water_draw_specks(const struct pfluid *fluid, const float *density, struct display_list *list);

#endif
