/* The boids scene. boids.c holds the tables, start.c the set-ups, world.c what the boids steer by,
 * step.c the motion, checks.c the metrics, state.c the files, and draw.c and dusk.c the picture. */
#ifndef KINETTY_SCENES_BOIDS_H
#define KINETTY_SCENES_BOIDS_H

#include "kinetty/physics/flock.h"
#include "kinetty/world/scene.h"

enum boids_preset { MURMURATION, CLASSIC, MILL, OBSTACLES, PRESET_COUNT };

enum boids_param {
    DT = PARAM_DT,
    BOIDS,
    SEPARATION,
    ALIGNMENT,
    COHESION,
    RADIUS,
    SPEED,
    FORCE,
    NOISE,
    SIZE,
    HAWK,
    WIND,
    REPULSION_ZONE,
    ORIENTATION_ZONE,
    VIEW_ANGLE,
    TURN_RATE,
    COLOR,
};

enum boids_color { COLOR_NATURAL, COLOR_HEADING, COLOR_DEPTH };

enum boids_metric {
    METRIC_BOIDS,
    METRIC_SPEED,
    METRIC_SPEED_VARIANCE,
    METRIC_NEIGHBORS,
    METRIC_SPREAD,
    METRIC_ALIGNMENT,
    METRIC_MILLING,
    METRIC_CHECKS_PASSED,
};

enum boids_tool { TOOL_ATTRACT, TOOL_SCARE };

enum { GULL_COUNT = 9, OBSTACLE_COUNT = 4 };

/* Under the obstacles, in sizes of the world. */
#define BOIDS_GROUND (-0.24F)

struct boids {
    struct scene_context *context;
    vec3 center; /* of the world: the origin, unless a file put its boids elsewhere */
    struct flock flock;
    struct flock hawk;  /* of one */
    struct flock gulls; /* a few large birds before the murmuration, which give it scale */
    struct body obstacles[OBSTACLE_COUNT];
    size_t obstacle_count;
    uint32_t *slot_of_id; /* working memory, for saving and restoring */
};

extern const struct scene boids_scene;

void *boids_create(struct scene_context *context, struct error *error);

struct flock_rule boids_rule(const struct boids *boids);
struct flock_world boids_world(struct boids *boids, vec3 centroid);
struct flock_world boids_gull_world(const struct boids *boids, vec3 centroid);
struct flock_world boids_hawk_world(struct boids *boids, vec3 centroid);
void boids_place_obstacles(struct boids *boids);

enum step_result boids_step(void *state, struct error *error);
void boids_measure(void *state, struct readings *readings);
void boids_draw(void *state, struct display_list *list);

void boids_visit(void *state, struct state_visitor *visitor);
bool boids_restore(void *state, struct error *error);
bool boids_to_dataset(void *state, struct dataset *data, struct error *error);

/* A line of trees against the afterglow, standing on this point and `size` to either side. */
void dusk_add(struct display_list *list, vec3 foot, float size);

static inline float boids_size(const struct boids *boids) {
    return scene_float(boids->context, SIZE);
}

/* A point of the world, from an offset in sizes. */
static inline vec3 boids_point(const struct boids *boids, vec3 offset) {
    return vec3_add_scaled(boids->center, offset, boids_size(boids));
}

static inline bool boids_has_hawk(const struct boids *boids) {
    return scene_int(boids->context, HAWK);
}

#endif
