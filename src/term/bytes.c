#include "bytes.h"

#include <stdlib.h>
#include <string.h>

char *bytes_reserve(struct bytes *bytes, size_t size) {
    if (bytes->size + size >= bytes->capacity) {
        const size_t capacity = 2 * (bytes->size + size) + 1;
        char *data = realloc(bytes->data, capacity);
        if (!data)
            return NULL;
        bytes->data = data;
        bytes->capacity = capacity;
    }
    return bytes->data + bytes->size;
}

void bytes_append(struct bytes *bytes, const char *data, size_t size) {
    char *end = bytes_reserve(bytes, size);
    if (end && size > 0) {
        memcpy(end, data, size);
        bytes->size += size;
    }
}

void bytes_append_text(struct bytes *bytes, const char *text) {
    bytes_append(bytes, text, strlen(text));
}

void bytes_free(struct bytes *bytes) {
    free(bytes->data);
    *bytes = (struct bytes){0};
}
