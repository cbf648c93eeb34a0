/* The state of `kinetty view`, shared by its files. Drawing uses "stage" coordinates: the file's,
 * moved and scaled to about 1, so that floats serve for any unit. */
#ifndef KINETTY_SCENES_VIEW_VIEW_H
#define KINETTY_SCENES_VIEW_VIEW_H

#include "kinetty/formats/series.h"
#include "kinetty/scenes/scene.h"

enum view_param {
    VIEW_DT = PARAM_DT,
    VIEW_STYLE,
    VIEW_COLOR,
    VIEW_COLUMN,
    VIEW_SCALE,
    VIEW_HIDE,
    VIEW_ONLY,
    VIEW_FIT,
    VIEW_SIZE,
    VIEW_EXPOSURE,
    VIEW_GUIDES,
    VIEW_PARAM_COUNT
};

enum view_style { STYLE_AUTO, STYLE_DENSITY, STYLE_SPHERES };
enum view_color { COLOR_BY_AUTO, COLOR_BY_TYPE, COLOR_BY_SPEED, COLOR_BY_MASS };
enum view_scale { SCALE_AUTO, SCALE_LINEAR, SCALE_LOG };
enum view_fit { FIT_MOST, FIT_ALL };

enum { SAMPLE_LIMIT = 8192 };

/* A type as the legend lists it. It keeps its number and its colour from frame to frame. */
struct kind {
    struct dataset_name name;
    rgb color;
    float size; /* of its balls, beside those of other kinds */
    bool is_element;
};

struct stage {
    double origin[3];
    double unit; /* the length in the file that becomes 1; 0 until it is set */
};

struct view {
    struct scene_context *context;
    struct series series;
    double mass, low[3], high[3]; /* of the frame */

    struct kind kinds[DATASET_MAX_TYPES];
    size_t kind_count;
    uint8_t kind_of_type[DATASET_MAX_TYPES]; /* by the frame's type */

    struct stage stage;
    float ball_scale;            /* held between frames, so that balls do not throb */
    double sample[SAMPLE_LIMIT]; /* working memory */
};

static inline const struct dataset *view_table(const struct view *view) {
    return &view->series.data;
}

static inline const struct kind *view_kind(const struct view *view, size_t row) {
    const struct dataset *table = view_table(view);
    return &view->kinds[table->type ? view->kind_of_type[table->type[row]] : 0];
}

/* What lies absurdly far out is brought to where its square is still a float. */
static inline vec3 stage_point(const struct stage *stage, double x, double y, double z) {
    const float far = 1e15F;
    const double scale = 1 / stage->unit;
    return (vec3){clamp_float((float)((x - stage->origin[0]) * scale), -far, far),
                  clamp_float((float)((y - stage->origin[1]) * scale), -far, far),
                  clamp_float((float)((z - stage->origin[2]) * scale), -far, far)};
}

static inline vec3 view_position(const struct view *view, size_t row) {
    const struct dataset *table = view_table(view);
    return stage_point(&view->stage, dataset_value(table, COLUMN_X, row),
                       dataset_value(table, COLUMN_Y, row), dataset_value(table, COLUMN_Z, row));
}

void view_draw(void *state, struct display_list *list);

#endif
