#include "saver.h"

#include "console.h"
#include "kinetty/formats/numbered_name.h"
#include "kinetty/formats/source.h"
#include "kinetty/term/signals.h"

#include <string.h>
#include <unistd.h>

enum { PICTURE_FORMATS = 1 << SAVE_PNG | 1 << SAVE_PPM };

bool saver_takes_pictures(const struct saver *saver) {
    return (PICTURE_FORMATS | FILM_FORMATS) >> saver->format & 1;
}

static bool is_standard_output(const struct saver *saver) {
    return strcmp(saver->path, "-") == 0;
}

static bool write_file(struct saver *saver, struct run *run, const char *path,
                       struct error *error) {
    if (!saver_takes_pictures(saver))
        return run_save(run, path, saver->format, error);
    struct image image;
    if (!still_draw(&saver->still, run, error))
        return false;
    const struct camera camera =
        saver->camera ? *saver->camera : still_viewpoint(&saver->still, run).camera;
    return still_render(&saver->still, run, camera, saver->still.list.framing, &image, error) &&
           (pool_canceled(run->context.pool) ||
            (saver->format == SAVE_PNG ? image_save_png : image_save_ppm)(image, path, error));
}

/* In memory, so that the file gets all of the frame or none. The caller frees the text. */
static bool format_frame(struct saver *saver, struct run *run, char **text, size_t *size,
                         struct error *error) {
    struct dataset *data = calloc(1, sizeof *data);
    FILE *out = open_memstream(text, size);
    bool done = data && out ? run_dataset(run, data, error) : error_fail(error, "out of memory");
    if (done && saver->mode == SAVER_SERIES)
        done = sink_append(&saver->series, data, run->context.step, out, error);
    else if (done)
        sink_write(data, saver->format, out);
    const bool whole = out && !ferror(out);
    if (out && (fclose(out) != 0 || !whole) && done)
        done = error_fail(error, "out of memory for a frame of %.200s", saver->file.name);
    if (data)
        dataset_free(data);
    free(data);
    return done;
}

static bool append_frame(struct saver *saver, struct run *run, struct error *error) {
    char *text = NULL;
    size_t size = 0;
    const struct sink_series before = saver->series;
    bool done = format_frame(saver, run, &text, &size, error);
    if (done && pool_canceled(run->context.pool))
        saver->series = before;
    else if (done)
        done = step_file_append(&saver->file, run, text, size, error);
    free(text);
    return done;
}

static bool write_frame(struct saver *saver, struct run *run, struct error *error) {
    char path[PATH_MAX];
    bool done = false;
    if (saver->mode == SAVER_FILM)
        done = filming_add(&saver->filming, &saver->still, run, error);
    else if (saver->mode == SAVER_SERIES || is_standard_output(saver))
        done = append_frame(saver, run, error);
    else if (saver->mode == SAVER_LAST)
        done = write_file(saver, run, saver->path, error);
    else
        done = numbered_name(saver->path, run->context.step, path, error) &&
               write_file(saver, run, path, error);
    saver->has_frame = true;
    saver->step = run->context.step;
    return done;
}

/* Beyond the mark lies at most the frame of this step, unless the run had gone further. */
static bool continue_series(struct saver *saver, struct run *run, struct step_mark mark,
                            struct error *error) {
    char *text = NULL;
    size_t size = 0;
    saver->series.has_header = mark.size > 0;
    const struct sink_series series = saver->series;
    const bool formatted = format_frame(saver, run, &text, &size, error);
    free(text);
    saver->series = series;
    saver->has_frame = mark.holds_step;
    saver->step = run->context.step;
    const bool loses_frames = step_file_size(&saver->file) > mark.size + size;
    return formatted && step_file_resume(&saver->file, run, mark,
                                         loses_frames && !saver->resumption.in_place, error);
}

static bool write_nothing(void *context, FILE *out, struct error *error) {
    (void)context;
    (void)out;
    (void)error;
    return true;
}

static bool open_series(struct saver *saver, struct run *run, struct error *error) {
    struct step_mark mark;
    saver->series = (struct sink_series){.format = saver->format};
    if (is_standard_output(saver))
        return true;
    if (!step_file_open(&saver->file, saver->path, error))
        return false;
    if (step_file_find_mark(&saver->file, saver->resumption.checkpoint, &mark))
        return continue_series(saver, run, mark, error);
    return step_file_size(&saver->file) == 0 ||
           (output_back_up(saver->path, BACKUP_LINK, run->context.reporter, error) &&
            output_write(saver->path, write_nothing, NULL, error) &&
            step_file_open(&saver->file, saver->path, error));
}

static bool open_for(struct saver *saver, struct run *run, struct error *error) {
    if (saver->has_run && saver->run_number == run->number)
        return true;
    saver->has_run = true;
    saver->run_number = run->number;
    saver->has_frame = false;
    const bool opened = saver->mode == SAVER_SERIES ? open_series(saver, run, error)
                        : saver->mode == SAVER_FILM
                            ? filming_prepare(&saver->filming, saver->options, saver->path,
                                              saver->format, run, error)
                            : true;
    saver->resumption = (struct resumption){0};
    return opened;
}

static void drop_later_frames(struct saver *saver, const struct run *run) {
    const uint64_t every = (uint64_t)saver->options->save_every, step = run->context.step;
    if (saver->mode == SAVER_LAST || !saver->has_frame || saver->step <= step)
        return;
    step_file_rewind(&saver->file, run);
    for (uint64_t later = (step / every + 1) * every;
         saver->mode == SAVER_NUMBERED && later <= saver->step; later += every) {
        char path[PATH_MAX];
        if (numbered_name(saver->path, later, path, &(struct error){0}))
            unlink(path);
    }
    saver->step = step / every * every;
}

static bool is_due(const struct observer *observer, const struct run *run) {
    const struct saver *saver = (const struct saver *)observer;
    const uint64_t every =
        saver->mode == SAVER_FILM ? saver->filming.every : (uint64_t)saver->options->save_every;
    return saver->mode != SAVER_LAST && run->context.step % every == 0;
}

/* A world that is written anew loses its author's comments, and a series all its frames. */
static bool old_file_holds_more(const struct saver *saver) {
    const char *world = saver->options->text[OPTION_SCENE];
    return (world && output_same_file(world, saver->path)) ||
           (SERIES_SAVE_FORMATS >> saver->format & 1 && output_has_content(saver->path) &&
            source_has_many_frames(saver->path));
}

static bool finish(struct saver *saver, struct run *run, bool interrupted, struct error *error) {
    const bool has_step = saver->has_frame && saver->step == run->context.step;
    if (saver->mode == SAVER_LAST) {
        return (is_standard_output(saver) || !(interrupted || old_file_holds_more(saver)) ||
                output_back_up(saver->path, BACKUP_LINK, run->context.reporter, error)) &&
               write_frame(saver, run, error);
    }
    /* A run that will be resumed must not leave a frame that an unbroken one would lack. */
    const bool goes_on = interrupted && saver->options->given[OPTION_CHECKPOINT];
    if (!has_step && !goes_on && !write_frame(saver, run, error))
        return false;
    return filming_finish(&saver->filming, !interrupted, run->context.reporter, error);
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    struct saver *saver = (struct saver *)observer;
    switch (event) {
    case RUN_OPENED:
        return open_for(saver, run, error);
    case RUN_BEGUN: {
        /* A resumed run takes no frame of its own between two that are due. */
        const bool is_first = saver->mode == SAVER_FILM ||
                              (saver->mode == SAVER_SERIES && !saver->series.has_header &&
                               step_file_size(&saver->file) == 0);
        return saver->has_frame || !(is_first || is_due(observer, run)) ||
               write_frame(saver, run, error);
    }
    case RUN_STEPPED:
        return write_frame(saver, run, error);
    case RUN_REWOUND:
        drop_later_frames(saver, run);
        return true;
    case RUN_LEFT:
        return true;
    default:
        return finish(saver, run, event == RUN_INTERRUPTED, error);
    }
}

static bool choose_mode(struct saver *saver, struct error *error) {
    const bool is_film = FILM_FORMATS >> saver->format & 1;
    saver->mode = is_film ? SAVER_FILM : SAVER_LAST;
    if (!saver->options->given[OPTION_SAVE_EVERY] || (is_film && !has_number_pattern(saver->path)))
        return true;
    if (is_film)
        return error_usage(error, "'%.200s' is one film, so its name takes no %%d", saver->path);
    saver->mode = strchr(saver->path, '%') ? SAVER_NUMBERED : SAVER_SERIES;
    return saver->mode == SAVER_NUMBERED || SERIES_SAVE_FORMATS >> saver->format & 1 ||
           error_usage(error,
                       "'%.200s' holds only one frame; put %%05d into its name for a file each",
                       saver->path);
}

bool saver_prepare(struct saver *saver, const struct options *options, size_t index,
                   const struct scene *scene, struct error *error) {
    char role[NUMBER_TEXT_SIZE], first[PATH_MAX];
    snprintf(role, sizeof role, "save.%zu", index);
    *saver = (struct saver){{is_due, observe},
                            options,
                            options->saves[index],
                            SAVE_CSV,
                            .file = step_file_make(role, signals_ending)};
    const unsigned formats = scene->save_formats | PICTURE_FORMATS | FILM_FORMATS;
    if (is_standard_output(saver))
        return (formats >> SAVE_CSV & 1 ||
                error_usage(error, "%s cannot be saved as CSV, which --save - is", scene->name)) &&
               choose_mode(saver, error) && step_file_open(&saver->file, NULL, error);
    if (!save_format_of(saver->path, formats, &saver->format, error) || !choose_mode(saver, error))
        return false;
    saver->still = still_make(options, saver->format);
    const bool numbered = saver->mode == SAVER_NUMBERED;
    return (!numbered || numbered_name(saver->path, 0, first, error)) &&
           (saver->format != SAVE_PNG || image_png_supported(error)) &&
           output_check(numbered ? first : saver->path, error) &&
           (saver->mode != SAVER_FILM || film_supported(error));
}

void saver_release(struct saver *saver) {
    /* If the run has failed, its film shows how. */
    filming_finish(&saver->filming, false, &console_reporter, &(struct error){0});
    step_file_close(&saver->file);
    still_free(&saver->still);
}
