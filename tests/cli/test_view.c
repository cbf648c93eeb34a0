/* `kinetty view`, from a script and on a screen. */
#include "support/check.h"
#include "support/program.h"
#include "support/snapshot.h"
#include "support/terminal.h"

#include <string.h>

#define FIRST_FRAME "2\nTime=0.5\nO 0 0 0\nH 1 2 3\n"
#define HALF_A_FRAME "3\nTime=1.5\nO 0 0 0\nH -"
#define OTHER_HALF "4 0 0\nH 1 1 1\n"
#define TWO_FRAMES FIRST_FRAME HALF_A_FRAME OTHER_HALF

/* For sh: waits until a file has so many lines, or gives up after half a minute. */
#define AWAIT                                                                           \
    "await() { n=0; while [ $(wc -l <\"$1\") -lt $2 ] && [ $((n += 1)) -lt 1500 ]; do " \
    "sleep 0.02; done; }; "

static const char TWO_LINES[] =
    "scene=view preset=files step=0 time=0.5 frame=0 bodies=2 mass=2 x_min=0 x_max=1 y_min=0 "
    "y_max=2 z_min=0 z_max=3 shown=2 value_min=0 value_max=0 triangles=0 cells=0\n"
    "scene=view preset=files step=1 time=1.5 frame=1 bodies=3 mass=3 x_min=-4 x_max=1 y_min=0 "
    "y_max=1 z_min=0 z_max=1 shown=3 value_min=0 value_max=0 triangles=0 cells=0\n";

static const char *succeeding(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s", outcome.status, outcome.err);
    return outcome.out;
}

static const char *picture_of(const char *path, const char *options) {
    return succeeding(shell_run("kinetty view %s --frame --size 80x24 %s", path, options));
}

static void assert_fails(struct outcome outcome, int status, const char *cause) {
    assert_int_equal(outcome.status, status);
    assert_int_equal(count_lines(outcome.err), 1);
    assert_contains(outcome.err, cause);
}

TEST(stats_give_a_line_for_each_frame_of_each_file) {
    const char *path = temporary_text("two.xyz", TWO_FRAMES);
    const struct outcome outcome = shell_run("kinetty view %s --stats", path);
    assert_string_equal(succeeding(outcome), TWO_LINES);
    assert_string_equal(outcome.err, "");
    const struct outcome list =
        shell_run("kinetty view %s %s --stats", path, temporary_text("bare", "1 2\n3 4\n"));
    assert_int_equal(count_lines(succeeding(list)), 3);
    assert_contains(list.out, "frame=2 bodies=2 mass=2 x_min=1 x_max=3");
    assert_contains(list.err, "no header, so read as x,y");
}

TEST(the_parts_of_a_gadget_snapshot_are_one_frame) {
    snapshot_file("snap.0", (struct snapshot){AS_GADGET_1, 1, 5, .part_count = 2}, 1);
    snapshot_file("snap.1", (struct snapshot){AS_GADGET_1, 3, 8, .part_count = 2}, 1);
    const char *out = succeeding(shell_run("kinetty view %s.* --stats", temporary_path("snap")));
    assert_int_equal(count_lines(out), 1);
    assert_contains(out, " bodies=13 ");
}

TEST(a_pipe_gives_what_the_file_gives_in_every_format) {
    for (enum snapshot_format format = 0; format < SNAPSHOT_FORMAT_COUNT; format++) {
        const int frames = format >= AS_NEMO && format <= AS_LAMMPS ? 2 : 1;
        const char *path = snapshot_file("bodies", (struct snapshot){format, 1, 3000}, frames);
        const char *direct = succeeding(shell_run("kinetty view %s --stats", path));
        assert_int_equal(count_lines(direct), frames);
        assert_string_equal(succeeding(shell_run("cat %s | kinetty view - --stats", path)), direct);
    }
}

TEST(a_half_written_last_frame_is_left_out_with_a_warning) {
    const char *cut = temporary_text("cut.xyz", FIRST_FRAME HALF_A_FRAME);
    const struct outcome outcome = shell_run("kinetty view %s --stats", cut);
    assert_int_equal(count_lines(succeeding(outcome)), 1);
    assert_contains(outcome.err, "warning: a half-written frame is left out");
    assert_contains(outcome.err, "cut.xyz: line 8");
    assert_fails(shell_run("kinetty view %s --stats", temporary_text("only.xyz", HALF_A_FRAME)), 1,
                 "only.xyz: line 4");
    const char *damaged = temporary_text("bad.xyz", FIRST_FRAME HALF_A_FRAME "\n" FIRST_FRAME);
    assert_fails(shell_run("kinetty view %s --stats", damaged), 1, "bad.xyz: line 8");
}

TEST(follow_waits_for_the_rest_of_a_frame) {
    const char *path = temporary_text("growing.xyz", FIRST_FRAME HALF_A_FRAME);
    const char *log = temporary_text("log", "");
    const struct outcome outcome =
        shell_run(AWAIT "{ await %s 1; sleep 0.15; printf '%s' >>%s; } & "
                        "kinetty view %s --follow --stats --steps 1 >>%s && cat %s",
                  log, OTHER_HALF, path, path, log, log);
    assert_string_equal(succeeding(outcome), TWO_LINES);
    assert_string_equal(outcome.err, "");
}

TEST(follow_says_when_the_file_is_replaced) {
    const char *path = temporary_text("old.xyz", FIRST_FRAME), *log = temporary_text("log", "");
    assert_fails(shell_run(AWAIT "{ await %s 1; mv %s %s; } & "
                                 "timeout 30 " KINETTY_PROGRAM " view %s --follow --stats >>%s",
                           log, temporary_text("new.xyz", TWO_FRAMES), path, path, log),
                 1, "it has been replaced");
}

TEST(no_output_replaces_a_viewed_file) {
    const char *path = temporary_text("two.xyz", TWO_FRAMES);
    assert_fails(shell_run("kinetty view %s --stats --save %s", path, path), 2, "would replace");
}

TEST(a_mistyped_mark_never_rescales_a_table_in_silence) {
    const char *slip = temporary_text("slip", "x y z\n1.500 2.250 3.125\n4.000 5.000 6,5\n");
    assert_fails(shell_run("kinetty view %s --stats", slip), 1, "line 3");
    const char *doubt = temporary_text("doubt", "x y\n1.5 2.25\n4.0 3,617\n");
    assert_contains(shell_run("kinetty view %s --stats", doubt).err, "3,617 is read as 3617");
}

TEST(a_name_may_begin_like_a_comment) {
    const char *path = temporary_text("ranks.csv", "name,x,y\n#1,1,2\n# gone,3,4\nc,7,8\n");
    assert_contains(succeeding(shell_run("kinetty view %s --stats", path)), "bodies=2 ");
}

TEST(flat_data_are_first_seen_from_above) {
    const char *path = temporary_text("flat.csv", "x,y\n0,0\n1,0\n0,2\n");
    assert_string_equal(picture_of(path, ""), picture_of(path, "--camera 0,90"));
}

TEST(a_frame_from_a_pipe_is_reported_before_the_next_is_written) {
    const char *log = temporary_text("log", "");
    const struct outcome outcome =
        shell_run(AWAIT "{ printf '%s'; await %s 1; [ -s %s ] && printf '%s'; } | "
                        "kinetty view - --stats >>%s && cat %s",
                  FIRST_FRAME, log, log, HALF_A_FRAME OTHER_HALF, log, log);
    assert_string_equal(succeeding(outcome), TWO_LINES);
}

TEST(names_reach_no_terminal_as_escapes_and_no_sheet_as_formulas) {
    const char *path = temporary_text("a\033]0;b.csv", "name,type,x,y,\033[2Jage\n"
                                                       "=1+2,\033[31mred,0,0,1\n"
                                                       "\xc2\x9b"
                                                       "2J,\"@a b=c\n\",1,1,2\n");
    const char *saved = temporary_path("saved.csv");
    const struct outcome outcome =
        shell_run("LC_ALL=C.UTF-8 kinetty view '%s' --frame -s column=8 --save %s", path, saved);
    assert_contains(succeeding(outcome), "a?]0;b.csv");
    assert_contains(outcome.out, "?[31mred");
    assert_contains(picture_of(formatted("'%s'", path), "-s column=8 --color 16"), "?[2Jage");
    assert_true(!strchr(outcome.out, '\033') && !strstr(outcome.out, "\xc2\x9b"));
    assert_string_equal(read_whole_file(saved, NULL),
                        "x,y,z,vx,vy,vz,type,name,?[2Jage\n0,0,0,0,0,0,?[31mred,'=1+2,1\n1,1,0,0,0,"
                        "0,\"'@a b=c \",?2J,2\n");
    assert_int_equal(count_lines(succeeding(shell_run("kinetty view '%s' --stats", path))), 1);
    assert_fails(shell_run("printf 'x,y\\n1,\\033[2J\\n' | kinetty view - --stats"), 1, "'?[2J'");
}

TEST(what_is_saved_reads_back_exactly) {
    const char *path = snapshot_file("bodies", (struct snapshot){AS_GADGET_2, 1, 50, 3, 9}, 1);
    const char *csv = temporary_path("a.csv"), *xyz = temporary_path("b.xyz");
    const char *again = temporary_path("c.csv");
    const char *first = succeeding(shell_run("kinetty view %s --stats --save %s", path, csv));
    succeeding(shell_run("kinetty view %s --save %s", path, xyz));
    assert_string_equal(succeeding(shell_run("kinetty view %s --stats --save %s", xyz, again)),
                        first);
    assert_string_equal(read_whole_file(again, NULL), read_whole_file(csv, NULL));
}

TEST(the_legend_follows_what_is_hidden_and_what_gives_color) {
    const char *path = snapshot_file("snap", (struct snapshot){AS_GADGET_1, 1, 900}, 1);
    assert_contains(picture_of(path, ""), "2 halo (300)");
    assert_contains(picture_of(path, "-s hide=2"), "2 halo hidden");
    assert_contains(picture_of(path, "-s only=2"), "3 disk hidden");
    assert_contains(picture_of(path, "-s color=speed --color 256"), "speed ");
    assert_contains(picture_of(path, "-s column=8 --color 256"), "id ");
    /* Without colours a bar would claim that brightness shows the speed. */
    assert_null(strstr(picture_of(path, "-s color=speed"), "speed"));
    assert_null(strstr(picture_of(path, "-s guides=off"), "halo"));
    assert_fails(shell_run("kinetty view %s --frame -s column=9", path), 2, "7 mass, 8 id");
}

/* Seen along y, the two bodies lie 8 apart. */
TEST(the_scale_bar_is_as_long_as_it_says) {
    const char *picture = picture_of(temporary_text("pair.csv", "x,y,name\n0,0,Q\n8,0,W\n"),
                                     "--camera 0,0,0.6 --size 200x24");
    const char *left = strchr(picture, 'Q'), *right = strchr(picture, 'W');
    const char *bar = strstr(picture, " |--");
    require(left && right && bar);
    const double columns = (double)strspn(bar + 2, "-") + 1;
    assert_near(columns, (bar[-1] - '0') * (double)(right - left) / 8, 1.5);
}

TEST(small_atoms_are_their_letters_in_ascii) {
    const char *path = temporary_text("salt.xyz", "3\n\nK 0 0 0\nF 9 0 0\nF 10 0 1\n");
    const char *picture = picture_of(path, "-s guides=off -s size=0.2");
    assert_true(strchr(picture, 'K') && strchr(picture, 'F'));
}

TEST(odd_frames_still_give_a_picture) {
    static const char *const files[] = {"x,y\n1,2\n", "x,y\n5,5\n5,5\n", "x,y\n1e308,0\n-1e308,1\n",
                                        "x,y\n1e-300,0\n0,1e-300\n", "x,y,m\n0,0,0\n1,1,-1\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = temporary_text("odd.csv", files[i]);
        assert_non_null(strpbrk(picture_of(path, "-s guides=off"), "o*#%@"));
        assert_contains(picture_of(path, "-s style=density -s color=mass"), "odd.csv");
    }
    assert_contains(picture_of(temporary_text("emptied.xyz", FIRST_FRAME "0\n\n"), ""), "0 bodies");
}

TEST(keys_step_through_the_frames) {
    const char *path = temporary_text("two.xyz", TWO_FRAMES);
    struct screen *screen =
        screen_start((struct screen_setup){formatted("view %s -s dt=60", path)});
    screen_wait_for(screen, "t = 0.5, 2 bodies");
    screen_type(screen, ">");
    screen_wait_for(screen, "t = 1.5, 3 bodies");
    screen_type(screen, "<");
    screen_wait_for(screen, "t = 0.5, 2 bodies");
    screen_quit(screen);
}

TEST(keys_work_while_standard_input_is_the_data) {
    const char *pipe = temporary_path("pipe");
    succeeding(shell_run("mkfifo %s", pipe));
    FILE *writer = fopen(pipe, "r+e");
    require(writer && fputs(FIRST_FRAME, writer) >= 0 && fflush(writer) == 0);
    struct screen *screen = screen_start((struct screen_setup){formatted("view - <%s", pipe)});
    screen_wait_for(screen, "t = 0.5, 2 bodies");
    require(fputs(HALF_A_FRAME OTHER_HALF, writer) >= 0 && fflush(writer) == 0);
    screen_wait_for(screen, "t = 1.5, 3 bodies");
    screen_type(screen, "<");
    screen_wait_for(screen, "a pipe cannot go back");
    screen_quit(screen);
    fclose(writer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stats_give_a_line_for_each_frame_of_each_file),
        cmocka_unit_test(the_parts_of_a_gadget_snapshot_are_one_frame),
        cmocka_unit_test(a_pipe_gives_what_the_file_gives_in_every_format),
        cmocka_unit_test(a_half_written_last_frame_is_left_out_with_a_warning),
        cmocka_unit_test(follow_waits_for_the_rest_of_a_frame),
        cmocka_unit_test(follow_says_when_the_file_is_replaced),
        cmocka_unit_test(no_output_replaces_a_viewed_file),
        cmocka_unit_test(a_mistyped_mark_never_rescales_a_table_in_silence),
        cmocka_unit_test(a_name_may_begin_like_a_comment),
        cmocka_unit_test(flat_data_are_first_seen_from_above),
        cmocka_unit_test(a_frame_from_a_pipe_is_reported_before_the_next_is_written),
        cmocka_unit_test(names_reach_no_terminal_as_escapes_and_no_sheet_as_formulas),
        cmocka_unit_test(what_is_saved_reads_back_exactly),
        cmocka_unit_test(the_legend_follows_what_is_hidden_and_what_gives_color),
        cmocka_unit_test(the_scale_bar_is_as_long_as_it_says),
        cmocka_unit_test(small_atoms_are_their_letters_in_ascii),
        cmocka_unit_test(odd_frames_still_give_a_picture),
        cmocka_unit_test(keys_step_through_the_frames),
        cmocka_unit_test(keys_work_while_standard_input_is_the_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
