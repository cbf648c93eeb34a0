/* A ladder of ever cheaper styles. A slow link first gets fewer frames. When even those would
 * smear, the picture steps down to fewer colours and then to ASCII, and stays clean.
 * What a rung costs is measured on the real picture, so it is tried only when it would fit. */
#ifndef KINETTY_TERM_QUALITY_H
#define KINETTY_TERM_QUALITY_H

#include "kinetty/render/picture.h"
#include "kinetty/term/delta.h"

enum { QUALITY_MAX_RUNGS = 6 };

/* Start from {0}. */
struct quality {
    struct style rungs[QUALITY_MAX_RUNGS]; /* the best first */
    int rung_count, rung;
    /* What an ideal link would show at this rung and at the one above, and its bytes a frame. */
    struct quality_trial {
        struct cell_grid shown;
        double demand;
        int frames;
    } current, better;
    struct cell_grid better_picture;
    struct delta delta;
    double fits_since;
};

/* What the user has asked for by name, and so must stay. */
struct quality_fixed {
    bool glyphs, colors;
};

void quality_set_best(struct quality *quality, struct style best, struct quality_fixed fixed);

static inline const struct style *quality_style(const struct quality *quality) {
    return &quality->rungs[quality->rung];
}

/* The style that a trial of the rung above needs a picture in, or NULL on the top rung. */
const struct style *quality_better_style(const struct quality *quality);

/* Call with each moving frame's picture, after filling `better_picture` if there is a better
 * style. The limits are the link's. May change the rung for the next frame. */
void quality_judge(struct quality *quality, const struct cell_grid *picture,
                   struct delta_limits limits, double now);

void quality_free(struct quality *quality);

#endif
