#ifndef KINETTY_WORLD_FLOW_INTERNAL_H
#define KINETTY_WORLD_FLOW_INTERNAL_H

#include "kinetty/render/isosurface.h"
#include "kinetty/world/flow.h"

/* A world's flow, and the part of it that is to be shown. */
struct flow_view {
    struct grid_flow flow;
    const struct world_part *part;
    void *state;
    struct bounds region;    /* what the camera frames of the grid, cut to the slab */
    struct grid_range cells; /* of the region */
    int axis;                /* of the slab, or else y */
    bool is_planar;          /* it is a slab, or the grid is flat */
};

/* Of the water, if there is also air. False if the world has no flow, or none in the slab. */
bool flow_view_make(const struct world *world, struct slab slab, struct flow_view *view);

static inline bool flow_is_flat(const struct grid_flow *flow) {
    return flow->grid->size[GRID_Y] == 1;
}

static inline bool flow_fills_cell(const struct grid_flow *flow, ptrdiff_t at) {
    return !(flow->solids && flow->solids->distance[at] <= 0) &&
           !(flow->level && flow->level[at] >= 0);
}

/* The mean speed through a face, of the fluid and of a body that cuts it. */
float flow_face_flux(const struct grid_flow *flow, int axis, ptrdiff_t at);

/* These are in world space. */
bool flow_fills(const struct grid_flow *flow, vec3 point);
vec3 flow_velocity(const struct grid_flow *flow, vec3 point);

static inline vec3 unit_along(int axis) {
    return (vec3){axis == GRID_X, axis == GRID_Y, axis == GRID_Z};
}

/* The two axes across this one, in order. */
static inline int first_across(int axis) {
    return axis == GRID_X ? GRID_Y : GRID_X;
}

static inline int second_across(int axis) {
    return axis == GRID_Z ? GRID_Y : GRID_Z;
}

/* A value for each of the view's cells, in the list's memory. They are NULL if that runs out. */
struct lattice flow_lattice(const struct flow_view *view, struct display_list *list,
                            cell_value *value);

/* In a slab, only the part of the velocity that lies in it. */
vec3 flow_shown_velocity(const struct flow_view *view, vec3 point);

/* Returns the speed at the end of the scale. Over a slice all is white, and there is no legend. */
float flow_add_speed_legend(const struct flow_view *view, struct display_list *list);
rgb flow_speed_color(const struct flow_view *view, vec3 point, float top_speed);

/* An empty batch for one of many lines, of which ASCII shows every second. It may be NULL. */
struct lines *flow_add_line(struct display_list *list, int index, size_t capacity);

enum { RAKE_LINES = 13, RAKE_POINTS = 160 };

/* Streaklines: each is what one nozzle has let go, newest first. */
struct rake {
    vec3 points[RAKE_LINES][RAKE_POINTS];
    uint32_t count;
    float age; /* of the newest */
};

void rake_advance(struct rake *rake, const struct world *world, float dt);
void rake_draw(const struct rake *rake, const struct flow_view *view, struct slab slab,
               struct display_list *list);

void flow_draw_streamlines(const struct flow_view *view, struct display_list *list);
void flow_draw_arrows(const struct flow_view *view, struct display_list *list);
void flow_draw_free_surface(const struct flow_view *view, struct display_list *list);
void flow_draw_vortices(const struct flow_view *view, struct display_list *list);
void flow_draw_body_pressure(const struct flow_view *view, struct display_list *list);

#endif
