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

uint64_t portrait_fingerprint(struct run *run, enum glyph_set glyphs, int columns, int rows) {
    struct portrait *portrait = portrait_create(run);
    struct cell_grid grid = {0};
    portrait->style.glyphs = glyphs;
    portrait->columns = columns;
    portrait->rows = rows;
    portrait_paint(portrait);
    require(cell_grid_reset(&grid, columns, rows));
    picture_to_cells(&portrait->canvas, &portrait->style, &grid);
    uint64_t hash = 0;
    for (const struct cell *cell = grid.cells; cell < grid.cells + columns * rows; cell++)
        if (!cell_equal(*cell, CELL_BLANK))
            hash = (hash + cell->glyph + cell->foreground + 3U * cell->background) * 0x100000001b3U;
    cell_grid_free(&grid);
    portrait_destroy(portrait);
    return hash;
}
