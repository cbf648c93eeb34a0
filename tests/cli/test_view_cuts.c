/* `kinetty view` as an instrument: cuts, columns by name, ticks, read-outs, grids and meshes. */
#include "kinetty/base/random.h"
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 11 };

static const char *succeeding(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s", outcome.status, outcome.err);
    return outcome.out;
}

static double field_of(const char *path, const char *options, const char *name) {
    return last_field(succeeding(shell_run("kinetty view %s --stats %s", path, options)), name);
}

static void assert_usage_error(const char *path, const char *options, const char *cause) {
    const struct outcome outcome = shell_run("kinetty view %s --stats %s", path, options);
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, cause);
}

/* A cubic lattice from 0 to 10, without the atoms within 3 of its middle. `depth` is the square of
 * the distance from there, and the lowest layer is oxygen. */
static const char *crystal_file(void) {
    const char *path = temporary_path("crystal.csv");
    FILE *out = fopen(path, "w");
    require(out && fputs("x,y,z,type,depth\n", out) >= 0);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        const int depth = (x - 5) * (x - 5) + (y - 5) * (y - 5) + (z - 5) * (z - 5);
        if (depth > 9)
            fprintf(out, "%d,%d,%d,%s,%d\n", x, y, z, z == 0 ? "O" : "Cu", depth);
    }
    require(fclose(out) == 0);
    return path;
}

/* There are 123 whole points within 3 of one, 29 of them in its plane, and 24 at the root of 10. */
TEST(where_and_slab_count_what_passes) {
    static const struct {
        const char *options;
        int shown;
    } cuts[] = {
        {"", 1331 - 123},
        {"--slab z,5,1", 121 - 29},
        {"--slab x,0.5,1", 242},
        {"--where 'depth<=10'", 24},
        {"--where 'DEPTH = 10' --where 'z>7'", 4},
        {"--where 'depth<11 and z==5'", 8},
        {"--where type==O", 121},
        {"--where 'type!=O' --slab y,0,1", 110},
        {"--where 'x>10'", 0},
    };
    const char *path = crystal_file();
    for (size_t i = 0; i < COUNT_OF(cuts); i++)
        assert_near(field_of(path, cuts[i].options, "shown"), cuts[i].shown, 0);
    assert_near(field_of(path, "--slab z,5,1 -s color=depth", "value_max"), 50, 0);
    assert_int_equal(
        count_lines(succeeding(shell_run("kinetty view %s --where 'depth<11' --save -", path))),
        25);
    assert_usage_error(path, "--where 'csp>4'", "x, y, z, type, depth");
    assert_usage_error(path, "--where depth", "is no test");
    assert_usage_error(path, "--where 'depth>deep'", "needs a number");
    assert_usage_error(path, "-s color=csp", "depth");
    assert_usage_error(path, "-s range=2,1", "the lower first");
}

TEST(list_names_the_columns_and_the_types) {
    const char *out = succeeding(shell_run("kinetty view %s --list | tr -s ' '", crystal_file()));
    assert_contains(out, "1208 bodies");
    assert_contains(out, " depth 10 to 75\n");
    assert_contains(out, " O 121\n");
}

static char cell_of(const char *picture, int column, int row) {
    for (; row > 0; row--)
        picture = strchr(picture, '\n') + 1;
    return (size_t)column < strcspn(picture, "\n") ? picture[column] : ' ';
}

TEST(a_slab_shows_a_void_on_a_small_screen) {
    static const char command[] = "kinetty view %s --frame --size 80x24 -s guides=off %s";
    const char *cut = succeeding(shell_run(command, crystal_file(), "--slab y,5,1"));
    const char *whole = succeeding(shell_run(command, crystal_file(), "--camera 0,0 --ortho"));
    int in_cut = 0, in_whole = 0;
    for (int i = 0; i < 12 * 6; i++) {
        in_cut += cell_of(cut, 34 + i % 12, 9 + i / 12) != ' ';
        in_whole += cell_of(whole, 34 + i % 12, 9 + i / 12) != ' ';
    }
    assert_true(in_cut == 0 && in_whole > 36);
}

TEST(ticks_stand_where_their_numbers_lie) {
    const char *path = temporary_text("pair.csv", "x,y,type\n1020,0,K\n1060,0,F\n");
    const char *picture = succeeding(
        shell_run("kinetty view %s --frame --size 100x24 --camera 0,0 --ortho --center 1040,0,0 "
                  "--width 30 -s size=0.2 | tail -n +6",
                  path));
    static const char *const pairs[][2] = {{"K", "1020"}, {"F", "1060"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        long column[2];
        for (size_t n = 0; n < 2; n++) {
            const char *at = strstr(picture, pairs[i][n]), *line = at;
            require(at);
            while (line > picture && line[-1] != '\n')
                line--;
            column[n] = at - line;
        }
        assert_near((double)column[0], (double)column[1] + 1.5, 1.5);
    }
}

#define THREE_FRAMES "1\nTime=10\nH 0 0 0\n2\nTime=20\nH 0 0 0\nH 4 0 1\n1\nTime=30\nH 9 9 9\n"

TEST(start_chooses_the_first_frame) {
    const char *path = temporary_text("three.xyz", THREE_FRAMES);
    assert_near(field_of(path, "--start 1 --steps 0", "time"), 20, 0);
    assert_near(field_of(path, "--start last --steps 0", "time"), 30, 0);
    assert_contains(shell_run("kinetty view %s --start 3 --stats", path).err, "the last is 2");
}

TEST(home_and_end_go_to_the_ends_and_follow_begins_at_the_newest) {
    const char *path = temporary_text("three.xyz", THREE_FRAMES);
    struct screen *screen =
        screen_start((struct screen_setup){formatted("view %s --follow -s dt=60", path)});
    screen_wait_for(screen, "t = 30,");
    screen_type(screen, "\033[H");
    screen_wait_for(screen, "t = 10,");
    succeeding(shell_run("printf '1\\nTime=40\\nH 0 0 0\\n' >>%s", path));
    screen_type(screen, "\033[F");
    screen_wait_for(screen, "t = 40,");
    screen_quit(screen);
}

/* At the usual ten frames a second this would take minutes. */
TEST(a_fast_writer_is_not_held_back) {
    const char *pipe = temporary_path("pipe");
    succeeding(shell_run("mkfifo %s", pipe));
    FILE *writer = fopen(pipe, "r+e");
    require(writer);
    for (int frame = 0; frame <= 2000; frame++)
        fprintf(writer, "1\nTime=%d\nH 0 0 0\n", frame);
    require(fflush(writer) == 0);
    struct screen *screen = screen_start((struct screen_setup){formatted("view - <%s", pipe)});
    screen_wait_for(screen, "t = 2000,");
    screen_quit(screen);
    fclose(writer);
}

TEST(a_typed_test_cuts_and_a_click_reads_out) {
    const char *path = temporary_text("row.csv", "x,y,age\n-50,0,1\n7,0,4.25\n50,0,9\n");
    struct screen *screen = screen_start((struct screen_setup){
        formatted("view %s --no-hud -s size=4", path), .columns = 80, .rows = 24});
    screen_wait_for(screen, "3 bodies");
    screen_type(screen, "/age>2 and age<5\r");
    screen_wait_for(screen, "1 of 3 bodies");
    screen_type(screen, " ");
    screen_wait_for_silence(screen, 0.2);
    screen_mouse(screen, MOUSE_PRESS, MOUSE_RIGHT, 40, 11);
    screen_mouse(screen, MOUSE_RELEASE, MOUSE_RIGHT, 40, 11);
    screen_wait_for(screen, "age=4.25");
    screen_type(screen, "e");
    screen_wait_for(screen, "7,0,0");
    screen_quit(screen);
}

/* The value at (i, j, k) is i + 100 j + 10000 k. */
static const char *grid_file(const size_t size[3], bool as_vtk, bool first_varies_fastest) {
    const char *path = temporary_path("grid");
    FILE *out = fopen(path, "wb");
    require(out);
    const size_t count = size[0] * size[1] * size[2];
    if (as_vtk)
        fprintf(out,
                "# vtk DataFile Version 2.0\n\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS %zu "
                "%zu %zu\n"
                "POINT_DATA %zu\nSCALARS value int\nLOOKUP_TABLE default\n",
                size[0], size[1], size[2], count);
    else
        fprintf(out, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0,
                formatted("{'descr': '>i4', 'fortran_order': %s, 'shape': (%zu, %zu, %zu), }",
                          first_varies_fastest ? "True" : "False", size[0], size[1], size[2]));
    for (size_t n = 0; n < count; n++) {
        const size_t value =
            as_vtk || first_varies_fastest
                ? n % size[0] + 100 * (n / size[0] % size[1]) + 10000 * (n / size[0] / size[1])
                : n / size[2] / size[1] + 100 * (n / size[2] % size[1]) + 10000 * (n % size[2]);
        for (int shift = 24; shift >= 0; shift -= 8)
            fputc((int)(value >> shift & 0xff), out);
    }
    require(fclose(out) == 0);
    return path;
}

TEST(a_grid_has_each_value_in_its_place_and_is_drawn_in_every_style) {
    static const char *const styles[] = {"volume", "surface", "slice"};
    for (uint64_t seed = 0; seed < 9; seed++) {
        struct random random = {seed};
        const size_t size[3] = {2 + random_below(&random, 9), 2 + random_below(&random, 9),
                                7 + random_below(&random, 9)};
        const size_t at[3] = {random_below(&random, size[0]), random_below(&random, size[1]),
                              random_below(&random, size[2])};
        const char *path = grid_file(size, seed % 3 == 2, seed % 3 == 1);
        const char *out = succeeding(
            shell_run("kinetty view %s --stats --where x==%zu --where y==%zu --slab z,%zu,0.5",
                      path, at[0], at[1], at[2]));
        assert_near(last_field(out, "cells"), (double)(size[0] * size[1] * size[2]), 0);
        assert_near(last_field(out, "shown"), 1, 0);
        assert_near(last_field(out, "value_max"), (double)(at[0] + 100 * at[1] + 10000 * at[2]), 0);
        const char *picture =
            succeeding(shell_run("kinetty view %s --frame --size 40x20 -s guides=off -s style=%s",
                                 path, styles[seed / 3]));
        assert_true(picture[strspn(picture, " \n")] != '\0');
    }
}

TEST(a_saved_grid_and_a_saved_cloth_come_back) {
    const char *path = temporary_path("saved.vtk");
    succeeding(shell_run("kinetty cloth:classic -s columns=5 -s rows=4 --steps 1 --save %s", path));
    assert_near(field_of(path, "", "triangles"), 2 * 4 * 3, 0);
    assert_near(field_of(path, "", "bodies"), 20, 0);
    const double rows =
        (double)count_lines(
            succeeding(shell_run("kinetty smoke:classic --steps 1 --save %s --save -", path))) -
        1;
    assert_near(field_of(path, "", "cells"), rows, 0);
}

TEST(a_mesh_is_known_by_its_content_and_stands_upright) {
    const char *path =
        temporary_text("spike", "# y is up\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 9 0\n"
                                "f 1 2 3 4\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
    assert_near(field_of(path, "", "triangles"), 6, 0);
    static const char command[] =
        "kinetty view %s --frame --size 80x24 -s guides=off --camera 0,0 --ortho %s";
    const char *upright = succeeding(shell_run(command, path, ""));
    assert_true(cell_of(upright, 40, 20) != ' ' && cell_of(upright, 30, 12) == ' ');
    assert_true(cell_of(succeeding(shell_run(command, path, "-s up=z")), 30, 12) != ' ');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(where_and_slab_count_what_passes),
        cmocka_unit_test(list_names_the_columns_and_the_types),
        cmocka_unit_test(a_slab_shows_a_void_on_a_small_screen),
        cmocka_unit_test(ticks_stand_where_their_numbers_lie),
        cmocka_unit_test(start_chooses_the_first_frame),
        cmocka_unit_test(home_and_end_go_to_the_ends_and_follow_begins_at_the_newest),
        cmocka_unit_test(a_fast_writer_is_not_held_back),
        cmocka_unit_test(a_typed_test_cuts_and_a_click_reads_out),
        cmocka_unit_test(a_grid_has_each_value_in_its_place_and_is_drawn_in_every_style),
        cmocka_unit_test(a_saved_grid_and_a_saved_cloth_come_back),
        cmocka_unit_test(a_mesh_is_known_by_its_content_and_stands_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
