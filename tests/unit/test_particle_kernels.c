/* The particle fluid's kernels, in every instruction set, against plain loops over all pairs. */
#include "kinetty/base/random.h"
#include "physics/particle_fluid/kernels.h"
#include "support/check.h"

enum { COUNT = 403, PADDED = 408 };

static const float SPACING = 0.3F, REACH = 1.85F;
static const double TOLERANCE = 2e-5;

struct cloud {
    struct tagged_point now[PADDED], before[PADDED];
    struct neighbors cells;
};

struct plain_sums {
    int pairs;
    struct density_sums density;
    vec3 push;
    struct blend_sums blend;
    struct contact_sums contacts;
};

static void scatter(struct cloud *cloud, struct arena *arena, float half_side) {
    struct error error;
    struct pool *pool = pool_create(1, &error);
    struct random random = {7};
    float x[COUNT], y[COUNT], z[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const vec3 at = random_in_cube(&random, half_side);
        x[i] = at.x, y[i] = at.y, z[i] = at.z;
    }
    struct neighbor_search search = {x, y, z, COUNT, REACH * SPACING};
    neighbors_fit_bounds(&search);
    neighbors_init(&cloud->cells, arena, COUNT);
    require_done(pool && arena_check(arena, &error), &error);
    neighbors_build(&cloud->cells, pool, search);
    for (int i = 0; i < COUNT; i++) {
        const vec3 at = {cloud->cells.x[i], cloud->cells.y[i], cloud->cells.z[i]};
        cloud->now[i] = (struct tagged_point){at, random_float(&random, 0, 1)};
        cloud->before[i].at = vec3_add(at, random_in_cube(&random, 0.1F * SPACING));
    }
    pool_destroy(pool);
}

static vec3 offset(const struct tagged_point *points, int i, int j) {
    return vec3_scale(vec3_sub(points[i].at, points[j].at), 1 / SPACING);
}

static void add_contact(struct contact_sums *sums, vec3 was, vec3 lead) {
    const float depth = 1 - vec3_length(was);
    const vec3 normal = vec3_normalize(was);
    if (depth <= 0)
        return;
    sums->overlap = vec3_add_scaled(sums->overlap, normal, depth);
    sums->closing = vec3_add_scaled(sums->closing, normal, vec3_dot(lead, normal));
    sums->total_overlap += depth;
    sums->contacts++;
}

static struct plain_sums plain_loop(const struct cloud *cloud, int i) {
    struct plain_sums sums = {.density = {SMOOTHING_PEAK}};
    for (int j = 0; j < COUNT; j++) {
        const vec3 apart = offset(cloud->now, i, j), was = offset(cloud->before, i, j);
        const vec3 lead = vec3_sub(was, apart);
        const float q = vec3_length(apart) / SMOOTHING_REACH;
        if (j == i || vec3_length(apart) >= REACH)
            continue;
        const float weight = SMOOTHING_PEAK * powf(1 - q, 4) * (1 + 4 * q);
        const float derivative = SMOOTHING_PEAK * -20 * q * powf(1 - q, 3) / SMOOTHING_REACH;
        const vec3 gradient = vec3_scale(vec3_normalize(apart), derivative);
        sums.pairs++;
        sums.density.density += weight;
        sums.density.slope = vec3_add(sums.density.slope, gradient);
        sums.density.slope_squares += derivative * derivative;
        sums.push = vec3_add_scaled(sums.push, gradient, -(cloud->now[i].tag + cloud->now[j].tag));
        sums.blend.move = vec3_add_scaled(sums.blend.move, lead, weight);
        sums.blend.approach += weight * powf(fmaxf(vec3_dot(lead, apart), 0), 2);
        add_contact(&sums.contacts, was, lead);
    }
    return sums;
}

static int listed(struct pair_group pairs, int n) {
    int count = 0;
    for (int k = 0; k < pairs.length; k++)
        count += pairs.slots[k * GROUP + n] != pairs.first + n;
    return count;
}

static void check_group(const struct cloud *cloud, struct pair_group pairs) {
    const struct particle_kernels *kernels = SIMD_KERNELS(particle_kernels);
    const struct pair_points points = {cloud->now, cloud->before, 1 / SPACING};
    struct density_sums density[GROUP];
    struct blend_sums blend[GROUP];
    struct contact_sums contacts[GROUP];
    vec3 push[GROUP];
    kernels->density(points, pairs, density);
    kernels->push(points, pairs, push);
    kernels->blend(points, pairs, blend);
    kernels->contacts(points, pairs, contacts);
    for (int n = 0; n < GROUP && pairs.first + n < COUNT; n++) {
        const struct plain_sums plain = plain_loop(cloud, pairs.first + n);
        assert_int_equal(listed(pairs, n), plain.pairs);
        assert_near(density[n].density, plain.density.density, TOLERANCE);
        assert_near(vec3_distance(density[n].slope, plain.density.slope), 0, TOLERANCE);
        assert_near(density[n].slope_squares, plain.density.slope_squares, TOLERANCE);
        assert_near(vec3_distance(push[n], plain.push), 0, TOLERANCE);
        assert_near(vec3_distance(blend[n].move, plain.blend.move), 0, TOLERANCE);
        assert_near(blend[n].approach, plain.blend.approach, 0.01 * TOLERANCE);
        assert_near(vec3_distance(contacts[n].overlap, plain.contacts.overlap), 0, TOLERANCE);
        assert_near(vec3_distance(contacts[n].closing, plain.contacts.closing), 0, TOLERANCE);
        assert_near(contacts[n].total_overlap, plain.contacts.total_overlap, TOLERANCE);
        assert_near(contacts[n].contacts, plain.contacts.contacts, 0);
    }
}

static void for_each_group(float half_side,
                           void (*check)(const struct cloud *, struct pair_group)) {
    static struct cloud cloud;
    static struct bit_table bits;
    struct arena arena = {0};
    struct error error;
    int32_t slots[GROUP * PAIR_CAPACITY];
    bit_table_fill(&bits);
    scatter(&cloud, &arena, half_side);
    for (enum simd_set set = SIMD_BASE; set <= SIMD_AVX2; set++) {
        if (!simd_available(set))
            continue;
        require_done(simd_choose(set, &error), &error);
        for (int32_t first = 0; first < COUNT; first += GROUP)
            check(&cloud,
                  SIMD_KERNELS(particle_kernels)->find_pairs(&cloud.cells, &bits, first, slots));
    }
    arena_free(&arena);
}

TEST(kernels_agree_with_plain_loops) {
    for_each_group(3.7F * SPACING, check_group);
    for_each_group(9 * SPACING, check_group);
}

static void check_closed(const struct cloud *cloud, struct pair_group pairs) {
    (void)cloud;
    assert_between(pairs.length, PAIR_LIMIT, PAIR_CAPACITY);
    for (int i = 0; i < pairs.length * GROUP; i++)
        assert_between(pairs.slots[i], 0, PADDED - 1);
}

TEST(lists_are_closed_in_a_crowd) {
    for_each_group(0, check_closed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_plain_loops),
        cmocka_unit_test(lists_are_closed_in_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
