#include "still.h"

#include "kinetty/render/cell_image.h"
#include "kinetty/term/environment.h"

#include <unistd.h>

enum { BYTES_PER_PIXEL = 160 };

struct still still_make(const struct options *options, enum save_format format) {
    struct still still = {options, 1200, 800};
    if (options->given[OPTION_SIZE])
        still = (struct still){options, options->width, options->height};
    else if (options->given[OPTION_AS_CELLS])
        still = (struct still){options, 120, 40};
    else if (format == SAVE_GIF)
        still = (struct still){options, 600, 400};
    else if (FILM_FORMATS >> format & 1)
        still = (struct still){options, 960, 640};
    return still;
}

void still_free(struct still *still) {
    display_list_free(&still->list);
    canvas_free(&still->canvas);
    cell_grid_free(&still->grid);
}

bool still_draw(struct still *still, struct run *run, struct error *error) {
    if (!run_check_finite(run, error))
        return false;
    run_draw(run, &still->list);
    return true;
}

struct viewpoint still_viewpoint(const struct still *still, const struct run *run) {
    struct viewpoint viewpoint =
        look_viewpoint(still->options, &run->scene->presets[run->context.preset]);
    if (!still->options->given[OPTION_CAMERA])
        viewpoint_take_first_look(&viewpoint, &still->list);
    return viewpoint;
}

static bool lacks_memory(struct error *error) {
    return error_fail(error, "out of memory for the picture; choose a smaller --size");
}

static bool paint(struct still *still, struct canvas_shape shape, struct camera camera,
                  struct framing framing, struct error *error) {
    const struct viewport size = canvas_viewport(shape);
    return (still->canvas.pixels ||
            memory_require((double)size.width * size.height * BYTES_PER_PIXEL, error,
                           "a picture of %dx%d", shape.columns, shape.rows)) &&
           (picture_paint(&still->canvas, shape, &still->list, camera, framing) ||
            lacks_memory(error));
}

static bool paint_cells(struct still *still, const struct style *style, struct camera camera,
                        struct framing framing, struct error *error) {
    if (!paint(still, picture_shape(style, still->width, still->height), camera, framing, error))
        return false;
    if (!cell_grid_reset(&still->grid, still->width, still->height))
        return lacks_memory(error);
    picture_to_cells(&still->canvas, style, &still->grid);
    return true;
}

bool still_render(struct still *still, const struct run *run, struct camera camera,
                  struct framing framing, struct image *image, struct error *error) {
    const bool as_cells = still->options->given[OPTION_AS_CELLS];
    const struct terminal_look look = {as_cells ? COLORS_TRUE : COLORS_NONE};
    struct style style = look_style(still->options, run->scene, look);
    style.cell_aspect = (float)CELL_IMAGE_HEIGHT / CELL_IMAGE_WIDTH;
    if (still->options->choice[OPTION_GLYPHS] == OPTION_AUTO)
        style.glyphs = run->scene->best_glyphs; /* whatever the locale */
    still->canvas.pool = run->context.pool;
    if (!(as_cells ? paint_cells(still, &style, camera, framing, error)
                   : paint(still, picture_image_shape(still->width, still->height), camera, framing,
                           error)))
        return false;
    const int width = still->width * (as_cells ? CELL_IMAGE_WIDTH : 1);
    const int height = still->height * (as_cells ? CELL_IMAGE_HEIGHT : 1);
    uint8_t *bytes =
        SCRATCH_NEW(&still->canvas.scratch, uint8_t, 3 * (size_t)width * (size_t)height);
    if (!bytes)
        return lacks_memory(error);
    if (as_cells)
        cell_image_paint(&still->grid, &style, bytes);
    else
        picture_to_bytes(&still->canvas, &style, bytes);
    *image = (struct image){width, height, bytes};
    return true;
}

static struct still still_for_text(const struct options *options, const struct scene *scene,
                                   struct style *style) {
    const struct window window = environment_window(STDOUT_FILENO);
    struct terminal_look look = {.cell_aspect = window.cell_aspect};
    if (isatty(STDOUT_FILENO))
        look = (struct terminal_look){environment_colors(), environment_background(),
                                      window.cell_aspect};
    *style = look_style(options, scene, look);
    const bool sized = options->given[OPTION_SIZE];
    return (struct still){options, sized ? options->width : window.columns,
                          sized ? options->height : window.rows};
}

bool still_print_plot(const struct options *options, const struct scene *scene,
                      const struct plot *plot, struct error *error) {
    struct style style;
    struct still still = still_for_text(options, scene, &style);
    still.height = max_int(still.height, plot_rows_needed(plot, scene));
    if (!cell_grid_reset(&still.grid, still.width, still.height))
        return lacks_memory(error);
    plot_draw(&still.grid, (struct cell_box){0, 0, still.width, still.height}, plot, scene,
              (struct theme){style.colors, style_has_light_background(&style),
                             style.glyphs == GLYPHS_ASCII});
    picture_write_text(&still.grid, stdout);
    still_free(&still);
    return true;
}

bool still_print(const struct options *options, struct run *run, struct error *error) {
    struct style style;
    struct still still = still_for_text(options, run->scene, &style);
    still.canvas.pool = run->context.pool;
    const bool done =
        still_draw(&still, run, error) &&
        paint_cells(&still, &style, still_viewpoint(&still, run).camera, still.list.framing, error);
    if (done)
        picture_write_text(&still.grid, stdout);
    still_free(&still);
    return done;
}
