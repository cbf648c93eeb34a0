#include "draw.h"

#include "selection.h"

#include <string.h>

static const float ROOM_FOR_TICKS = 1.15F;

static void narrow(float *center, float *half_size, float middle, float half) {
    *center = middle;
    *half_size = min_float(*half_size, half);
}

/* Seen along its axis, the picture then holds still while the slab moves. */
static void frame_slab(const struct view *view, struct framing *framing) {
    const struct slab slab = view->slab;
    const vec3 middle = view_to_display(view, (dvec){slab.middle, slab.middle, slab.middle});
    const float half = (float)(slab.thickness / 2 / view->unit);
    if (slab.axis == 0)
        narrow(&framing->center.x, &framing->half_size.x, middle.x, half);
    else if (slab.axis == 1)
        narrow(&framing->center.y, &framing->half_size.y, middle.y, half);
    else
        narrow(&framing->center.z, &framing->half_size.z, middle.z, half);
}

static struct first_look first_look_at(const struct view *view) {
    const bool is_map = view_style_of(view) == STYLE_COLUMN || view_style_of(view) == STYLE_SLICE;
    if (view_style_of(view) == STYLE_SLICE)
        return (struct first_look){true, grid_slice_axis(view), true};
    if (slab_cuts(view->slab))
        return (struct first_look){true, view->slab.axis, true};
    const bool is_flat =
        view->bounds.low[2] == view->bounds.high[2] && view->bounds.low[1] < view->bounds.high[1];
    return (struct first_look){is_flat || is_map, 2, is_map};
}

static bool stands_on(const struct view *view, int axis) {
    return fabs(view->bounds.low[axis]) < 1e-3 * (view->bounds.high[axis] - view->bounds.low[axis]);
}

/* Modelling programs write OBJ and PLY with y up, but the plane that a mesh stands on tells more.
 */
static bool y_is_up(const struct view *view) {
    const struct dataset *data = view_data(view);
    const enum view_up up = (enum view_up)scene_int(view->context, VIEW_UP);
    if (up != UP_AUTO || data->kind != DATASET_MESH || strcmp(data->format, "VTK") == 0)
        return up == UP_Y;
    return stands_on(view, 1) != stands_on(view, 2) ? stands_on(view, 1)
                                                    : strcmp(data->format, "STL") != 0;
}

void view_draw(void *state, struct display_list *list) {
    struct view *view = state;
    view_refresh(view);
    const struct survey survey = survey_subject(view);
    list->framing = survey.framing;
    list->framing.y_is_up = y_is_up(view);
    list->units = (struct picture_units){view->origin, view->unit};
    list->first_look = first_look_at(view);
    if (scene_int(view->context, VIEW_GUIDES) || view->param_error.kind)
        draw_guides(view, list);
    if (view_data(view)->kind == DATASET_MESH)
        draw_mesh(view, list);
    else if (view->selection.shown.count > 0 && view_data(view)->kind == DATASET_GRID)
        draw_grid(view, list);
    else if (view->selection.shown.count > 0 && view_style_of(view) == STYLE_COLUMN)
        draw_column(view, list);
    else if (view->selection.shown.count > 0)
        draw_points(view, &survey, list);
    if (slab_cuts(view->slab))
        frame_slab(view, &list->framing);
    if (list->first_look.orthographic && scene_int(view->context, VIEW_GUIDES))
        list->framing.half_size = vec3_scale(list->framing.half_size, ROOM_FOR_TICKS);
}
