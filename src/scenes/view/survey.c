#include "survey.h"

#include "kinetty/base/sort.h"
#include "selection.h"

#include <float.h>
#include <stdlib.h>

enum { FEW_BODIES = 100, NEIGHBOR_SAMPLES = 33 };

static const double TAIL = 0.04;        /* the share of bodies, at each end, that may lie outside */
static const double EVEN_SPREAD = 1.75; /* the full span over that of the rest, at most */
static const double MARGIN = 1.35;      /* around a core */
static const double BALL_SLACK = 1.1;   /* how far a round cloud may reach out of its ellipsoid */
static const double DISPLAY_SLACK = 1000; /* how far the subject may move or grow in the display */
static const float BOX_SLACK = 4;         /* a box that is larger by this much is not framed */

/* Of a grid, to the outer faces of its cells. */
static struct bulk_box whole_box(const struct view *view) {
    const struct dataset *data = view_data(view);
    const struct data_bounds *bounds = &view->selection.bounds;
    double center[3], half[3];
    for (int axis = 0; axis < 3; axis++) {
        const double rim = data->kind == DATASET_GRID ? fabs(data->grid.spacing[axis]) / 2 : 0;
        center[axis] = bounds->low[axis] / 2 + bounds->high[axis] / 2;
        half[axis] = bounds->high[axis] / 2 - bounds->low[axis] / 2 + rim;
    }
    return (struct bulk_box){{center[0], center[1], center[2]}, {half[0], half[1], half[2]}};
}

/* Each component over that of the divisor, or 0 where the subject is flat. */
static dvec ratios(dvec of, dvec to) {
    return (dvec){of.x != 0 ? of.x / to.x : 0, of.y != 0 ? of.y / to.y : 0,
                  of.z != 0 ? of.z / to.z : 0};
}

/* Whether the corners of the bounds are empty, so that framing them would waste the picture. */
static bool is_ball(const struct bulk_sample *sample, struct bulk_box bounds) {
    bool inside = sample->count > FEW_BODIES;
    for (size_t i = 0; inside && i < sample->count; i++)
        inside = dvec_length(ratios(dvec_sub(sample->points[i], bounds.center), bounds.half_size)) <
                 BALL_SLACK;
    return inside;
}

/* They stay put as long as they can, so that the camera sees the bodies move. */
static void place_display(struct view *view, struct bulk_box subject) {
    const double half = bulk_largest_half(subject), size = half > DBL_MIN ? half : view->unit;
    const dvec center = subject.center;
    if (view->unit > 0 && size < view->unit * DISPLAY_SLACK && size > view->unit / DISPLAY_SLACK &&
        dvec_length(dvec_scale(dvec_sub(center, view->origin), 1 / size)) < DISPLAY_SLACK)
        return;
    view->origin = center;
    view->unit = size > 0 ? fmin(size, 1e300) : 1;
    view->ball_scale = 0;
    view->blobs.count = 0;
    view->held_framing = (struct framing){0};
}

vec3 view_box_corner(const struct view *view, int corner) {
    const struct dataset_box *box = &view_data(view)->box;
    double at[3];
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = box->origin[axis];
        for (int edge = 0; edge < 3; edge++)
            at[axis] += corner >> edge & 1 ? box->edge[edge][axis] : 0;
    }
    return view_to_display(view, (dvec){at[0], at[1], at[2]});
}

static void take_in_box(const struct view *view, struct survey *survey) {
    vec3 low = vec3_sub(survey->framing.center, survey->framing.half_size);
    vec3 high = vec3_add(survey->framing.center, survey->framing.half_size);
    const float own_size = vec3_distance(low, high);
    for (int corner = 0; corner < 8; corner++) {
        low = vec3_min(low, view_box_corner(view, corner));
        high = vec3_max(high, view_box_corner(view, corner));
    }
    if (vec3_distance(low, high) < BOX_SLACK * own_size) {
        survey->framing = framing_of_box(low, high);
        survey->shows_box = true;
    }
}

/* Through a trajectory it only widens, so that the picture holds still. */
static struct framing steady_framing(struct view *view, struct framing framing) {
    const struct framing old = view->held_framing;
    if (view->continues && vec3_length(old.half_size) > 0) {
        const bool round = framing.round && old.round;
        framing = framing_of_box(vec3_min(vec3_sub(old.center, old.half_size),
                                          vec3_sub(framing.center, framing.half_size)),
                                 vec3_max(vec3_add(old.center, old.half_size),
                                          vec3_add(framing.center, framing.half_size)));
        framing.round = round;
    }
    return framing;
}

struct survey survey_subject(struct view *view) {
    const struct dataset *data = view_data(view);
    struct bulk_sample sample = {0};
    for (size_t i = 0; i < view->selection.sample_count; i++)
        bulk_add(&sample, dataset_dvec(data, COLUMN_X, view->selection.sample[i]));
    const bool has_bulk = data->kind == DATASET_POINTS && sample.count > 0;
    const struct bulk_box all = whole_box(view), most = has_bulk ? bulk_box(&sample, TAIL) : all,
                          middle = has_bulk ? bulk_box(&sample, 0.25) : all;
    struct survey survey = {.is_even =
                                bulk_largest_half(all) <= EVEN_SPREAD * bulk_largest_half(most)};
    const bool frames_all = survey.is_even || view->selection.subject_count <= FEW_BODIES ||
                            bulk_largest_half(most) == 0 ||
                            scene_int(view->context, VIEW_FIT) == FIT_ALL;
    survey.frames_all = frames_all;
    const struct bulk_box subject = frames_all ? all : most;
    place_display(view, subject);
    const double margin = frames_all ? 1 : MARGIN;
    survey.framing =
        (struct framing){view_to_display(view, subject.center),
                         dvec_to_vec3(dvec_scale(subject.half_size, margin / view->unit)),
                         !frames_all || is_ball(&sample, all)};
    const dvec spread = ratios(subject.half_size, middle.half_size);
    survey.concentration = (float)(margin * fmax(spread.x, fmax(spread.y, spread.z)));
    if (vec3_length(survey.framing.half_size) == 0)
        survey.framing.half_size = (vec3){1, 1, 1};
    if (data->has_box && frames_all)
        take_in_box(view, &survey);
    if (frames_all)
        survey.framing = steady_framing(view, survey.framing);
    view->held_framing = frames_all ? survey.framing : (struct framing){0};
    survey.radius = vec3_length(survey.framing.half_size);
    return survey;
}

float survey_touching_radius(struct view *view) {
    const size_t row_count = view_data(view)->count;
    uint32_t rows[NEIGHBOR_SAMPLES];
    const size_t count = selection_sample(view->selection.shown.items, view->selection.shown.count,
                                          rows, NEIGHBOR_SAMPLES);
    vec3 centers[NEIGHBOR_SAMPLES];
    float sizes[NEIGHBOR_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        centers[i] = view_position(view, rows[i]);
        sizes[i] = view_kind(view, rows[i])->size;
        view->scratch[i] = INFINITY;
    }
    for (size_t row = 0; row < row_count; row++) {
        const vec3 other = view_position(view, row);
        const float size = view_kind(view, row)->size;
        for (size_t i = 0; i < count; i++) {
            const float radius = vec3_distance(centers[i], other) / (sizes[i] + size);
            if (radius > 0 && radius < view->scratch[i])
                view->scratch[i] = radius;
        }
    }
    sort_numbers(view->scratch, count);
    const double median = count > 0 ? sort_quantile(view->scratch, count, 0.5) : 0;
    return isfinite(median) ? (float)median : 0;
}
