#include "pen.h"

#include <stdarg.h>
#include <string.h>

static cell_color color_of(enum ink ink, struct theme theme) {
    static const int on_dark[] = {
        [INK_FAINT] = 8, [INK_ACCENT] = 6, [INK_NOTICE] = 3, [INK_GOOD] = 2, [INK_BAD] = 9};
    static const int on_light[] = {
        [INK_FAINT] = 8, [INK_ACCENT] = 4, [INK_NOTICE] = 5, [INK_GOOD] = 2, [INK_BAD] = 1};
    if (ink == INK_PLAIN || theme.colors == COLORS_NONE ||
        (ink == INK_FAINT && theme.colors == COLORS_8))
        return CELL_DEFAULT;
    /* Some themes make colour 8 the background's own, so use a fixed grey where there is one. */
    if (ink == INK_FAINT && theme.colors >= COLORS_256)
        return cell_color_quantize(theme.light_background ? 0x6c6c6c : 0x8a8a8a, COLORS_256);
    const int index = (theme.light_background ? on_light : on_dark)[ink];
    return cell_color_of_index(theme.colors == COLORS_8 ? index % 8 : index);
}

struct pen pen_open(struct cell_grid *grid, struct cell_box box, struct theme theme) {
    for (int row = 0; row < box.rows; row++)
        for (int column = 0; column < box.columns; column++)
            *cell_grid_at(grid, box.column + column, box.row + row) = CELL_BLANK;
    return (struct pen){grid, box, theme, 0, 0};
}

void pen_move(struct pen *pen, int column, int row) {
    pen->column = column;
    pen->row = row;
}

int pen_room(const struct pen *pen) {
    return pen->box.columns - pen->column;
}

void pen_glyph(struct pen *pen, enum ink ink, uint32_t glyph) {
    const int column = pen->box.column + pen->column++, row = pen->box.row + pen->row;
    if (cell_box_holds(pen->box, column, row))
        *cell_grid_at(pen->grid, column, row) =
            glyph == ' ' ? CELL_BLANK
                         : (struct cell){glyph, color_of(ink, pen->theme), CELL_DEFAULT};
}

static void write_text(struct pen *pen, enum ink ink, const char *text, const char *end) {
    while (text < end)
        pen_glyph(pen, ink, cell_glyph_for_text(text_decode_utf8(&text), pen->theme.ascii));
}

void pen_print(struct pen *pen, enum ink ink, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_text(pen, ink, text, text + strlen(text));
}

uint32_t pen_glyph_in(const struct pen *pen, enum ink ink) {
    const int column = pen->box.column + pen->column, row = pen->box.row + pen->row;
    if (!cell_box_holds(pen->box, column, row))
        return 0;
    const struct cell *cell = cell_grid_at(pen->grid, column, row);
    return cell->foreground == color_of(ink, pen->theme) ? cell->glyph : 0;
}

void pen_line(struct pen *pen, enum line_piece piece) {
    static const uint32_t glyphs[][2] = {
        [LINE_HORIZONTAL] = {0x2500, '-'}, [LINE_VERTICAL] = {0x2502, '|'},
        [LINE_CORNER] = {0x2514, '+'},     [LINE_TICK_LEFT] = {0x2524, '+'},
        [LINE_TICK_DOWN] = {0x252c, '+'},  [LINE_BAR] = {0x2588, '#'}};
    pen_glyph(pen, INK_FAINT, glyphs[piece][pen->theme.ascii]);
}

void pen_rule(struct pen *pen) {
    while (pen_room(pen) > 0)
        pen_line(pen, LINE_HORIZONTAL);
}

void pen_heading(struct pen *pen, int row, const char *title, const char *hint) {
    pen_move(pen, 0, row);
    pen_rule(pen);
    pen_move(pen, 1, row);
    if (*title)
        pen_print(pen, INK_ACCENT, " %s ", title);
    int length = (int)strlen(hint);
    while (length > 0 && (length + 2 > pen_room(pen) || (hint[length] && hint[length] != ',')))
        length--;
    if (length > 0)
        pen_print(pen, INK_FAINT, " %.*s ", length, hint);
}

static const char *start_of_next_row(const char *end) {
    return end + (*end == ' ' || *end == '\n');
}

void pen_print_words(struct pen *pen, enum ink ink, const char *text) {
    static const char ellipsis[] = "...";
    const char *end = text_end_of_row(text, pen_room(pen));
    if (*end)
        end = text_end_of_row(text, pen_room(pen) - (int)strlen(ellipsis));
    if (*end && *end != ' ')
        return;
    write_text(pen, ink, text, end);
    pen_print(pen, ink, "%s", *end ? ellipsis : "");
}

void pen_paragraph(struct pen *pen, enum ink ink, const char *text) {
    for (const int indent = pen->column; *text; pen_move(pen, indent, pen->row + 1)) {
        const char *end = text_end_of_row(text, pen_room(pen));
        write_text(pen, ink, text, end);
        text = start_of_next_row(end);
    }
}

int paragraph_rows(const char *text, int columns) {
    int rows = 0;
    for (; *text; rows++)
        text = start_of_next_row(text_end_of_row(text, columns));
    return rows;
}
