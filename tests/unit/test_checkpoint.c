/* The restart file: its layout, round trips, and every way of cutting or spoiling one. */
#include "kinetty/base/random.h"
#include "kinetty/formats/checkpoint.h"
#include "support/check.h"
#include "support/files.h"
#include "support/seal.h"

#include <string.h>

/* The checksum is zlib's. */
static const char SAMPLE[] = "\x89KINETTY\1\0\0\0"
                             "\4name\1\3\0\0\0\0\0\0\0owl"
                             "\1x\5\10\0\0\0\0\0\0\0\0\0\x80\x3f\0\0\0\xc0"
                             "\4none\6\0\0\0\0\0\0\0\0"
                             "\x4d\xf3\x3c\x39";

enum { SAMPLE_SIZE = sizeof SAMPLE - 1, VERSION_AT = 8, FIRST_LENGTH_AT = 18 };

struct fields {
    struct state_field items[6];
    size_t count;
};

static void visit_fields(void *context, struct state_visitor *visitor) {
    const struct fields *fields = context;
    for (size_t i = 0; i < fields->count; i++)
        visitor->visit(visitor, fields->items[i]);
}

static const char *written(struct fields fields) {
    struct error error;
    const char *path = temporary_path("written.ckpt");
    require_done(checkpoint_write(path, visit_fields, &fields, &error), &error);
    return path;
}

static const char *refusal(const void *bytes, size_t size) {
    static struct error error;
    error = (struct error){0};
    assert_null(checkpoint_parse(bytes, size, &error));
    assert_int_equal(error.kind, ERROR_FAILURE);
    return error.message;
}

TEST(the_layout_is_the_documented_one) {
    char name[] = "owl";
    float x[] = {1, -2};
    size_t size = 0;
    const struct fields fields = {
        {{"name", STATE_U8, name, 3}, {"x", STATE_F32, x, 2}, {"none", STATE_F64, NULL, 0}}, 3};
    const char *bytes = read_whole_file(written(fields), &size);
    assert_int_equal(size, SAMPLE_SIZE);
    uint8_t expected[SAMPLE_SIZE]; /* the sample is of version 1, whose layout still holds */
    memcpy(expected, SAMPLE, SAMPLE_SIZE);
    expected[VERSION_AT] = 2;
    seal(expected, SAMPLE_SIZE);
    assert_memory_equal(bytes, expected, SAMPLE_SIZE);
}

TEST(any_fields_come_back_bit_for_bit) {
    enum { MOST = 1500 }; /* several of the writer's blocks */
    static const char *const names[] = {"a", "ab", "b", "a.b", "", "abc"};
    static uint64_t data[COUNT_OF(names)][MOST], back[MOST + 1];
    for (uint64_t seed = 0; seed < 21; seed++) {
        struct random random = random_stream(seed, 0, 0);
        struct fields fields = {.count = seed % (COUNT_OF(names) + 1)};
        for (size_t i = 0; i < fields.count; i++) {
            for (size_t j = 0; j < MOST; j++)
                data[i][j] = random_bits(&random);
            const enum state_type type =
                STATE_U8 + (enum state_type)random_below(&random, STATE_F64);
            const size_t count = random_below(&random, seed % 2 ? MOST : 3);
            fields.items[i] = (struct state_field){names[i], type, data[i], count};
        }
        struct error error;
        struct checkpoint *checkpoint = checkpoint_open(written(fields), &error);
        require_done(checkpoint, &error);
        for (size_t i = fields.count; i-- > 0;) {
            struct state_field field = fields.items[i];
            const size_t size = field.count * state_type_size(field.type);
            field.data = memset(back, 0, sizeof back);
            assert_int_equal(checkpoint_count(checkpoint, field.name), field.count);
            require_done(checkpoint_read(checkpoint, field, &error), &error);
            require(memcmp(field.data, data[i], size) == 0 && ((uint8_t *)back)[size] == 0);
        }
        assert_int_equal(checkpoint_count(checkpoint, "abcd"), 0);
        checkpoint_close(checkpoint);
    }
}

TEST(every_truncation_is_refused) {
    assert_contains(refusal(SAMPLE, 0), "empty");
    for (size_t size = 1; size < SAMPLE_SIZE; size++) {
        assert_contains(refusal(SAMPLE, size), "cut short");
        assert_contains(refusal(SAMPLE, size), "offset");
    }
}

TEST(every_change_of_a_byte_is_refused) {
    for (size_t at = 0; at < SAMPLE_SIZE; at++)
        for (unsigned flip = 1; flip <= UINT8_MAX; flip += sanitized() ? 127 : 1) {
            uint8_t bytes[SAMPLE_SIZE];
            memcpy(bytes, SAMPLE, SAMPLE_SIZE);
            bytes[at] ^= (uint8_t)flip;
            assert_contains(refusal(bytes, SAMPLE_SIZE),
                            at < VERSION_AT ? "not a kinetty checkpoint" : "corrupt");
        }
}

TEST(a_right_checksum_excuses_neither_a_wrong_length_nor_another_version) {
    uint8_t bytes[SAMPLE_SIZE];
    memcpy(bytes, SAMPLE, SAMPLE_SIZE);
    seal(bytes, SAMPLE_SIZE);
    assert_memory_equal(bytes, SAMPLE, SAMPLE_SIZE);
    memset(bytes + FIRST_LENGTH_AT, 0xff, sizeof(uint64_t));
    seal(bytes, SAMPLE_SIZE);
    assert_contains(refusal(bytes, SAMPLE_SIZE), "record at offset 12");
    bytes[VERSION_AT] = CHECKPOINT_VERSION + 1;
    seal(bytes, SAMPLE_SIZE);
    assert_contains(refusal(bytes, SAMPLE_SIZE), "newer kinetty");
}

TEST(a_record_is_read_only_into_a_field_of_its_own_shape) {
    struct error error;
    struct checkpoint *checkpoint = checkpoint_parse((const uint8_t *)SAMPLE, SAMPLE_SIZE, &error);
    require_done(checkpoint, &error);
    double room[2] = {0};
    const struct state_field misfits[] = {{"x", STATE_F32, room, 1},
                                          {"x", STATE_F32, room, 3},
                                          {"x", STATE_F64, room, 1},
                                          {"x", STATE_U32, room, 2},
                                          {"y", STATE_F32, room, 2}};
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        assert_false(checkpoint_read(checkpoint, misfits[i], &error));
        assert_contains(error.message, formatted("record '%s'", misfits[i].name));
        assert_true(room[0] == 0);
    }
    char text[4];
    require_done(checkpoint_read_text(checkpoint, "name", text, sizeof text, &error), &error);
    assert_string_equal(text, "owl");
    assert_false(checkpoint_read_text(checkpoint, "name", text, sizeof text - 1, &error));
    assert_false(checkpoint_read_text(checkpoint, "x", text, sizeof text, &error));
    checkpoint_close(checkpoint);
}

TEST(an_error_names_the_file) {
    const char *const cases[][2] = {
        {temporary_path("missing.ckpt"), "cannot open"},
        {temporary_path(""), "regular file"},
        {temporary_text("empty.ckpt", ""), "empty"},
        {temporary_text("table.csv", "x,y,z\n1,2,3\n"), "use --load"},
        {temporary_file("cut.ckpt", SAMPLE, SAMPLE_SIZE - 9), "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        assert_null(checkpoint_open(cases[i][0], &error));
        assert_contains(error.message, cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_is_the_documented_one),
        cmocka_unit_test(any_fields_come_back_bit_for_bit),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_change_of_a_byte_is_refused),
        cmocka_unit_test(a_right_checksum_excuses_neither_a_wrong_length_nor_another_version),
        cmocka_unit_test(a_record_is_read_only_into_a_field_of_its_own_shape),
        cmocka_unit_test(an_error_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
