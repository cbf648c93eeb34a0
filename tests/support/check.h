/* cmocka, and the checks that it lacks. */
#ifndef KINETTY_TESTS_CHECK_H
#define KINETTY_TESTS_CHECK_H

#include "kinetty/base/error.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* Like assert_true, but analysers can see that it does not return on failure. */
#define require(condition)                     \
    do {                                       \
        if (!(condition)) {                    \
            fail_msg("false: %s", #condition); \
            abort();                           \
        }                                      \
    } while (0)

/* For a call that fills in `error` when it gives false or NULL. */
#define require_done(call, error)                        \
    do {                                                 \
        if (!(call)) {                                   \
            fail_msg("%s: %s", #call, (error)->message); \
            abort();                                     \
        }                                                \
    } while (0)

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Defines a test that needs no fixture. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

void check_between(double value, double low, double high, const char *expression, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* A result from outside the project. Give `within` or `within_fraction`. */
struct published {
    const char *what, *source;
    double value, within, within_fraction;
};

/* Asserts, and under `make validate` prints the row for docs/validation.md. */
void check_published(struct published published, double ours);

/* True under `make validate`, which also runs the cases that are too slow for `make test`. */
bool validating(void);

/* True under a sanitizer, where a long physics run may be left to the plain build. */
bool sanitized(void);

#endif
