#include "kinetty/base/error.h"

#include "kinetty/base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(struct error *error, enum error_kind kind, const char *format, ...) {
    char message[MESSAGE_SIZE]; /* an argument may be the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_sanitize(message);
    memcpy(error->message, message, sizeof message);
    error->kind = kind;
}

void error_prefix(struct error *error, const char *format, ...) {
    char prefix[MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    error_set(error, error->kind, "%s: %s", prefix, error->message);
}

bool error_cannot_write(struct error *error, const char *path) {
    return error_fail(error, "cannot write %.300s: %s", path, strerror(errno));
}
