/* Reading particle files: tables, XYZ, LAMMPS dumps, GADGET and Tipsy, told apart by content.
 * man/kinetty.5 describes them. Errors name the file, the line or offset, and the cause. */
#ifndef KINETTY_FORMATS_PARTICLE_FILE_H
#define KINETTY_FORMATS_PARTICLE_FILE_H

#include "kinetty/formats/particle_table.h"
#include "kinetty/formats/stream.h"

/* Reads the first frame, which has at least one particle. `columns` is the text of --columns, or
 * NULL. The table needs no setting up, and after a failure no freeing. */
bool particles_load(const char *path, const char *columns, const struct reporter *reporter,
                    struct particle_table *table, struct error *error);

/* Whether a newly opened stream is text with no particles in it, as a drawing is. The stream is
 * left at its start, for stream_line or particles_load_stream. */
bool particles_absent(struct stream *stream);

bool particles_load_stream(struct stream *stream, const char *columns, struct particle_table *table,
                           struct error *error);

#endif
