/* Sources of datasets: files and pipes in any of the formats of kinetty(5), frame by frame.
 * Errors name the file, the line or offset, and the cause. */
#ifndef KINETTY_FORMATS_SOURCE_H
#define KINETTY_FORMATS_SOURCE_H

#include "kinetty/base/text.h"
#include "kinetty/formats/dataset.h"
#include "kinetty/formats/stream.h"

/* The texts of --columns, --format and --split; NULL if not given. */
struct source_options {
    const char *columns, *format, *split;
};

/* The names that --format takes. */
struct name_list source_format_names(void);

/* Reads the first frame as the start of a simulation: it has at least one point, and its state
 * columns are finite. `options` may be NULL. The dataset needs no setting up, and after a failure
 * no freeing. */
bool source_load(const char *path, const struct source_options *options,
                 const struct reporter *reporter, struct dataset *data, struct error *error);
bool source_load_stream(struct stream *stream, const struct source_options *options,
                        struct dataset *data, struct error *error);

/* Whether a second frame can be read from the file. It gives no notes. */
bool source_has_many_frames(const char *path);

/* Whether a newly opened stream is text with no points in it, as a drawing is. The stream is left
 * at its start. */
bool source_is_plain_text(struct stream *stream);

/* The notes that were given, as hashes, so that none is repeated for every frame. */
struct source_notes {
    uint32_t hash[16];
    size_t count;
};

/* Set the first three members and zero the rest. End with source_forget. */
struct source {
    struct stream *stream;
    struct source_options options;
    bool drops_non_finite;              /* such points are left out with a warning, not refused */
    const struct source_format *format; /* NULL until enough has come to tell */
    void *memory;                       /* what the format's reader keeps from frame to frame */
    struct source_notes notes;          /* may be handed on to the next file of a list */
    size_t part_count;                  /* of a snapshot that spans name.0, name.1, ... */
};

/* Opens a stream; "name" may stand for a snapshot that begins with "name.0" or "name.0.hdf5". */
struct stream *source_stream_open(const char *path, const struct reporter *reporter,
                                  struct error *error);

/* Whether that could work, found out without opening a pipe. */
bool source_path_check(const char *path, struct error *error);

/* Replaces the dataset by the next frame. On any other result than READ_DONE it holds nothing of
 * use and the stream is where it was. To read a frame again, seek to where the stream stood before
 * it. */
enum read_result source_read(struct source *source, struct dataset *data, struct error *error);

/* Whether the frame just read took in that other file as one of its parts. */
bool source_spans(const struct source *source, const char *path);

/* Leaves the stream open. */
void source_forget(struct source *source);

#endif
