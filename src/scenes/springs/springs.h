/* The scene `springs`. Metres, kilograms and seconds, but for `classic` and `slinky`. */
#ifndef KINETTY_SCENES_SPRINGS_H
#define KINETTY_SCENES_SPRINGS_H

#include "kinetty/base/random.h"
#include "kinetty/scenes/web_scene.h"

enum springs_param {
    SPRINGS_COLLIDE = WEB_PARAM_COUNT,
    SPRINGS_KICK,
    SPRINGS_MASS,
    SPRINGS_RADIUS,
    SPRINGS_DRAG,
    SPRINGS_RESTITUTION,
    SPRINGS_STIFFNESS,
    SPRINGS_REST_LENGTH,
    SPRINGS_STRENGTH,
    SPRINGS_BALLS,
    SPRINGS_CAPACITY,
};

enum springs_preset {
    SPRINGS_SANDBOX,
    SPRINGS_CLASSIC,
    SPRINGS_SLINKY,
    SPRINGS_CRADLE,
    SPRINGS_JELLY,
    SPRINGS_PRESET_COUNT
};

enum springs_tool {
    SPRINGS_PLACE,
    SPRINGS_FIX,
    SPRINGS_CHAIN,
    SPRINGS_GRAB,
    SPRINGS_CUT,
    SPRINGS_DELETE
};

enum {
    SLINKY_MASSES = 15,
    CRADLE_BALLS = 5,
    JELLY_SIDE = 5,
    JELLY_MASSES = JELLY_SIDE * JELLY_SIDE * JELLY_SIDE
};

/* Balls take the first six in turn. The values are stored in checkpoints. */
enum { BALL_COLORS = 6, COLOR_OF_PROP = BALL_COLORS };

#define SLINKY_TOP 400.0F
#define CRADLE_HALF_DEPTH 0.7F
#define CRADLE_BAR_HEIGHT 3.1F

/* A link this stiff is a string, and is drawn straight. */
#define STRING_STIFFNESS 1e7F

struct springs;

/* What a preset builds. Its own masses take the first slots, and have COLOR_OF_PROP if the preset
 * draws them in its own way. */
struct springs_rig {
    struct web_box room;
    bool open;        /* it has no walls, and the view follows what falls */
    int32_t masses;   /* that `build` adds */
    float toss;       /* the greatest speed along each axis of a ball that a click makes */
    float grab_patch; /* the grab tool also takes the masses this near */
    /* Either may be NULL. */
    void (*build)(struct springs *springs);
    void (*act)(struct springs *springs); /* before every step */
};

struct springs {
    struct scene_context *context;
    const struct springs_rig *rig;
    struct web web;
    struct web_contacts contacts;
    struct web_pointer pointer;
    uint8_t *color;    /* by mass */
    uint64_t made;     /* how many balls so far: it picks their colours and random numbers */
    int32_t chain_end; /* the ball that the chain tool ties the next one to, or WEB_NONE */
};

extern const struct springs_rig springs_rigs[SPRINGS_PRESET_COUNT];

/* A ball at rest, as the parameters describe it now. */
struct web_mass springs_ball(const struct springs *springs, vec3 position);

/* In the next colour. WEB_NONE if the scene is full. */
int32_t springs_add_ball(struct springs *springs, struct web_mass ball);

/* A spring as the parameters describe it now. */
struct web_link springs_spring(const struct springs *springs, int32_t a, int32_t b);

/* Where balls may be put, which is also what the camera shows. */
struct web_box springs_room(const struct springs *springs);

void springs_use_tool(void *state, const struct tool_event *event);
void springs_draw(void *state, struct display_list *list);

/* The skin over the jelly's lattice. False, with nothing drawn, once a part of it is missing. */
bool springs_draw_jelly(const struct springs *springs, struct display_list *list);

static inline bool springs_joins_props(const struct springs *springs, int32_t link) {
    return springs->color[springs->web.links.a[link]] == COLOR_OF_PROP &&
           springs->color[springs->web.links.b[link]] == COLOR_OF_PROP;
}

static inline int32_t jelly_mass(int x, int y, int z) {
    return (z * JELLY_SIDE + y) * JELLY_SIDE + x;
}

#endif
