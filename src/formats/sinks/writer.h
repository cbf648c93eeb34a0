/* What the writers of the formats share. */
#ifndef KINETTY_FORMATS_SINKS_WRITER_H
#define KINETTY_FORMATS_SINKS_WRITER_H

#include "kinetty/formats/sink.h"

/* `step` is NULL unless the dataset is a frame of a series. */
void csv_write_header(const struct dataset *data, const uint64_t *step, FILE *out);
void csv_write_rows(const struct dataset *data, const uint64_t *step, FILE *out);
void xyz_write(const struct dataset *data, const uint64_t *step, FILE *out);
void vtk_write(const struct dataset *data, FILE *out);

/* A series writes these columns itself. */
bool csv_is_stamp(const struct dataset *data, size_t column);

/* With the digits that read back as exactly this number. */
void write_number(const struct dataset *data, size_t column, size_t row, FILE *out);

/* As one word, with %20 for a space and the like for each of `reserved`. */
void write_percent_encoded(const char *text, const char *reserved, FILE *out);

/* How many columns from this one on are the components of one vector, and its name. */
size_t vector_at(const struct dataset *data, size_t column, struct dataset_name *name);

#endif
