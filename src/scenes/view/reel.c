#include "reel.h"

#include "kinetty/base/clock.h"

#include <stdlib.h>
#include <string.h>

static const double WAIT_SECONDS = 0.05;

static void close_stream(struct reel *reel) {
    struct particle_file *file = &reel->entries[reel->open_entry].file;
    stream_close(file->stream);
    file->stream = NULL;
}

static struct particle_file *open_entry(struct reel *reel, size_t index, struct error *error) {
    struct reel_entry *entry = &reel->entries[index];
    if (entry->file.stream)
        return &entry->file;
    entry->file.notes = reel->entries[reel->open_entry].file.notes;
    close_stream(reel);
    reel->open_entry = index;
    entry->file.stream = particle_stream_open(entry->path, reel->reporter, error);
    if (!entry->file.stream)
        return NULL;
    if (reel->follow && index + 1 == reel->entry_count)
        stream_follow(entry->file.stream);
    reel->rewinds &= !stream_is_pipe(entry->file.stream);
    return &entry->file;
}

/* `view snap.*` names every part of a snapshot, which is still one frame. */
static void drop_other_parts(struct reel *reel, size_t index) {
    const struct particle_file *file = &reel->entries[index].file;
    size_t kept = index + 1;
    for (size_t i = kept; file->part_count > 1 && i < reel->entry_count; i++)
        if (!particle_file_spans(file, reel->entries[i].path))
            reel->entries[kept++] = reel->entries[i];
    if (file->part_count > 1)
        reel->entry_count = kept;
    if (reel->follow && index + 1 == reel->entry_count)
        stream_follow(file->stream);
}

static enum read_result read_at(struct reel *reel, struct frame_place place, size_t frame,
                                struct error *error) {
    struct particle_file *file = open_entry(reel, place.entry, error);
    if (!file)
        return READ_FAILED;
    if (reel->started)
        stream_hurry(file->stream);
    stream_seek(file->stream, place.mark);
    const enum read_result result = particle_file_read(file, &reel->spare, error);
    if (result != READ_DONE)
        return result;
    const struct dataset shown = reel->table;
    reel->table = reel->spare;
    reel->spare = shown;
    reel->started = true;
    reel->frame = frame;
    reel->shown_entry = place.entry;
    reel->next = (struct frame_place){place.entry, stream_tell(file->stream)};
    drop_other_parts(reel, place.entry);
    return READ_DONE;
}

static bool remember(struct reel *reel, struct frame_place place, struct error *error) {
    if (!reel->rewinds || reel->frame < reel->place_count)
        return true;
    if (reel->place_count == reel->place_capacity) {
        const size_t capacity = 2 * reel->place_capacity + 64;
        struct frame_place *places = realloc(reel->places, capacity * sizeof *places);
        if (!places)
            return error_fail(error, "out of memory");
        reel->places = places;
        reel->place_capacity = capacity;
    }
    reel->places[reel->place_count++] = place;
    return true;
}

/* A job that was killed or still runs leaves half a frame at the end of a file, or half a file at
 * the end of the list. Anywhere else it is damage. */
static bool forgive_cut(struct reel *reel, const struct error *error) {
    const struct frame_place place = reel->next;
    struct reel_entry *entry = &reel->entries[place.entry];
    const bool is_last = place.entry + 1 == reel->entry_count;
    if (!reel->started || (place.mark.offset == 0 && !is_last))
        return false;
    if (!entry->cut_is_known)
        report_note(reel->reporter, "warning: a half-written frame is left out: %s",
                    error->message);
    entry->cut_is_known = true;
    return true;
}

enum step_result reel_next(struct reel *reel, struct error *error) {
    for (;;) {
        const struct frame_place place = reel->next;
        const size_t frame = reel->started ? reel->frame + 1 : 0;
        const enum read_result result = read_at(reel, place, frame, error);
        if (result == READ_DONE)
            return remember(reel, place, error) ? STEP_DONE : STEP_FAILED;
        if (result == READ_WAITING)
            return STEP_WAITING;
        if (result == READ_FAILED || (result == READ_CUT && !forgive_cut(reel, error)))
            return STEP_FAILED;
        if (place.entry + 1 == reel->entry_count)
            return STEP_ENDED;
        reel->next = (struct frame_place){.entry = place.entry + 1};
    }
}

enum step_result reel_return(struct reel *reel, size_t frame, struct error *error) {
    const struct frame_place place = reel->places[frame];
    const enum read_result result = read_at(reel, place, frame, error);
    if (result == READ_ENDED || result == READ_WAITING)
        error_set(error, ERROR_FAILURE, "%.200s has changed since it was read; restart to see it",
                  reel->entries[place.entry].path);
    return result == READ_DONE ? STEP_DONE : STEP_FAILED;
}

bool reel_open(struct reel *reel, struct scene_input input, const struct reporter *reporter,
               struct error *error) {
    *reel = (struct reel){.reporter = reporter, .follow = input.follow, .rewinds = true};
    if (input.count == 0)
        return error_usage(error, "view needs a file, or - for standard input");
    reel->entries = calloc(input.count, sizeof *reel->entries);
    if (!reel->entries)
        return error_fail(error, "out of memory");
    for (; reel->entry_count < input.count; reel->entry_count++) {
        const char *path = input.paths[reel->entry_count];
        reel->entries[reel->entry_count] =
            (struct reel_entry){.path = path, .file = {.columns = input.columns}};
        if (!particle_path_check(path, error))
            return false;
    }
    enum step_result result;
    while ((result = reel_next(reel, error)) == STEP_WAITING) {
        if (!report_progress(reporter, "waiting for the first frame", 0))
            return error_fail(error, "reading was stopped");
        clock_sleep(WAIT_SECONDS);
    }
    return result == STEP_DONE;
}

void reel_close(struct reel *reel) {
    if (reel->entries)
        close_stream(reel);
    free(reel->entries);
    free(reel->places);
    dataset_free(&reel->table);
    dataset_free(&reel->spare);
}
