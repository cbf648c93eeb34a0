/* What a format's reader is, and what it may call. A new format is one file here and one row in
 * recognise.c. */
#ifndef KINETTY_FORMATS_READERS_READER_H
#define KINETTY_FORMATS_READERS_READER_H

#include "kinetty/formats/source.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

/* One frame that is being read. */
struct reading {
    struct source *source;
    struct stream *stream;
    struct dataset *data; /* empty at first */
    struct error *error;
};

enum { HEAD_BYTES = 2048, HEAD_LINES = 6, HEAD_LINE_SIZE = 2048, ENDING_SIZE = 16 };

/* How a file begins, for telling its format. */
struct file_head {
    struct stream *stream;     /* at its start, and to be left there */
    char ending[ENDING_SIZE];  /* of its name in lower case, before any ".gz"; as ".xyz" */
    uint8_t bytes[HEAD_BYTES]; /* zero past the end */
    size_t size;
    /* From the first line that is not blank; cut to fit, and empty past the end or if binary. */
    char line[HEAD_LINES][HEAD_LINE_SIZE];
};

struct source_format {
    const char *name;
    bool binary;        /* known by its bytes, and a place in it is an offset */
    bool one_frame;     /* what follows the first frame is not read */
    bool takes_columns; /* else it names its own, and --columns has no effect */
    bool (*recognizes)(const struct file_head *file_head);
    /* READ_ENDED means that the file ends inside the frame; the error then says where. */
    enum read_result (*read)(struct reading *reading);

    /* For frames of text with a count; else NULL. */
    bool (*begins_frame)(const char *line);
    bool (*is_trailer)(const struct reading *reading, const char *line); /* may be NULL */
};

extern const struct source_format gadget_format, tipsy_format, hdf5_format, npy_format, vtk_format,
    mesh_format, lammps_format, cos126_format, xyz_format, nemo_format, table_format;

/* Sets the source's format, and leaves the stream where it was. */
enum read_result recognize_format(struct source *source, struct error *error);

/* Fails if the file is of a well-known kind that is not read, and says what to do with it. */
bool refuse_foreign(const struct file_head *file_head, struct error *error);

/* Whether a header or a row of numbers comes soon. Moves the stream. */
bool table_is_there(struct stream *stream);

/* Whether the table that was just read is split into frames. */
bool table_has_frames(const struct source *source);

/* What every frame needs once it is read: empty columns go, and the state columns are checked. */
bool finish_frame(const struct reading *reading);

/* A snapshot of GADGET's family spans files that differ in a number, as "snap.2" or "snap.2.hdf5".
 * Calls `read` for each of them in turn, or only for the present one if its name has no number. */
enum read_result read_parts(struct reading *reading, uint64_t part_count,
                            enum read_result (*read)(struct reading *part));
bool are_parts_of_one(const char *path, const char *other);

/* Its types of particle: gas, halo, disk, bulge, stars, boundary, type6 and so on. */
struct dataset_name gadget_type_name(size_t type);
#define GADGET_GRAVITY 43007.1 /* in kpc, km/s and 1e10 suns */

/* Put "line 12: " or "offset 268: " before the message. */
void reading_set_error(const struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);
#define reading_fail(reading, ...) (reading_set_error(reading, __VA_ARGS__), READ_FAILED)
#define reading_refuse(reading, ...) (reading_set_error(reading, __VA_ARGS__), error_false())

/* For the user, once a file, after its name. */
void reading_note(const struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);

/* The source's memory, zeroed at first. NULL, with an error, if there is none to be had. */
void *reading_memory(const struct reading *reading, size_t size);

/* Finds or adds a further column, under another name if a main one has that. *column is -1, with a
 * note, if there is no room for it. */
bool reading_extra(const struct reading *reading, const char *name, enum precision precision,
                   int *column);

/* The next line, which the frame needs; `what` is for the error if the file ends first. */
enum read_result reading_line(const struct reading *reading, char **line, const char *what);

/* The same, passing over blank lines. */
enum read_result reading_filled_line(const struct reading *reading, char **line, const char *what);

/* Turns %20 into a space, and so on, in place. */
void percent_decode(char *text);

static inline enum read_result done_if(bool succeeded) {
    return succeeded ? READ_DONE : READ_FAILED;
}

#endif
