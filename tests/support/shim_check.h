/* Holds base/simd.h and simd_shuffle.h to scalar code. Like a kernel, it is built for each set. */
#ifndef KINETTY_TESTS_SHIM_CHECK_H
#define KINETTY_TESTS_SHIM_CHECK_H

#include "kinetty/base/simd_choice.h"

struct shim_check {
    int lanes;
    /* The source text of a check that fails, or NULL. */
    const char *(*failure)(uint64_t seed);
};

SIMD_DECLARE_WIDE(struct shim_check, shim_check);

#endif
