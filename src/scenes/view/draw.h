/* The ways to draw a frame. Each may widen the list's framing to hold what it adds. */
#ifndef KINETTY_SCENES_VIEW_DRAW_H
#define KINETTY_SCENES_VIEW_DRAW_H

#include "survey.h"

/* As density when they are many, and as lit balls when they are few or are atoms. */
void draw_points(struct view *view, const struct survey *survey, struct display_list *list);
void draw_column(struct view *view, struct display_list *list);
void draw_mesh(const struct view *view, struct display_list *list);
void draw_grid(const struct view *view, struct display_list *list);
void draw_guides(const struct view *view, struct display_list *list);

/* The axis that a slice of the grid lies across. */
int grid_slice_axis(const struct view *view);

/* Along a ray in display coordinates, blurred over `reach`. */
double column_density_at(const struct view *view, struct ray ray, float reach);

#endif
