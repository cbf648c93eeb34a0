#include "kinetty/term/quality.h"

/* Demand over budget. Somewhat over 1 leaves only the faintest changes a frame late. */
static const double STARVED = 1.7, ROOMY = 1.1, PLENTY = 0.4;
static const double ROOMY_SECONDS = 1.0;
static const double SMOOTHING = 0.3;
enum { FRAMES_TO_JUDGE = 4 };

static bool same_look(const struct style *a, const struct style *b) {
    return a->glyphs == b->glyphs && a->colors == b->colors;
}

static void add_rung(struct quality *quality, enum glyph_set glyphs, enum color_depth most_colors) {
    struct style style = quality->rungs[0];
    style.glyphs = glyphs;
    style.colors = style.colors < most_colors ? style.colors : most_colors;
    if (!same_look(&style, &quality->rungs[quality->rung_count - 1]))
        quality->rungs[quality->rung_count++] = style;
}

static void go_to(struct quality *quality, int rung) {
    quality->rung = rung;
    quality->current.frames = quality->better.frames = 0;
}

void quality_set_best(struct quality *quality, struct style best, bool keep_glyphs) {
    if (!same_look(&best, &quality->rungs[0]))
        go_to(quality, quality->rung);
    quality->rungs[0] = best;
    quality->rung_count = 1;
    const enum glyph_set cheapest = keep_glyphs ? best.glyphs : GLYPHS_ASCII;
    add_rung(quality, best.glyphs, COLORS_256);
    add_rung(quality, best.glyphs, COLORS_16);
    add_rung(quality, cheapest, COLORS_16);
    add_rung(quality, cheapest, COLORS_NONE);
    quality->rung = min_int(quality->rung, quality->rung_count - 1);
}

const struct style *quality_better_style(const struct quality *quality) {
    return quality->rung > 0 ? &quality->rungs[quality->rung - 1] : NULL;
}

/* True when there have been enough frames to go by. */
static bool measure(struct quality_trial *trial, const struct cell_grid *picture,
                    struct delta *delta) {
    if (trial->shown.columns != picture->columns || trial->shown.rows != picture->rows) {
        trial->frames = 0;
        if (!cell_grid_reset(&trial->shown, picture->columns, picture->rows))
            return false;
    }
    const double bytes = delta_apply(delta, &trial->shown, picture,
                                     (struct cell_box){0, 0, picture->columns, picture->rows},
                                     (struct delta_limits){INFINITY, DELTA_MOVING_TOLERANCE})
                             .spent;
    /* The first frame is the change of style itself. */
    trial->demand =
        trial->frames <= 1 ? bytes : trial->demand + SMOOTHING * (bytes - trial->demand);
    trial->frames = min_int(trial->frames + 1, FRAMES_TO_JUDGE);
    return trial->frames == FRAMES_TO_JUDGE;
}

void quality_judge(struct quality *quality, const struct cell_grid *picture, double budget,
                   double now) {
    const bool judged = measure(&quality->current, picture, &quality->delta);
    const bool better_judged =
        quality->rung > 0 && measure(&quality->better, &quality->better_picture, &quality->delta);
    if (!better_judged || quality->better.demand > ROOMY * budget)
        quality->fits_since = now;

    if (judged && quality->current.demand > STARVED * budget &&
        quality->rung + 1 < quality->rung_count)
        go_to(quality, quality->rung + 1);
    else if (better_judged && (now > quality->fits_since + ROOMY_SECONDS ||
                               quality->better.demand < PLENTY * budget))
        go_to(quality, quality->rung - 1);
}

void quality_free(struct quality *quality) {
    cell_grid_free(&quality->current.shown);
    cell_grid_free(&quality->better.shown);
    cell_grid_free(&quality->better_picture);
    delta_free(&quality->delta);
}
