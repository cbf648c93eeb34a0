/* Writes text into a box of cells, and never outside it. */
#ifndef KINETTY_UI_PEN_H
#define KINETTY_UI_PEN_H

#include "kinetty/ui/chrome.h"

/* Mostly the basic colours, which follow the user's theme and cost the fewest bytes. */
enum ink { INK_PLAIN, INK_FAINT, INK_ACCENT, INK_NOTICE, INK_GOOD, INK_BAD };

struct pen {
    struct cell_grid *grid;
    struct cell_box box;
    struct theme theme;
    int column, row; /* within the box */
};

/* Blanks the box. */
struct pen pen_open(struct cell_grid *grid, struct cell_box box, struct theme theme);

void pen_move(struct pen *pen, int column, int row);
int pen_room(const struct pen *pen);

/* The glyph must be one column wide. */
void pen_glyph(struct pen *pen, enum ink ink, uint32_t glyph);
void pen_print(struct pen *pen, enum ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* The glyph under the pen if it has this ink, and else 0. */
uint32_t pen_glyph_in(const struct pen *pen, enum ink ink);

/* Whole, or else its first words and an ellipsis. */
void pen_print_words(struct pen *pen, enum ink ink, const char *text);

enum line_piece {
    LINE_HORIZONTAL,
    LINE_VERTICAL,
    LINE_CORNER,
    LINE_TICK_LEFT,
    LINE_TICK_DOWN,
    LINE_BAR
};

void pen_line(struct pen *pen, enum line_piece piece);

/* Fills the rest of the row with a line. */
void pen_rule(struct pen *pen);

/* A rule across this row, with a title and as much of a hint as fits. Either may be empty. */
void pen_heading(struct pen *pen, int row, const char *title, const char *hint);

/* Breaks the text between words, from the pen's column, and leaves the pen on the next row. */
void pen_paragraph(struct pen *pen, enum ink ink, const char *text);
int paragraph_rows(const char *text, int columns);

#endif
