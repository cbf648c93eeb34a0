/* The cell list against a double loop. */
#include "kinetty/base/random.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/neighbors.h"
#include "support/check.h"

#include <string.h>

enum { MOST = 300, MANY = 9000 };

static float xs[MANY], ys[MANY], zs[MANY];
static uint8_t visits[MOST][MOST];
static struct arena arena;
static struct neighbors list;
static struct pool *pool;

static int set_up(void **fixture __attribute__((unused))) {
    struct error error;
    neighbors_init(&list, &arena, MANY);
    pool = pool_create(3, &error);
    return pool && arena_check(&arena, &error) ? 0 : -1;
}

static int tear_down(void **fixture __attribute__((unused))) {
    pool_destroy(pool);
    arena_free(&arena);
    return 0;
}

static void place(size_t i, vec3 point) {
    xs[i] = point.x;
    ys[i] = point.y;
    zs[i] = point.z;
}

static struct neighbor_search scatter(struct random *random, size_t count, float radius) {
    for (size_t i = 0; i < count; i++)
        place(i, random_in_cube(random, 1));
    return (struct neighbor_search){xs, ys, zs, count, radius, {-1, -1, -1}, {1, 1, 1}};
}

static bool are_near(size_t a, size_t b, float radius) {
    const vec3 apart = {xs[a] - xs[b], ys[a] - ys[b], zs[a] - zs[b]};
    return radius > 0 && vec3_dot(apart, apart) < radius * radius;
}

static void count_visit(void *context, uint32_t a, uint32_t b) {
    require(a < b && b < list.count);
    visits[a][b]++;
    ++*(size_t *)context;
}

static void check_runs(int32_t slot, float radius) {
    struct neighbor_run runs[NEIGHBOR_RUNS];
    bool covered[MOST] = {false};
    neighbors_runs(&list, list.cell[slot], runs);
    for (int r = 0; r < NEIGHBOR_RUNS; r++) {
        require(runs[r].begin >= (r > 0 ? runs[r - 1].end : 0));
        require(runs[r].begin <= runs[r].end && runs[r].end <= (int32_t)list.count);
        for (int32_t j = runs[r].begin; j < runs[r].end; j++)
            covered[list.order[j]] = true;
    }
    require(runs[NEIGHBOR_RUNS / 2].begin <= slot && slot < runs[NEIGHBOR_RUNS / 2].end);
    for (size_t other = 0; other < list.count; other++)
        require(covered[other] || !are_near(list.order[slot], other, radius));
}

/* Gives the number of pairs. */
static size_t check_search(struct neighbor_search search) {
    size_t pairs = 0;
    neighbors_build(&list, pool, search);
    memset(visits, 0, sizeof visits);
    neighbors_visit_pairs(&list, count_visit, &pairs);
    for (size_t a = 0; a < search.count; a++) {
        check_runs((int32_t)a, search.radius);
        for (size_t b = a + 1; b < search.count; b++)
            require(visits[a][b] == are_near(a, b, search.radius));
    }
    return pairs;
}

TEST(it_finds_exactly_the_pairs_of_a_double_loop) {
    size_t pairs = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = random_stream(seed, 0, 0);
        const size_t count = random_below(&random, MOST + 1);
        const float radius = expf(random_float(&random, -4, 1));
        struct neighbor_search search = scatter(&random, count, radius);
        /* Bounds that are too small, too large, off centre or inside out. */
        search.low = vec3_add(search.low, random_in_cube(&random, 1.5F));
        search.high = vec3_add(search.high, random_in_cube(&random, 1.5F));
        if (seed % 4 == 0)
            neighbors_fit_bounds(&search);
        pairs += check_search(search);
    }
    assert_true(pairs > 10000);
}

TEST(rounding_loses_no_pair_on_a_lattice_of_one_radius) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        struct random random = random_stream(seed, 1, 0);
        const float radius = random_float(&random, 0.01F, 3);
        const float origin = random_float(&random, -100, 100);
        for (size_t i = 0; i < MOST; i++)
            place(i, (vec3){origin + (float)i * radius * 0.999999F, 0, 0});
        struct neighbor_search search = {xs, ys, zs, MOST, radius};
        neighbors_fit_bounds(&search);
        assert_true(check_search(search) > 0);
    }
}

TEST(any_radius_bounds_and_coordinates_are_safe) {
    static const float odd[] = {0, -1, 1e-30F, 0.3F, 100, 1e30F, INFINITY, -INFINITY, NAN};
    struct random random = random_stream(1, 2, 0);
    for (size_t r = 0; r < COUNT_OF(odd); r++)
        for (size_t b = 0; b < COUNT_OF(odd); b++) {
            struct neighbor_search search = scatter(&random, 100, odd[r]);
            for (size_t i = 0; i < COUNT_OF(odd); i++)
                xs[i] = ys[i + 5] = zs[i + 10] = odd[i];
            search.low.x = search.low.y = -odd[b];
            search.high.y = search.high.z = odd[b];
            check_search(search);
            neighbors_fit_bounds(&search);
            assert_true(isfinite(search.low.x) && isfinite(search.high.z));
            check_search(search);
        }
}

TEST(points_in_one_spot_are_all_neighbors) {
    for (size_t i = 0; i < MOST; i++)
        place(i, (vec3){3, 4, 5});
    struct neighbor_search search = {xs, ys, zs, MOST, 0.1F};
    neighbors_fit_bounds(&search);
    assert_int_equal(check_search(search), MOST * (MOST - 1) / 2);
    search.radius = 0;
    assert_int_equal(check_search(search), 0);
}

TEST(the_sort_is_stable_and_carries_other_arrays) {
    static uint32_t names[MANY], sorted_names[MANY];
    struct random random = random_stream(1, 3, 0);
    neighbors_build(&list, pool, scatter(&random, MANY, 0.001F));
    neighbors_build(&list, pool, scatter(&random, MANY - 20, 0.2F));
    for (uint32_t i = 0; i < MANY; i++)
        names[i] = 7 * i;
    neighbors_permute(&list, pool, &(struct neighbor_array){names, sorted_names}, 1);
    for (size_t slot = 0; slot < list.count; slot++) {
        const uint32_t i = list.order[slot];
        require(list.x[slot] == xs[i] && list.y[slot] == ys[i] && list.z[slot] == zs[i]);
        require(sorted_names[slot] == 7 * i);
        require(slot == 0 || list.cell[slot - 1] < list.cell[slot] ||
                (list.cell[slot - 1] == list.cell[slot] && list.order[slot - 1] < i));
    }
    for (size_t slot = list.count; slot < list.count + SIMD_MAX_LANES; slot++)
        require(list.x[slot] == 0 && list.y[slot] == 0 && list.z[slot] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_exactly_the_pairs_of_a_double_loop),
        cmocka_unit_test(rounding_loses_no_pair_on_a_lattice_of_one_radius),
        cmocka_unit_test(any_radius_bounds_and_coordinates_are_safe),
        cmocka_unit_test(points_in_one_spot_are_all_neighbors),
        cmocka_unit_test(the_sort_is_stable_and_carries_other_arrays),
    };
    struct error error;
    int failures = 0;
    for (enum simd_set set = SIMD_BASE; set <= SIMD_AVX2; set++)
        if (simd_choose(set, &error))
            failures += cmocka_run_group_tests_name(simd_set_names[set], tests, set_up, tear_down);
    return failures;
}
