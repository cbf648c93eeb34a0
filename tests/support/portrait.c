#include "portrait.h"

#include "check.h"

struct portrait *portrait_create(struct run *run) {
    const struct preset_view view = run->scene->presets[run->context.preset].view;
    struct portrait *portrait = malloc(sizeof *portrait);
    require(portrait);
    *portrait = (struct portrait){
        run,
        {.yaw = view.yaw, .pitch = view.pitch, .zoom = 1},
        {run->scene->best_glyphs, COLORS_TRUE, .cell_aspect = USUAL_CELL_ASPECT},
        .columns = 94,
        .rows = 39,
    };
    return portrait;
}

void portrait_destroy(struct portrait *portrait) {
    canvas_free(&portrait->canvas);
    display_list_free(&portrait->list);
    free(portrait);
}

void portrait_paint(void *state) {
    struct portrait *portrait = state;
    display_list_clear(&portrait->list);
    run_draw(portrait->run, &portrait->list);
    require(picture_paint(&portrait->canvas,
                          picture_shape(&portrait->style, portrait->columns, portrait->rows),
                          &portrait->list, portrait->camera, portrait->list.framing));
}

struct projection portrait_projection(const struct portrait *portrait) {
    return projection_make(portrait->camera, portrait->list.framing,
                           canvas_viewport(portrait->canvas.shape));
}
