#include "pen.h"

#include "kinetty/scenes/registry.h"

#include <string.h>

enum { LOWEST_BAR = 0x2581, BAR_HEIGHTS = 7, MAX_READINGS_A_BAR = 3 };
enum { LINK_ROWS = 4, VALUE_SIZE = 24 };

void history_add(struct history *history, const struct readings *readings, size_t metric_count) {
    const size_t count = min_size(metric_count, HISTORY_METRICS);
    memcpy(history->value[history->count++ % HISTORY_LENGTH], readings->value,
           count * sizeof *readings->value);
    memcpy(history->health, readings->health, count * sizeof *readings->health);
}

static double reading_at(const struct history *history, size_t index, size_t metric) {
    return history->value[index % HISTORY_LENGTH][metric];
}

/* Bars stand for fixed groups of readings, so the line moves, and costs bytes, only now and then.
 */
static void draw_sparkline(struct pen *pen, const struct history *history, size_t metric,
                           int columns) {
    static const char plain_bars[] = "__.-=*^";
    if (columns < 3)
        return;
    const size_t kept = min_size(history->count, HISTORY_LENGTH);
    const size_t group = min_size(max_size(kept / (size_t)columns, 1), MAX_READINGS_A_BAR);
    const size_t end = history->count / group * group;
    const size_t bars = min_size((size_t)columns, (kept - (history->count - end)) / group);
    const size_t first = end - bars * group + group - 1;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = first; i < end; i += group) {
        low = fmin(low, reading_at(history, i, metric));
        high = fmax(high, reading_at(history, i, metric));
    }
    /* Rounding noise in a conserved quantity is drawn as a flat line. */
    const double span = fmax(high - low, 1e-2 * fmax(fabs(low), fabs(high)));
    for (size_t i = first; i < end; i += group) {
        const double height = span > 0 ? (reading_at(history, i, metric) - low) / span : 0;
        const int bar = (int)clamp_float((float)height * BAR_HEIGHTS, 0, BAR_HEIGHTS - 1);
        pen_glyph(pen, INK_ACCENT,
                  pen->theme.ascii ? (uint32_t)plain_bars[bar] : LOWEST_BAR + (uint32_t)bar);
    }
}

static void format_value(double value, char text[VALUE_SIZE]) {
    const double size = fabs(value);
    if ((value == floor(value) && size < 1e9) || (size >= 1e4 && size < 1e6))
        snprintf(text, VALUE_SIZE, "%.0f", value == 0 ? 0 : value);
    else
        snprintf(text, VALUE_SIZE, size >= 1e6 || size < 1e-2 ? "%.1e" : "%.4g", value);
}

static const char *verdict_of(enum health health) {
    return health == HEALTH_GOOD ? " OK" : health >= HEALTH_BAD ? " NO" : "";
}

static const char *name_of(const struct chrome *chrome, size_t metric) {
    const struct metric *row = &chrome->scene->metrics[metric];
    return chrome->hud == HUD_BRIEF && row->label ? row->label : row->name;
}

/* One that is too long keeps its last word, which tells crate_fx from crate_fz. */
static void draw_name(struct pen *pen, const char *name, int columns) {
    const char *last = strrchr(name, '_');
    const int head = columns - 1 - (last ? (int)strlen(last) : 0);
    if ((int)strlen(name) > columns && head > 0)
        pen_print(pen, INK_FAINT, "%.*s~%s ", head, name, last ? last : "");
    else
        pen_print(pen, INK_FAINT, "%-*.*s ", columns, columns, name);
}

/* The name, and the value with its unit or verdict so that it ends `columns` further on. */
static void draw_reading(struct pen *pen, const struct chrome *chrome, size_t metric, int columns) {
    const enum health health = chrome->history->health[metric];
    const char *name = name_of(chrome, metric), *unit = chrome->scene->metrics[metric].unit;
    char value[VALUE_SIZE];
    format_value(reading_at(chrome->history, chrome->history->count - 1, metric), value);
    const int room = columns - (int)strlen(verdict_of(health)) - 1;
    if (unit && (int)(strlen(name) + strlen(value) + strlen(unit)) < room)
        text_append(value, sizeof value, " %s", unit);
    draw_name(pen, name, max_int(room - (int)strlen(value), 1));
    pen_print(pen, INK_PLAIN, "%s", value);
    pen_print(pen, health == HEALTH_GOOD ? INK_GOOD : INK_BAD, "%s", verdict_of(health));
}

enum importance { IMPORTANCE_SUBJECT, IMPORTANCE_CHECK, IMPORTANCE_HEADLINE, IMPORTANCE_OTHER };

static enum importance importance_of(const struct chrome *chrome, size_t metric) {
    if (metric_is_subject(&chrome->scene->metrics[metric]))
        return IMPORTANCE_SUBJECT;
    if (chrome->history->health[metric] != HEALTH_UNJUDGED)
        return IMPORTANCE_CHECK;
    return chrome->scene->metrics[metric].headline ? IMPORTANCE_HEADLINE : IMPORTANCE_OTHER;
}

/* Of the checks, those that fail and those that a preset is about. */
static bool is_in_brief_hud(const struct chrome *chrome, size_t metric) {
    const struct metric *row = &chrome->scene->metrics[metric];
    const enum health health = chrome->history->health[metric];
    return row->headline || health >= HEALTH_BAD || (health == HEALTH_GOOD && row->preset);
}

static int metrics_by_importance(const struct chrome *chrome, size_t metrics[HISTORY_METRICS]) {
    int count = 0;
    for (enum importance rank = 0; rank <= IMPORTANCE_OTHER && chrome->history->count > 0; rank++)
        for (size_t i = 0; i < min_size(chrome->scene->metric_count, HISTORY_METRICS); i++)
            if (scene_has_metric(chrome->scene, chrome->preset, i) &&
                importance_of(chrome, i) == rank &&
                (chrome->hud >= HUD_FULL || is_in_brief_hud(chrome, i)))
                metrics[count++] = i;
    return count;
}

static bool has_varied(const struct history *history, size_t metric) {
    for (size_t i = 1; i < min_size(history->count, HISTORY_LENGTH); i++)
        if (reading_at(history, i, metric) != reading_at(history, 0, metric))
            return true;
    return false;
}

static void draw_link(struct pen *pen, const struct link_figures *link) {
    const int top = pen->box.rows - LINK_ROWS + 1;
    pen_move(pen, 0, top - 1);
    pen_print(pen, INK_NOTICE, "%s", link->saving ? link->saving : "");
    pen_move(pen, 0, top);
    pen_print(pen, INK_FAINT, "%.0f fps  %.0f kbit/s", link->frames_per_second,
              link->kbit_per_second);
    pen_move(pen, 0, top + 1);
    if (link->hidden)
        pen_print(pen, INK_NOTICE, "link hidden");
    else if (link->round_trip >= 0)
        pen_print(pen, INK_FAINT, "rtt %.0f ms", link->round_trip * 1000);
    else
        pen_print(pen, INK_FAINT, "rtt unknown");
    pen_move(pen, 0, top + 2);
    if (link->cap_kbit > 0)
        pen_print(pen, link->hidden ? INK_NOTICE : INK_FAINT, "cap %.0f kbit/s%s", link->cap_kbit,
                  link->hidden ? ", b lifts" : "");
}

static void draw_side(struct pen *pen, const struct chrome *chrome, const size_t *metrics,
                      int count) {
    const int rows = pen->box.rows - LINK_ROWS - 1, columns = pen->box.columns;
    const int gap = rows >= 3 * count;
    int sparklines = rows - count - gap * count, row = 1;
    for (int i = 0; i < count && row <= rows; i++, row += 1 + gap) {
        pen_move(pen, 0, row);
        draw_reading(pen, chrome, metrics[i], columns);
        if (sparklines-- <= 0)
            continue;
        pen_move(pen, 0, ++row);
        if (has_varied(chrome->history, metrics[i]))
            draw_sparkline(pen, chrome->history, metrics[i], columns);
    }
    if (pen->box.rows > 2 * LINK_ROWS)
        draw_link(pen, &chrome->link);
}

static void draw_strip(struct pen *pen, const struct chrome *chrome, const size_t *metrics,
                       int count) {
    enum { VALUE_COLUMNS = 11, VERDICT_COLUMNS = 3 };
    const int across = max_int(pen->box.columns / HUD_STRIP_ENTRY_COLUMNS, 1);
    const int columns = pen->box.columns / across - 2;
    for (int i = 0; i < count; i++) {
        const int name = (int)strlen(name_of(chrome, metrics[i]));
        const bool is_check = chrome->history->health[metrics[i]] != HEALTH_UNJUDGED;
        const int text = min_int(name + VALUE_COLUMNS + VERDICT_COLUMNS * is_check, columns);
        pen_move(pen, 1 + i % across * (columns + 2), i / across);
        draw_reading(pen, chrome, metrics[i], text);
        pen->column++;
        if (has_varied(chrome->history, metrics[i]))
            draw_sparkline(pen, chrome->history, metrics[i], columns - text - 1);
    }
}

int hud_draw(struct cell_grid *grid, struct cell_box box, const struct chrome *chrome) {
    const bool at_side = box.column > 0;
    if (at_side)
        box = (struct cell_box){box.column + 1, box.row, box.columns - 2, box.rows};
    struct pen pen = pen_open(grid, box, chrome->theme);
    size_t metrics[HISTORY_METRICS];
    const int count = metrics_by_importance(chrome, metrics);
    const int capacity = at_side ? box.rows - LINK_ROWS - 1
                                 : box.rows * max_int(box.columns / HUD_STRIP_ENTRY_COLUMNS, 1);
    if (capacity <= 0)
        return 1;
    const int pages = max_int((count + capacity - 1) / capacity, 1);
    const int first = clamp_int(chrome->hud - HUD_FULL, 0, pages - 1) * capacity;
    (at_side ? draw_side : draw_strip)(&pen, chrome, metrics + first,
                                       min_int(count - first, capacity));
    return pages;
}
