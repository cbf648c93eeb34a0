#include "live_picture.h"

#include "kinetty/base/clock.h"

/* A smaller picture is painted in a few milliseconds, and leaves the cores to the simulation. */
enum { MIN_PIXELS_TO_SHARE = 80000 };

bool live_picture_init(struct live_picture *picture, int threads, struct error *error) {
    *picture = (struct live_picture){.pool = pool_create(threads, error)};
    return picture->pool != NULL;
}

static bool paint(struct canvas *canvas, struct pool *pool, struct canvas_shape shape,
                  const struct live_picture_request *request) {
    const int pixels = shape.columns * shape.cell_width * shape.rows * shape.cell_height;
    canvas->pool = pixels >= MIN_PIXELS_TO_SHARE ? pool : NULL;
    return request->list &&
           picture_paint(canvas, shape, request->list, request->camera, request->framing);
}

static bool paint_cells(struct canvas *canvas, struct pool *pool, const struct style *style,
                        const struct live_picture_request *request, struct cell_grid *cells) {
    const struct cell_box box = request->box;
    if (!cell_grid_reset(cells, box.columns, box.rows) ||
        !paint(canvas, pool, picture_shape(style, box.columns, box.rows), request))
        return false;
    picture_to_cells(canvas, style, cells);
    return true;
}

static bool paint_image(struct live_picture *picture, struct pixel_size cell,
                        const struct live_picture_request *request) {
    const double start = clock_now();
    const struct cell_box box = request->box;
    const int width = box.columns * cell.width, height = box.rows * cell.height;
    struct canvas_shape shape = picture_image_shape(width, height);
    shape.cell_aspect = request->best.cell_aspect * (float)cell.width / (float)cell.height;
    if (!cell_grid_reset(&picture->cells, box.columns, box.rows) ||
        !ARRAY_RESERVE(&picture->image_bytes, 3 * (size_t)width * (size_t)height) ||
        !paint(&picture->canvas, picture->pool, shape, request))
        return false;
    picture_to_bytes(&picture->canvas, &request->best, picture->image_bytes.items);
    picture->image = (struct terminal_image){
        {width, height, 3 * (size_t)width, picture->image_bytes.items}, true, clock_now() - start};
    return true;
}

/* Tries the picture one rung up too, from the same canvas if that has the right shape. */
static void judge_quality(struct live_picture *picture, struct terminal *terminal,
                          const struct live_picture_request *request) {
    struct quality *quality = &picture->quality;
    const struct style *better = quality_better_style(quality);
    if (better && better->glyphs != picture->style.glyphs)
        paint_cells(&picture->trial_canvas, picture->pool, better, request,
                    &quality->better_picture);
    else if (better &&
             cell_grid_reset(&quality->better_picture, request->box.columns, request->box.rows))
        picture_to_cells(&picture->canvas, better, &quality->better_picture);
    quality_judge(quality, &picture->cells, terminal_link_limits(terminal), clock_now());
}

static const char *saving_of(const struct quality *quality, bool wants_pixels) {
    static const char *const savings[COLOR_DEPTH_COUNT] = {
        "slow link: no colour", "slow link: 8 colours", "slow link: 16 colours",
        "slow link: 256 colours"};
    const enum color_depth colors = quality_style(quality)->colors;
    if (quality->rung == 0)
        return wants_pixels ? "slow link: cells" : NULL;
    return colors == quality->rungs[0].colors ? "slow link: ASCII" : savings[colors];
}

static void update_cells(struct live_picture *picture, struct terminal *terminal,
                         const struct live_picture_request *request, bool stale) {
    quality_set_best(&picture->quality, request->best, request->fixed);
    const struct style style = request->still ? request->best : *quality_style(&picture->quality);
    stale |= style.glyphs != picture->style.glyphs || style.colors != picture->style.colors;
    picture->style = style;
    if (!request->still && request->list)
        picture->saving = saving_of(&picture->quality, request->wants_pixels);
    if (stale && paint_cells(&picture->canvas, picture->pool, &style, request, &picture->cells) &&
        request->moved)
        judge_quality(picture, terminal, request);
}

void live_picture_update(struct live_picture *picture, struct terminal *terminal,
                         const struct live_picture_request *request) {
    const struct pixel_size before = picture->image_cell, none = {0};
    struct pixel_size cell = request->wants_pixels && request->list
                                 ? terminal_image_cell(terminal, request->box, request->still)
                                 : none;
    const bool stale = request->moved || cell.width != before.width || cell.height != before.height;
    picture->image.is_new = false;
    picture->saving = NULL;
    if (cell.width > 0 && stale && !paint_image(picture, cell, request))
        cell = none;
    if (cell.width == 0)
        update_cells(picture, terminal, request, stale);
    picture->image_cell = cell;
}

void live_picture_free(struct live_picture *picture) {
    canvas_free(&picture->canvas);
    canvas_free(&picture->trial_canvas);
    cell_grid_free(&picture->cells);
    ARRAY_FREE(&picture->image_bytes);
    quality_free(&picture->quality);
    pool_destroy(picture->pool);
}
