#include "still.h"

#include "job.h"
#include "kinetty/formats/png.h"
#include "kinetty/render/picture.h"
#include "kinetty/term/environment.h"

#include <unistd.h>

enum { IMAGE_WIDTH = 1200, IMAGE_HEIGHT = 800, BYTES_PER_PIXEL = 160 };

static bool paint(const struct options *options, struct run *run, struct camera camera,
                  struct canvas_shape shape, struct canvas *canvas, struct error *error) {
    const struct viewport size = canvas_viewport(shape);
    if (!run_check_finite(run, error) ||
        !memory_require((double)size.width * size.height * BYTES_PER_PIXEL, error,
                        "a picture of %dx%d", shape.columns, shape.rows))
        return false;
    struct display_list list = {0};
    run_draw(run, &list);
    if (list.is_flat && !options->given[OPTION_CAMERA] && !run->context.on_screen)
        camera = (struct camera){.pitch = 90, .zoom = 1, .orthographic = camera.orthographic};
    const bool painted = picture_paint(canvas, shape, &list, camera, list.framing);
    display_list_free(&list);
    return painted || error_fail(error, "out of memory for the picture; choose a smaller --size");
}

bool still_print(const struct options *options, struct run *run, struct camera camera,
                 struct error *error) {
    const struct window window = environment_window(STDOUT_FILENO);
    struct terminal_look look = {.cell_aspect = window.cell_aspect};
    if (isatty(STDOUT_FILENO))
        look = (struct terminal_look){environment_colors(), environment_background(),
                                      window.cell_aspect};
    const struct style style = job_style(options, run->scene, look);
    const bool sized = options->given[OPTION_SIZE];
    const struct canvas_shape shape = picture_shape(&style, sized ? options->width : window.columns,
                                                    sized ? options->height : window.rows);
    struct canvas canvas = {.pool = run->context.pool};
    struct cell_grid grid = {0};
    const bool done = paint(options, run, camera, shape, &canvas, error) &&
                      (cell_grid_reset(&grid, shape.columns, shape.rows) ||
                       error_fail(error, "out of memory for the picture"));
    if (done) {
        picture_to_cells(&canvas, &style, &grid);
        picture_write_text(&grid, stdout);
    }
    cell_grid_free(&grid);
    canvas_free(&canvas);
    return done;
}

static bool save_canvas(struct canvas *canvas, const struct style *style, const char *path,
                        struct error *error) {
    const size_t row_size = 3 * (size_t)canvas->width;
    uint8_t *bytes = SCRATCH_NEW(&canvas->scratch, uint8_t, row_size * (size_t)canvas->height);
    if (!bytes)
        return error_fail(error, "out of memory for the picture; choose a smaller --size");
    picture_to_bytes(canvas, style, bytes);
    return image_save_png((struct image){canvas->width, canvas->height, bytes}, path, error);
}

bool still_save_png(const struct options *options, struct run *run, struct camera camera,
                    struct error *error) {
    const struct style style = job_style(options, run->scene, (struct terminal_look){0});
    const bool sized = options->given[OPTION_SIZE];
    const struct canvas_shape shape = picture_image_shape(sized ? options->width : IMAGE_WIDTH,
                                                          sized ? options->height : IMAGE_HEIGHT);
    struct canvas canvas = {.pool = run->context.pool};
    const bool done = paint(options, run, camera, shape, &canvas, error) &&
                      save_canvas(&canvas, &style, options->text[OPTION_SAVE], error);
    canvas_free(&canvas);
    return done;
}
