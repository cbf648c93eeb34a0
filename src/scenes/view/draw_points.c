#include "draw.h"

#include "coloring.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/spheres.h"
#include "kinetty/render/stars.h"
#include "selection.h"

enum {
    MAX_BALLS_IN_A_CLUSTER = 300,
    MAX_BALLS_IN_MATTER = 20000,
    MAX_MARKED = 64,    /* with names and velocities */
    MAX_DRAWN = 1 << 20 /* more would not show, and would slow the turning */
};

/* Radii of balls, as shares of the framing's. */
static const float LARGEST_BALL = 0.11F, SMALLEST_BALL = 0.012F;
static const float MAX_PLAUSIBLE_BALL = 8;
static const float BALL_STEADINESS = 1.3F;
static const float CLUSTER_BALL = 0.6F; /* of the size at which neighbours would touch */
static const float LONGEST_TAIL = 0.2F; /* of the framing's radius */
static const float WELL_LIT_CONCENTRATION = 6, MAX_LIFT = 3, BODIES_PER_LIFT = 1000;
static const float ROOM_FOR_GLOW = 1.2F;
static const float DARK_MATTER_LIGHT = 0.3F;
/* A type with less than this share of the bodies is made brighter, or it would be lost. */
static const float RARE_SHARE = 0.05F, BRIGHTEST_RARITY = 12;

struct picture {
    struct view *view;
    struct survey survey;
    bool is_matter; /* atoms or grains, which have a size, and not points that gravitate */
    uint32_t *rows; /* of the bodies to draw */
    size_t count;
};

static bool shows_matter(const struct picture *picture) {
    const struct dataset *data = view_data(picture->view);
    return dataset_has(data, COLUMN_RADIUS) ||
           (data->count > 0 && view_kind(picture->view, 0)->is_element) ||
           (picture->survey.is_even && data->gravity == 0);
}

static bool wants_balls(const struct picture *picture) {
    const enum view_style style = view_style_of(picture->view);
    if (style != STYLE_AUTO)
        return style == STYLE_SPHERES;
    return picture->count <= (picture->is_matter ? MAX_BALLS_IN_MATTER : MAX_BALLS_IN_A_CLUSTER);
}

static float light_of_type(const struct picture *picture, size_t type) {
    const float count = (float)view_data(picture->view)->types[type].count;
    if (!picture->view->selection.is_subject[type])
        return DARK_MATTER_LIGHT;
    return clamp_float(RARE_SHARE * (float)picture->view->selection.subject_count / count, 1,
                       BRIGHTEST_RARITY);
}

/* A cloud without a bright core would be dim all over. But lone bodies must not become blots. */
static float exposure_of(const struct picture *picture) {
    const float luminous_share = (float)picture->view->selection.subject_count /
                                 (float)picture->view->selection.passing_count;
    const float lack = WELL_LIT_CONCENTRATION / picture->survey.concentration;
    const float most = clamp_float((float)picture->count / BODIES_PER_LIFT, 1, MAX_LIFT);
    const float lift = picture->survey.framing.round ? clamp_float(lack * lack, 1, most) : 1;
    return scene_float(picture->view->context, VIEW_EXPOSURE) * lift / luminous_share;
}

static void draw_density(const struct picture *picture, struct display_list *list) {
    const struct view *view = picture->view;
    const struct dataset *data = view_data(view);
    float lights[DATASET_MAX_TYPES] = {1};
    for (size_t type = 0; type < data->type_count; type++)
        lights[type] = light_of_type(picture, type);
    struct star *stars = stars_add_data(list, picture->count, exposure_of(picture));
    for (size_t i = 0; stars && i < picture->count; i++) {
        const size_t row = picture->rows[i];
        const rgb color = coloring_at(view, row);
        /* Brightness is to show density, so the dark end of a scale is lifted. */
        const float light =
            lights[data->type ? data->type[row] : 0] / max_float(rgb_largest(color), 0.2F);
        stars[i] = (struct star){view_position(view, row), rgb_scale(color, light)};
    }
    if (!picture->survey.shows_box && picture->survey.frames_all)
        list->framing.half_size = vec3_scale(list->framing.half_size, ROOM_FOR_GLOW);
}

/* Balls are sized to be seen in this, in which --width may show just a detail. */
static float framed_radius(const struct picture *picture) {
    const double fixed = picture->view->context->framing.width / 2 / picture->view->unit;
    return fixed > 0 ? (float)fmin(fixed, picture->survey.radius) : picture->survey.radius;
}

static float steady_ball_scale(const struct picture *picture) {
    struct view *view = picture->view;
    const float touching = survey_touching_radius(view) * (picture->is_matter ? 1 : CLUSTER_BALL);
    const float largest = LARGEST_BALL * framed_radius(picture);
    const float smallest =
        picture->count > MAX_BALLS_IN_A_CLUSTER ? 0 : SMALLEST_BALL * framed_radius(picture);
    const float wanted = touching > 0 ? clamp_float(touching, smallest, largest) : largest;
    if (wanted > view->ball_scale * BALL_STEADINESS || wanted < view->ball_scale / BALL_STEADINESS)
        view->ball_scale = wanted;
    return view->ball_scale;
}

static double largest_mass(const struct picture *picture) {
    double largest = 0;
    for (size_t i = 0; i < picture->count; i++)
        largest =
            fmax(largest, dataset_value(view_data(picture->view), COLUMN_MASS, picture->rows[i]));
    return largest;
}

/* A sun and its planets must both be seen, so size follows mass only a little. */
static float size_by_mass(double mass, double largest) {
    return largest > 0 ? max_float((float)pow(fmax(mass, 0) / largest, 0.07), 0.25F) : 1;
}

/* A crowd of letters would be a wall, so then the ramp is left to show its shape. */
static char letter_of(const struct picture *picture, const struct kind *kind) {
    if (picture->count > MAX_BALLS_IN_A_CLUSTER)
        return 0;
    return (char)(kind->is_element ? kind->name.text[0] : 'o');
}

static void draw_names(const struct picture *picture, const struct sphere *balls,
                       struct display_list *list) {
    const struct dataset *data = view_data(picture->view);
    struct label *labels = dataset_has(data, COLUMN_NAME) ? labels_add(list, picture->count) : NULL;
    for (size_t i = 0; labels && i < picture->count; i++) {
        labels[i] = (struct label){balls[i].center, balls[i].color};
        labels[i].position.z += (1.3F + balls[i].shine) * balls[i].radius;
        snprintf(labels[i].text, sizeof labels[i].text, "%s",
                 dataset_text(data, COLUMN_NAME, picture->rows[i]));
    }
}

/* A tail behind each body, as long as it is fast. */
static void draw_tails(const struct picture *picture, const struct sphere *balls,
                       struct display_list *list) {
    const struct dataset *data = view_data(picture->view);
    double fastest = 0;
    for (size_t i = 0; i < picture->count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            fastest = fmax(fastest, fabs(dataset_value(data, COLUMN_VX + axis, picture->rows[i])));
    struct lines *tails = fastest > 0 ? lines_add(list, picture->count) : NULL;
    for (size_t i = 0; tails && i < picture->count; i++) {
        const size_t row = picture->rows[i];
        const vec3 motion = {(float)(dataset_value(data, COLUMN_VX + 0, row) / fastest),
                             (float)(dataset_value(data, COLUMN_VX + 1, row) / fastest),
                             (float)(dataset_value(data, COLUMN_VX + 2, row) / fastest)};
        const vec3 start =
            vec3_add_scaled(balls[i].center, vec3_normalize(motion), -balls[i].radius);
        tails->items[i] = (struct line){
            start, vec3_add_scaled(start, motion, -LONGEST_TAIL * picture->survey.radius),
            rgb_scale(balls[i].color, 0.6F)};
    }
}

/* From the file's radii to the display's. Radii in another unit than the positions would hide all.
 */
static double radius_scale(const struct picture *picture) {
    struct view *view = picture->view;
    double largest = 0;
    for (size_t i = 0; dataset_has(view_data(view), COLUMN_RADIUS) && i < picture->count; i++)
        largest = fmax(largest, dataset_value(view_data(view), COLUMN_RADIUS, picture->rows[i]));
    if (view->selection.subject_count < 2 ||
        largest <= MAX_PLAUSIBLE_BALL * picture->survey.radius * view->unit)
        return 1 / view->unit;
    const double scale = LARGEST_BALL * picture->survey.radius / largest;
    if (!view->has_noted_radii)
        report_note(view->context->reporter,
                    "the radii are out of all scale with the positions, so they are drawn at %.2g "
                    "of their size",
                    scale * view->unit);
    view->has_noted_radii = true;
    return scale;
}

static void draw_balls(const struct picture *picture, struct display_list *list) {
    const struct view *view = picture->view;
    const struct dataset *data = view_data(view);
    const float scale = steady_ball_scale(picture), size = scene_float(view->context, VIEW_SIZE);
    const double heaviest = largest_mass(picture), to_display = radius_scale(picture);
    struct sphere *balls = spheres_add(list, picture->count);
    if (!balls)
        return;
    const bool has_tails = picture->count <= MAX_MARKED && dataset_has(data, COLUMN_VX);
    float margin = has_tails ? LONGEST_TAIL * picture->survey.radius : 0;
    for (size_t i = 0; i < picture->count; i++) {
        const size_t row = picture->rows[i];
        const struct kind *kind = view_kind(view, row);
        const double mass = dataset_value(data, COLUMN_MASS, row);
        float radius = scale * (kind->is_element ? kind->size : size_by_mass(mass, heaviest));
        if (dataset_value(data, COLUMN_RADIUS, row) > 0)
            radius =
                clamp_float((float)(dataset_value(data, COLUMN_RADIUS, row) * to_display),
                            min_float(scale, 2 * SMALLEST_BALL * framed_radius(picture)) / 2, 1e6F);
        const bool is_sun =
            data->count > 1 && !kind->is_element && mass > 0.95 * view->mass && mass > 0;
        balls[i] = (struct sphere){view_position(view, row), radius * size, coloring_at(view, row),
                                   is_sun ? 1.3F : 0, letter_of(picture, kind)};
        margin = max_float(margin, radius * (1 + balls[i].shine));
    }
    if (!picture->survey.shows_box)
        list->framing.half_size = vec3_add(list->framing.half_size, (vec3){margin, margin, margin});
    if (picture->count <= MAX_MARKED && scene_int(view->context, VIEW_GUIDES)) {
        draw_tails(picture, balls, list);
        draw_names(picture, balls, list);
    }
}

void draw_points(struct view *view, const struct survey *survey, struct display_list *list) {
    const struct selection *selection = &view->selection;
    struct picture picture = {view, *survey};
    picture.is_matter = shows_matter(&picture);
    picture.rows = DISPLAY_NEW(list, uint32_t, min_size(selection->shown.count, MAX_DRAWN));
    if (!picture.rows)
        return;
    picture.count =
        selection_sample(selection->shown.items, selection->shown.count, picture.rows, MAX_DRAWN);
    if (wants_balls(&picture))
        draw_balls(&picture, list);
    else
        draw_density(&picture, list);
}
