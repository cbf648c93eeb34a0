/* The waves scene. The tank stands on z = 0, centred on the z axis, and all of its contents are in
 * its own frame: tilting it turns gravity, and only the picture shows the tank turned. */
#ifndef KINETTY_SCENES_WAVES_H
#define KINETTY_SCENES_WAVES_H

#include "kinetty/physics/free_surface.h"
#include "kinetty/render/turn.h"
#include "kinetty/scenes/scene.h"

enum waves_param {
    DT = PARAM_DT,
    LENGTH,
    DEPTH,
    WIDTH,
    HEIGHT,
    CELLS,
    GRAVITY,
    VISCOSITY,
    TILT,
    AMPLITUDE,
    DROP_SIZE,
    DROP_HEIGHT,
    DROP_INTERVAL,
    BEACH,
    PILLAR,
    CORRECTION,
};

enum waves_preset { PRESET_DROP, PRESET_SLOSH, PRESET_DAM };
enum waves_tool { TOOL_DROP, TOOL_BALL, TOOL_TILT };

enum { MAX_DROPS = 8 };

/* Drops in free fall, which join the grid as they land. A radius of 0 marks a free slot. */
struct drops {
    vec3 center[MAX_DROPS];
    float speed[MAX_DROPS], radius[MAX_DROPS];
    uint8_t passing[MAX_DROPS]; /* the scene's own, whose water is drained again */
    double to_drain;
    double wait; /* until the scene's next one */
};

/* It comes down from above the tank while the tool is held, and leaves the same way. */
struct ball {
    vec3 center, target;
    uint8_t present, held;
};

/* The tool's share of the tilt. Each points the way that is downhill; its length is in radians. */
struct tilt {
    vec3 now, asked;
};

struct waves {
    struct scene_context *context;
    struct free_surface *water;
    struct drops drops;
    struct ball ball;
    struct tilt tilt;
    struct rounded_box solids[2]; /* as the water has them; rebuilt by waves_place_solids */
};

/* tank.c */

/* Chooses the grid and fills it. */
bool waves_build_tank(struct waves *waves, struct error *error);
vec3 waves_tank_size(const struct waves *waves);
/* Where the surface would be if the water lay still. */
float waves_still_level(const struct waves *waves);
bool waves_has_room_for(const struct waves *waves, float radius);
/* The nearest point that keeps this far from the side walls and the floor. */
vec3 waves_within_tank(const struct waves *waves, vec3 point, float margin);
/* Of the lowest mode by linear theory; 0 in an empty tank. */
double waves_period(const struct scene_context *context);
/* Of the dam's column of water. */
float waves_column_width(const struct scene_context *context);

extern const struct scene waves_scene;

/* drops.c */

enum drop_result { DROP_FALLS, DROP_NO_ROOM, DROP_TOO_MANY };

enum drop_result waves_release_drop(struct waves *waves, vec3 over, bool passing);
void waves_advance_drops(struct waves *waves);

/* solids.c */

struct rounded_box waves_pillar(const struct waves *waves);
float waves_ball_radius(const struct waves *waves);
/* Gives the water the solids, with the ball at this velocity. */
void waves_place_solids(struct waves *waves, vec3 ball_velocity);
/* For the coming step. */
vec3 waves_ball_velocity(const struct waves *waves);
void waves_move_ball(struct waves *waves, vec3 velocity);

/* tools.c */

void waves_use_tool(void *state, const struct tool_event *event);
void waves_advance_tilt(struct waves *waves);
/* From the tank's frame to the world's. */
struct turn waves_turn(const struct waves *waves);

/* draw.c */

void waves_draw(void *state, struct display_list *list);

#endif
