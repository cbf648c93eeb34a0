/* Which set of kernels runs. A file named *_simd.c is compiled for the baseline and for AVX2,
 * and exports a table of functions, which its callers reach through SIMD_KERNELS:
 *
 *   private header   SIMD_DECLARE(struct gravity_kernels, gravity_kernels);
 *   *_simd.c         const struct gravity_kernels SIMD_EXPORT(gravity_kernels) = {...};
 *   caller           SIMD_KERNELS(gravity_kernels)->accelerate(...);
 *
 * A file named *_wide_simd.c is compiled for AVX-512 too, and uses the WIDE forms of the macros.
 */
#ifndef KINETTY_BASE_SIMD_CHOICE_H
#define KINETTY_BASE_SIMD_CHOICE_H

#include "kinetty/base/error.h"

/* Floats in a kernel's widest vector: pad arrays and rows to a multiple of it. */
enum { SIMD_MAX_LANES = 8, SIMD_MAX_WIDE_LANES = 16 };

enum simd_set { SIMD_AUTO, SIMD_BASE, SIMD_AVX2, SIMD_AVX512, SIMD_SET_COUNT };

extern const char *const simd_set_names[SIMD_SET_COUNT];

bool simd_available(enum simd_set set);

/* For the whole process. Call it while no kernel runs. */
bool simd_choose(enum simd_set set, struct error *error);

/* Never SIMD_AUTO. */
enum simd_set simd_chosen(void);

/* For the calling thread. Denormal numbers are slow, and fading smoke is full of them. */
void simd_flush_denormals(void);

#if KINETTY_HAS_AVX
#define SIMD_DECLARE(type, name) extern const type name##_base, name##_avx2
#define SIMD_KERNELS(name) (simd_chosen() >= SIMD_AVX2 ? &name##_avx2 : &name##_base)
#define SIMD_DECLARE_WIDE(type, name) SIMD_DECLARE(type, name), name##_avx512
#define SIMD_WIDE_KERNELS(name) (simd_chosen() == SIMD_AVX512 ? &name##_avx512 : SIMD_KERNELS(name))
#else
#define SIMD_DECLARE(type, name) extern const type name##_base
#define SIMD_KERNELS(name) (&name##_base)
#define SIMD_DECLARE_WIDE SIMD_DECLARE
#define SIMD_WIDE_KERNELS SIMD_KERNELS
#endif

#endif
