/* A text picture in which '#' is wall and any other visible character is water, as in Yusuke
 * Endoh's entry to the IOCCC of 2012. Columns are counted as a terminal shows them: a tab moves to
 * the next multiple of eight, an accent takes no room, and an East Asian letter takes two. */
#ifndef KINETTY_FORMATS_DRAWING_H
#define KINETTY_FORMATS_DRAWING_H

#include "kinetty/formats/stream.h"

enum { DRAWING_MAX_COLUMNS = 256, DRAWING_MAX_ROWS = 128 };

enum drawing_cell { DRAWING_AIR, DRAWING_WALL, DRAWING_WATER };

/* Without its blank margins. */
struct drawing {
    int columns, rows;
    size_t water_cells;                                  /* at least 1 */
    uint8_t cell[DRAWING_MAX_ROWS][DRAWING_MAX_COLUMNS]; /* from the top left */
};

/* Reads to the end of the stream. An error names the file. */
bool drawing_read(struct stream *stream, struct drawing *drawing, struct error *error);
/* The same for a drawing of a solid, which need have no water. */
bool drawing_read_outline(struct stream *stream, struct drawing *drawing, struct error *error);

#endif
