/* The observer behind one --save. */
#ifndef KINETTY_APP_SAVER_H
#define KINETTY_APP_SAVER_H

#include "filming.h"
#include "kinetty/formats/sink.h"

enum saver_mode {
    SAVER_LAST,     /* one file, at the end */
    SAVER_NUMBERED, /* a file for each frame */
    SAVER_SERIES,   /* all frames in one file */
    SAVER_FILM,
};

struct saver {
    struct observer observer;
    const struct options *options;
    const char *path;
    enum save_format format;
    enum saver_mode mode;
    struct resumption resumption; /* until the first run has come */
    const struct camera *camera;  /* for the last picture, if it is not the preset's */

    bool has_run, has_frame;
    uint64_t run_number, step; /* of the last frame */
    struct step_file file;     /* of a series, and standard output */
    struct sink_series series;
    struct still still;
    struct filming filming;
};

/* Checks the name of the options' save with this index, and that it can be written. Call
 * saver_release afterwards, whatever the result. */
bool saver_prepare(struct saver *saver, const struct options *options, size_t index,
                   const struct scene *scene, struct error *error);
void saver_release(struct saver *saver);

bool saver_takes_pictures(const struct saver *saver);

#endif
