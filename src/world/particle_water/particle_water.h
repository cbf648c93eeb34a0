/* What the files of the particle water share. */
#ifndef KINETTY_WORLD_PARTICLE_WATER_INTERNAL_H
#define KINETTY_WORLD_PARTICLE_WATER_INTERNAL_H

#include "kinetty/world/particle_water.h"

enum { SHOW_LIQUID, SHOW_SPEED, SHOW_PRESSURE };
enum { TOOL_PUSH, TOOL_POUR };

static const float FULLEST_ROOM = 0.9F; /* the share of it beyond which no water is added */

static inline const struct particle_water_definition *
water_settings(const struct particle_water *water) {
    return &water->world->definition->water->particle;
}

static inline enum particle_method water_method(const struct particle_water *water) {
    return (enum particle_method)water_settings(water)->solver;
}

static inline vec3 water_room(const struct particle_water *water) {
    return vec3_sub(water->world->room.high, water->world->room.low);
}

/* For scales of speed and time, which a weightless world needs too. */
static inline float water_gravity(const struct particle_water *water) {
    return max_float(vec3_length(water->world->definition->gravity), 0.01F);
}

/* Spread over the floor, but at least one particle. */
static inline float water_depth(const struct particle_water *water) {
    const float spacing = water->fluid.spacing;
    const vec3 room = vec3_scale(water_room(water), 1 / spacing);
    return spacing * max_float((float)water->fluid.count / (room.x * room.y), 1);
}

/* Of a long wave at that depth. */
static inline float water_wave_speed(const struct particle_water *water) {
    return sqrtf(water_gravity(water) * water_depth(water));
}

/* fill.c */
bool water_allocate(struct particle_water *water, size_t capacity, struct error *error);
bool water_fill(struct particle_water *water, struct error *error);

/* paddle.c */
bool water_find_paddle(struct particle_water *water, struct error *error);
void water_place_paddle(struct particle_water *water);
void water_move_paddle(struct particle_water *water, float dt);

/* sources.c */
struct nozzle {
    const struct shape *shape;
    struct transform transform;
    vec3 velocity;
};
struct nozzle water_source_nozzle(const struct particle_water *water, size_t source);
/* `index` is that of its travel. */
void water_emit(struct particle_water *water, const struct nozzle *nozzle, size_t index, float dt);
void water_run_sources(struct particle_water *water, float dt);

/* tools.c */
void water_use_tool(void *state, size_t tool, const struct tool_event *event);
void water_push(struct particle_water *water, float dt);
void water_pour(struct particle_water *water, float dt);

/* measure.c */
bool water_is_in_body(const struct particle_water *water, vec3 point, float margin, bool fixed);
void water_probe(void *state, vec3 point, struct probe_reading *reading);
void water_measure_volume(void *state, double *error, double *restored);

/* state.c */
bool water_prepare_to_resume(struct particle_water *water, struct error *error);
void water_visit(void *state, struct state_visitor *visitor);
bool water_restore(void *state, struct error *error);
bool water_migrate(void *state, const struct checkpoint *checkpoint, struct error *error);
bool water_to_dataset(void *state, struct dataset *data, struct error *error);

/* part.c */
/* That of a wave, unless bodies or sources are far faster. */
float water_typical_speed(const struct particle_water *water);
float water_head(const struct particle_water *water);

/* draw.c, surface.c and specks.c */
void water_draw(void *state, struct display_list *list, struct floor *floor);
void water_draw_surface(const struct particle_water *water, struct display_list *list);
/* After the liquid. `density` is that of the picture at each particle, and 1 in deep water. */
void water_draw_specks(const struct particle_fluid *fluid, const float *density,
                       struct display_list *list);

#endif
