#include "kinetty/base/bytes.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

char *bytes_reserve(byte_array *bytes, size_t size) {
    return ARRAY_RESERVE(bytes, bytes->count + size + 1) ? bytes->items + bytes->count : NULL;
}

void bytes_append(byte_array *bytes, const char *data, size_t size) {
    char *end = bytes_reserve(bytes, size);
    if (end && size > 0) {
        memcpy(end, data, size);
        bytes->count += size;
    }
}

void bytes_append_text(byte_array *bytes, const char *text) {
    bytes_append(bytes, text, strlen(text));
}

void bytes_print(byte_array *bytes, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert(size >= 0 && (size_t)size < sizeof text);
    bytes_append(bytes, text, (size_t)size);
}
