/* Curves, their axes, and the text around the picture at any size. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/ui/help.h"
#include "kinetty/ui/panel.h"
#include "kinetty/ui/plot.h"
#include "support/check.h"
#include "support/files.h"
#include "ui/axis.h"

#include <string.h>

TEST(a_curve_keeps_every_peak_of_a_long_run) {
    static struct curve curve;
    for (int step = 0; step <= 300000; step++)
        curve_add(&curve, 0.01 * step, step == 123457 ? 9 : step == 7 ? -4 : 0);
    assert_in_range(curve.count, CURVE_BINS / 2, CURVE_BINS);
    assert_near(curve.bins[0].low, -4, 0);
    assert_near(curve.bins[(size_t)(1234.57 / curve.width)].high, 9, 0);
    curve_truncate(&curve, 1000);
    assert_near((double)curve.count * curve.width, 1000, curve.width);
}

TEST(ticks_span_any_range_on_whole_rows_with_labels_that_read_back) {
    struct random random = {18};
    for (int i = 0; i < 3000; i++) {
        const double scale = pow(10, random_between(&random, -30, 30));
        const double low = scale * random_between(&random, -1, 1) * (i % 7 != 0);
        const double high = low + scale * pow(10, random_between(&random, -17, 1));
        const int rows = 3 + (int)random_below(&random, 40);
        const struct axis axis = axis_on_rows(low, high, rows);
        const double row = (axis.high - axis.low) / (rows - 1);
        assert_true(axis.low <= low + row / 10 && axis.high >= high - row / 10);
        assert_in_range(axis.tick_count, 2, rows);
        for (int tick = 0; tick < axis.tick_count; tick++) {
            char label[NUMBER_TEXT_SIZE];
            axis_label(&axis, tick, label);
            assert_near(remainder((strtod(label, NULL) - axis.low) / row, 1), 0, 0.1);
            assert_near(strtod(label, NULL), axis_tick(&axis, tick), axis.step / 100);
        }
    }
}

static const char *text_of(const struct cell_grid *grid) {
    static char text[1 << 14];
    char *end = text;
    for (int row = 0; row < grid->rows; row++, *end++ = '\n')
        for (int column = 0; column < grid->columns; column++)
            *end++ = (char)cell_grid_at(grid, column, row)->glyph;
    *end = '\0';
    return text;
}

TEST(help_scrolls_to_its_last_key_and_takes_a_click_at_any_size) {
    const struct chrome chrome = {{.ascii = true}, registry_at(0), .title = ""};
    struct cell_grid grid = {0};
    for (int columns = 14; columns < 100; columns += 7) {
        for (int rows = 1; rows < 30; rows += 4) {
            struct help help = {true};
            const char *found = NULL, *text = NULL;
            for (int presses = 0; !found; presses++) {
                require(presses < 300 && cell_grid_reset(&grid, columns, rows));
                help_draw(&grid, (struct cell_box){0, 0, columns, rows}, &help, &chrome);
                found = strstr(text = text_of(&grid), "q Ctrl-C");
                help_key(&help, PRESS_DOWN);
            }
            const int at = (int)(found - text);
            assert_int_equal(
                help_mouse(&help, (struct mouse_report){MOUSE_PRESS, MOUSE_LEFT, at % (columns + 1),
                                                        at / (columns + 1)}),
                'q');
        }
    }
    cell_grid_free(&grid);
}

TEST(the_panel_shows_each_help_whole_at_80_columns) {
    struct cell_grid grid = {0};
    for (size_t i = 0; i < registry_count(); i++) {
        const struct chrome chrome = {{.ascii = true}, registry_at(i)};
        const struct param_table table = chrome.scene->params;
        const struct param_values values = param_defaults(table);
        for (struct panel panel = {true}; panel.row < table.count; panel.row++) {
            require(cell_grid_reset(&grid, 80, 11));
            panel_draw(&grid, (struct cell_box){0, 0, 80, 11}, &panel, &chrome, &values, "kinetty");
            const char *text = text_of(&grid), *help = table.rows[panel.row].help;
            assert_contains(text, formatted("> %s ", table.rows[panel.row].name));
            assert_contains(text, formatted("%s;", strrchr(formatted(" %s", help), ' ')));
        }
    }
    cell_grid_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_keeps_every_peak_of_a_long_run),
        cmocka_unit_test(ticks_span_any_range_on_whole_rows_with_labels_that_read_back),
        cmocka_unit_test(help_scrolls_to_its_last_key_and_takes_a_click_at_any_size),
        cmocka_unit_test(the_panel_shows_each_help_whole_at_80_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
