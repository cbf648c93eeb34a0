/* The ways to see the flow of any fluid on a grid, be it air or water. */
#ifndef KINETTY_WORLD_FLOW_H
#define KINETTY_WORLD_FLOW_H

#include "kinetty/physics/grid_solids.h"
#include "kinetty/render/color_scale.h"
#include "kinetty/world/world.h"

enum flow_show {
    SHOW_NONE,
    SHOW_RAKE,
    SHOW_STREAMLINES,
    SHOW_ARROWS,
    SHOW_VORTICES,
    SHOW_PRESSURE
};

extern const char *const flow_show_names[];

/* clang-format off */
#define FLOW_SHOW_PARAM {"show", "smoke lines, streamlines, arrows, vortices, or pressure on bodies", \
                         .choices = flow_show_names, .live = true}
/* clang-format on */

struct flow_definition {
    const struct node *source;
    int show;
    vec3 rake[2];
};

extern const struct key_table flow_keys;
extern const struct world_part flow_part;

/* What the air's `render` asks for, or else the key `flow`. */
enum flow_show flow_shown(const struct world_definition *definition);

/* What a part tells of its fluid. It lasts until the fluid next changes. */
struct grid_flow {
    const struct grid *grid;
    const struct grid_faces *velocity;
    const struct grid_solids *solids; /* may be NULL */
    const float *level;               /* negative in the fluid; NULL if it fills the grid */
    const float *expansion;           /* the divergence that is meant, per second; may be NULL */
    float typical_speed;
    bool has_wind;
    bool has_slice; /* the part draws one, and has the colours and the legend */
};

/* A fluid calls this after each stage of a sub-step, for the stage view of scene.h. */
void flow_stage_done(struct world *world, const struct world_part *part, const char *name);

struct data_bounds flow_slab_room(const struct grid *grid);

/* The cells from `low` up to, and without, `high` whose centres lie in the slab; if the slab is
 * thinner than a cell, the layer that it lies in. It is empty if the slab misses the grid. */
struct grid_range flow_slab_range(const struct grid *grid, struct slab slab);

/* Values on the layer of cells in the middle of the slab, or else in the middle of y. */
struct flow_slice {
    float *values; /* NULL if there is no such layer */
    size_t count;
    struct framing framing;
};

/* NaN leaves a hole. */
typedef float cell_value(const void *context, int i, int j, int k);

/* The values are raw, until flow_slice_scale places them on the colour map and adds its legend. */
struct flow_slice flow_slice_add(struct display_list *list, const struct grid *grid,
                                 struct slab slab, enum colormap map, cell_value *value,
                                 const void *context);
void flow_slice_scale(struct flow_slice slice, struct display_list *list, const char *title,
                      const struct color_scale *scale);

/* The next of 1, 1.5, 2, 3, 5 and 7 times a power of ten, so that a legend seldom changes. */
float flow_round_up(float value);

#endif
