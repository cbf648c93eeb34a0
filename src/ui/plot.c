#include "kinetty/ui/plot.h"

#include "axis.h"
#include "pen.h"

#include <string.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4 };
enum { TIME_ROWS = 2, MIN_CHART_ROWS = 4, MIN_CHART_COLUMNS = 8, COLUMNS_A_TICK = 11 };

static const enum ink INKS[PLOT_MAX_METRICS] = {INK_ACCENT, INK_NOTICE, INK_GOOD, INK_BAD};
static const char MARKS[PLOT_MAX_METRICS] = {'*', 'o', '+', 'x'}, PREVIOUS_MARK = '.';

/* The curves that share a vertical axis. */
struct chart {
    size_t curves[PLOT_MAX_METRICS], count;
    struct axis values;
    int top, rows; /* with its heading */
};

struct figure {
    const struct plot *plot;
    const struct scene *scene;
    struct chart charts[PLOT_MAX_METRICS];
    int chart_count;
    struct axis times;
    int left; /* the column of the vertical axes */
};

static const struct metric *metric_of(const struct figure *figure, size_t curve) {
    return &figure->scene->metrics[figure->plot->choice.metrics[curve]];
}

static void group_by_unit(struct figure *figure, int max_charts) {
    for (size_t curve = 0; curve < figure->plot->choice.count; curve++) {
        const char *unit = metric_of(figure, curve)->unit;
        int index = 0;
        for (; index < figure->chart_count; index++) {
            const char *other = metric_of(figure, figure->charts[index].curves[0])->unit;
            if (unit && other && strcmp(unit, other) == 0)
                break;
        }
        if (index == max_charts)
            continue;
        figure->chart_count = max_int(figure->chart_count, index + 1);
        figure->charts[index].curves[figure->charts[index].count++] = curve;
    }
}

static void include_values(struct curve_bin *range, const struct curve *curve) {
    for (size_t i = 0; i < curve->count; i++)
        *range = curve_bin_merged(*range, curve->bins[i]);
}

static void include_times(struct curve_bin *range, const struct curve *curve) {
    if (curve->count > 0)
        *range = curve_bin_merged(*range, (struct curve_bin){curve->start, curve->end});
}

static struct curve_bin or_unit(struct curve_bin range) {
    return curve_bin_is_empty(range) ? (struct curve_bin){0, 1} : range;
}

static void choose_axes(struct figure *figure, struct cell_box box) {
    struct curve_bin times = CURVE_BIN_EMPTY;
    const int rows = (box.rows - TIME_ROWS) / figure->chart_count;
    for (int i = 0; i < figure->chart_count; i++) {
        struct chart *chart = &figure->charts[i];
        struct curve_bin values = CURVE_BIN_EMPTY;
        for (size_t j = 0; j < chart->count; j++) {
            const struct curve *both[] = {&figure->plot->present[chart->curves[j]],
                                          &figure->plot->previous[chart->curves[j]]};
            for (size_t k = 0; k < COUNT_OF(both); k++) {
                include_values(&values, both[k]);
                include_times(&times, both[k]);
            }
        }
        chart->top = box.rows - TIME_ROWS - (figure->chart_count - i) * rows;
        chart->rows = rows;
        chart->values = axis_on_rows(or_unit(values).low, or_unit(values).high, rows - 1);
        for (int tick = 0; tick < chart->values.tick_count; tick++) {
            char label[NUMBER_TEXT_SIZE];
            axis_label(&chart->values, tick, label);
            figure->left = max_int(figure->left, (int)strlen(label) + 2);
        }
    }
    figure->times = axis_make(or_unit(times).low, or_unit(times).high,
                              (box.columns - figure->left) / COLUMNS_A_TICK);
}

/* A curve is drawn over the dots of another ink, and adds to its own. */
struct stroke {
    struct pen *pen;
    struct cell_box area; /* in the pen's box */
    enum ink ink;
    char mark;
};

static void put_dot(const struct stroke *stroke, int x, int y) {
    static const int bits[DOTS_DOWN][DOTS_ACROSS] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
    struct pen *pen = stroke->pen;
    pen_move(pen, stroke->area.column + x / DOTS_ACROSS, stroke->area.row + y / DOTS_DOWN);
    const uint32_t before = pen_glyph_in(pen, stroke->ink);
    const uint32_t dots = (before >> 8 == GLYPH_EMPTY_BRAILLE >> 8 ? before : GLYPH_EMPTY_BRAILLE) |
                          1U << bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    pen_glyph(pen, stroke->ink, pen->theme.ascii ? (uint32_t)stroke->mark : dots);
}

static void put_line(const struct stroke *stroke, int x, int y, int to_x, int to_y) {
    const int steps = max_int(max_int(abs(to_x - x), abs(to_y - y)), 1);
    /* Without colours only this tells the run before from the present one. */
    const bool dashed = stroke->ink == INK_FAINT && !stroke->pen->theme.ascii;
    for (int i = 0; i <= steps; i++) {
        const int dot_x = x + (int)lround((double)((to_x - x) * i) / steps);
        if (!dashed || dot_x % 2 == 0)
            put_dot(stroke, dot_x, y + (int)lround((double)((to_y - y) * i) / steps));
    }
}

/* The ends of the axis lie in the middle of their rows. */
static int dot_row_of(const struct stroke *stroke, const struct axis *values, double value) {
    return (int)((DOTS_DOWN - 0.001) / 2 +
                 (1 - axis_share(values, value)) * DOTS_DOWN * (stroke->area.rows - 1));
}

static int dot_column_of(const struct axis *times, double time, int columns) {
    return (int)lround(axis_share(times, time) * (DOTS_ACROSS * columns - 1));
}

static void draw_curve(const struct stroke *stroke, const struct curve *curve,
                       const struct axis *times, const struct axis *values) {
    int last_x = -1, last_y = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct curve_bin bin = curve->bins[i];
        if (curve_bin_is_empty(bin))
            continue;
        const int x =
            dot_column_of(times, curve->start + (double)i * curve->width, stroke->area.columns);
        const int top = dot_row_of(stroke, values, bin.high);
        const int bottom = dot_row_of(stroke, values, bin.low);
        if (last_x >= 0)
            put_line(stroke, last_x, last_y, x, clamp_int(last_y, top, bottom));
        put_line(stroke, x, top, x, bottom);
        last_x = x;
        last_y = (top + bottom) / 2;
    }
}

static void draw_legend(struct pen *pen, const struct figure *figure, const struct chart *chart) {
    const struct metric *first = metric_of(figure, chart->curves[0]);
    pen_heading(pen, chart->top, "", "");
    pen->column = 1;
    for (size_t i = 0; i < chart->count; i++) {
        pen_print(pen, INKS[i], " %s", metric_of(figure, chart->curves[i])->name);
        if (pen->theme.ascii && chart->count > 1)
            pen_print(pen, INKS[i], " %c", MARKS[i]);
        pen_print(pen, INK_PLAIN, "%s", i + 1 < chart->count ? "," : "");
    }
    if (first->unit)
        pen_print(pen, INK_PLAIN, " (%s)", first->unit);
    if (figure->plot->previous[chart->curves[0]].count > 0)
        pen_print(pen, INK_FAINT, "  ... the run before");
    else if (chart->count == 1 && pen_room(pen) > (int)strlen(first->help) + 3)
        pen_print(pen, INK_FAINT, "  %s", first->help);
    pen_glyph(pen, INK_PLAIN, ' ');
}

static void draw_chart(struct pen *pen, const struct figure *figure, const struct chart *chart) {
    const int rows = chart->rows - 1;
    const struct cell_box area = {figure->left + 1, chart->top + 1,
                                  pen->box.columns - figure->left - 2, rows};
    draw_legend(pen, figure, chart);
    for (int up = 0, tick = 0; up < rows; up++) {
        char label[NUMBER_TEXT_SIZE] = "";
        const double share = axis_share(&chart->values, axis_tick(&chart->values, tick));
        if (tick < chart->values.tick_count && lround(share * (rows - 1)) == up)
            axis_label(&chart->values, tick++, label);
        pen_move(pen, 0, area.row + rows - 1 - up);
        pen_print(pen, INK_PLAIN, "%*s ", figure->left - 1, label);
        pen_line(pen, *label ? LINE_TICK_LEFT : LINE_VERTICAL);
    }
    for (size_t i = 0; i < chart->count; i++)
        draw_curve(&(struct stroke){pen, area, INK_FAINT, PREVIOUS_MARK},
                   &figure->plot->previous[chart->curves[i]], &figure->times, &chart->values);
    for (size_t i = 0; i < chart->count; i++)
        draw_curve(&(struct stroke){pen, area, INKS[i], MARKS[i]},
                   &figure->plot->present[chart->curves[i]], &figure->times, &chart->values);
}

static void draw_time_axis(struct pen *pen, const struct figure *figure) {
    const int row = pen->box.rows - TIME_ROWS, columns = pen->box.columns - figure->left - 2;
    const char *unit = figure->scene->params.rows[PARAM_DT].unit;
    char name[PARAM_TEXT_SIZE] = "time";
    if (unit && !figure->scene->plays_frames)
        text_append(name, sizeof name, " (%s)", unit);
    const int name_column = pen->box.columns - 1 - (int)strlen(name);
    pen_move(pen, figure->left, row);
    pen_line(pen, LINE_CORNER);
    pen_rule(pen);
    for (int tick = 0, free_from = 0; tick < figure->times.tick_count; tick++) {
        char label[NUMBER_TEXT_SIZE];
        axis_label(&figure->times, tick, label);
        const int length = (int)strlen(label);
        const int column =
            figure->left + 1 +
            dot_column_of(&figure->times, axis_tick(&figure->times, tick), columns) / DOTS_ACROSS;
        pen_move(pen, column, row);
        pen_line(pen, LINE_TICK_DOWN);
        pen_move(pen, column - length / 2, row + 1);
        if (pen->column < free_from || pen->column + length >= name_column)
            continue;
        pen_print(pen, INK_PLAIN, "%s", label);
        free_from = pen->column + 1;
    }
    pen_move(pen, name_column, row + 1);
    pen_print(pen, INK_FAINT, "%s", name);
}

int plot_rows_needed(const struct plot *plot, const struct scene *scene) {
    struct figure figure = {plot, scene};
    group_by_unit(&figure, PLOT_MAX_METRICS);
    return TIME_ROWS + MIN_CHART_ROWS * figure.chart_count;
}

void plot_draw(struct cell_grid *grid, struct cell_box box, const struct plot *plot,
               const struct scene *scene, struct theme theme) {
    struct pen pen = pen_open(grid, box, theme);
    struct figure figure = {plot, scene};
    group_by_unit(&figure, max_int(box.rows - TIME_ROWS, 0) / MIN_CHART_ROWS);
    if (figure.chart_count > 0)
        choose_axes(&figure, box);
    if (figure.chart_count == 0 || box.columns < figure.left + MIN_CHART_COLUMNS) {
        pen_paragraph(&pen, INK_FAINT, plot->choice.count > 0 ? "no room for the plot" : "");
        return;
    }
    for (int i = 0; i < figure.chart_count; i++)
        draw_chart(&pen, &figure, &figure.charts[i]);
    draw_time_axis(&pen, &figure);
}
