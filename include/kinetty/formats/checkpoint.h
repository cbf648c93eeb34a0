/* The restart file: named, typed, length-prefixed little-endian records and a checksum.
 * kinetty(5) gives the layout. */
#ifndef KINETTY_FORMATS_CHECKPOINT_H
#define KINETTY_FORMATS_CHECKPOINT_H

#include "kinetty/base/error.h"
#include "kinetty/base/state.h"

enum { CHECKPOINT_VERSION = 2 };

/* Shows every field to the visitor. */
typedef void checkpoint_source(void *context, struct state_visitor *visitor);

/* Atomically. */
bool checkpoint_write(const char *path, checkpoint_source *source, void *context,
                      struct error *error);

struct checkpoint;

/* Reads the whole file and verifies it. NULL on an error, which names the file. */
struct checkpoint *checkpoint_open(const char *path, struct error *error);
struct checkpoint *checkpoint_parse(const uint8_t *bytes, size_t size, struct error *error);
void checkpoint_close(struct checkpoint *checkpoint);

/* How many numbers the record holds (three to a vec3); 0 if there is no such record. */
size_t checkpoint_count(const struct checkpoint *checkpoint, const char *name);

/* Fills the field from the record of its name, which must agree in type and count. */
bool checkpoint_read(const struct checkpoint *checkpoint, struct state_field field,
                     struct error *error);

/* A record of bytes as a string. */
bool checkpoint_read_text(const struct checkpoint *checkpoint, const char *name, char *text,
                          size_t size, struct error *error);

#endif
