#include "playback.h"

#include "kinds.h"

#include <string.h>

/* So fast that only reading sets the pace. */
static const double UNPACED = 1e6;

static struct data_bounds bounds_of(const struct dataset *data) {
    struct data_bounds bounds = {0};
    /* A grid's first and last points are its corners. */
    const size_t stride = data->kind == DATASET_GRID ? max_size(data->count - 1, 1) : 1;
    for (size_t axis = 0; data->count > 0 && axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t row = 0; row < data->count; row += stride) {
            const double value = dataset_value(data, axis, row);
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        bounds.low[axis] = low;
        bounds.high[axis] = high;
    }
    return bounds;
}

static bool adopt_frame(struct view *view, bool is_next, struct error *error) {
    const struct series *series = &view->series;
    const struct dataset *data = view_data(view);
    struct scene_context *context = view->context;
    context->time = data->has_time ? data->time : (double)series->frame;
    view->bounds = bounds_of(data);
    context->slab_room = view->bounds;
    view->is_fresh = false;
    view->continues = is_next;
    kinds_update(view);
    readout_follow(view);
    long double mass = 0;
    for (size_t row = 0; data->kind != DATASET_GRID && row < data->count; row++)
        mass += dataset_value(data, COLUMN_MASS, row);
    view->mass = (double)mass;
    return isfinite(view->mass) ||
           error_fail(error, "%.200s: the masses are too large to add up; use another unit",
                      series->entries[series->entry].path);
}

static enum step_result go_to(struct view *view, size_t frame, struct error *error) {
    const size_t start = view->series.frame;
    const enum read_result result = series_seek(&view->series, frame, error);
    const bool has_moved = view->series.frame != start;
    if ((has_moved && !adopt_frame(view, view->series.frame == start + 1, error)) ||
        result == READ_FAILED)
        return STEP_FAILED;
    return has_moved ? STEP_DONE : result == READ_WAITING ? STEP_WAITING : STEP_ENDED;
}

static bool go_to_start(struct view *view, struct error *error) {
    const struct scene_context *context = view->context;
    const struct scene_input *input = &context->input;
    const size_t start = input->has_start                      ? input->start
                         : input->follow && context->on_screen ? SIZE_MAX
                                                               : 0;
    const bool awaits_end = start != SIZE_MAX || !(input->follow || context->on_screen);
    return awaits_end ? series_start_at(&view->series, start, error)
                      : series_seek(&view->series, start, error) != READ_FAILED;
}

static void introduce_columns(const struct view *view) {
    const struct dataset *data = view_data(view);
    char list[MESSAGE_SIZE / 2] = "";
    for (size_t column = COLUMN_EXTRA; column < dataset_column_count(data); column++)
        if (strcmp(data->field[column].name.text, "id") != 0)
            text_append(list, sizeof list, "%s%s", *list ? ", " : "",
                        data->field[column].name.text);
    /* Whoever has chosen needs no hint, and it would hide the colour bar for a while. */
    const bool *set = view->context->params.set_by_user;
    if (*list && view->context->on_screen && data->kind == DATASET_POINTS && !set[VIEW_COLOR] &&
        !set[VIEW_STYLE] && !set[VIEW_WHERE])
        report_note(view->context->reporter, "columns to colour by (e) or cut by (/): %s", list);
}

void view_destroy(void *state) {
    struct view *view = state;
    series_close(&view->series);
    ARRAY_FREE(&view->selection.shown);
    ARRAY_FREE(&view->blobs);
}

void *view_create(struct scene_context *context, struct error *error) {
    struct view *view = ARENA_NEW(&context->arena, struct view, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    view->context = context;
    const struct scene_input *input = &context->input;
    const struct series_def def = {input->paths, input->count, input->options, input->follow,
                                   context->reporter};
    bool is_open = series_open(&view->series, &def, error) && go_to_start(view, error) &&
                   adopt_frame(view, false, error);
    if (is_open && !view_refresh(view)) {
        *error = view->param_error;
        is_open = false;
    }
    if (!is_open) {
        view_destroy(view);
        return NULL;
    }
    /* A writer that filled the pipe would have to wait for the playback. */
    if (!view->series.rewinds && !context->params.set_by_user[VIEW_DT])
        context->pace = UNPACED;
    view->is_open = true;
    introduce_columns(view);
    return view;
}

enum step_result view_step(void *state, struct error *error) {
    struct view *view = state;
    const enum step_result result = go_to(view, view->series.frame + 1, error);
    const bool loops = result == STEP_ENDED && view->context->on_screen && view->series.rewinds;
    return loops ? go_to(view, 0, error) : result;
}

enum step_result view_seek(void *state, int frames, struct error *error) {
    struct view *view = state;
    if (frames < 0 && !view->series.rewinds)
        report_note(view->context->reporter, "a pipe cannot go back; save it to a file first");
    return go_to(view, (size_t)fmax((double)view->series.frame + frames, 0), error);
}
