/* A film, encoded by ffmpeg: a child process, started without a shell, that reads raw frames. */
#ifndef KINETTY_FORMATS_FILM_H
#define KINETTY_FORMATS_FILM_H

#include "kinetty/formats/output.h"
#include "kinetty/formats/png.h"

/* False, with the remedy, if ffmpeg cannot be run. */
bool film_supported(struct error *error);

struct film_def {
    const char *path;
    enum save_format format;
    int width, height;
    double frames_per_second;
};

struct film;

struct film *film_open(struct film_def def, struct error *error);

/* After a failure, film_close gives ffmpeg's own reason. */
bool film_add(struct film *film, struct image frame);

/* Keeps whatever was encoded. An old file stays as FILE.bak unless the new one is `complete`. */
bool film_close(struct film *film, bool complete, const struct reporter *reporter,
                struct error *error);

#endif
