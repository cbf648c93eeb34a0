#include "kinetty/base/simd_choice.h"
#include "support/bench.h"
#include "support/gravity_sample.h"

#include <math.h>
#include <stdio.h>

enum { DIRECT_BODIES = 4096, TREE_BODIES = 100000, CHECKED_BODIES = 2000 };

static void *prepare_single(int scale, struct pool *pool) {
    return sample_plummer((size_t)scale * DIRECT_BODIES, 1, GRAVITY_DIRECT, pool);
}

static void *in_double(struct sample *sample) {
    sample->settings.precision = GRAVITY_DOUBLE;
    return sample;
}

static void *prepare_double(int scale, struct pool *pool) {
    return in_double(prepare_single(scale, pool));
}

/* For a processor that has AVX-512, to show what one without it would do. */
static void *on_avx2(void *sample) {
    struct error error;
    if (simd_chosen() == SIMD_AVX512)
        simd_choose(SIMD_AVX2, &error);
    return sample;
}

static void *prepare_single_avx2(int scale, struct pool *pool) {
    return on_avx2(prepare_single(scale, pool));
}

static void *prepare_double_avx2(int scale, struct pool *pool) {
    return on_avx2(prepare_double(scale, pool));
}

static void *prepare_tree(int scale, struct pool *pool) {
    return sample_plummer((size_t)scale * TREE_BODIES, 1, GRAVITY_TREE, pool);
}

/* The widest angle, in hundredths, that keeps to the bound of check_tree. */
static void *prepare_tree_at_bound(int scale, struct pool *pool) {
    struct sample *sample = prepare_tree(scale, pool);
    sample->settings.theta = 0.52;
    return sample;
}

static void accelerate(void *sample) {
    sample_accelerate(sample);
}

static void accelerate_with_energy(void *sample) {
    sample_accelerate_with_energy(sample);
}

static bool check_direct(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct sample *sample = state;
    const double error = sample_force_error(sample, 1, CHECKED_BODIES);
    snprintf(text, BENCH_TEXT_SIZE, "forces within %.1e", error);
    return error < (sample->settings.precision == GRAVITY_DOUBLE ? 1e-13 : 1e-4);
}

static bool check_tree(void *sample, char text[BENCH_TEXT_SIZE]) {
    const double error = sample_force_error(sample, 0.99, CHECKED_BODIES);
    snprintf(text, BENCH_TEXT_SIZE, "99%% of forces within %.2f%%", 100 * error);
    return error <= 0.0055;
}

static bool check_energy(void *state, char text[BENCH_TEXT_SIZE]) {
    struct sample *sample = state;
    double direct = 0;
    sample->settings.solver = GRAVITY_DIRECT;
    gravity_evaluate(sample->gravity, &sample->settings, sample_bodies(sample),
                     (struct gravity_results){.potential_energy = &direct});
    const double error = fabs(sample->energy / direct - 1);
    snprintf(text, BENCH_TEXT_SIZE, "energy within %.1e", error);
    return error < 1e-4;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Direct gravity, 4096 bodies, single", 1 / 15.0, prepare_single, accelerate, check_direct,
         .fixed_size = true},
        {"Direct gravity, 4096 bodies, double", 1 / 5.5, prepare_double, accelerate, check_direct,
         .fixed_size = true},
        {"Direct gravity, single, held to AVX2", 0, prepare_single_avx2, accelerate, check_direct,
         .fixed_size = true},
        {"Direct gravity, double, held to AVX2", 0, prepare_double_avx2, accelerate, check_direct,
         .fixed_size = true},
        {"Tree gravity with its build, 100,000 bodies", 0, prepare_tree, accelerate, check_tree},
        {"Tree gravity, the same at theta 0.52", 0.6, prepare_tree_at_bound, accelerate, check_tree,
         .serial = true, .scalar = true, .fixed_size = true},
        {"Tree gravity and potential energy, 100,000 bodies", 0, prepare_tree,
         accelerate_with_energy, check_energy, .serial = true, .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
