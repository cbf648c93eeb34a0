/* One step: the paddle and the tank move, and the water answers. */
#include "water.h"

/* Strokes swell and fade over this many, so that no two waves in a row are alike. */
static const float STROKES_IN_A_SET = 7, WEAKEST_STROKE = 0.7F;
static const float FASTEST_PADDLE = 0.8F; /* wave speeds */
static const float FULLEST_TANK = 0.9F;   /* the paddle stops before it would crush the water */

static const float STEEPEST_TIP = 0.6F;            /* radians, with the pointer at the tank's end */
static const float TIP_SPEED = 0.5F;               /* radians in a beat */
static const float SPRING_RATE = 6;                /* of the hand that holds the tank, to a beat */
static const float HARDEST_SHAKE = 3;              /* gravities */
static const float LONGEST_SWING = 0.3F;           /* of the tank's length */
static const vec3 RATTLE = {0.07F, 0.015F, 0.02F}; /* the same */
static const float RATTLES_IN_A_BEAT = 0.45F;

static const float FOAM_SPEED = 0.1F; /* wave speeds */
static const float FOAM_LIFE = 1;     /* beats */

/* The scene's own unit of time, so that hands and foam suit a tank of any size. */
static float beat_of(const struct water *water) {
    return sqrtf(water_size(water).x / scene_float(water->context, WATER_GRAVITY));
}

struct turn water_turn(const struct water *water) {
    struct turn turn = turn_about(vec3_lerp(water->low, water->high, 0.5F), water->motion.lean);
    turn.shift = water->motion.shift;
    return turn;
}

static float paddle_goal(const struct water *water) {
    const struct pfluid *fluid = &water->fluid;
    if (fluid->tank.walls.columns)
        return 0;
    const vec3 size = water_size(water);
    const float volume = (float)fluid->count * pfluid_particle_volume(PFLUID_PBF, fluid->spacing);
    const float box = fluid->has_box ? 2 * vec3_length(fluid->box.half_size) : 0;
    const float room = size.x - max_float(volume / (FULLEST_TANK * size.y * size.z), box);
    const float stroke = scene_float(water->context, WATER_PADDLE) * size.x;
    const float angle = 2 * PI_F * water->motion.paddle_phase;
    const float swell = lerp(WEAKEST_STROKE, 1, 0.5F + 0.5F * cosf(angle / STROKES_IN_A_SET));
    return clamp_float(room, 0, stroke) * swell * (0.5F - 0.5F * cosf(angle));
}

static void move_paddle(struct water *water, float dt) {
    struct water_motion *motion = &water->motion;
    motion->paddle_phase = fmodf(
        motion->paddle_phase + dt / scene_float(water->context, WATER_PERIOD), STROKES_IN_A_SET);
    const float stride =
        min_float(FASTEST_PADDLE * water_wave_speed(water) * dt, 0.5F * water->fluid.spacing);
    motion->paddle =
        clamp_float(paddle_goal(water), motion->paddle - stride, motion->paddle + stride);
    water->fluid.tank.low.x = water->low.x + motion->paddle;
}

static void move_lean(struct water *water, float beats) {
    vec3 goal = {0, radians(scene_float(water->context, WATER_TILT)), 0};
    if (water->hand.tool == WATER_TIP) {
        const vec3 off = vec3_sub(water->hand.point, vec3_lerp(water->low, water->high, 0.5F));
        const vec3 towards = vec3_scale((vec3){-off.y, off.x, 0}, 2 / water_size(water).x);
        goal = vec3_add_scaled(goal, vec3_limit(towards, 1), STEEPEST_TIP);
    }
    const vec3 turn = vec3_limit(vec3_sub(goal, water->motion.lean), TIP_SPEED * beats);
    water->motion.lean = vec3_add(water->motion.lean, turn);
}

static vec3 shift_goal(struct water *water, float beats) {
    struct water_hand *hand = &water->hand;
    if (hand->tool != WATER_SHAKE)
        return (vec3){0, 0, 0};
    hand->timer = fmodf(hand->timer + RATTLES_IN_A_BEAT * beats, 1);
    const float angle = 2 * PI_F * hand->timer, length = water_size(water).x;
    const vec3 rattle = {RATTLE.x * sinf(angle), RATTLE.y * sinf(3 * angle),
                         RATTLE.z * sinf(2 * angle)};
    return vec3_add_scaled(vec3_limit(hand->travel, LONGEST_SWING * length), rattle, length);
}

/* A critically damped spring, implicit so that it suits any dt. Returns the acceleration. */
static vec3 move_shift(struct water *water, float dt, float beat) {
    struct water_motion *motion = &water->motion;
    const float rate = SPRING_RATE / beat, lag = 1 + rate * dt;
    const vec3 stretch = vec3_sub(shift_goal(water, dt / beat), motion->shift);
    const vec3 pull = vec3_add_scaled(vec3_scale(stretch, rate * rate), motion->shift_velocity,
                                      -rate * (1 + lag));
    const vec3 acceleration =
        vec3_limit(vec3_scale(pull, 1 / (lag * lag)),
                   HARDEST_SHAKE * scene_float(water->context, WATER_GRAVITY));
    motion->shift_velocity = vec3_add_scaled(motion->shift_velocity, acceleration, dt);
    motion->shift = vec3_add_scaled(motion->shift, motion->shift_velocity, dt);
    return acceleration;
}

/* Returns the gravity that is felt inside. */
static vec3 move_tank(struct water *water, float dt) {
    const float beat = beat_of(water);
    move_paddle(water, dt);
    move_lean(water, dt / beat);
    const vec3 gravity = {0, 0, -scene_float(water->context, WATER_GRAVITY)};
    const vec3 felt = vec3_sub(gravity, move_shift(water, dt, beat));
    const struct turn back = turn_inverse(water_turn(water));
    return turn_vector(&back, felt);
}

enum step_result water_step(void *state, struct error *error) {
    (void)error;
    struct water *water = state;
    struct pfluid *fluid = &water->fluid;
    const struct scene_context *context = water->context;
    const int substeps = scene_int(context, WATER_SUBSTEPS);
    struct pfluid_settings settings = {.method = water_method(water),
                                       .dt = scene_float(context, WATER_DT) / (float)substeps,
                                       .iterations = scene_int(context, WATER_ITERATIONS),
                                       .viscosity = scene_float(context, WATER_VISCOSITY),
                                       .foam_speed = FOAM_SPEED * water_wave_speed(water),
                                       .foam_life = FOAM_LIFE * beat_of(water)};
    if (context->step == 0)
        pfluid_unsettle(fluid, context->seed);
    fluid->box.mass = scene_float(context, WATER_BOX_DENSITY) * rigid_box_volume(&fluid->box) /
                      pfluid_particle_volume(settings.method, fluid->spacing);
    water_work_by_hand(water);
    for (int i = 0; i < substeps && !pool_cancelled(context->pool); i++) {
        settings.gravity = move_tank(water, settings.dt);
        pfluid_substep(fluid, context->pool, &settings);
    }
    return STEP_DONE;
}
