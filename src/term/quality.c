#include "kinetty/term/quality.h"

/* Demand over budget. Somewhat over 1 leaves only the faintest changes a frame late. The step from
 * 24 bits to 256 colours costs the picture little and any other much, so those wait longer. */
static const double OVERLOAD_IN_24_BITS = 2, OVERLOAD = 5;
/* Shares of those. */
static const double STEP_UP_SHARE = 0.65, STEP_UP_AT_ONCE_SHARE = 0.25;
static const double STEP_UP_SECONDS = 1.0;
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

void quality_set_best(struct quality *quality, struct style best, struct quality_fixed fixed) {
    if (!same_look(&best, &quality->rungs[0]))
        go_to(quality, quality->rung);
    quality->rungs[0] = best;
    quality->rung_count = 1;
    const enum glyph_set cheapest = fixed.glyphs ? best.glyphs : GLYPHS_ASCII;
    if (fixed.colors) {
        add_rung(quality, cheapest, best.colors);
    } else {
        add_rung(quality, best.glyphs, COLORS_256);
        add_rung(quality, best.glyphs, COLORS_16);
        add_rung(quality, cheapest, COLORS_16);
        add_rung(quality, cheapest, COLORS_NONE);
    }
    quality->rung = min_int(quality->rung, quality->rung_count - 1);
}

const struct style *quality_better_style(const struct quality *quality) {
    return quality->rung > 0 ? &quality->rungs[quality->rung - 1] : NULL;
}

/* True when there have been enough frames to go by. */
static bool measure(struct quality_trial *trial, const struct cell_grid *picture,
                    struct delta *delta, struct delta_limits limits) {
    limits.budget = INFINITY;
    if (trial->shown.columns != picture->columns || trial->shown.rows != picture->rows) {
        trial->frames = 0;
        if (!cell_grid_reset(&trial->shown, picture->columns, picture->rows))
            return false;
    }
    const double bytes =
        delta_apply(delta, &trial->shown, picture,
                    (struct cell_box){0, 0, picture->columns, picture->rows}, limits)
            .spent;
    /* The first frame is the change of style itself. */
    trial->demand =
        trial->frames <= 1 ? bytes : trial->demand + SMOOTHING * (bytes - trial->demand);
    trial->frames = min_int(trial->frames + 1, FRAMES_TO_JUDGE);
    return trial->frames == FRAMES_TO_JUDGE;
}

/* The demand above which we step down from a rung that is not the last. */
static double most_demand(const struct quality *quality, int rung, double budget) {
    return budget * (quality->rungs[rung + 1].colors == COLORS_256 &&
                             quality->rungs[rung].colors == COLORS_TRUE
                         ? OVERLOAD_IN_24_BITS
                         : OVERLOAD);
}

void quality_judge(struct quality *quality, const struct cell_grid *picture,
                   struct delta_limits limits, double now) {
    const double budget = limits.budget;
    const int rung = quality->rung;
    const bool judged = measure(&quality->current, picture, &quality->delta, limits);
    const bool better_judged =
        rung > 0 && measure(&quality->better, &quality->better_picture, &quality->delta, limits);
    const double better_share =
        better_judged ? quality->better.demand / most_demand(quality, rung - 1, budget) : INFINITY;
    if (better_share > STEP_UP_SHARE)
        quality->fits_since = now;

    if (judged && rung + 1 < quality->rung_count &&
        quality->current.demand > most_demand(quality, rung, budget))
        go_to(quality, rung + 1);
    else if (now > quality->fits_since + STEP_UP_SECONDS || better_share < STEP_UP_AT_ONCE_SHARE)
        go_to(quality, rung - 1);
}

void quality_free(struct quality *quality) {
    cell_grid_free(&quality->current.shown);
    cell_grid_free(&quality->better.shown);
    cell_grid_free(&quality->better_picture);
    delta_free(&quality->delta);
}
