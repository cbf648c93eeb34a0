/* What a format's reader is, and what it may call. A new format is one file here and one row in
 * particle_file.c. */
#ifndef KINETTY_FORMATS_READERS_READER_H
#define KINETTY_FORMATS_READERS_READER_H

#include "kinetty/formats/particle_file.h"

#include <inttypes.h>
#include <stdio.h>

/* One frame that is being read. */
struct reading {
    struct particle_file *file;
    struct stream *stream;
    struct dataset *table; /* empty at first */
    struct error *error;
};

enum { OPENING_BYTES = 32, OPENING_LINES = 3, OPENING_LINE_SIZE = 1024 };

/* How a file begins, for telling its format. */
struct opening {
    uint8_t bytes[OPENING_BYTES]; /* zero past the end */
    size_t size;
    /* From the first line that is not blank; cut to fit, and empty past the end or if binary. */
    char line[OPENING_LINES][OPENING_LINE_SIZE];
};

struct particle_format {
    const char *name;
    bool binary;
    bool one_frame;     /* what follows the first frame is not read */
    bool takes_columns; /* else it names its own, and --columns has no effect */
    bool (*recognises)(const struct opening *opening);
    /* READ_ENDED means that the file ends inside the frame; the error then says where. */
    enum read_result (*read)(struct reading *reading);
};

extern const struct particle_format gadget_format, tipsy_format, lammps_format, cos126_format,
    xyz_format, nemo_format, table_format;

/* Whether a header or a row of numbers comes soon. Moves the stream. */
bool table_is_there(struct stream *stream);

/* Fails if the file is of a well-known kind that is not read, and says what to do with it. */
bool refuse_foreign(const struct opening *opening, struct error *error);

/* Whether two paths differ only in the number after their last dot. */
bool gadget_same_stem(const char *a, const char *b);

/* Put "line 12: " or "offset 268: " before the message. */
void reading_set_error(const struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);
#define reading_fail(reading, ...) (reading_set_error(reading, __VA_ARGS__), READ_FAILED)
#define reading_refuse(reading, ...) (reading_set_error(reading, __VA_ARGS__), error_false())

/* For the user, once a file, after its name. */
void reading_note(const struct reading *reading, const char *format, ...) PRINTF_LIKE(2, 3);

/* The next line, which the frame needs; `what` is for the error if the file ends first. */
enum read_result reading_line(const struct reading *reading, char **line, const char *what);

/* The same, passing over blank lines. */
enum read_result reading_filled_line(const struct reading *reading, char **line, const char *what);

static inline enum read_result done_if(bool succeeded) {
    return succeeded ? READ_DONE : READ_FAILED;
}

#endif
