/* Parameters that are texts and vectors. */
#include "kinetty/base/param.h"
#include "kinetty/base/random.h"
#include "support/check.h"
#include "support/files.h"

#include <string.h>

enum { WORDS, WIND, LAST };

static const struct param ROWS[] = {
    [WORDS] = {"words", "", .text = "two words"},
    [WIND] = {"wind", "", "m/s", .low = -10, .high = 10, .length = 3, .text = "1,0,-2.5"},
    [LAST] = {"last", "", .initial = 1, .high = 2},
};
static const struct param_table TABLE = {ROWS, COUNT_OF(ROWS)};

TEST(initial_values_come_from_their_text) {
    const struct param_values values = param_defaults(TABLE);
    assert_string_equal(param_text(&values, WORDS), "two words");
    assert_true(param_vector(&values, WIND)[2] == -2.5 && !values.set_by_user[WIND]);
}

TEST(a_bad_value_names_its_fault_and_changes_nothing) {
    const char *const cases[][2] = {
        {"wind=3,2", "3 numbers"},     {"wind=3,2,1,0", "3 numbers"},
        {"wind=3,2,11", "not '11'"},   {"wind=3,,1", "not ''"},
        {"words=a\033[2J", "control"}, {formatted("words=%0128d", 1), "at most 127"},
    };
    const struct param_values initial = param_defaults(TABLE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        struct param_values values = initial;
        assert_false(param_assign(TABLE, &values, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_true(param_equal(TABLE, &values, &initial, WORDS) &&
                    param_equal(TABLE, &values, &initial, WIND));
    }
}

TEST(any_values_survive_their_list) {
    static const char letters[] = "ab '\"\\=,#";
    struct random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        struct error error;
        struct param_values values = param_defaults(TABLE), read = values;
        char text[PARAM_TEXT_SIZE] = "", list[PARAM_LIST_SIZE];
        for (int i = 0; i < trial % PARAM_TEXT_SIZE; i++)
            text[i] = letters[random_below(&random, sizeof letters - 1)];
        require_done(param_set(TABLE, &values, WORDS, text, &error), &error);
        values.compound[WIND].vector[1] = 1.0 / (trial + 3);
        values.value[LAST] = 2;
        param_format_all(TABLE, &values, list);
        require_done(param_assign_all(TABLE, &read, list, &error), &error);
        assert_string_equal(param_text(&read, WORDS), text);
        assert_true(param_vector(&read, WIND)[1] == 1.0 / (trial + 3) && read.value[LAST] == 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initial_values_come_from_their_text),
        cmocka_unit_test(a_bad_value_names_its_fault_and_changes_nothing),
        cmocka_unit_test(any_values_survive_their_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
