#include "filming.h"

#include "kinetty/base/path.h"

#include <inttypes.h>
#include <string.h>

/* Browsers slow down a GIF that is any faster. */
static const double MAX_GIF_RATE = 50;
/* To choose one palette, ffmpeg holds every frame of a GIF until the end. */
static const double MAX_GIF_PIXELS = 500e6;

bool filming_prepare(struct filming *filming, const struct options *options, const char *path,
                     enum save_format format, const struct run *run, struct error *error) {
    /* No frame of a file is dropped, however briefly the screen would show it. */
    const double max_rate = fmin(format == SAVE_GIF ? MAX_GIF_RATE : INFINITY,
                                 run->scene->plays_frames ? options->fps : INFINITY);
    double rate = fmin(options->fps, max_rate);
    filming->every = (uint64_t)options->save_every;
    if (!options->given[OPTION_SAVE_EVERY]) {
        /* A whole number of steps to a frame, or motion would judder. */
        const double speed = isinf(options->speed) ? 1 : options->speed;
        const double steps_a_second = speed / run_step_seconds(run);
        filming->every =
            run->scene->plays_frames && speed <= 1 ? 1 : run_steps_in(run, speed / rate);
        filming->every +=
            steps_a_second / (double)filming->every > max_rate && !run->scene->plays_frames;
        rate = fmin(fmax(steps_a_second / (double)filming->every, 0.1), max_rate);
    }
    filming->def = (struct film_def){filming->path, format, .frames_per_second = rate};
    snprintf(filming->path, sizeof filming->path, "%s", path);
    if (run->context.step == 0 || !output_has_content(path))
        return true;
    /* A finished film cannot be added to. */
    const char *ending = path_extension(path);
    snprintf(filming->path, sizeof filming->path, "%.*s-from-%" PRIu64 "%s", (int)(ending - path),
             path, run->context.step, ending);
    report_note(run->context.reporter, "%.200s is there already; the film goes on in %.200s", path,
                filming->path);
    return output_check(filming->path, error);
}

bool filming_add(struct filming *filming, struct still *still, struct run *run,
                 struct error *error) {
    struct viewpoint *viewpoint = &filming->viewpoint;
    struct image image;
    if (!still_draw(still, run, error))
        return false;
    if (!filming->film)
        *viewpoint = still_viewpoint(still, run);
    viewpoint_advance(viewpoint, still->list.framing,
                      filming->film ? (float)(1 / filming->def.frames_per_second) : 0, false);
    if (!still_render(still, run, viewpoint->camera, viewpoint->framing, &image, error))
        return false;
    if (pool_canceled(run->context.pool))
        return true;
    filming->pixels += (double)image.width * image.height;
    if (filming->def.format == SAVE_GIF && filming->pixels > MAX_GIF_PIXELS)
        return error_fail(
            error,
            "%.200s ends here: a GIF holds at most %.0f million pixels in all; choose "
            "a smaller --size, a larger --save-every or .mp4",
            filming->path, MAX_GIF_PIXELS / 1e6);
    filming->def.width = image.width;
    filming->def.height = image.height;
    if (!filming->film)
        filming->film = film_open(filming->def, error);
    if (filming->film && film_add(filming->film, image))
        return true;
    filming_finish(filming, false, run->context.reporter, error);
    return false;
}

bool filming_finish(struct filming *filming, bool complete, const struct reporter *reporter,
                    struct error *error) {
    struct film *film = filming->film;
    filming->film = NULL;
    return !film || film_close(film, complete, reporter, error);
}
