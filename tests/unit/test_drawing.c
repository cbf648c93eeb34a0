#include "kinetty/formats/drawing.h"
#include "support/check.h"
#include "support/files.h"

#include <string.h>

/* The drawing as lines of '#', '~' and ' ', or else the error. */
static const char *read_bytes(const void *bytes, size_t size) {
    static struct drawing drawing;
    static struct error error;
    struct stream *stream = stream_open(temporary_file("drawing.txt", bytes, size), NULL, &error);
    require_done(stream, &error);
    const bool read = drawing_read(stream, &drawing, &error);
    stream_close(stream);
    if (!read)
        return error.message;
    static char text[DRAWING_MAX_ROWS * (DRAWING_MAX_COLUMNS + 1) + 1];
    char *next = text;
    size_t water = 0;
    for (int row = 0; row < drawing.rows; row++) {
        for (int column = 0; column < drawing.columns; column++) {
            *next++ = " #~"[drawing.cell[row][column]];
            water += drawing.cell[row][column] == DRAWING_WATER;
        }
        *next++ = '\n';
    }
    *next = '\0';
    assert_int_equal(drawing.water_cells, water);
    return text;
}

static const char *read_text(const char *text) {
    return read_bytes(text, strlen(text));
}

static const char *repeated(const char *part, int times) {
    const char *text = "";
    for (int i = 0; i < times; i++)
        text = formatted("%s%s", text, part);
    return text;
}

TEST(blank_margins_go_and_inner_blanks_stay) {
    assert_string_equal(read_text("\n \n   #ab.#  \n\n    ###\n\n"), "#~~~#\n     \n ### \n");
}

TEST(line_ends_and_encodings_make_no_difference) {
    static const char LITTLE[] = "\xff\xfe#\0\xe9\0\r\0\n\0#\0#\0";
    static const char BIG[] = "\xfe\xff\0#\0\xe9\0\n\0#\0#";
    const char *const texts[] = {"#o\n##", "#o\r\n##\r\n\x1a", "#o\r##\r", "\xef\xbb\xbf#o\n##\n",
                                 "#\xe9\n##\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(read_text(texts[i]), "#~\n##\n");
    assert_string_equal(read_bytes(LITTLE, sizeof LITTLE - 1), "#~\n##\n");
    assert_string_equal(read_bytes(BIG, sizeof BIG - 1), "#~\n##\n");
}

TEST(columns_are_those_of_a_terminal) {
    assert_string_equal(read_text("#o\t#"), "#~      #\n");
    assert_string_equal(read_text("#\u2248e\u0301\u00a0\u200b#"), "#~~ #\n");
    assert_string_equal(read_text("\uff03\u6c34\u3000\U0001f30a#"), "##~~  ~~#\n");
}

TEST(a_drawing_without_water_is_refused) {
    assert_contains(read_text(""), "drawing.txt: the drawing is empty");
    assert_contains(read_text(" \n\t\n"), "is empty");
    assert_contains(read_text("# #\n###\n"), "has no water");
}

TEST(the_largest_drawing_is_read_and_a_larger_one_refused) {
    const char *line = repeated("~", DRAWING_MAX_COLUMNS),
               *column = repeated("~\n", DRAWING_MAX_ROWS);
    assert_string_equal(read_text(formatted("%s   ", line)), formatted("%s\n", line));
    assert_string_equal(read_text(formatted("\n%s\n\n", column)), column);
    assert_contains(read_text(formatted("#\n%s#", line)), "line 2: the drawing is too wide");
    assert_contains(read_text(formatted("%s\u6c34", line + 1)), "too wide");
    assert_contains(read_text(formatted("%s#", column)), "line 129: the drawing is too tall");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blank_margins_go_and_inner_blanks_stay),
        cmocka_unit_test(line_ends_and_encodings_make_no_difference),
        cmocka_unit_test(columns_are_those_of_a_terminal),
        cmocka_unit_test(a_drawing_without_water_is_refused),
        cmocka_unit_test(the_largest_drawing_is_read_and_a_larger_one_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
