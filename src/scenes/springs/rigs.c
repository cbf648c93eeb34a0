#include "springs.h"

#include "kinetty/base/turn.h"

static const float SLINKY_SPACING = 30;
static const double SLINKY_RELEASE = 600;

static const float CRADLE_STRING = 2.45F;
static const float CRADLE_SWING = 22;   /* degrees */
static const float CRADLE_GAP = 0.004F; /* radii: each impact is then between two balls alone */

#define JELLY_SPACING 0.45F

static const double SANDBOX_KICK_INTERVAL = 0.3, JELLY_KICK_INTERVAL = 3.5;

struct web_mass springs_ball(const struct springs *springs, vec3 position) {
    const struct scene_context *context = springs->context;
    const vec3 size = vec3_sub(springs->rig->room.high, springs->rig->room.low);
    const float largest = min_float(size.x, min_float(size.y, size.z)) / 4;
    return (struct web_mass){.position = position,
                             .mass = scene_float(context, SPRINGS_MASS),
                             .radius = min_float(scene_float(context, SPRINGS_RADIUS), largest),
                             .drag = scene_float(context, SPRINGS_DRAG),
                             .restitution = scene_float(context, SPRINGS_RESTITUTION)};
}

int32_t springs_add_ball(struct springs *springs, struct web_mass ball) {
    const int32_t slot = web_add_mass(&springs->web, ball);
    if (slot != WEB_NONE)
        springs->color[slot] = ball.fixed ? 0 : (uint8_t)(springs->made++ % BALL_COLORS);
    return slot;
}

static int32_t add_prop(struct springs *springs, struct web_mass mass) {
    const int32_t slot = web_add_mass(&springs->web, mass);
    springs->color[slot] = COLOR_OF_PROP;
    return slot;
}

struct web_link springs_spring(const struct springs *springs, int32_t a, int32_t b) {
    const struct scene_context *context = springs->context;
    const struct web *web = &springs->web;
    const float given = scene_float(context, SPRINGS_REST_LENGTH);
    const float as_placed =
        max_float(vec3_length(web_gap(web, a, b)), web->masses.radius[a] + web->masses.radius[b]);
    return (struct web_link){a, b, given > 0 ? given : as_placed,
                             scene_float(context, SPRINGS_STIFFNESS),
                             scene_float(context, SPRINGS_STRENGTH)};
}

static void tie(struct springs *springs, int32_t a, int32_t b) {
    web_add_link(&springs->web, springs_spring(springs, a, b));
}

struct web_box springs_room(const struct springs *springs) {
    struct web_box room = springs->rig->room;
    if (springs->rig->open) {
        const float fall = min_float((float)web_totals(&springs->web, 0).lowest - room.low.z, 0);
        room.low.z += fall;
        room.high.z += fall;
    }
    return room;
}

/* Random numbers of a step, apart from those of a ball. */
static struct random random_now(const struct springs *springs) {
    return random_stream(springs->context->seed, springs->context->step, UINT64_MAX);
}

static bool interval_ends(const struct springs *springs, double interval) {
    const struct scene_context *context = springs->context;
    return floor((context->time + scene_param(context, PARAM_DT)) / interval) >
           floor(context->time / interval);
}

/* Upwards, and somewhat towards the middle of the room. */
static vec3 kick_from(const struct springs *springs, vec3 position, struct random *random) {
    const struct web_box room = springs->rig->room;
    vec3 aim = vec3_add(vec3_lerp(room.low, room.high, 0.5F), random_in_cube(random, 1));
    aim.z = 2 * room.high.z;
    return vec3_scale(vec3_normalize(vec3_sub(aim, position)),
                      scene_float(springs->context, SPRINGS_KICK));
}

static void build_sandbox(struct springs *springs) {
    static const vec3 CHAIN[] = {{0, 0, 4.1F}, {1.4F, 0.3F, 3.8F}, {2.7F, 0.8F, 3.1F}};
    static const vec3 TRIANGLE[] = {{-2.7F, 0.2F, 1.4F}, {-0.5F, 0.5F, 1.8F}, {-1.9F, 0, 3.5F}};
    for (int32_t i = 0; i < (int32_t)COUNT_OF(CHAIN); i++) {
        struct web_mass ball = springs_ball(springs, CHAIN[i]);
        ball.fixed = i == 0;
        ball.radius *= ball.fixed ? 0.6F : 0.8F;
        ball.mass *= 0.3F;
        if (springs_add_ball(springs, ball) > 0)
            tie(springs, i - 1, i);
    }
    int32_t corners[COUNT_OF(TRIANGLE)];
    for (size_t i = 0; i < COUNT_OF(TRIANGLE); i++) {
        struct web_mass ball = springs_ball(springs, TRIANGLE[i]);
        ball.radius *= 0.8F;
        ball.mass *= 0.5F;
        corners[i] = springs_add_ball(springs, ball);
        for (size_t other = 0; other < i; other++)
            tie(springs, corners[other], corners[i]);
    }
}

static bool is_tied(const struct web *web, int32_t mass) {
    for (int32_t i = 0; i < web->links.end; i++)
        if (web_has_link(web, i) && (web->links.a[i] == mass || web->links.b[i] == mass))
            return true;
    return false;
}

/* The floor kicks the slowest loose ball that lies on it, so that the box never comes to rest. */
static void kick_a_ball(struct springs *springs) {
    if (!interval_ends(springs, SANDBOX_KICK_INTERVAL))
        return;
    struct web *web = &springs->web;
    int32_t slowest = WEB_NONE;
    float least_speed = 0.6F * scene_float(springs->context, SPRINGS_KICK);
    for (int32_t i = 0; i < web->masses.end; i++) {
        const float speed = vec3_length(web_velocity(web, i));
        if (web_is_free(web, i) && web->masses.z[i] < 1.3F * web->masses.radius[i] &&
            speed < least_speed && !is_tied(web, i)) {
            slowest = i;
            least_speed = speed;
        }
    }
    struct random random = random_now(springs);
    if (slowest != WEB_NONE)
        web_set_velocity(web, slowest, kick_from(springs, web_position(web, slowest), &random));
}

static void build_slinky(struct springs *springs) {
    for (int32_t i = 0; i < SLINKY_MASSES; i++) {
        struct web_mass mass =
            springs_ball(springs, (vec3){0, 0, SLINKY_TOP - SLINKY_SPACING * (float)i});
        mass.fixed = i == 0;
        if (add_prop(springs, mass) > 0)
            tie(springs, i - 1, i);
    }
}

static void drop_the_slinky(struct springs *springs) {
    const struct scene_context *context = springs->context;
    if (context->time < SLINKY_RELEASE ||
        context->time >= SLINKY_RELEASE + scene_param(context, PARAM_DT))
        return;
    const int32_t top = web_find_link(&springs->web, 0, 1);
    if (top != WEB_NONE)
        web_break_link(&springs->web, top);
}

/* Each ball hangs from two strings, which keep it in the plane of the row. */
static void build_cradle(struct springs *springs) {
    for (int i = 0; i < CRADLE_BALLS; i++) {
        struct web_mass ball = springs_ball(springs, (vec3){0});
        const float x = (2 + CRADLE_GAP) * ball.radius * ((float)i - (CRADLE_BALLS - 1) / 2.0F);
        const float angle = i == 0 ? radians(CRADLE_SWING) : 0;
        ball.position = (vec3){x - CRADLE_STRING * sinf(angle), 0,
                               CRADLE_BAR_HEIGHT - CRADLE_STRING * cosf(angle)};
        const int32_t hung = add_prop(springs, ball);
        for (int side = -1; side <= 1; side += 2) {
            const vec3 place = {x, (float)side * CRADLE_HALF_DEPTH, CRADLE_BAR_HEIGHT};
            const int32_t hook = add_prop(
                springs, (struct web_mass){place, .mass = 1, .radius = 0.04F, .fixed = true});
            web_add_link(&springs->web,
                         (struct web_link){hook, hung, vec3_distance(place, ball.position),
                                           STRING_STIFFNESS});
        }
    }
}

/* Each mass is tied to all 26 round it: with edges alone, the lattice would fold flat. */
static void build_jelly(struct springs *springs) {
    const float middle = (JELLY_SIDE - 1) / 2.0F;
    const struct turn tipped =
        turn_about((vec3){0}, vec3_scale((vec3){0.6F, 0.8F, 0}, radians(25)));
    for (int32_t i = 0; i < JELLY_MASSES; i++) {
        const int x = i % JELLY_SIDE, y = i / JELLY_SIDE % JELLY_SIDE,
                  z = i / (JELLY_SIDE * JELLY_SIDE);
        const vec3 place = vec3_scale(
            (vec3){(float)x - middle, (float)y - middle, (float)z - middle}, JELLY_SPACING);
        add_prop(springs,
                 springs_ball(springs, vec3_add(turn_vector(&tipped, place), (vec3){0, 0, 2.4F})));
        for (int32_t other = 0; other < i; other++)
            if (vec3_length(web_gap(&springs->web, other, i)) < 1.8F * JELLY_SPACING)
                tie(springs, other, i);
    }
}

/* Tosses it with a spin, whenever it has had time to settle. */
static void kick_the_jelly(struct springs *springs) {
    struct web *web = &springs->web;
    if (!interval_ends(springs, JELLY_KICK_INTERVAL))
        return;
    struct random random = random_now(springs);
    const vec3 middle = web_position(web, JELLY_MASSES / 2),
               kick = kick_from(springs, middle, &random);
    const vec3 spin = vec3_scale(random_direction(&random), 0.5F * vec3_length(kick));
    for (int32_t i = 0; i < JELLY_MASSES; i++) {
        const vec3 arm = vec3_sub(web_position(web, i), middle);
        if (springs->color[i] == COLOR_OF_PROP)
            web_push(web, i,
                     vec3_scale(vec3_add(kick, vec3_cross(spin, arm)), web->masses.mass[i]));
    }
}

const struct springs_rig springs_rigs[SPRINGS_PRESET_COUNT] = {
    [SPRINGS_SANDBOX] = {{{-3.2F, -1.5F, 0}, {3.2F, 1.5F, 4.4F}},
                         .masses = 6,
                         .build = build_sandbox,
                         .act = kick_a_ball},
    [SPRINGS_CLASSIC] = {{{0, 0, 0}, {600, 500, 400}}, .toss = 10},
    [SPRINGS_SLINKY] = {{{-110, -60, 40}, {110, 60, 410}},
                        .open = true,
                        .masses = SLINKY_MASSES,
                        .build = build_slinky,
                        .act = drop_the_slinky},
    [SPRINGS_CRADLE] = {{{-2.45F, -0.75F, 0}, {2.45F, 0.75F, 3.15F}},
                        .masses = 3 * CRADLE_BALLS,
                        .build = build_cradle},
    [SPRINGS_JELLY] = {{{-2.4F, -1.7F, 0}, {2.4F, 1.7F, 3.9F}},
                       .masses = JELLY_MASSES,
                       .grab_patch = 1.6F * JELLY_SPACING,
                       .build = build_jelly,
                       .act = kick_the_jelly},
};
