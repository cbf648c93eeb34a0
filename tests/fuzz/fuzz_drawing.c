#include "kinetty/formats/drawing.h"
#include "kinetty/formats/source.h"
#include "source_fuzzing.h"

static void insist_well_formed(const struct drawing *drawing) {
    size_t water = 0, at_left = 0;
    for (int row = 0; row < DRAWING_MAX_ROWS; row++) {
        at_left += drawing->cell[row][0] != DRAWING_AIR;
        for (int column = 0; row <= drawing->rows && column < DRAWING_MAX_COLUMNS; column++) {
            const uint8_t cell = drawing->cell[row][column];
            const bool inside = row < drawing->rows && column < drawing->columns;
            insist(inside ? cell <= DRAWING_WATER : cell == DRAWING_AIR);
            water += cell == DRAWING_WATER;
        }
    }
    insist(water > 0 && water == drawing->water_cells && at_left > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static struct drawing drawing;
    struct error error;
    become_standard_input(bytes, size);
    struct stream *stream = stream_open("-", NULL, &error);
    insist(stream);
    /* Either way the stream must be left fit to read. */
    source_is_plain_text(stream);
    if (drawing_read(stream, &drawing, &error))
        insist_well_formed(&drawing);
    else
        insist_harmless(error.message);
    stream_close(stream);
    return 0;
}
