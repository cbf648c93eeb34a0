/* Reading particle files: tables, XYZ, LAMMPS dumps, GADGET and Tipsy, told apart by content.
 * man/kinetty.5 describes them. Errors name the file, the line or offset, and the cause. */
#ifndef KINETTY_FORMATS_PARTICLE_FILE_H
#define KINETTY_FORMATS_PARTICLE_FILE_H

#include "kinetty/formats/dataset.h"
#include "kinetty/formats/stream.h"

/* Reads the first frame, which has at least one particle. `columns` is the text of --columns, or
 * NULL. The table needs no setting up, and after a failure no freeing. */
bool particles_load(const char *path, const char *columns, const struct reporter *reporter,
                    struct dataset *table, struct error *error);

/* Whether a newly opened stream is text with no particles in it, as a drawing is. The stream is
 * left at its start, for stream_line or particles_load_stream. */
bool particles_absent(struct stream *stream);

bool particles_load_stream(struct stream *stream, const char *columns, struct dataset *table,
                           struct error *error);

/* The notes that were given, as hashes, so that none is repeated for every frame. */
struct particle_notes {
    uint32_t hash[8];
    size_t count;
};

/* A stream that is read frame by frame. Set the first two members and zero the rest. */
struct particle_file {
    struct stream *stream;
    const char *columns;
    const struct particle_format *format; /* NULL until enough has come to tell */
    struct particle_notes notes;          /* may be handed on to the next file of a list */
    size_t part_count;                    /* of a snapshot that spans name.0, name.1, ... */
};

/* Opens a stream; "name" may stand for a snapshot that begins with "name.0". */
struct stream *particle_stream_open(const char *path, const struct reporter *reporter,
                                    struct error *error);

/* Whether that could work, found out without opening a pipe. */
bool particle_path_check(const char *path, struct error *error);

/* Reads the next frame into a table, whose memory it reuses. On any other result than READ_DONE the
 * table holds nothing of use and the stream is where it was. To read a frame again, seek to where
 * the stream stood before it. */
enum read_result particle_file_read(struct particle_file *file, struct dataset *table,
                                    struct error *error);

/* Whether the frame just read took in that other file as one of its parts. */
bool particle_file_spans(const struct particle_file *file, const char *path);

#endif
