/* What the gravity kernels share. For *_simd.c files. */
#ifndef KINETTY_PHYSICS_GRAVITY_LANES_H
#define KINETTY_PHYSICS_GRAVITY_LANES_H

#include "kinetty/base/simd.h"

/* Unrolled, so that small arrays of vectors live in registers. */
#define EACH_AXIS _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++)

#endif
