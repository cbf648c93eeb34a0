#include "coloring.h"

#include "survey.h"

#include "kinetty/base/sort.h"

enum { MAX_NAMED = 64, MAX_TOLD_APART = 9 };

static const double TAIL = 0.01;      /* of the values, at each end of the scale */
static const double WIDE_RANGE = 100; /* from here on a scale is logarithmic */
static const rgb NO_VALUE = {0.12F, 0.12F, 0.12F};

size_t view_column_count(const struct dataset *table) {
    return DATASET_STATE_COLUMNS + table->extra_count;
}

const char *view_column_name(const struct dataset *table, size_t number) {
    static const char *const names[] = {"x", "y", "z", "vx", "vy", "vz", "mass"};
    return number <= DATASET_STATE_COLUMNS
               ? names[number - 1]
               : table->field[COLUMN_EXTRA + number - 1 - DATASET_STATE_COLUMNS].name.text;
}

static double value_at(const struct coloring *coloring, size_t row) {
    const struct dataset *table = view_table(coloring->view);
    if (coloring->column != COLUMN_TYPE)
        return dataset_value(table, coloring->column, row);
    return hypot(hypot(dataset_value(table, COLUMN_VX, row), dataset_value(table, COLUMN_VY, row)),
                 dataset_value(table, COLUMN_VZ, row));
}

/* Sets the scale to the bulk of the values, and says whether they differ at all. */
static bool fit_scale(struct view *view, const struct selection *shown, struct coloring *coloring) {
    const enum view_scale scale = (enum view_scale)scene_int(view->context, VIEW_SCALE);
    uint32_t rows[SAMPLE_LIMIT];
    const size_t sampled = selection_sample(shown, view_table(view)->count, rows, SAMPLE_LIMIT);
    size_t count = 0;
    for (size_t i = 0; i < sampled; i++) {
        const double value = view->sample[count] = value_at(coloring, rows[i]);
        count += isfinite(value) && (scale != SCALE_LOG || value > 0);
    }
    sort_numbers(view->sample, count);
    double low = count > 0 ? sort_quantile(view->sample, count, TAIL) : 0;
    double high = count > 0 ? sort_quantile(view->sample, count, 1 - TAIL) : 0;
    if (count > 0 && low == high) {
        low = view->sample[0];
        high = view->sample[count - 1];
    }
    const bool is_signed = low < -high / 4 && high > -low / 4;
    const bool is_skewed =
        low > 0 && high > WIDE_RANGE * low && sort_quantile(view->sample, count, 0.5) < high / 10;
    coloring->source = FROM_NUMBER;
    coloring->logarithmic = low > 0 && (scale == SCALE_LOG || (scale == SCALE_AUTO && is_skewed));
    coloring->map = is_signed                       ? COLORMAP_DIVERGING
                    : view_table(view)->gravity > 0 ? COLORMAP_HEAT
                                                    : COLORMAP_OCEAN;
    coloring->high = is_signed ? fmax(high, -low) : high;
    coloring->low = is_signed ? -coloring->high : low;
    coloring->start = coloring->logarithmic ? log(low) : coloring->low;
    coloring->per_unit =
        SHADE_COUNT / ((coloring->logarithmic ? log(high) : coloring->high) - coloring->start);
    for (int i = 0; i < SHADE_COUNT; i++)
        coloring->shades[i] = colormap_at(coloring->map, ((float)i + 0.5F) / SHADE_COUNT);
    return high - low > 1e-6 * fmax(fabs(low), fabs(high));
}

static bool use_speed(struct view *view, const struct selection *shown, struct coloring *coloring) {
    coloring->column = COLUMN_TYPE;
    snprintf(coloring->title, sizeof coloring->title, "speed");
    return fit_scale(view, shown, coloring);
}

static bool use_column(struct view *view, const struct selection *shown, size_t number,
                       struct coloring *coloring) {
    coloring->column =
        number - 1 + (number > DATASET_STATE_COLUMNS ? COLUMN_EXTRA - DATASET_STATE_COLUMNS : 0);
    snprintf(coloring->title, sizeof coloring->title, "%s",
             view_column_name(view_table(view), number));
    return fit_scale(view, shown, coloring);
}

/* The first of these that tells the bodies apart. */
static void choose_by_content(struct view *view, const struct selection *shown,
                              struct coloring *coloring) {
    const struct dataset *table = view_table(view);
    if (dataset_has(table, COLUMN_COLOR)) {
        coloring->source = FROM_FILE;
    } else if (table->type_count > 1 ||
               (table->type_count == 1 && view_kind(view, 0)->is_element)) {
        coloring->source = FROM_TYPE;
    } else if ((dataset_has(table, COLUMN_NAME) && table->count <= MAX_NAMED) ||
               table->count <= MAX_TOLD_APART) {
        coloring->source = FROM_NAME;
    } else if (!use_speed(view, shown, coloring) &&
               !use_column(view, shown, COLUMN_MASS + 1, coloring) &&
               !use_column(view, shown, COLUMN_Z + 1, coloring)) {
        *coloring = (struct coloring){.view = view, .source = FROM_TYPE};
    }
}

void coloring_choose(struct view *view, const struct selection *shown, struct coloring *coloring) {
    const size_t column = (size_t)scene_int(view->context, VIEW_COLUMN);
    const enum view_color by = (enum view_color)scene_int(view->context, VIEW_COLOR);
    *coloring = (struct coloring){.view = view, .source = FROM_TYPE};
    if (column > view_column_count(view_table(view)))
        text_append(coloring->title, sizeof coloring->title, "no column %zu: the last is %zu",
                    column, view_column_count(view_table(view)));
    else if (column > 0 || by == COLOR_BY_MASS)
        use_column(view, shown, column > 0 ? column : COLUMN_MASS + 1, coloring);
    else if (by == COLOR_BY_SPEED)
        use_speed(view, shown, coloring);
    else if (by == COLOR_BY_AUTO)
        choose_by_content(view, shown, coloring);
}

static rgb shade_at(const struct coloring *coloring, size_t row) {
    const double value = value_at(coloring, row);
    if (isnan(value))
        return NO_VALUE;
    if (coloring->low == coloring->high)
        return coloring->shades[SHADE_COUNT / 2];
    const double place = coloring->logarithmic ? log(value) : value;
    const float shade = (float)((place - coloring->start) * coloring->per_unit);
    return coloring->shades[(int)clamp_float(shade, 0, SHADE_COUNT - 1)];
}

rgb coloring_at(const struct coloring *coloring, size_t row) {
    const struct dataset *table = view_table(coloring->view);
    if (coloring->source == FROM_NUMBER)
        return shade_at(coloring, row);
    if (coloring->source == FROM_NAME)
        return color_for_name(dataset_text(table, COLUMN_NAME, row), row);
    if (coloring->source == FROM_FILE && dataset_color(table, row) != DATASET_NO_COLOR)
        return rgb_from_hex(dataset_color(table, row));
    return view_kind(coloring->view, row)->color;
}
