/* Parameters, text, sorting, random numbers, memory, state and the SIMD shim. */
#include "kinetty/base/array.h"
#include "kinetty/base/memory.h"
#include "kinetty/base/param.h"
#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/base/state.h"
#include "support/check.h"
#include "support/files.h"
#include "support/shim_check.h"

#include <float.h>
#include <string.h>

enum { GRAVITY, BODIES, METHOD };

static const char *const METHODS[] = {"euler", "leapfrog", "hermite", NULL};
static const struct param ROWS[] = {
    [GRAVITY] = {"gravity", "", "m/s^2", 9.81, -0.5, 1e6},
    [BODIES] = {"bodies", "", .initial = 50, .low = 1, .high = 1000, .whole = true},
    [METHOD] = {"method", "", .initial = 1, .choices = METHODS},
};
static const struct param_table TABLE = {ROWS, COUNT_OF(ROWS)};

TEST(assignments_set_and_mark_their_rows) {
    struct error error;
    struct param_values values = param_defaults(TABLE);
    require_done(param_assign_all(TABLE, &values, "  bodies=2  method=hermite bodies=1e3 ", &error),
                 &error);
    assert_true(values.value[GRAVITY] == 9.81 && !values.set_by_user[GRAVITY]);
    assert_true(values.value[BODIES] == 1000 && values.set_by_user[BODIES]);
    assert_true(values.value[METHOD] == 2 && values.set_by_user[METHOD]);
    char text[PARAM_TEXT_SIZE];
    param_format(&ROWS[METHOD], 2, text);
    assert_string_equal(text, "hermite");
    param_format_range(&ROWS[METHOD], text);
    assert_string_equal(text, "euler|leapfrog|hermite");
    param_format_range(&ROWS[GRAVITY], text);
    assert_string_equal(text, "-0.5 to 1000000 m/s^2");
}

TEST(a_bad_assignment_names_its_fault_and_changes_nothing) {
    const char *const cases[][2] = {
        {"gravity", "write NAME=VALUE"},
        {"gravity=", "gravity must be a number from -0.5 to 1000000"},
        {"gravity=-0.51", "not '-0.51'"},
        {"gravity=nan", "not 'nan'"},
        {"gravity=1e999", "not '1e999'"},
        {"gravity=9,81", "not '9,81'"},
        {"bodies=2.5", "whole number from 1 to 1000"},
        {"bodies=1001", "not '1001'"},
        {"gravtiy=1", "did you mean 'gravity'"},
        {"BODIES=1", "did you mean 'bodies'"},
        {"method=rk4", "unknown method 'rk4'; choose from euler, leapfrog, hermite"},
        {"method=leap", "did you mean 'leapfrog'? Choose from euler, leapfrog, hermite"},
        {"=1", "unknown parameter ''"},
        {"method=\033[2J", "'?[2J'"},
        {formatted("gravity=%0300d", 1), "too long"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error = {0};
        struct param_values values = param_defaults(TABLE);
        assert_false(param_assign_all(TABLE, &values, cases[i][0], &error));
        assert_int_equal(error.kind, ERROR_USAGE);
        assert_contains(error.message, cases[i][1]);
        for (size_t row = 0; row < TABLE.count; row++)
            assert_true(values.value[row] == ROWS[row].initial && !values.set_by_user[row]);
    }
}

TEST(numbers_are_written_briefly_and_read_back_exactly) {
    struct random random = {1};
    char text[NUMBER_TEXT_SIZE];
    for (int i = 0; i < 5000; i++) {
        const int exponent = (int)random_below(&random, 2000) - 1000;
        const double number = ldexp(random_between(&random, -1, 1), exponent);
        double read = 0;
        text_from_number(number, text);
        require(text_to_number(text, &read) && read == number);
    }
    text_from_number(0.1, text);
    assert_string_equal(text, "0.1");
    text_from_number(-DBL_MAX, text);
    assert_string_equal(text, "-1.7976931348623157e+308");
    text_from_bytes(999, text);
    assert_string_equal(text, "999 bytes");
    text_from_bytes(999.6e6, text);
    assert_string_equal(text, "1 GB");
}

TEST(every_character_survives_utf8) {
    char bytes[5];
    for (uint32_t character = 1; character <= 0x10ffff; character++) {
        const size_t size = text_encode_utf8(character, bytes);
        const bool surrogate = character >> 11 == 0xd800 >> 11;
        const char *at = bytes;
        bytes[size] = '\0';
        require(text_decode_utf8(&at) == (surrogate ? 0xfffd : character));
        require(at == bytes + (surrogate ? 1 : size));
    }
    assert_memory_equal(bytes, "\xf4\x8f\xbf\xbf", 4);
    bytes[text_encode_utf8(0x20ac, bytes)] = '\0';
    assert_string_equal(bytes, "\xe2\x82\xac");
}

TEST(sanitized_text_cannot_steer_a_terminal) {
    static const char *const cases[][2] = {
        {"caf\xc3\xa9 \xf0\x9f\x90\xa6", "caf\xc3\xa9 \xf0\x9f\x90\xa6"},
        {"\033]0;x\a\r\n\x7f", "?]0;x????"},
        {"\xc2\x9bm \x9bm", "?m ?m"},        /* CSI, encoded and bare */
        {"\xc0\x9b \xe0\x80\x9b", "?? ???"}, /* ESC in too many bytes */
        {"\xf4\x90\x80\x80", "????"},        /* beyond Unicode */
        {"x\xe2\x80\xa8y\xe2\x82", "x?y??"}, /* a line separator, and a cut sequence */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[32] = "";
        text_append(text, sizeof text, "%s", cases[i][0]);
        text_sanitize(text);
        assert_string_equal(text, cases[i][1]);
    }
}

TEST(long_text_is_cut_to_fit) {
    char text[8] = "abc";
    text_append(text, sizeof text, "%d", 123456);
    text_append(text, sizeof text, "more");
    assert_string_equal(text, "abc1234");
    struct error error;
    error_set(&error, ERROR_USAGE, "the cause");
    error_prefix(&error, "%01000d", 0);
    assert_contains(error.message, "0: the cause");
    assert_int_equal(error.kind, ERROR_USAGE);
}

static int by_key_then_index(const void *first, const void *second) {
    const struct sort_item *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->index < b->index ? -1 : 1;
}

TEST(sorting_and_selecting_agree_with_qsort) {
    enum { MOST = 300 };
    for (size_t count = 0; count < MOST; count += 1 + count / 8) {
        struct random random = {count};
        struct sort_item items[MOST], spare[MOST], expected[MOST];
        float values[MOST], shuffled[MOST];
        for (uint32_t i = 0; i < count; i++) {
            const float value = random_float(&random, -3, 3);
            values[i] = count % 2 ? value : floorf(value); /* many ties */
            items[i] = expected[i] = (struct sort_item){sort_key_of_float(values[i]), i};
        }
        sort_items(items, spare, count);
        qsort(expected, count, sizeof *expected, by_key_then_index);
        for (size_t rank = 0; rank < count; rank++) {
            require(items[rank].index == expected[rank].index);
            require(rank == 0 || values[items[rank - 1].index] <= values[items[rank].index]);
            memcpy(shuffled, values, count * sizeof *values);
            require(sort_select(shuffled, count, rank) == values[items[rank].index]);
        }
    }
    static const float rising[] = {-INFINITY, -FLT_MAX, -1, -FLT_MIN, 0, FLT_MIN, 1, INFINITY};
    for (size_t i = 1; i < COUNT_OF(rising); i++)
        assert_true(sort_key_of_float(rising[i - 1]) < sort_key_of_float(rising[i]));
}

TEST(random_bits_are_those_of_splitmix64) {
    struct random random = {0};
    assert_int_equal(random_bits(&random), 0xe220a8397b1dcdafU);
    assert_int_equal(random_bits(&random), 0x6e789e6aa1b965f4U);
    assert_int_equal(random_bits(&random), 0x06c45d188009454fU);
}

/* One draw from each of many streams, as a scene uses them. Bounds are five standard errors. */
TEST(neighboring_streams_are_independent_and_have_the_right_moments) {
    enum { SIDE = 30, COUNT = SIDE * SIDE * SIDE };
    double unit = 0, lagged = 0, last = 0, normal[3] = {0}, x_squared = 0, sixes = 0;
    for (uint64_t i = 0; i < COUNT; i++) {
        struct random random = random_stream(i / SIDE / SIDE, i / SIDE % SIDE, i % SIDE);
        const double u = random_unit(&random) - 0.5, n = random_normal(&random);
        const vec3 direction = random_direction(&random);
        require(u >= -0.5 && u < 0.5 && fabsf(vec3_length(direction) - 1) < 1e-6F);
        unit += u;
        lagged += u * last;
        last = u;
        normal[0] += n;
        normal[1] += n * n;
        normal[2] += n * n * n * n;
        x_squared += direction.x * direction.x;
        sixes += random_below(&random, 6) == 5;
    }
    const double errors = 5 / sqrt(COUNT);
    assert_near(unit / COUNT, 0, errors / sqrt(12));
    assert_near(lagged / COUNT, 0, errors / 12);
    assert_near(normal[0] / COUNT, 0, errors);
    assert_near(normal[1] / COUNT, 1, errors * sqrt(2));
    assert_near(normal[2] / COUNT, 3, errors * sqrt(96));
    assert_near(x_squared / COUNT, 1.0 / 3, errors * sqrt(4.0 / 45));
    assert_near(sixes / COUNT, 1.0 / 6, errors * sqrt(5.0 / 36));
    assert_true(random_stream(1, 2, 3).state != random_stream(1, 3, 2).state);
    assert_true(random_stream(1, 2, 3).state != random_stream(2, 1, 3).state);
}

enum { ALIGNMENT = 64, PADDING = 64 };

TEST(an_arena_is_zeroed_aligned_and_padded_and_remembers_a_failure) {
    struct arena arena = {0};
    struct error error;
    for (size_t size = 0; size < 200; size += 7) {
        uint8_t *bytes = ARENA_NEW(&arena, uint8_t, size);
        require(bytes && (uintptr_t)bytes % ALIGNMENT == 0);
        for (size_t i = 0; i < size + PADDING; i++)
            require(bytes[i]++ == 0);
    }
    assert_true(arena_check(&arena, &error));
    assert_null(ARENA_NEW(&arena, double, SIZE_MAX / sizeof(double) + 2)); /* wraps to 8 bytes */
    assert_non_null(ARENA_NEW(&arena, double, 1));
    assert_false(arena_check(&arena, &error));
    assert_contains(error.message, "out of memory");
    arena_free(&arena);
    assert_true(memory_require(1e6, &error, "a little"));
    assert_false(memory_require(2e16, &error, "%d stars", 7));
    assert_contains(error.message, "7 stars would need 20 PB of memory, but only");
}

TEST(scratch_blocks_never_overlap_and_a_steady_frame_allocates_nothing) {
    enum { BLOCKS = 5 };
    static const size_t sizes[] = {10, 10, 1000, 1000, 30, 1000};
    struct scratch scratch = {0};
    for (size_t frame = 0; frame < COUNT_OF(sizes); frame++) {
        uint8_t *blocks[BLOCKS];
        scratch_reset(&scratch);
        const struct arena_block *before = scratch.arena.blocks;
        for (int i = 0; i < BLOCKS; i++) {
            blocks[i] = SCRATCH_NEW(&scratch, uint8_t, sizes[frame]);
            require(blocks[i] && (uintptr_t)blocks[i] % ALIGNMENT == 0);
            memset(blocks[i], i, sizes[frame] + PADDING);
        }
        for (int i = 0; i < BLOCKS; i++)
            require(blocks[i][0] == i && blocks[i][sizes[frame] + PADDING - 1] == i);
        assert_int_equal(scratch.arena.blocks != before, frame == 0 || frame == 2);
    }
    assert_null(SCRATCH_NEW(&scratch, double, SIZE_MAX / sizeof(double) + 2));
    scratch_free(&scratch);
}

TEST(a_value_that_is_not_finite_is_found_in_any_place) {
    enum { COUNT = 19 };
    static const float spoilers[] = {NAN, INFINITY, -INFINITY};
    for (size_t place = 0; place < COUNT; place++) {
        float floats[COUNT] = {FLT_MAX, -FLT_MAX, FLT_MAX};
        double doubles[COUNT] = {DBL_MAX, DBL_MAX};
        doubles[place] = floats[place] = spoilers[place % COUNT_OF(spoilers)];
        for (size_t count = 0; count <= COUNT; count++) {
            require(state_field_is_finite((struct state_field){"", STATE_F32, floats, count}) ==
                    (count <= place));
            require(state_field_is_finite((struct state_field){"", STATE_F64, doubles, count}) ==
                    (count <= place));
        }
        require(state_field_is_finite((struct state_field){"", STATE_U32, floats, COUNT}));
    }
}

TEST(the_simd_shim_agrees_with_scalar_code_in_each_set) {
    for (enum simd_set set = SIMD_BASE; set < SIMD_SET_COUNT; set++) {
        struct error error;
        assert_int_equal(simd_choose(set, &error), simd_available(set));
        if (!simd_available(set))
            continue;
        assert_int_equal(SIMD_WIDE_KERNELS(shim_check)->lanes, 4 << (set - SIMD_BASE));
        for (uint64_t seed = 0; seed < 1U << SIMD_MAX_LANES; seed++) {
            const char *failure = SIMD_WIDE_KERNELS(shim_check)->failure(seed);
            if (failure)
                fail_msg("%s: %s", simd_set_names[set], failure);
        }
    }
}

TEST(an_array_grows_and_survives_a_refusal) {
    ARRAY(size_t) squares = {0};
    for (size_t i = 0; i < 1000; i++)
        assert_true(ARRAY_PUSH(&squares, squares.count * squares.count));
    require(!ARRAY_RESERVE(&squares, SIZE_MAX / 2));
    assert_int_equal(squares.count, 1000);
    for (size_t i = 0; i < squares.count; i++)
        assert_int_equal(squares.items[i], i * i);
    ARRAY_FREE(&squares);
    assert_null(squares.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_grows_and_survives_a_refusal),
        cmocka_unit_test(assignments_set_and_mark_their_rows),
        cmocka_unit_test(a_bad_assignment_names_its_fault_and_changes_nothing),
        cmocka_unit_test(numbers_are_written_briefly_and_read_back_exactly),
        cmocka_unit_test(every_character_survives_utf8),
        cmocka_unit_test(sanitized_text_cannot_steer_a_terminal),
        cmocka_unit_test(long_text_is_cut_to_fit),
        cmocka_unit_test(sorting_and_selecting_agree_with_qsort),
        cmocka_unit_test(random_bits_are_those_of_splitmix64),
        cmocka_unit_test(neighboring_streams_are_independent_and_have_the_right_moments),
        cmocka_unit_test(an_arena_is_zeroed_aligned_and_padded_and_remembers_a_failure),
        cmocka_unit_test(scratch_blocks_never_overlap_and_a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_value_that_is_not_finite_is_found_in_any_place),
        cmocka_unit_test(the_simd_shim_agrees_with_scalar_code_in_each_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
