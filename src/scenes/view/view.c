/* `kinetty view`: plays the frames of particle files. It simulates nothing. */
#include "coloring.h"

#include <string.h>

static const char *const styles[] = {"auto", "density", "spheres", NULL};
static const char *const colorings[] = {"auto", "type", "speed", "mass", NULL};
static const char *const scales[] = {"auto", "linear", "log", NULL};
static const char *const fits[] = {"most", "all", NULL};

static const struct param params[VIEW_PARAM_COUNT] = {
    [VIEW_DT] = {"dt", "how long each frame is shown", "s", 0.1, 0.001, 60, .live = true},
    [VIEW_STYLE] = {"style", "how bodies are drawn", .choices = styles, .live = true},
    [VIEW_COLOR] = {"color", "what colours the bodies", .choices = colorings, .live = true},
    [VIEW_COLUMN] = {"column", "colour by this column: 1-7 are x y z vx vy vz mass, 8 on the rest",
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
    [VIEW_EXPOSURE] = {"exposure", "the brightness of density", NULL, 1, 0.01, 100, .live = true},
    [VIEW_GUIDES] = {"guides", "legend, axes, scale bar, box and names", .initial = 1,
                     .choices = param_off_on, .live = true},
};

static const struct preset presets[] = {
    {"files", "the frames of the files, one after another", .pace = 1,
     .view = {.yaw = 25, .pitch = 25, .orbit = 4}},
};

enum { METRIC_FRAME, METRIC_BODIES, METRIC_MASS, METRIC_BOUNDS };

static const struct metric metrics[] = {
    {"frame", "the frame's number in the list of files, from 0", .headline = true},
    {"bodies", "bodies in the frame, hidden ones too", .headline = true},
    {"mass", "their total mass; a mass not given counts as 1"},
    {"x_min", "the least x"},
    {"x_max", "the greatest x"},
    {"y_min", "the least y"},
    {"y_max", "the greatest y"},
    {"z_min", "the least z"},
    {"z_max", "the greatest z"},
};

static void find_bounds(const struct dataset *table, size_t column, double *low, double *high) {
    double least = table->count > 0 ? dataset_value(table, column, 0) : 0, greatest = least;
    for (size_t i = 0; i < table->count; i++) {
        least = fmin(least, dataset_value(table, column, i));
        greatest = fmax(greatest, dataset_value(table, column, i));
    }
    *low = least;
    *high = greatest;
}

static enum step_result adopt_frame(struct view *view, enum step_result result,
                                    struct error *error) {
    if (result != STEP_DONE)
        return result;
    const struct series *series = &view->series;
    const struct dataset *table = view_table(view);
    view->context->time = table->has_time ? table->time : (double)series->frame;
    for (size_t axis = 0; axis < 3; axis++)
        find_bounds(table, axis, &view->low[axis], &view->high[axis]);
    kinds_update(view);
    long double mass = 0;
    for (size_t row = 0; row < table->count; row++)
        mass += dataset_value(table, COLUMN_MASS, row);
    view->mass = (double)mass;
    if (isfinite(view->mass))
        return STEP_DONE;
    error_set(error, ERROR_FAILURE, "%.200s: the masses are too large to add up; use another unit",
              series->entries[series->entry].path);
    return STEP_FAILED;
}

/* Says which number each column has, where the user needs to know. */
static bool introduce_columns(const struct view *view, struct error *error) {
    const struct dataset *table = view_table(view);
    const size_t chosen = (size_t)scene_int(view->context, VIEW_COLUMN);
    const bool is_missing = chosen > view_column_count(table);
    char list[MESSAGE_SIZE] = "";
    for (size_t number = is_missing ? 1 : DATASET_STATE_COLUMNS + 1;
         number <= view_column_count(table); number++)
        text_append(list, sizeof list, "%s%zu %s", *list ? ", " : "", number,
                    view_column_name(table, number));
    if (is_missing)
        return error_usage(error, "the file has no column %zu; choose from %s", chosen, list);
    if (*list && view->context->on_screen)
        report_note(view->context->reporter, "columns to colour by (press e): %s", list);
    return true;
}

static void destroy(void *state) {
    series_close(&((struct view *)state)->series);
}

static void *create(struct scene_context *context, struct error *error) {
    struct view *view = ARENA_NEW(&context->arena, struct view, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    view->context = context;
    const struct scene_input *input = &context->input;
    if (series_open(&view->series,
                    &(struct series_def){input->paths, input->count, input->options, input->follow,
                                         context->reporter},
                    error) &&
        adopt_frame(view, STEP_DONE, error) == STEP_DONE && introduce_columns(view, error))
        return view;
    destroy(view);
    return NULL;
}

static enum step_result go_to(struct view *view, size_t frame, struct error *error) {
    const size_t start = view->series.frame;
    const enum read_result result = series_seek(&view->series, frame, error);
    const enum step_result adopted = view->series.frame != start
                                         ? adopt_frame(view, STEP_DONE, error)
                                     : result == READ_WAITING ? STEP_WAITING
                                                              : STEP_ENDED;
    return result == READ_FAILED ? STEP_FAILED : adopted;
}

static enum step_result step(void *state, struct error *error) {
    struct view *view = state;
    const enum step_result result = go_to(view, view->series.frame + 1, error);
    return result == STEP_ENDED && view->context->on_screen && view->series.rewinds
               ? go_to(view, 0, error)
               : result;
}

static enum step_result seek(void *state, int frames, struct error *error) {
    struct view *view = state;
    if (frames < 0 && !view->series.rewinds)
        report_note(view->context->reporter, "a pipe cannot go back; save it to a file first");
    return go_to(view, (size_t)fmax((double)view->series.frame + frames, 0), error);
}

static void measure(void *state, struct readings *readings) {
    const struct view *view = state;
    readings->value[METRIC_FRAME] = (double)view->series.frame;
    readings->value[METRIC_BODIES] = (double)view_table(view)->count;
    readings->value[METRIC_MASS] = view->mass;
    for (int axis = 0; axis < 3; axis++) {
        readings->value[METRIC_BOUNDS + 2 * axis] = view->low[axis];
        readings->value[METRIC_BOUNDS + 2 * axis + 1] = view->high[axis];
    }
}

/* The files are the state, and the readers have checked that they are finite. */
static void visit(void *state, struct state_visitor *visitor) {
    (void)state;
    (void)visitor;
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    return dataset_copy(data, view_table(state), error);
}

const struct scene view_scene = {
    .name = "view",
    .summary = "look at particle files: tables, XYZ, LAMMPS dumps, GADGET, Tipsy",
    .about = "Plays the frames of particle files. < and > step through them, and x, y and z look "
             "along an axis. Press e to colour by speed or by any column, to hide types, or to "
             "choose between density and spheres.",
    .best_glyphs = GLYPHS_MIXED,
    .loads_files = true,
    .plays_frames = true,
    .save_formats = POINT_SAVE_FORMATS,
    .params = {params, COUNT_OF(params)},
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .metrics = metrics,
    .metric_count = COUNT_OF(metrics),
    .create = create,
    .step = step,
    .measure = measure,
    .draw = view_draw,
    .visit = visit,
    .destroy = destroy,
    .to_dataset = to_dataset,
    .seek = seek,
};
