/* The state of `kinetty view`, shared by its files. Pictures are drawn in display coordinates: the
 * file's, moved and scaled to about 1, so that floats serve for any unit. */
#ifndef KINETTY_SCENES_VIEW_VIEW_H
#define KINETTY_SCENES_VIEW_VIEW_H

#include "kinetty/base/bulk.h"
#include "kinetty/formats/series.h"
#include "kinetty/render/color_scale.h"
#include "kinetty/render/column_map.h"
#include "kinetty/world/scene.h"
#include "quantity.h"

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
    VIEW_RANGE,
    VIEW_WHERE,
    VIEW_LEVEL,
    VIEW_UP,
    VIEW_PARAM_COUNT
};

enum view_style {
    STYLE_AUTO,
    STYLE_DENSITY,
    STYLE_SPHERES,
    STYLE_COLUMN,
    STYLE_VOLUME,
    STYLE_SURFACE,
    STYLE_SLICE
};
enum view_fit { FIT_MOST, FIT_ALL };
enum view_up { UP_AUTO, UP_Z, UP_Y };
enum view_tool { VIEW_TOOL_READ, VIEW_TOOL_CENTER };

enum { VIEW_MAX_SAMPLES = 8192, READOUT_LINES = 6, READOUT_LINE_SIZE = 48 };

/* A type as the legend lists it. It keeps its number and its colour from frame to frame. */
struct kind {
    struct dataset_name name;
    rgb color;
    float size; /* of its balls, beside those of other kinds */
    bool is_element;
};

/* What passes `hide`, `only` and `where`. */
struct selection {
    ARRAY(uint32_t) shown; /* the rows that lie in the slab too */

    /* What the camera frames, whatever the slab: no dark matter, unless that leaves too little. */
    bool is_subject[DATASET_MAX_TYPES];
    size_t subject_count, passing_count;
    struct data_bounds bounds;
    uint32_t sample[BULK_SAMPLES];
    size_t sample_count;
    char checked_tests[PARAM_TEXT_SIZE]; /* so that a note on them comes once */
};

enum color_source { FROM_TYPE, FROM_FILE, FROM_NAME, FROM_NUMBER };

struct coloring {
    enum color_source source;
    int quantity; /* a number, or the column whose text names the bodies */
    struct color_scale scale;
    double range[2]; /* the user's; equal if there is none */
};

/* What the pointer has read. */
struct readout {
    bool is_there;
    size_t row; /* SIZE_MAX for a column density */
    double id;  /* of that row, by which it is found in other frames; or NaN */
    dvec position;
    double column_density;
};

struct view {
    struct scene_context *context;
    struct series series;
    bool is_open;              /* `create` is done */
    struct data_bounds bounds; /* of the frame */
    double mass;

    struct kind kinds[DATASET_MAX_TYPES];
    size_t kind_count;
    uint8_t kind_of_type[DATASET_MAX_TYPES]; /* by the frame's type */

    /* These follow from the frame, the parameters and the slab: see view_refresh. */
    bool is_fresh;
    bool continues; /* only the frame has changed, to the next, so scales widen but never narrow */
    struct param_values params;
    struct slab slab;
    struct selection selection;
    struct coloring coloring;
    double level;
    struct error param_error; /* about a parameter that does not suit the frame */
    ARRAY(struct blob) blobs; /* for style=column; made when first needed */
    double blob_mass;         /* what a blob's mass of 1 stands for */

    dvec origin; /* of the display coordinates */
    double unit; /* the length in the file that is 1 there; 0 until it is set */
    struct framing held_framing;
    float ball_scale; /* held between frames, so that balls keep their size */
    bool has_noted_radii;
    struct readout readout;
    double scratch[VIEW_MAX_SAMPLES];
};

static inline const struct dataset *view_data(const struct view *view) {
    return &view->series.data;
}

static inline const struct kind *view_kind(const struct view *view, size_t row) {
    const struct dataset *data = view_data(view);
    return &view->kinds[data->type ? view->kind_of_type[data->type[row]] : 0];
}

/* An extreme coordinate is clamped to where its square is still a float. */
static inline vec3 view_to_display(const struct view *view, dvec point) {
    const float far = 1e15F;
    const vec3 scaled = dvec_to_vec3(dvec_scale(dvec_sub(point, view->origin), 1 / view->unit));
    return (vec3){clamp_float(scaled.x, -far, far), clamp_float(scaled.y, -far, far),
                  clamp_float(scaled.z, -far, far)};
}

static inline dvec view_from_display(const struct view *view, vec3 point) {
    return dvec_add_scaled(view->origin, dvec_from_vec3(point), view->unit);
}

static inline dvec view_point(const struct view *view, size_t row) {
    const struct dataset *data = view_data(view);
    return (dvec){dataset_value(data, COLUMN_X, row), dataset_value(data, COLUMN_Y, row),
                  dataset_value(data, COLUMN_Z, row)};
}

static inline vec3 view_position(const struct view *view, size_t row) {
    return view_to_display(view, view_point(view, row));
}

/* Brings the selection and the colouring up to date. False with a param_error. */
bool view_refresh(struct view *view);

/* Never STYLE_AUTO for a grid, and always for a mesh. */
enum view_style view_style_of(const struct view *view);

void view_draw(void *state, struct display_list *list);
void view_use_tool(void *state, const struct tool_event *event);

/* Call for every new frame. */
void readout_follow(struct view *view);

/* Returns how many lines it has. */
size_t readout_describe(const struct view *view, char lines[READOUT_LINES][READOUT_LINE_SIZE]);

#endif
