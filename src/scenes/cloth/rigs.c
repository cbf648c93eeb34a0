#include "cloth.h"

#include "kinetty/base/random.h"

/* Far enough to be out of sight, and near enough that a lost scrap keeps its precision. */
/* clang-format off */
#define OPEN_AIR {{-30, -30, 0}, {30, 30, 30}}
/* clang-format on */

/* Cannonballs come from behind the sheet, one in each interval, and pass it after FLIGHT. */
static const double SHOT_INTERVAL = 1.5, SHOT_FLIGHT = 0.5;
static const float SHOT_RADIUS = 0.3F;
static const vec3 SHOT_VELOCITY = {0, -8, 0};

static bool along_the_pole(const struct sheet *sheet, int column, int row) {
    (void)sheet;
    (void)row;
    return column == 0;
}

static bool at_three_points(const struct sheet *sheet, int column, int row) {
    return row == 0 &&
           (column == 0 || column == sheet->columns / 2 || column == sheet->columns - 1);
}

static bool all_round(const struct sheet *sheet, int column, int row) {
    return row == 0 || row == sheet->rows - 1 || column == 0 || column == sheet->columns - 1;
}

static struct web_obstacle resting_ball(const struct cloth *cloth) {
    (void)cloth;
    return (struct web_obstacle){.center = {0, 0, 0.95F}, .radius = 0.95F};
}

/* The aim goes round by the golden angle, so that each ball finds fresh cloth. */
static struct web_obstacle cannonball(const struct cloth *cloth) {
    const double shot = floor(cloth->context->time / SHOT_INTERVAL);
    const float since_passing = (float)(cloth->context->time - shot * SHOT_INTERVAL - SHOT_FLIGHT);
    struct random random = {cloth->context->seed};
    const double angle = 2 * PI * (random_unit(&random) + 0.381966 * shot);
    const vec3 aim = {0.3F * cloth->rig->width * (float)cos(angle), 0,
                      0.24F * cloth->rig->height * (float)sin(angle)};
    return (struct web_obstacle){
        vec3_add_scaled(vec3_add(cloth->rig->anchor, aim), SHOT_VELOCITY, since_passing),
        SHOT_VELOCITY, SHOT_RADIUS};
}

const struct cloth_rig cloth_rigs[CLOTH_PRESET_COUNT] = {
    [CLOTH_FLAG] = {.width = 4.7F,
                    .height = 3.1F,
                    .anchor = {0, 0, 9},
                    .down = {0, 0, -1},
                    .radius = 0.5F,
                    .wind_direction = {1, 0, 0},
                    .breath = 1,
                    .room = OPEN_AIR,
                    .view = {{-0.2F, -0.2F, 5.4F}, {4.25F, 0.2F, 9.35F}},
                    .is_pinned = along_the_pole},
    [CLOTH_CLASSIC] = {.width = 375,
                       .height = 275,
                       .anchor = {100, 0, 380},
                       .down = {0, 0, -1},
                       .radius = 0.2F,
                       .wind_direction = {0, 1, 0},
                       .room = {{0, -250, 0}, {600, 250, 400}},
                       .view = {{70, -10, -5}, {505, 10, 390}},
                       .is_pinned = at_three_points},
    [CLOTH_DRAPE] = {.width = 3.8F,
                     .height = 3.8F,
                     .anchor = {0.04F, 0.03F, 2.5F},
                     .centred = true,
                     .down = {0, -1, 0},
                     .radius = 0.5F,
                     .wind_direction = {1, 0, 0},
                     .breath = 1,
                     .room = OPEN_AIR,
                     .view = {{-1.1F, -1.1F, -0.1F}, {1.1F, 1.1F, 1.9F}},
                     .obstacle = resting_ball},
    [CLOTH_TEAR] = {.width = 4.4F,
                    .height = 3,
                    .anchor = {0, 0, 1.9F},
                    .centred = true,
                    .down = {0, 0, -1},
                    .radius = 0.5F,
                    .wind_direction = {0, -1, 0},
                    .breath = 1,
                    .room = OPEN_AIR,
                    .view = {{-2.3F, -0.4F, 0}, {2.3F, 0.2F, 3.5F}},
                    .flaws = 0.2F,
                    .is_pinned = all_round,
                    .obstacle = cannonball},
};
