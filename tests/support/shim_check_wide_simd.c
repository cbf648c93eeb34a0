#include "kinetty/base/random.h"
#include "kinetty/base/simd.h"
#include "shim_check.h"

#ifndef SIMD_WIDE
#include "kinetty/base/simd_shuffle.h"
#endif

#define EXPECT(condition)      \
    do {                       \
        if (!(condition))      \
            return #condition; \
    } while (0)

/* Multiples of 1/8, so that sums are exact in any order. Vectors start at [1], unaligned. */
struct sample {
    float a[VF_LANES + 1], b[VF_LANES + 1];
    double d[VF_LANES + 1];
    int32_t index[VF_LANES + 1];
    unsigned bits;
};

static const char *check_floats(const struct sample *sample) {
    const float *a = sample->a + 1, *b = sample->b + 1;
    const vfloat va = vf_load(a), vb = vf_load(b), nan = vf_splat(NAN), one = vf_splat(1);
    for (int i = 0; i < VF_LANES; i++) {
        EXPECT(va[i] == a[i] && vf_splat(a[0])[i] == a[0] && signbit(vf_splat(-0.0F)[i]));
        EXPECT(vf_abs(va)[i] == fabsf(a[i]));
        EXPECT(vf_min(va, vb)[i] == fminf(a[i], b[i]) && vf_max(va, vb)[i] == fmaxf(a[i], b[i]));
        EXPECT(vf_min(nan, vb)[i] == b[i] && vf_max(nan, vb)[i] == b[i]);
        EXPECT(isnan(vf_min(va, nan)[i]) && isnan(vf_max(va, nan)[i]));
        EXPECT(vf_clamp(va, -one, one)[i] == clamp_float(a[i], -1, 1));
        EXPECT(vf_clamp(nan, -one, one)[i] == -1);
        EXPECT(vf_lerp(va, vb, one / 4)[i] == 0.75F * a[i] + 0.25F * b[i]);
        EXPECT(vf_sqrt(vf_abs(va))[i] == sqrtf(fabsf(a[i])));
        EXPECT(fabsf(vf_rsqrt_estimate(va * va + 1)[i] * hypotf(a[i], 1) - 1) < 4e-4F);
        EXPECT(vf_keep(va < vb, va)[i] == (a[i] < b[i] ? a[i] : 0));
        EXPECT(vf_select(va < 0, va, vb)[i] == (a[i] < 0 ? a[i] : b[i]));
        EXPECT(vf_from_int(vi_from_float(va))[i] == truncf(a[i]));
        EXPECT(vf_floor(va)[i] == floorf(a[i]));
    }
    return NULL;
}

static const char *check_doubles(const struct sample *sample) {
    const double *d = sample->d + 1;
    const vdouble vd = vd_load(d);
    double sum = 0, stored[VD_LANES + 2] = {0};
    vd_store(stored + 1, vd);
    for (int i = 0; i < VD_LANES; i++) {
        EXPECT(stored[i + 1] == d[i] && vd_splat(d[0])[i] == d[0]);
        EXPECT(vd_keep(vd > 0, vd)[i] == fmax(d[i], 0));
        EXPECT(vd_sqrt(vd * vd * 2)[i] == sqrt(d[i] * d[i] * 2));
        sum += d[i];
    }
    EXPECT(vd_sum(vd) == sum && stored[0] == 0 && stored[VD_LANES + 1] == 0);
    return NULL;
}

static const char *check_moves(const struct sample *sample) {
    const float *a = sample->a + 1;
    const int32_t *index = sample->index + 1;
    float floats[VF_LANES + 2] = {0};
    int32_t ints[VF_LANES + 2] = {0};
    vf_store(floats + 1, vf_load(a));
    vi_store(ints + 1, vi_load(index));
    EXPECT(floats[0] == 0 && floats[VF_LANES + 1] == 0 && ints[0] == 0 && ints[VF_LANES + 1] == 0);
    for (int i = 0; i < VF_LANES; i++)
        EXPECT(floats[i + 1] == a[i] && ints[i + 1] == index[i] && vi_lanes()[i] == i);
    return NULL;
}

static const char *check_reductions(const struct sample *sample) {
    float sum = 0, largest = -INFINITY;
    for (int i = 0; i < VF_LANES; i++) {
        sum += sample->a[i];
        largest = fmaxf(largest, sample->a[i]);
    }
    EXPECT(vf_sum(vf_load(sample->a)) == sum && vf_largest(vf_load(sample->a)) == largest);
    return NULL;
}

#ifndef SIMD_WIDE
static const char *check_shuffles(const struct sample *sample) {
    const float *a = sample->a + 1;
    const int32_t *index = sample->index + 1;
    EXPECT(vi_bits((vi_splat((int32_t)sample->bits) >> vi_lanes() & 1) != 0) == sample->bits);
    const struct lane_list list = vi_list_lanes(sample->bits);
    int listed = 0;
    for (int i = 0; i < VF_LANES; i++) {
        EXPECT(vf_gather(a, vi_load(index))[i] == a[index[i]]);
        EXPECT(vf_load_lanes(a, vi_load(index))[i] == a[index[i]]);
        EXPECT(list.lanes[i] >= 0 && list.lanes[i] < VF_LANES);
        if (sample->bits >> i & 1)
            EXPECT(list.lanes[listed++] == i);
    }
    EXPECT(list.count == listed);

    const vfloat va = vf_load(a), vb = vf_load(sample->b);
    float totals[] = {1, 2, 3, 4};
    vf_add_four_sums(totals, va, vb, 2 * va, va - vb);
    EXPECT(totals[0] == 1 + vf_sum(va) && totals[1] == 2 + vf_sum(vb));
    EXPECT(totals[2] == 3 + 2 * vf_sum(va) && totals[3] == 4 + vf_sum(va) - vf_sum(vb));
    return NULL;
}
#endif

static const char *failure(uint64_t seed) {
    static const char *(*const checks[])(const struct sample *) = {
        check_floats,   check_doubles, check_moves, check_reductions,
#ifndef SIMD_WIDE
        check_shuffles,
#endif
    };
    struct random random = random_stream(seed, 0, 0);
    struct sample sample = {.bits = (unsigned)(seed % (1U << VF_LANES))};
    for (int i = 0; i <= VF_LANES; i++) {
        sample.a[i] = roundf(random_float(&random, -40, 40)) / 8;
        sample.b[i] = roundf(random_float(&random, -40, 40)) / 8;
        sample.d[i] = round(random_between(&random, -40, 40)) / 8;
        sample.index[i] = (int32_t)random_below(&random, VF_LANES);
    }
    const char *failed = NULL;
    for (size_t i = 0; !failed && i < COUNT_OF(checks); i++)
        failed = checks[i](&sample);
    return failed;
}

const struct shim_check SIMD_EXPORT(shim_check) = {VF_LANES, failure};
