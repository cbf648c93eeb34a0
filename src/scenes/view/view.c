/* `kinetty view`: shows the frames of a series of datasets. It has no state but those. */
#include "coloring.h"
#include "playback.h"
#include "selection.h"
#include "where.h"

#include <string.h>

static const char *const styles[] = {"auto",   "density", "spheres", "column",
                                     "volume", "surface", "slice",   NULL};
static const char *const scales[] = {
    [SPACING_AUTO] = "auto", [SPACING_LINEAR] = "linear", [SPACING_LOG] = "log", NULL};
static const char *const ups[] = {"auto", "z", "y", NULL};
static const char *const colorings[] = {"auto", "type", "speed", "mass", NULL};
static const char *const fits[] = {"most", "all", NULL};

static const struct param params[VIEW_PARAM_COUNT] = {
    [VIEW_DT] = {"dt", "how long each frame is shown", "s", 0.1, 0.001, 60, .live = true},
    [VIEW_STYLE] = {"style", "how it is drawn; the last three are for a grid", .choices = styles,
                    .live = true},
    [VIEW_COLOR] = {"color", "what gives the colour: auto, type, speed or a column's name",
                    .text = "auto", .suggestions = colorings, .live = true},
    [VIEW_COLUMN] = {"column", "the same by number: 1-7 are x y z vx vy vz mass, 8 on the rest",
                     NULL, 0, 0, DATASET_STATE_COLUMNS + DATASET_MAX_EXTRAS, .whole = true,
                     .live = true},
    [VIEW_SCALE] = {"scale", "the colour scale", .choices = scales, .live = true},
    [VIEW_HIDE] = {"hide", "types to hide, a digit each: 13 hides the legend's 1 and 3", NULL, 0, 0,
                   999999999, .whole = true, .live = true},
    [VIEW_ONLY] = {"only", "show only this type of the legend; 0 for all", NULL, 0, 0,
                   DATASET_MAX_TYPES, .whole = true, .live = true},
    [VIEW_FIT] = {"fit", "frame most of the bodies, or the outliers too", .choices = fits,
                  .live = true},
    [VIEW_SIZE] = {"size", "the size of spheres", NULL, 1, 0.05, 20, .live = true},
    [VIEW_EXPOSURE] = {"exposure", "the brightness of density, and the opacity of a volume", NULL,
                       1, 0.01, 100, .live = true},
    [VIEW_GUIDES] = {"guides", "legend, axes, scale bar, box and names", .initial = 1,
                     .choices = param_off_on, .live = true},
    [VIEW_RANGE] = {"range", "the ends of the colour scale, as LOW,HIGH", .text = "auto",
                    .live = true},
    [VIEW_WHERE] = {"where", "show only what passes, as: mass>1 and type==gas", .text = "",
                    .live = true},
    [VIEW_LEVEL] = {"level", "the value on a grid's surface; auto for mid-scale", .text = "auto",
                    .live = true},
    [VIEW_UP] = {"up", "the axis that points up; auto takes y for most meshes", .choices = ups,
                 .live = true},
};

static const struct preset presets[] = {
    {"files", "the frames of the files, one after another", .pace = 1,
     .view = {.yaw = 25, .pitch = 25, .orbit = 4}},
};

static const struct tool tools[] = {
    [VIEW_TOOL_READ] = {"read", "a click reads out; a right click centres too", .held = true,
                        .on_click = true},
    [VIEW_TOOL_CENTER] = {"centre", "a click centres there; one on nothing undoes it"},
};

enum {
    METRIC_FRAME,
    METRIC_BODIES,
    METRIC_MASS,
    METRIC_BOUNDS,
    METRIC_SHOWN = METRIC_BOUNDS + 6,
    METRIC_VALUE_MIN,
    METRIC_VALUE_MAX,
    METRIC_TRIANGLES,
    METRIC_CELLS,
};

static const struct metric metrics[] = {
    {"frame", "the frame's number in the list of files, from 0", .headline = true},
    {"bodies", "bodies in the frame, hidden ones too; a mesh's vertices"},
    {"mass", "their total mass; a mass not given counts as 1"},
    {"x_min", "the least x"},
    {"x_max", "the greatest x"},
    {"y_min", "the least y"},
    {"y_max", "the greatest y"},
    {"z_min", "the least z"},
    {"z_max", "the greatest z"},
    {"shown", "bodies or cells that pass --where, --slab, hide and only", .headline = true},
    {"value_min", "the least shown value of what gives the colour; 0 if that is no number"},
    {"value_max", "the greatest"},
    {"triangles", "a mesh's triangles"},
    {"cells", "a grid's number of values"},
};

enum view_style view_style_of(const struct view *view) {
    const struct dataset *data = view_data(view);
    const enum view_style style = (enum view_style)scene_int(view->context, VIEW_STYLE);
    const size_t *size = data->grid.size;
    if (data->kind != DATASET_GRID)
        return data->kind == DATASET_POINTS && style < STYLE_VOLUME ? style : STYLE_AUTO;
    if (style >= STYLE_VOLUME)
        return style;
    return slab_cuts(view->slab) || size[0] == 1 || size[1] == 1 || size[2] == 1 ? STYLE_SLICE
                                                                                 : STYLE_VOLUME;
}

static bool update_level(struct view *view, struct error *error) {
    const struct color_scale *scale = &view->coloring.scale;
    const char *text = scene_text(view->context, VIEW_LEVEL);
    view->level = text_rounded(scale->logarithmic ? sqrt(scale->low) * sqrt(scale->high)
                                                  : scale->low / 2 + scale->high / 2,
                               6);
    return *text == '\0' || strcmp(text, "auto") == 0 || text_to_number(text, &view->level) ||
           error_usage(error, "level must be auto or a number, not '%.40s'", text);
}

static bool check_style(const struct view *view, struct error *error) {
    const enum view_style asked = (enum view_style)scene_int(view->context, VIEW_STYLE);
    return asked == STYLE_AUTO || asked == view_style_of(view) ||
           error_usage(error, "style=%s is for %s, which this file does not hold", styles[asked],
                       asked < STYLE_VOLUME ? "points" : "a grid");
}

static bool settings_changed(const struct view *view) {
    const struct scene_context *context = view->context;
    const struct slab old = view->slab, slab = context->slab;
    bool changed =
        old.axis != slab.axis || old.middle != slab.middle || old.thickness != slab.thickness;
    for (size_t row = 0; row < COUNT_OF(params); row++)
        changed |= !param_equal(context->scene->params, &view->params, &context->params, row);
    return changed;
}

bool view_refresh(struct view *view) {
    const bool changed = settings_changed(view);
    if (view->is_fresh && !changed)
        return !view->param_error.kind;
    const bool had_error = view->param_error.kind;
    view->is_fresh = true;
    view->continues &= !changed;
    view->params = view->context->params;
    view->slab = view->context->slab;
    view->blobs.count = 0;
    view->param_error = (struct error){0};
    selection_update(view, &view->param_error);
    coloring_update(view, &view->param_error);
    update_level(view, &view->param_error);
    check_style(view, &view->param_error);
    if (view->param_error.kind && view->is_open && (changed || !had_error))
        report_note(view->context->reporter, "%s", view->param_error.message);
    return !view->param_error.kind;
}

static void measure_values(const struct view *view, struct readings *readings) {
    const int quantity = view_style_of(view) == STYLE_COLUMN    ? COLUMN_MASS
                         : view->coloring.source == FROM_NUMBER ? view->coloring.quantity
                                                                : QUANTITY_NONE;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; quantity != QUANTITY_NONE && i < view->selection.shown.count; i++) {
        const double value = quantity_at(view_data(view), quantity, view->selection.shown.items[i]);
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    readings->value[METRIC_VALUE_MIN] = isfinite(low) ? low : 0;
    readings->value[METRIC_VALUE_MAX] = isfinite(high) ? high : 0;
}

static void measure(void *state, struct readings *readings) {
    struct view *view = state;
    const struct dataset *data = view_data(view);
    view_refresh(view);
    readings->value[METRIC_FRAME] = (double)view->series.frame;
    readings->value[data->kind == DATASET_GRID ? METRIC_CELLS : METRIC_BODIES] =
        (double)data->count;
    readings->value[METRIC_MASS] = view->mass;
    for (int axis = 0; axis < 3; axis++) {
        readings->value[METRIC_BOUNDS + 2 * axis] = view->bounds.low[axis];
        readings->value[METRIC_BOUNDS + 2 * axis + 1] = view->bounds.high[axis];
    }
    readings->value[METRIC_SHOWN] = (double)view->selection.shown.count;
    readings->value[METRIC_TRIANGLES] = (double)data->triangle_count;
    measure_values(view, readings);
}

/* The files are the state. */
static void visit(void *state, struct state_visitor *visitor) {
    (void)state;
    (void)visitor;
}

struct cuts {
    const struct dataset *data;
    struct where where;
    struct slab slab;
};

static bool passes_cuts(const void *context, size_t row) {
    const struct cuts *cuts = context;
    return slab_contains(cuts->slab, dataset_value(cuts->data, (size_t)cuts->slab.axis, row)) &&
           where_passes(&cuts->where, cuts->data, row);
}

/* Of points, only those that pass --where and --slab. */
static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct view *view = state;
    struct cuts cuts = {view_data(view), .slab = view->context->slab};
    if (!dataset_copy(data, cuts.data, error))
        return false;
    if (data->kind != DATASET_POINTS || data->count == 0)
        return true;
    if (!where_parse(scene_text(view->context, VIEW_WHERE), cuts.data, &cuts.where, error))
        return false;
    dataset_filter(data, passes_cuts, &cuts);
    return true;
}

const struct scene view_scene = {
    .name = "view",
    .summary = "look into snapshots, trajectories, tables, grids and meshes",
    .about = "Plays the frames of files. < and > step through them, and x, y and z look along an "
             "axis. { and } move a slab, / cuts by any column, and a click reads out what is "
             "there. Press e to colour by a column, or to choose another style.",
    .best_glyphs = GLYPHS_MIXED,
    .loads_files = true,
    .takes_slab = true,
    .plays_frames = true,
    .save_formats = POINT_SAVE_FORMATS,
    .params = {params, COUNT_OF(params)},
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .metrics = metrics,
    .metric_count = COUNT_OF(metrics),
    .metrics_after_timing = COUNT_OF(metrics) - METRIC_SHOWN,
    .tools = tools,
    .tool_count = COUNT_OF(tools),
    .create = view_create,
    .step = view_step,
    .measure = measure,
    .draw = view_draw,
    .visit = visit,
    .destroy = view_destroy,
    .use_tool = view_use_tool,
    .to_dataset = to_dataset,
    .seek = view_seek,
};
