/* The tools: what lies under the pointer, and centring on it. */
#include "draw.h"

#include <string.h>

static const float SAME_SPOT = 0.25F; /* of a cell's height: the blur of a column density */

/* Of the points within `reach` of the ray, the foremost, or in a volume the densest. Without any,
 * the nearest within three times that. */
static size_t row_under(const struct view *view, struct ray ray, float reach) {
    const struct dataset *data = view_data(view);
    const bool by_value =
        view_style_of(view) == STYLE_VOLUME && view->coloring.source == FROM_NUMBER;
    const bool by_level =
        view_style_of(view) == STYLE_SURFACE && view->coloring.source == FROM_NUMBER;
    const bool by_layer = view_style_of(view) == STYLE_SLICE && !slab_cuts(view->slab);
    const size_t axis = by_layer ? (size_t)grid_slice_axis(view) : 0;
    const double layer = data->grid.origin[axis] +
                         data->grid.spacing[axis] * floor((double)data->grid.size[axis] / 2);
    size_t best = SIZE_MAX, nearest = SIZE_MAX;
    double best_score = INFINITY;
    float least_miss = 3 * reach;
    for (size_t i = 0; i < view->selection.shown.count; i++) {
        const size_t row = view->selection.shown.items[i];
        const vec3 offset = vec3_sub(view_position(view, row), ray.origin);
        const float miss = vec3_length(vec3_cross(offset, ray.direction));
        if (miss > 3 * reach || (by_layer && dataset_value(data, axis, row) != layer))
            continue;
        const double value =
            by_value || by_level ? quantity_at(data, view->coloring.quantity, row) : 0;
        if (by_level && !(value >= view->level))
            continue;
        const double score = by_value                             ? -fabs(value)
                             : view_style_of(view) == STYLE_SLICE ? miss
                                                                  : vec3_dot(offset, ray.direction);
        if (miss <= reach && score < best_score) {
            best = row;
            best_score = score;
        }
        if (miss < least_miss) {
            nearest = row;
            least_miss = miss;
        }
    }
    return best != SIZE_MAX ? best : nearest;
}

static double id_of(const struct dataset *data, size_t row) {
    const int column = dataset_find(data, "id");
    return column >= 0 ? dataset_value(data, (size_t)column, row) : NAN;
}

static struct readout read_under(const struct view *view, const struct tool_event *event) {
    const struct dataset *data = view_data(view);
    if (view_style_of(view) == STYLE_COLUMN)
        return (struct readout){true, SIZE_MAX, NAN, view_from_display(view, event->point),
                                column_density_at(view, event->ray, SAME_SPOT * event->reach)};
    float reach =
        max_float(event->reach / 2, view->ball_scale * scene_float(view->context, VIEW_SIZE));
    for (int axis = 0; data->kind == DATASET_GRID && axis < 3; axis++)
        reach = max_float(reach, (float)(0.75 * fabs(data->grid.spacing[axis]) / view->unit));
    const size_t row = row_under(view, event->ray, reach);
    return row == SIZE_MAX ? (struct readout){0}
                           : (struct readout){true, row, id_of(data, row), view_point(view, row)};
}

void view_use_tool(void *state, const struct tool_event *event) {
    struct view *view = state;
    if (event->phase == TOOL_RELEASE || view->unit == 0)
        return;
    view_refresh(view);
    view->readout = read_under(view, event);
    if (event->phase == TOOL_PRESS && (event->tool == VIEW_TOOL_CENTER || event->secondary)) {
        struct fixed_framing *framing = &view->context->framing;
        const dvec at = view->readout.position;
        *framing =
            (struct fixed_framing){view->readout.is_there, {at.x, at.y, at.z}, framing->width};
    }
}

/* A body is followed by its id, or else by its row. A column density belongs to one frame. */
void readout_follow(struct view *view) {
    const struct dataset *data = view_data(view);
    struct readout *readout = &view->readout;
    const int id = dataset_find(data, "id");
    if (readout->is_there && id >= 0 && !isnan(readout->id))
        for (readout->row = 0; readout->row < data->count &&
                               dataset_value(data, (size_t)id, readout->row) != readout->id;)
            readout->row++;
    readout->is_there &= readout->row < data->count;
    if (readout->is_there)
        readout->position = view_point(view, readout->row);
}

struct paragraph {
    char (*lines)[READOUT_LINE_SIZE];
    size_t count;
};

static void add_pair(struct paragraph *text, const char *name, const char *word, double number) {
    char pair[READOUT_LINE_SIZE] = "";
    if (*word)
        text_append(pair, sizeof pair, "%.22s=%.22s", name, word);
    else if (!isnan(number))
        text_append(pair, sizeof pair,
                    number == floor(number) && fabs(number) < 1e15 ? "%.22s=%.0f" : "%.22s=%.6g",
                    name, number);
    else
        return;
    text_sanitize(pair);
    if (text->count > 0 &&
        strlen(text->lines[text->count - 1]) + strlen(pair) + 1 < READOUT_LINE_SIZE)
        text_append(text->lines[text->count - 1], READOUT_LINE_SIZE, " %s", pair);
    else if (text->count < READOUT_LINES)
        memcpy(text->lines[text->count++], pair, sizeof pair);
}

/* What gives the colour comes first, in case there is no room for all. */
size_t readout_describe(const struct view *view, char lines[READOUT_LINES][READOUT_LINE_SIZE]) {
    const struct dataset *data = view_data(view);
    const struct readout *readout = &view->readout;
    struct paragraph text = {lines};
    if (!readout->is_there)
        return 0;
    const bool is_body = readout->row != SIZE_MAX;
    const int first =
        is_body && view->coloring.source == FROM_NUMBER && view->coloring.quantity != COLUMN_Z
            ? view->coloring.quantity
            : QUANTITY_NONE;
    if (!is_body)
        add_pair(&text, "mass/area", "", text_rounded(readout->column_density, 3));
    if (first != QUANTITY_NONE)
        add_pair(&text, quantity_name(data, first), "", quantity_at(data, first, readout->row));
    add_pair(&text, "x", "", readout->position.x);
    add_pair(&text, "y", "", readout->position.y);
    add_pair(&text, "z", "", readout->position.z);
    for (size_t column = COLUMN_VX; is_body && column < dataset_column_count(data); column++)
        if (dataset_has(data, column) && (int)column != first)
            add_pair(&text, data->field[column].name.text, dataset_text(data, column, readout->row),
                     dataset_value(data, column, readout->row));
    return text.count;
}
