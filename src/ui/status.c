#include "pen.h"

#include <string.h>

enum { PART_SIZE = 160 };

/* Below this share of the speed that was asked for, say what the machine really manages. */
static const double KEEPING_UP = 0.9;

static void add_part(struct pen *pen, enum ink ink, const char *text) {
    if (*text && pen_room(pen) >= (int)strlen(text) + 2)
        pen_print(pen, ink, "  %s", text);
}

/* Takes its room from the right end of the row. */
static void add_right_part(struct pen *pen, const char *text) {
    const int length = (int)strlen(text), column = pen->column;
    if (pen_room(pen) < length + 3)
        return;
    pen->column = pen->box.columns - length - 1;
    pen_print(pen, INK_FAINT, "%s", text);
    pen->box.columns -= length + 2;
    pen->column = column;
}

static void format_speed(const struct chrome *chrome, char text[PART_SIZE]) {
    if (isinf(chrome->speed))
        text_append(text, PART_SIZE, "speed max");
    else if (chrome->speed != 1)
        text_append(text, PART_SIZE, "speed %.3gx", chrome->speed);
    if (!chrome->activity && chrome->achieved_speed > 0 &&
        chrome->achieved_speed < KEEPING_UP * chrome->speed)
        text_append(text, PART_SIZE, chrome->achieved_speed < 10 ? "%s(at %.2gx)" : "%s(at %.0fx)",
                    *text ? " " : "", chrome->achieved_speed);
}

static void add_link(struct pen *pen, const struct link_figures *link) {
    char text[PART_SIZE] = "";
    if (link->hidden)
        text_append(text, sizeof text, "link hidden: cap %.0f, b lifts", link->cap_kbit);
    else
        text_append(text, sizeof text, "%.0f fps %.0f kbit/s", link->frames_per_second,
                    link->kbit_per_second);
    if (link->round_trip >= 0 && !link->hidden)
        text_append(text, sizeof text, " %.0f ms", link->round_trip * 1000);
    add_right_part(pen, text);
}

void status_draw(struct cell_grid *grid, struct screen_layout layout, const struct chrome *chrome) {
    const struct scene *scene = chrome->scene;
    struct pen pen = pen_open(grid, layout.status, chrome->theme);
    pen.column = layout.status.columns > 30;
    if (*chrome->title)
        pen_print(&pen, INK_ACCENT, "%s", chrome->title);
    else
        pen_print(&pen, INK_ACCENT, "%s:%s", scene->name, scene->presets[chrome->preset].name);
    if (chrome->activity)
        pen_print(&pen, INK_NOTICE, "  %s", chrome->activity);
    if (chrome->tool) {
        pen_print(&pen, INK_NOTICE, "  %s", chrome->tool->name);
        pen_print(&pen, INK_PLAIN, ": ");
        pen_print_words(&pen, INK_PLAIN, chrome->tool->help);
    }
    char time[PART_SIZE], step[PART_SIZE], speed[PART_SIZE] = "";
    snprintf(time, sizeof time, fabs(chrome->time) < 1e5 ? "time %.2f" : "time %.4g", chrome->time);
    snprintf(step, sizeof step, "step %llu", (unsigned long long)chrome->step);
    format_speed(chrome, speed);
    add_part(&pen, INK_PLAIN, time);
    add_part(&pen, INK_NOTICE, speed);
    add_right_part(&pen, "? help");
    add_right_part(&pen, "m menu");
    if (layout.hud.rows > 0 && layout.hud.column == 0)
        add_link(&pen, &chrome->link); /* the strip has no room for it */
    add_part(&pen, INK_FAINT, step);
    add_right_part(&pen, scene->tool_count > 0 ? "f plot  i more  t tool" : "f plot  i more");
}

struct cell_box message_draw(struct cell_grid *grid, struct cell_box area, struct theme theme,
                             const char *text, bool is_error) {
    const int rows = min_int(paragraph_rows(text, area.columns - 1), area.rows);
    /* Whole rows, or the end of a colour bar would read as part of it. */
    const struct cell_box box = {area.column, area.row + area.rows - rows, area.columns, rows};
    struct pen pen = pen_open(grid, box, theme);
    pen.column = 1;
    pen_paragraph(&pen, is_error ? INK_BAD : INK_NOTICE, text);
    return box;
}

void cursor_draw(struct cell_grid *grid, int column, int row, bool pressed) {
    *cell_grid_at(grid, column, row) =
        (struct cell){pressed ? 'X' : '+', CELL_DEFAULT, CELL_DEFAULT};
}
