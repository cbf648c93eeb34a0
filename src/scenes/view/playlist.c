#include "playlist.h"

#include "kinetty/base/clock.h"

#include <stdlib.h>
#include <string.h>

static const double WAIT_SECONDS = 0.05;

static void close_stream(struct playlist *playlist) {
    struct particle_file *file = &playlist->entries[playlist->open_entry].file;
    stream_close(file->stream);
    file->stream = NULL;
}

static struct particle_file *open_entry(struct playlist *playlist, size_t index,
                                        struct error *error) {
    struct playlist_entry *entry = &playlist->entries[index];
    if (entry->file.stream)
        return &entry->file;
    entry->file.notes = playlist->entries[playlist->open_entry].file.notes;
    close_stream(playlist);
    playlist->open_entry = index;
    entry->file.stream = particle_stream_open(entry->path, playlist->reporter, error);
    if (!entry->file.stream)
        return NULL;
    if (playlist->follow && index + 1 == playlist->entry_count)
        stream_follow(entry->file.stream);
    playlist->rewinds &= !stream_is_pipe(entry->file.stream);
    return &entry->file;
}

/* `view snap.*` names every part of a snapshot, which is still one frame. */
static void drop_other_parts(struct playlist *playlist, size_t index) {
    const struct particle_file *file = &playlist->entries[index].file;
    size_t kept = index + 1;
    for (size_t i = kept; file->part_count > 1 && i < playlist->entry_count; i++)
        if (!particle_file_spans(file, playlist->entries[i].path))
            playlist->entries[kept++] = playlist->entries[i];
    if (file->part_count > 1)
        playlist->entry_count = kept;
    if (playlist->follow && index + 1 == playlist->entry_count)
        stream_follow(file->stream);
}

static enum read_result read_at(struct playlist *playlist, struct frame_place place, size_t frame,
                                struct error *error) {
    struct particle_file *file = open_entry(playlist, place.entry, error);
    if (!file)
        return READ_FAILED;
    if (playlist->started)
        stream_hurry(file->stream);
    stream_seek(file->stream, place.mark);
    const enum read_result result = particle_file_read(file, &playlist->spare, error);
    if (result != READ_DONE)
        return result;
    const struct particle_table shown = playlist->table;
    playlist->table = playlist->spare;
    playlist->spare = shown;
    playlist->started = true;
    playlist->frame = frame;
    playlist->shown_entry = place.entry;
    playlist->next = (struct frame_place){place.entry, stream_tell(file->stream)};
    drop_other_parts(playlist, place.entry);
    return READ_DONE;
}

static bool remember(struct playlist *playlist, struct frame_place place, struct error *error) {
    if (!playlist->rewinds || playlist->frame < playlist->place_count)
        return true;
    if (playlist->place_count == playlist->place_capacity) {
        const size_t capacity = 2 * playlist->place_capacity + 64;
        struct frame_place *places = realloc(playlist->places, capacity * sizeof *places);
        if (!places)
            return error_fail(error, "out of memory");
        playlist->places = places;
        playlist->place_capacity = capacity;
    }
    playlist->places[playlist->place_count++] = place;
    playlist->complete = false;
    return true;
}

/* A job that was killed or still runs leaves half a frame at the end of a file, or half a file at
 * the end of the list. Anywhere else it is damage. */
static bool forgive_cut(struct playlist *playlist, const struct error *error) {
    const struct frame_place place = playlist->next;
    struct playlist_entry *entry = &playlist->entries[place.entry];
    const bool is_last = place.entry + 1 == playlist->entry_count;
    if (!playlist->started || (place.mark.offset == 0 && !is_last))
        return false;
    if (!entry->cut_is_known)
        report_note(playlist->reporter, "warning: a half-written frame is left out: %s",
                    error->message);
    entry->cut_is_known = true;
    return true;
}

enum step_result playlist_next(struct playlist *playlist, struct error *error) {
    for (;;) {
        const struct frame_place place = playlist->next;
        const size_t frame = playlist->started ? playlist->frame + 1 : 0;
        const enum read_result result = read_at(playlist, place, frame, error);
        if (result == READ_DONE)
            return remember(playlist, place, error) ? STEP_DONE : STEP_FAILED;
        if (result == READ_WAITING)
            return STEP_WAITING;
        if (result == READ_FAILED || (result == READ_CUT && !forgive_cut(playlist, error)))
            return STEP_FAILED;
        if (place.entry + 1 == playlist->entry_count) {
            playlist->complete = playlist->rewinds;
            return STEP_ENDED;
        }
        playlist->next = (struct frame_place){.entry = place.entry + 1};
    }
}

enum step_result playlist_return(struct playlist *playlist, size_t frame, struct error *error) {
    const struct frame_place place = playlist->places[frame];
    const enum read_result result = read_at(playlist, place, frame, error);
    if (result == READ_ENDED || result == READ_WAITING)
        error_set(error, ERROR_FAILURE, "%.200s has changed since it was read; restart to see it",
                  playlist->entries[place.entry].path);
    return result == READ_DONE ? STEP_DONE : STEP_FAILED;
}

bool playlist_open(struct playlist *playlist, struct scene_input input,
                   const struct reporter *reporter, struct error *error) {
    *playlist = (struct playlist){.reporter = reporter, .follow = input.follow, .rewinds = true};
    if (input.count == 0)
        return error_usage(error, "view needs a file, or - for standard input");
    playlist->entries = calloc(input.count, sizeof *playlist->entries);
    if (!playlist->entries)
        return error_fail(error, "out of memory");
    for (; playlist->entry_count < input.count; playlist->entry_count++) {
        const char *path = input.paths[playlist->entry_count];
        playlist->entries[playlist->entry_count] =
            (struct playlist_entry){.path = path, .file = {.columns = input.columns}};
        if (!particle_path_check(path, error))
            return false;
    }
    enum step_result result;
    while ((result = playlist_next(playlist, error)) == STEP_WAITING) {
        if (!report_progress(reporter, "waiting for the first frame", 0))
            return error_fail(error, "reading was stopped");
        clock_sleep(WAIT_SECONDS);
    }
    return result == STEP_DONE;
}

void playlist_close(struct playlist *playlist) {
    if (playlist->entries)
        close_stream(playlist);
    free(playlist->entries);
    free(playlist->places);
    particle_table_free(&playlist->table);
    particle_table_free(&playlist->spare);
}

double playlist_progress(const struct playlist *playlist) {
    const struct stream *stream = playlist->entries[playlist->open_entry].file.stream;
    return ((double)playlist->open_entry + (stream ? stream_progress(stream) : 0)) /
           (double)playlist->entry_count;
}
