/* What the files of the grid water's part share. */
#ifndef KINETTY_WORLD_GRID_WATER_INTERNAL_H
#define KINETTY_WORLD_GRID_WATER_INTERNAL_H

#include "kinetty/world/grid_water.h"

enum grid_water_tool { TOOL_DROP, TOOL_BALL };

/* Drops in free fall, which join the grid as they land. A radius of 0 marks a free slot. */
struct drops {
    vec3 center[GRID_WATER_MAX_DROPS];
    float speed[GRID_WATER_MAX_DROPS], radius[GRID_WATER_MAX_DROPS];
    uint8_t drained[GRID_WATER_MAX_DROPS]; /* it fell unasked, so its water is taken out again */
    double to_drain;
    double wait; /* until the next that falls unasked */
};

/* Lines of equal length, end to end, in grid coordinates. */
struct dye {
    vec3 *points;
    size_t count, line_length;
};

struct grid_water {
    struct world *world;
    struct free_surface *water;
    struct shape *source_shapes; /* by index among all the sources */
    uint8_t overflowed;          /* the sources have been stopped, and the user told */
    bool migrated;               /* then restore keeps the level that was read */
    struct drops drops;
    struct dye dye;
    /* The first fixed, spare body, or NULL. It comes down from above the room while the tool is
     * held, and leaves the same way. */
    struct body *ball;
    vec3 ball_target;
    uint8_t ball_held;
};

static inline const struct water_definition *grid_water_keys_of(const struct grid_water *part) {
    return part->world->definition->water;
}

static inline float grid_water_gravity(const struct grid_water *part) {
    return vec3_length(part->world->gravity);
}

/* setup.c */

/* Chooses the grid and fills it. */
bool grid_water_build_tank(struct grid_water *part, struct error *error);
/* Above the floor, if the water lay still and nothing were in it. */
float grid_water_still_depth(const struct grid_water *part);
/* Whether this much more can be put in. */
bool grid_water_has_room_for(const struct grid_water *part, float volume);
/* The nearest point that keeps this far from the side walls and the floor. */
vec3 grid_water_within_room(const struct grid_water *part, vec3 point, float margin);

/* drops.c */

enum drop_result { DROP_FALLS, DROP_NO_ROOM, DROP_TOO_MANY };

enum drop_result grid_water_release_drop(struct grid_water *part, vec3 over, bool drained);
void grid_water_advance_drops(struct grid_water *part, float dt);

/* dye.c */

bool grid_water_create_dye(struct grid_water *part, struct error *error);
void grid_water_advance_dye(struct grid_water *part, float dt);
void grid_water_draw_dye(const struct grid_water *part, struct display_list *list);

/* tools.c */

void grid_water_use_tool(void *state, size_t tool, const struct tool_event *event);
void grid_water_steer_ball(struct grid_water *part, float dt);
void grid_water_release_ball(struct grid_water *part);

/* state.c */

void grid_water_visit(void *state, struct state_visitor *visitor);
bool grid_water_restore(void *state, struct error *error);
bool grid_water_migrate(void *state, const struct checkpoint *checkpoint, struct error *error);
bool grid_water_to_dataset(void *state, struct dataset *data, struct error *error);

/* draw.c */

void grid_water_draw(void *state, struct display_list *list, struct floor *floor);

#endif
