/* Errors travel up as values; only src/app prints them and exits. */
#ifndef KINETTY_BASE_ERROR_H
#define KINETTY_BASE_ERROR_H

#include "kinetty/base/common.h"

enum { MESSAGE_SIZE = 512 };

/* The values are the exit statuses. */
enum error_kind { ERROR_NONE = 0, ERROR_FAILURE = 1, ERROR_USAGE = 2 };

struct error {
    enum error_kind kind;
    char message[MESSAGE_SIZE]; /* one line with cause and remedy, free of control characters */
};

void error_set(struct error *error, enum error_kind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts "PREFIX: " before the message, to say where it happened. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports errno, and is false. */
bool error_cannot_write(struct error *error, const char *path);

static inline bool error_false(void) {
    return false;
}

/* Both are false, for `return error_fail(error, ...)`. Macros, so that analysers can see it. */
#define error_fail(error, ...) (error_set(error, ERROR_FAILURE, __VA_ARGS__), error_false())
#define error_usage(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), error_false())

#endif
