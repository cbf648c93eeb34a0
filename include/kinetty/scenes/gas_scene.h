/* What smoke and fire share: their first parameters, the step round their sources, the tools, the
 * ways to draw a gas, and its files. The gas stands on the floor z = 0. */
#ifndef KINETTY_SCENES_GAS_SCENE_H
#define KINETTY_SCENES_GAS_SCENE_H

#include "kinetty/physics/tracers.h"
#include "kinetty/render/volume.h"
#include "kinetty/scenes/scene.h"

enum gas_param {
    GAS_PARAM_RENDER = PARAM_DT + 1,
    GAS_PARAM_WIND,
    GAS_PARAM_BUOYANCY,
    GAS_PARAM_CONFINEMENT,
    GAS_PARAM_JITTER,
    GAS_PARAM_FADE,
    GAS_PARAM_VISCOSITY,
    GAS_PARAM_DIFFUSIVITY,
    GAS_PARAM_ADVECTION,
    GAS_PARAM_PRESSURE,
    GAS_PARAM_WALLS,
    GAS_PARAM_NX,
    GAS_PARAM_NY,
    GAS_PARAM_NZ,
    GAS_PARAM_TRACERS,
    GAS_PARAM_COUNT
};

/* All but the first two are slices. Only a gas that burns has a temperature. */
enum gas_render {
    RENDER_VOLUME,
    RENDER_TRACERS,
    RENDER_DENSITY,
    RENDER_SPEED,
    RENDER_PRESSURE,
    RENDER_VORTICITY,
    RENDER_TEMPERATURE,
};

#define GAS_RENDER_NAMES "volume", "tracers", "density", "speed", "pressure", "vorticity"

extern const char *const gas_advection_names[], *const gas_pressure_names[],
                                                    *const gas_wall_names[];

/* The rows that do not differ between the scenes; each adds dt, render and buoyancy. */
/* clang-format off */
#define GAS_PARAM_ROWS \
    [GAS_PARAM_WIND] = {"wind", "wind along x, through open walls", "m/s", 0, -10, 10, .live = true}, \
    [GAS_PARAM_CONFINEMENT] = {"confinement", "how hard small eddies are spun up again", "1/s", \
                               1.2, 0, 50, .live = true}, \
    [GAS_PARAM_JITTER] = {"jitter", "unsteadiness of the source", NULL, 0.5, 0, 5, .live = true}, \
    [GAS_PARAM_FADE] = {"fade", "how fast smoke thins away", "1/s", 0.2, 0, 20, .live = true}, \
    [GAS_PARAM_VISCOSITY] = {"viscosity", "kinematic viscosity", "m^2/s", 0, 0, 1, .live = true}, \
    [GAS_PARAM_DIFFUSIVITY] = {"diffusivity", "of what the flow carries", "m^2/s", 0, 0, 1, \
                               .live = true}, \
    [GAS_PARAM_ADVECTION] = {"advection", "smooth and cheap, or sharp", NULL, ADVECTION_MACCORMACK, \
                             .choices = gas_advection_names, .live = true}, \
    [GAS_PARAM_PRESSURE] = {"pressure", "solved in full, by 20 sweeps, or not at all", NULL, \
                            PRESSURE_AUTO, .choices = gas_pressure_names, .live = true}, \
    [GAS_PARAM_WALLS] = {"walls", "the sides and the top", NULL, WALL_OPEN, \
                         .choices = gas_wall_names}, \
    [GAS_PARAM_NX] = {"nx", "cells along x", NULL, 55, 1, 4096, .whole = true}, \
    [GAS_PARAM_NY] = {"ny", "cells along y", NULL, 47, 1, 4096, .whole = true}, \
    [GAS_PARAM_NZ] = {"nz", "cells up the box, which sets their size", NULL, 64, 1, 4096, \
                      .whole = true}, \
    [GAS_PARAM_TRACERS] = {"tracers", "the most tracer particles", NULL, 6000, 0, 1e6, .whole = true}

#define GAS_METRIC_MAX_SPEED {"max_speed", "the speed of the fastest cell", "m/s", .headline = true}
#define GAS_METRIC_DIVERGENCE {"divergence", "RMS divergence less its source, after projection over before"}
#define GAS_TOOL_STIR {"stir", "drag to push the air; hold still to swirl it", .held = true}
/* clang-format on */

enum gas_tool { GAS_TOOL_PUSH, GAS_TOOL_POUR };

/* The first member of both scenes' states, so the functions that take `void *` serve as theirs. */
struct gas_scene {
    struct scene_context *context;
    struct gas gas;
    struct tracers tracers;
    float typical_speed; /* scales the tools */
    float poured[GAS_CONTENTS];
    /* A tool that is held down. Like any input it is no part of a checkpoint. */
    bool holding;
    struct tool_event held;
};

/* The grid that the parameters ask for, this tall and centred on the origin, and its walls. */
struct gas_setup gas_scene_setup(const struct scene_context *context, float height);

bool gas_scene_create(struct gas_scene *scene, struct scene_context *context,
                      struct gas_setup setup, struct error *error);
struct gas_rules gas_scene_rules(const struct gas_scene *scene);

/* Moves the gas and its tracers, and applies a held tool. Then add sources, and gas_respond. */
void gas_scene_transport(struct gas_scene *scene, const struct gas_rules *rules);

/* One step's work of the tool that is held down, if any is. */
void gas_scene_hold_tool(struct gas_scene *scene);

/* Starts tracers at random in a puff, as many as keep `share` of them alive for `lifetime`. */
void gas_scene_seed(struct gas_scene *scene, const struct gas_puff *puff, float share,
                    float lifetime);

/* Smooth noise between -1 and 1, with a new value `rate` times a second. */
float gas_scene_wobble(const struct gas_scene *scene, uint64_t item, double rate);
vec3 gas_scene_gust(const struct gas_scene *scene, uint64_t item, double rate);

/* Whether this step falls within the first `length` of a period. One step in each always does. */
bool gas_scene_in_pulse(const struct gas_scene *scene, double period, double length);

struct gas_look {
    struct volume_style volume;
    float floor_radius; /* 0 for no floor */
    vec3 low, high;     /* what to frame in the open air; walls and slices are framed whole */
    float veil;         /* if not 0, tracers are dots in this fraction of the smoke */
};

/* The gas as `render` asks, on a floor unless it is a slice. Returns the floor, or NULL. */
struct floor *gas_scene_draw(const struct gas_scene *scene, const struct gas_look *look,
                             struct display_list *list);
bool gas_scene_shows_slice(const struct gas_scene *scene);

void gas_scene_visit(void *state, struct state_visitor *visitor);
bool gas_scene_restore(void *state, struct error *error);
void gas_scene_use_tool(void *state, const struct tool_event *event);
bool gas_scene_to_dataset(void *state, struct dataset *data, struct error *error);

#endif
