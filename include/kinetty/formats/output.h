/* Writing a file so that the old one stays whole until the new one is complete. */
#ifndef KINETTY_FORMATS_OUTPUT_H
#define KINETTY_FORMATS_OUTPUT_H

#include "kinetty/base/error.h"
#include "kinetty/base/report.h"

#include <limits.h>
#include <stdio.h>

enum save_format {
    SAVE_CSV,
    SAVE_XYZ,
    SAVE_VTK,
    SAVE_PNG,
    SAVE_WORLD,
    SAVE_PPM,
    SAVE_GIF,
    SAVE_MP4,
    SAVE_WEBM,
    SAVE_FORMAT_COUNT
};

enum { FILM_FORMATS = 1 << SAVE_GIF | 1 << SAVE_MP4 | 1 << SAVE_WEBM };

extern const char *const save_format_endings[SAVE_FORMAT_COUNT];

/* By the name's ending. `allowed` is a set of (1 << format); any other is a usage error. */
bool save_format_of(const char *path, unsigned allowed, enum save_format *format,
                    struct error *error);

/* A writer need not check its stream: output_write does. */
typedef bool output_writer(void *context, FILE *out, struct error *error);

/* Writes beside the file and renames. A link is followed; a device or pipe is written directly. */
bool output_write(const char *path, output_writer *write, void *context, struct error *error);

/* The same in steps, for a file that another process writes. One of the last two ends it. */
struct output {
    const char *path;
    char target[PATH_MAX];
    char written[PATH_MAX + 16]; /* the file beside the target, or the target itself */
    FILE *stream;
};

bool output_open(struct output *output, const char *path, struct error *error);
bool output_commit(struct output *output, struct error *error);
void output_discard(struct output *output);

/* Whether it is a regular file that is not empty. */
bool output_has_content(const char *path);

enum backup_kind {
    BACKUP_LINK,   /* FILE.bak, of a file that is about to be replaced */
    BACKUP_SECOND, /* the same as FILE.bak2 */
    BACKUP_COPY,   /* FILE.bak, of a file that is about to be changed */
};

/* Keeps the file's content, if it has any, and says so. The file stays. */
bool output_back_up(const char *path, enum backup_kind kind, const struct reporter *reporter,
                    struct error *error);

/* Whether two paths lead to one regular file, or would once it is written. */
bool output_same_file(const char *a, const char *b);

/* Whether output_write could begin, found out without touching the file. It removes what a killed
 * writer has left. */
bool output_check(const char *path, struct error *error);

#endif
