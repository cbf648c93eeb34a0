/* A growing run of bytes, with no terminator. If memory runs out, an append is dropped whole. */
#ifndef KINETTY_BASE_BYTES_H
#define KINETTY_BASE_BYTES_H

#include "kinetty/base/array.h"

typedef ARRAY(char) byte_array;

/* Room for `size` more, which the caller fills and then counts; NULL if memory runs out. */
char *bytes_reserve(byte_array *bytes, size_t size);

void bytes_append(byte_array *bytes, const char *data, size_t size);
void bytes_append_text(byte_array *bytes, const char *text);

/* For control sequences: at most 127 bytes. */
void bytes_print(byte_array *bytes, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
