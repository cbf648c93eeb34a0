#include "coloring.h"

#include "kinds.h"
#include "selection.h"

#include <string.h>

enum { MAX_NAMED = 64, MAX_TOLD_APART = 9 };

static bool parse_range(const char *text, double range[2], struct error *error) {
    char low[PARAM_TEXT_SIZE], high[PARAM_TEXT_SIZE], rest = 0;
    if (*text == '\0' || strcmp(text, "auto") == 0)
        return true;
    if (sscanf(text, " %100[^, ] , %100[^, ] %c", low, high, &rest) == 2 &&
        text_to_number(low, &range[0]) && text_to_number(high, &range[1]) && range[0] < range[1])
        return true;
    range[0] = range[1] = 0;
    return error_usage(error, "range must be auto, or LOW,HIGH with the lower first, not '%.40s'",
                       text);
}

/* A field's extremes matter, and most of it may be empty. A few stray bodies do not. */
static struct color_scale fit_scale(struct view *view, int quantity, enum colormap map,
                                    enum color_spacing spacing) {
    const struct dataset *data = view_data(view);
    const struct selection *selection = &view->selection;
    uint32_t rows[VIEW_MAX_SAMPLES];
    const size_t count =
        selection_sample(selection->shown.items, selection->shown.count, rows, VIEW_MAX_SAMPLES);
    for (size_t i = 0; i < count; i++)
        view->scratch[i] = quantity_at(data, quantity, rows[i]);
    const struct color_scale bulk = color_scale_fit(view->scratch, count, map, spacing);
    if (data->kind != DATASET_GRID && color_scale_varies(&bulk))
        return bulk;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < selection->shown.count; i++) {
        const double value = quantity_at(data, quantity, selection->shown.items[i]);
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    if (!(low <= high))
        return bulk;
    if (color_range_diverges(low, high))
        return color_scale_diverging(low, high);
    const double foot = spacing == SPACING_LOG && low <= 0 ? fmax(bulk.low, high * 1e-6) : low;
    return color_scale_make(map, foot, high, spacing == SPACING_LOG);
}

/* Says whether the values differ at all. */
static bool use_number(struct view *view, int quantity) {
    struct coloring *coloring = &view->coloring;
    const enum color_spacing spacing = (enum color_spacing)scene_int(view->context, VIEW_SCALE);
    const enum colormap map = view_data(view)->gravity > 0 ? COLORMAP_HEAT : COLORMAP_OCEAN;
    const double low = coloring->range[0], high = coloring->range[1];
    coloring->source = FROM_NUMBER;
    coloring->quantity = quantity;
    if (low < high &&
        view_style_of(view) != STYLE_COLUMN) /* from the range alone, so that it holds still */
        coloring->scale = color_scale_make(low == -high ? COLORMAP_DIVERGING : map, low, high,
                                           spacing == SPACING_LOG ||
                                               (spacing == SPACING_AUTO && high > 100 * low));
    else
        coloring->scale = fit_scale(view, quantity, map, spacing);
    return color_scale_varies(&coloring->scale);
}

static bool number_varies(struct view *view, int quantity) {
    const struct coloring before = view->coloring;
    view->coloring.range[0] = view->coloring.range[1] = 0;
    const bool is_given =
        quantity != QUANTITY_NONE &&
        dataset_has(view_data(view), quantity == QUANTITY_SPEED ? COLUMN_VX : (size_t)quantity);
    const bool varies = is_given && use_number(view, quantity);
    if (!varies || before.range[0] < before.range[1])
        view->coloring = before;
    return varies && (before.range[0] == before.range[1] || use_number(view, quantity));
}

/* The first of these that tells the points apart. */
static void choose_by_content(struct view *view) {
    const struct dataset *data = view_data(view);
    struct coloring *coloring = &view->coloring;
    if (data->kind == DATASET_GRID)
        use_number(view,
                   quantity_of_field(data) == QUANTITY_NONE ? COLUMN_Z : quantity_of_field(data));
    else if (dataset_has(data, COLUMN_COLOR))
        coloring->source = FROM_FILE;
    else if (data->type_count > 1 || (data->count > 0 && view_kind(view, 0)->is_element))
        coloring->source = FROM_TYPE;
    else if (data->kind == DATASET_MESH)
        number_varies(view, quantity_of_field(data));
    else if ((dataset_has(data, COLUMN_NAME) && data->count <= MAX_NAMED) ||
             data->count <= MAX_TOLD_APART)
        coloring->source = FROM_NAME;
    else if (!number_varies(view, QUANTITY_SPEED) && !number_varies(view, COLUMN_MASS) &&
             !(slab_cuts(view->slab) && view->slab.axis == 2))
        number_varies(view, COLUMN_Z);
}

static bool choose(struct view *view, struct error *error) {
    const struct dataset *data = view_data(view);
    const char *name = scene_text(view->context, VIEW_COLOR);
    const size_t number = (size_t)scene_int(view->context, VIEW_COLUMN);
    if (data->count == 0 || (number == 0 && data->kind != DATASET_GRID &&
                             strcmp(name, "type") == 0 && dataset_find(data, name) < COLUMN_EXTRA))
        return true;
    if (number == 0 && (*name == '\0' || strcmp(name, "auto") == 0)) {
        choose_by_content(view);
        return true;
    }
    const int quantity =
        number > 0 ? quantity_by_number(data, number, error) : quantity_by_name(data, name, error);
    if (quantity == QUANTITY_NONE)
        return false;
    if (quantity < DATASET_STATE_COLUMNS || data->field[quantity].numbers)
        use_number(view, quantity);
    else if (quantity != COLUMN_TYPE)
        view->coloring =
            (struct coloring){quantity == COLUMN_COLOR ? FROM_FILE : FROM_NAME, quantity};
    return true;
}

bool coloring_update(struct view *view, struct error *error) {
    struct coloring *coloring = &view->coloring;
    const struct coloring before = *coloring;
    *coloring = (struct coloring){FROM_TYPE, COLUMN_NAME};
    const bool has_range =
        parse_range(scene_text(view->context, VIEW_RANGE), coloring->range, error);
    if (!choose(view, error))
        return false;
    const struct color_scale *old = &before.scale, *scale = &coloring->scale;
    if (view->continues && before.source == FROM_NUMBER && coloring->source == FROM_NUMBER &&
        before.quantity == coloring->quantity && old->map == scale->map && old->low < old->high)
        coloring->scale = color_scale_make(scale->map, fmin(old->low, scale->low),
                                           fmax(old->high, scale->high), old->logarithmic);
    return has_range;
}

rgb coloring_at(const struct view *view, size_t row) {
    const struct dataset *data = view_data(view);
    const struct coloring *coloring = &view->coloring;
    if (coloring->source == FROM_NUMBER)
        return color_scale_at(&coloring->scale, quantity_at(data, coloring->quantity, row));
    if (coloring->source == FROM_NAME) {
        const char *text = dataset_text(data, (size_t)coloring->quantity, row);
        size_t hash = 0;
        for (const char *c = text; *c; c++)
            hash = hash * 31 + (uint8_t)*c;
        return color_for_name(text, coloring->quantity == COLUMN_NAME ? row : hash);
    }
    const uint32_t own =
        coloring->source == FROM_FILE ? dataset_color(data, row) : DATASET_NO_COLOR;
    return own != DATASET_NO_COLOR ? rgb_from_hex(own) : view_kind(view, row)->color;
}
