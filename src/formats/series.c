#include "kinetty/formats/series.h"

#include "kinetty/base/clock.h"
#include "readers/reader.h"

static const double WAIT_SECONDS = 0.05;

static void close_stream(struct series *series) {
    struct source *source = &series->entries[series->open_entry].source;
    stream_close(source->stream);
    source->stream = NULL;
}

static struct source *open_entry(struct series *series, size_t index, struct error *error) {
    struct series_entry *entry = &series->entries[index];
    if (entry->source.stream)
        return &entry->source;
    entry->source.notes = series->entries[series->open_entry].source.notes;
    close_stream(series);
    series->open_entry = index;
    entry->source.stream = source_stream_open(entry->path, series->def.reporter, error);
    if (!entry->source.stream)
        return NULL;
    if (series->def.follow && index + 1 == series->entry_count)
        stream_follow(entry->source.stream);
    series->rewinds &= stream_rewinds(entry->source.stream);
    return &entry->source;
}

/* `view snap.*` names every part of a snapshot, which is still one frame. */
static void drop_other_parts(struct series *series, size_t index) {
    const struct source *source = &series->entries[index].source;
    if (source->part_count <= 1)
        return;
    size_t kept = index + 1;
    for (size_t i = kept; i < series->entry_count; i++)
        if (!source_spans(source, series->entries[i].path))
            series->entries[kept++] = series->entries[i];
    series->entry_count = kept;
    if (series->def.follow && index + 1 == series->entry_count)
        stream_follow(source->stream);
}

static enum read_result read_at(struct series *series, struct series_place place, size_t frame,
                                struct error *error) {
    struct source *source = open_entry(series, place.entry, error);
    if (!source)
        return READ_FAILED;
    if (series->started)
        stream_set_nonblocking(source->stream);
    stream_seek(source->stream, place.mark);
    struct dataset data = {0};
    const enum read_result result = source_read(source, &data, error);
    dataset_free(result == READ_DONE ? &series->data : &data);
    if (result != READ_DONE)
        return result;
    series->data = data;
    series->started = true;
    series->frame = frame;
    series->entry = place.entry;
    series->next = (struct series_place){place.entry, stream_tell(source->stream)};
    drop_other_parts(series, place.entry);
    return READ_DONE;
}

static bool remember(struct series *series, size_t frame, struct series_place place,
                     struct error *error) {
    return !series->rewinds || frame < series->places.count || ARRAY_PUSH(&series->places, place) ||
           error_fail(error, "out of memory");
}

/* A job that was killed or still runs leaves half a frame at the end of a file, or half a file at
 * the end of the list. Anywhere else it is damage. */
static bool tolerate_cut(struct series *series, const struct error *error) {
    const struct series_place place = series->next;
    struct series_entry *entry = &series->entries[place.entry];
    const bool is_last = place.entry + 1 == series->entry_count;
    if (!series->started || (place.mark.offset == 0 && !is_last))
        return false;
    if (!entry->cut_is_known)
        report_note(series->def.reporter, "warning: a half-written frame is left out: %s",
                    error->message);
    entry->cut_is_known = true;
    return true;
}

static enum read_result read_next(struct series *series, struct error *error) {
    for (;;) {
        const struct series_place place = series->next;
        const size_t frame = series->started ? series->frame + 1 : 0;
        const enum read_result result = read_at(series, place, frame, error);
        if (result == READ_DONE)
            return done_if(remember(series, frame, place, error));
        if (result == READ_WAITING)
            return READ_WAITING;
        if (result == READ_FAILED || (result == READ_CUT && !tolerate_cut(series, error)))
            return READ_FAILED;
        if (place.entry + 1 == series->entry_count)
            return READ_ENDED;
        series->next = (struct series_place){.entry = place.entry + 1};
    }
}

/* Numbered snapshots hold a frame each, so those on the way need not be read. The last but one is,
 * in case the last is half written. */
static bool count_snapshots(struct series *series, size_t wanted, struct error *error) {
    const struct source *source = &series->entries[series->entry].source;
    if (!series->is_numbered || !source->format->binary || !source->format->one_frame ||
        source->part_count > 1)
        return true;
    for (size_t frame = series->places.count; frame <= wanted; frame++) {
        const size_t entry = series->places.items[frame - 1].entry + 1;
        if (entry + 1 >= series->entry_count)
            break;
        if (!remember(series, frame, (struct series_place){entry}, error))
            return false;
    }
    return true;
}

static enum read_result return_towards(struct series *series, size_t wanted, struct error *error) {
    if (!count_snapshots(series, wanted, error))
        return READ_FAILED;
    const size_t frame = min_size(wanted, series->places.count - 1);
    const struct series_place place = series->places.items[frame];
    const enum read_result result =
        frame == series->frame ? READ_DONE : read_at(series, place, frame, error);
    if (result == READ_ENDED || result == READ_WAITING)
        error_set(error, ERROR_FAILURE, "%.200s has changed since it was read; restart to see it",
                  series->entries[place.entry].path);
    return done_if(result == READ_DONE);
}

enum read_result series_seek(struct series *series, size_t frame, struct error *error) {
    const bool jumps = series->rewinds && frame != series->frame + 1;
    enum read_result result = jumps ? return_towards(series, frame, error) : READ_DONE;
    while (result == READ_DONE && series->frame < frame) {
        result = read_next(series, error);
        const double done = (double)series->entry / (double)series->entry_count;
        if (result == READ_DONE && series->frame < frame &&
            !report_progress(series->def.reporter, "looking for the frame", done))
            result = done_if(error_fail(error, "reading was stopped"));
    }
    return result;
}

static enum read_result await_frame(struct series *series, size_t frame, struct error *error) {
    for (;;) {
        enum read_result result = series->started ? READ_DONE : read_next(series, error);
        if (result == READ_DONE)
            result = series_seek(series, frame, error);
        if (result != READ_WAITING)
            return result;
        if (!report_progress(series->def.reporter, "waiting for the first frame", 0))
            return done_if(error_fail(error, "reading was stopped"));
        clock_sleep(WAIT_SECONDS);
    }
}

bool series_start_at(struct series *series, size_t frame, struct error *error) {
    const enum read_result result = await_frame(series, frame, error);
    if (result == READ_ENDED && frame != SIZE_MAX)
        return error_fail(error, "there is no frame %zu to start at; the last is %zu", frame,
                          series->frame);
    return result != READ_FAILED;
}

bool series_open(struct series *series, const struct series_def *def, struct error *error) {
    *series = (struct series){*def, .rewinds = true};
    if (def->count == 0)
        return error_usage(error, "view needs a file, or - for standard input");
    series->entries = calloc(def->count, sizeof *series->entries);
    if (!series->entries)
        return error_fail(error, "out of memory");
    for (; series->entry_count < def->count; series->entry_count++) {
        const char *path = def->paths[series->entry_count];
        series->entries[series->entry_count] =
            (struct series_entry){path, {.options = def->options, .drops_non_finite = true}};
        if (!source_path_check(path, error))
            return false;
    }
    bool moved = false;
    series->is_numbered = series_order_paths(series->entries, series->entry_count, &moved);
    if (moved)
        report_note(def->reporter, "the files play in the order of their numbers, not the shell's");
    return await_frame(series, 0, error) == READ_DONE;
}

void series_close(struct series *series) {
    if (series->entries)
        close_stream(series);
    for (size_t i = 0; i < series->entry_count; i++)
        source_forget(&series->entries[i].source);
    free(series->entries);
    ARRAY_FREE(&series->places);
    dataset_free(&series->data);
}
