/* A growing run of bytes. Start from {0}. */
#ifndef KINETTY_TERM_BYTES_H
#define KINETTY_TERM_BYTES_H

#include "kinetty/base/common.h"

struct bytes {
    char *data;
    size_t size, capacity;
};

/* Room for `size` more, which the caller fills and then counts; NULL if memory runs out. */
char *bytes_reserve(struct bytes *bytes, size_t size);

void bytes_append(struct bytes *bytes, const char *data, size_t size);
void bytes_append_text(struct bytes *bytes, const char *text);
void bytes_free(struct bytes *bytes);

#endif
