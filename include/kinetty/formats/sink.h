/* Writes a dataset as CSV, extended XYZ or legacy VTK; kinetty(5) gives the layouts.
 * These do not check their stream: output_write does. */
#ifndef KINETTY_FORMATS_SINK_H
#define KINETTY_FORMATS_SINK_H

#include "kinetty/formats/dataset.h"
#include "kinetty/formats/output.h"

/* Sets of (1 << enum save_format). Of a mesh only VTK keeps the faces. */
enum {
    POINT_SAVE_FORMATS = 1 << SAVE_CSV | 1 << SAVE_XYZ | 1 << SAVE_VTK,
    GRID_SAVE_FORMATS = 1 << SAVE_CSV | 1 << SAVE_VTK,
    SERIES_SAVE_FORMATS = 1 << SAVE_CSV | 1 << SAVE_XYZ,
};

void sink_write(const struct dataset *data, enum save_format format, FILE *out);

/* Many frames in one file. Set the first two members and zero the rest. */
struct sink_series {
    enum save_format format;
    bool has_header;  /* the file has frames already, as when a run is resumed */
    uint32_t columns; /* a hash of their names, once a frame is written */
};

/* An XYZ frame has Time= and Step= in its comment. CSV rows end in step,time,id, where id is the
 * dataset's own column of that name, or else the row from 0. Fails, and writes nothing, if a CSV
 * frame has other columns than the one before. */
bool sink_append(struct sink_series *series, const struct dataset *data, uint64_t step, FILE *out,
                 struct error *error);

#endif
