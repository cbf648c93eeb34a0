/* Filling a particle table. Arrays may move whenever rows are added. */
#ifndef KINETTY_FORMATS_READERS_FILLING_H
#define KINETTY_FORMATS_READERS_FILLING_H

#include "kinetty/formats/particle_table.h"

enum table_part { PART_TYPE, PART_NAME, PART_COLOR, PART_RADIUS };

/* Empties the table but keeps the memory of its main columns. */
void table_clear(struct particle_table *table);

/* Fails if that many more rows would pass the limit or the machine's memory. */
bool table_reserve(struct particle_table *table, uint64_t rows, struct error *error);

/* The reader must then set every given column and every part of the new rows. */
bool table_add_rows(struct particle_table *table, uint64_t rows, struct error *error);

/* Before the first row. */
bool table_add_part(struct particle_table *table, enum table_part part, struct error *error);

/* Finds or adds an extra column, all NaN at first. *index is -1 if there is no room for it. */
bool table_find_extra(struct particle_table *table, const char *name, int *index,
                      struct error *error);

/* Finds or adds a type, and gives it to these rows. */
void table_set_type(struct particle_table *table, size_t first, size_t count, const char *name,
                    bool dark);

/* Fills the columns that were not given, and drops extra ones without any number. */
void table_finish(struct particle_table *table);

struct particle_name particle_name_from(const char *text);

#endif
