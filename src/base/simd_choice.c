#include "kinetty/base/simd_choice.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

const char *const simd_set_names[SIMD_SET_COUNT] = {"auto", "base", "avx2", "avx512"};

static enum simd_set requested = SIMD_AUTO;

bool simd_available(enum simd_set set) {
#if KINETTY_HAS_AVX
    if (set >= SIMD_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               (set == SIMD_AVX2 || __builtin_cpu_supports("avx512f"));
#endif
    return set <= SIMD_BASE;
}

bool simd_choose(enum simd_set set, struct error *error) {
    if (!simd_available(set))
        return error_usage(error, "this processor lacks %s; use --simd auto", simd_set_names[set]);
    requested = set;
    return true;
}

enum simd_set simd_chosen(void) {
    if (requested != SIMD_AUTO)
        return requested;
    if (simd_available(SIMD_AVX512))
        return SIMD_AVX512;
    return simd_available(SIMD_AVX2) ? SIMD_AVX2 : SIMD_BASE;
}

void simd_flush_denormals(void) {
#if defined(__SSE2__)
    enum { FLUSH_RESULTS = 0x8000, FLUSH_INPUTS = 0x40 };
    _mm_setcsr(_mm_getcsr() | FLUSH_RESULTS | FLUSH_INPUTS);
#elif defined(__aarch64__)
    enum { FLUSH_TO_ZERO = 1 << 24 };
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | FLUSH_TO_ZERO));
#endif
}
