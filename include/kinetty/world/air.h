/* Air in a world: a gas that fills the room, its sources and tracers, and the ways to see it. */
#ifndef KINETTY_WORLD_AIR_H
#define KINETTY_WORLD_AIR_H

#include "kinetty/physics/tracers.h"
#include "kinetty/render/volume.h"
#include "kinetty/world/world.h"

/* From RENDER_DENSITY to RENDER_TEMPERATURE they are slices; the last three choose the flow's
 * `show`. */
enum air_render {
    RENDER_VOLUME,
    RENDER_TRACERS,
    RENDER_DENSITY,
    RENDER_SPEED,
    RENDER_PRESSURE,
    RENDER_VORTICITY,
    RENDER_TEMPERATURE,
    RENDER_STREAMLINES,
    RENDER_ARROWS,
    RENDER_VORTICES,
};

#define AIR_RENDER_NAMES "volume", "tracers", "density", "speed", "pressure", "vorticity"
#define AIR_FLOW_RENDER_NAMES "streamlines", "arrows", "vortices"

extern const char *const air_advection_names[], *const air_pressure_names[];

enum air_walls { AIR_SLIP, AIR_NO_SLIP, AIR_OPEN, AIR_FREE_SLIP };

struct air_look {
    const struct node *source;
    rgb color;
    float opacity, flame, rim, haze, glow, firelight;
};

struct air_definition {
    const struct node *source;
    int cells;
    bool flat;
    float density, viscosity, wind;
    int profile, walls;
    float lid, breeze[2];
    int advection, pressure;
    float buoyancy, confinement, fade, diffusivity;
    struct combustion combustion;
    float sparks;
    int tracers;
    float lifetime, typical_speed;
    int render;
    const struct air_look *look; /* may be NULL */
};

extern const struct key_table air_keys, air_look_keys;

/* The state of air_part. The classic program has one too, with no world round it. */
struct air {
    struct scene_context *context;
    struct world *world;
    const struct air_definition *keys;
    struct gas gas;
    struct tracers tracers, sparks;
    float typical_speed;
    uint64_t substep; /* how many of this step are done */
    bool noted_blockage, noted_resolution;
};

extern const struct world_part air_part;

enum air_tool { AIR_TOOL_STIR, AIR_TOOL_POUR };

/* clang-format off */
#define AIR_STIR_TOOL {"stir", "drag to push the air; hold still to swirl it", .held = true}
#define AIR_SMOKE_TOOL {"smoke", "hold or drag to add smoke", .held = true}
#define AIR_FUEL_TOOL {"fuel", "hold or drag to add burning fuel", .held = true}
/* clang-format on */

/* For an air whose context and keys are set. */
bool air_create(struct air *air, struct gas_setup setup, struct error *error);

/* Walls of one kind. A box one cell thick is a flow in a plane, which its sides must not hinder. */
struct grid_walls air_walls_of(const struct grid *grid, enum air_walls kind);

struct gas_rules air_rules(const struct air *air, float dt);

/* How far a flow round the bodies can be trusted. */
struct air_limits {
    float blockage;    /* the share of the cross-section that they fill */
    float length;      /* of the longest of them: see air_body_length */
    float reynolds;    /* by that length */
    float layer_cells; /* across its boundary layer, taken as 5 / sqrt(reynolds) of its length */
    /* Across that one or a free one, whichever is less: a plate may be thin, but not a needle. */
    float breadth_cells;
};

#define AIR_BLASIUS 5.0F

/* Beyond these the user is warned. */
#define AIR_MAX_BLOCKAGE 0.1F
#define AIR_MIN_LAYER_CELLS 3.0F
#define AIR_MIN_BREADTH_CELLS 5.0F

/* The length that scales the flow round a body of this size, with x along the wind. The air goes
 * round the narrower way; in a flat flow there is one way, and y is infinite. */
static inline float air_body_length(vec3 size) {
    return max_float(size.x, min_float(size.y, size.z));
}

struct air_limits air_limits(const struct air *air);

bool air_shows_slice(const struct air *air);
/* As `render` asks. `floor` may be NULL. */
void air_draw(void *state, struct display_list *list, struct floor *floor);
void air_visit(void *state, struct state_visitor *visitor);
bool air_restore(void *state, struct error *error);
bool air_to_dataset(void *state, struct dataset *data, struct error *error);
/* Any tool but the first pours: fuel if the air burns, and else smoke. */
void air_use_tool(void *state, size_t tool, const struct tool_event *event);
/* One step's work of the tool that is held down, if any is. */
void air_hold_tool(struct air *air);

#endif
