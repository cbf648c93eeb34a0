#include "kinetty/formats/drawing.h"

#include "kinetty/base/text.h"

#include <inttypes.h>
#include <string.h>

enum { TAB_STOP = 8 };

struct character_range {
    uint32_t first, last;
    int width;
    enum drawing_cell cell;
};

/* Whatever is not one column of water; the first match counts. wcwidth would make the result
 * depend on the locale. */
static const struct character_range RANGES[] = {
    {'#', '#', 1, DRAWING_WALL},
    {0xff03, 0xff03, 2, DRAWING_WALL}, /* its full-width form */
    /* Spaces, and the braille pattern without dots. */
    {' ', ' ', 1, DRAWING_AIR},
    {0xa0, 0xa0, 1, DRAWING_AIR},
    {0x2000, 0x200a, 1, DRAWING_AIR},
    {0x202f, 0x202f, 1, DRAWING_AIR},
    {0x205f, 0x205f, 1, DRAWING_AIR},
    {0x2800, 0x2800, 1, DRAWING_AIR},
    {0x3000, 0x3000, 2, DRAWING_AIR},
    /* Controls, accents, joiners, marks of direction and variation selectors. */
    {0x00, 0x1f, 0, DRAWING_AIR},
    {0x7f, 0x9f, 0, DRAWING_AIR},
    {0x0300, 0x036f, 0, DRAWING_AIR},
    {0x200b, 0x200f, 0, DRAWING_AIR},
    {0x2028, 0x202e, 0, DRAWING_AIR},
    {0x2060, 0x206f, 0, DRAWING_AIR},
    {0x20d0, 0x20ff, 0, DRAWING_AIR},
    {0x3099, 0x309a, 0, DRAWING_AIR},
    {0xfe00, 0xfe0f, 0, DRAWING_AIR},
    {0xfeff, 0xfeff, 0, DRAWING_AIR},
    /* Chinese, Japanese, Korean, full-width forms and emoji. */
    {0x1100, 0x115f, 2, DRAWING_WATER},
    {0x2e80, 0xa4cf, 2, DRAWING_WATER},
    {0xac00, 0xd7a3, 2, DRAWING_WATER},
    {0xf900, 0xfaff, 2, DRAWING_WATER},
    {0xfe30, 0xfe6f, 2, DRAWING_WATER},
    {0xff01, 0xff60, 2, DRAWING_WATER},
    {0x1f300, 0x1faff, 2, DRAWING_WATER},
    {0x20000, 0x3fffd, 2, DRAWING_WATER},
};

static struct character_range classify(uint32_t character, int column) {
    if (character == '\t')
        return (struct character_range){.width = TAB_STOP - column % TAB_STOP, .cell = DRAWING_AIR};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++)
        if (character >= RANGES[i].first && character <= RANGES[i].last)
            return RANGES[i];
    return (struct character_range){.width = 1, .cell = DRAWING_WATER};
}

/* `row` counts from the first line that is not blank. False if the line does not fit. */
static bool add_line(struct drawing *drawing, const char *line, uint64_t row) {
    for (int column = 0; *line;) {
        const struct character_range seen = classify(text_decode_utf8(&line), column);
        column += seen.width;
        if (seen.cell == DRAWING_AIR)
            continue;
        if (column > DRAWING_MAX_COLUMNS || row >= DRAWING_MAX_ROWS)
            return false;
        memset(&drawing->cell[row][column - seen.width], (int)seen.cell, (size_t)seen.width);
        drawing->water_cells += seen.cell == DRAWING_WATER ? (size_t)seen.width : 0;
        drawing->columns = max_int(drawing->columns, column);
        drawing->rows = (int)row + 1;
    }
    return true;
}

static void remove_indent(struct drawing *drawing) {
    int indent = drawing->columns;
    for (int row = 0; row < drawing->rows; row++)
        for (int column = 0; column < indent; column++)
            if (drawing->cell[row][column] != DRAWING_AIR)
                indent = column;
    drawing->columns -= indent;
    for (int row = 0; row < drawing->rows; row++) {
        uint8_t *cells = drawing->cell[row];
        memmove(cells, cells + indent, (size_t)drawing->columns);
        memset(cells + drawing->columns, DRAWING_AIR, (size_t)indent);
    }
}

static bool read_lines(struct stream *stream, struct drawing *drawing, struct error *error) {
    char *line;
    enum read_result result;
    for (uint64_t row = 0; (result = stream_line(stream, &line, error)) == READ_DONE;
         row += drawing->rows > 0)
        if (!add_line(drawing, line, row))
            return error_fail(error,
                              "line %" PRIu64 ": the drawing is too %s; crop it to %d columns and "
                              "%d rows",
                              stream_tell(stream).line, row >= DRAWING_MAX_ROWS ? "tall" : "wide",
                              DRAWING_MAX_COLUMNS, DRAWING_MAX_ROWS);
    if (result == READ_FAILED)
        return false;
    return drawing->rows > 0 || error_fail(error, "the drawing is empty");
}

bool drawing_read_outline(struct stream *stream, struct drawing *drawing, struct error *error) {
    memset(drawing, 0, sizeof *drawing);
    if (!read_lines(stream, drawing, error)) {
        error_prefix(error, "%s", stream_name(stream));
        return false;
    }
    remove_indent(drawing);
    return true;
}

bool drawing_read(struct stream *stream, struct drawing *drawing, struct error *error) {
    return drawing_read_outline(stream, drawing, error) &&
           (drawing->water_cells > 0 ||
            error_fail(error,
                       "%s: the drawing has no water; draw walls with # and water with any other "
                       "character",
                       stream_name(stream)));
}
