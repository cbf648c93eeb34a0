/* The pillar, and the ball that the pointer drags. */
#include "waves.h"

static const float PILLAR_PLACE = 0.3F;   /* of the length, from the middle */
static const float BALL_FROUDE = 0.6F;    /* its top speed, over the root of gravity times length */
static const float BALL_EAGERNESS = 0.3F; /* the share of the way to its target in one step */

struct rounded_box waves_pillar(const struct waves *waves) {
    const vec3 size = waves_tank_size(waves);
    const float half = 0.14F * min_float(size.x / 2, size.y);
    return (struct rounded_box){{PILLAR_PLACE * size.x, 0, 0}, {half, half, 0.55F * size.z}};
}

float waves_ball_radius(const struct waves *waves) {
    const vec3 size = waves_tank_size(waves);
    return min_float(0.075F * size.x, min_float(size.y, size.z) / 4);
}

void waves_place_solids(struct waves *waves, vec3 ball_velocity) {
    size_t count = 0;
    if (scene_int(waves->context, PILLAR))
        waves->solids[count++] = waves_pillar(waves);
    if (waves->ball.present)
        waves->solids[count++] = (struct rounded_box){
            waves->ball.center, .radius = waves_ball_radius(waves), .velocity = ball_velocity};
    free_surface_place_solids(waves->water, waves->solids, count);
}

vec3 waves_ball_velocity(const struct waves *waves) {
    const struct scene_context *context = waves->context;
    const vec3 way = vec3_sub(waves->ball.target, waves->ball.center);
    const float top_speed =
        BALL_FROUDE * sqrtf(scene_float(context, GRAVITY) * scene_float(context, LENGTH));
    const float speed = BALL_EAGERNESS * vec3_length(way) / scene_float(context, DT);
    return vec3_scale(vec3_normalize(way), min_float(speed, top_speed));
}

void waves_move_ball(struct waves *waves, vec3 velocity) {
    struct ball *ball = &waves->ball;
    if (!ball->present)
        return;
    ball->center = vec3_add_scaled(ball->center, velocity, scene_float(waves->context, DT));
    ball->present =
        ball->held || ball->center.z < waves_tank_size(waves).z + waves_ball_radius(waves);
    waves_place_solids(waves, velocity);
}
