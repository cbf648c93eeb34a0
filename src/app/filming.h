/* A run on film: its frame rate, and a camera that moves as it would on the screen. */
#ifndef KINETTY_APP_FILMING_H
#define KINETTY_APP_FILMING_H

#include "kinetty/formats/film.h"
#include "still.h"

/* Start from {0}. */
struct filming {
    char path[PATH_MAX];
    struct film_def def;
    uint64_t every;    /* steps to a frame */
    struct film *film; /* from the first frame on */
    double pixels;     /* in all its frames */
    struct viewpoint viewpoint;
};

bool filming_prepare(struct filming *filming, const struct options *options, const char *path,
                     enum save_format format, const struct run *run, struct error *error);
bool filming_add(struct filming *filming, struct still *still, struct run *run,
                 struct error *error);

/* Does nothing unless a film is open. */
bool filming_finish(struct filming *filming, bool complete, const struct reporter *reporter,
                    struct error *error);

#endif
