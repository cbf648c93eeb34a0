/* A run over time, in files: series, films and plots. */
#include "support/check.h"
#include "support/program.h"

#include <string.h>

#define RUN "kinetty galaxy:figure8 -j 1 "
#define FRAMES_AND_SIZE                                          \
    "ffprobe -v error -count_packets -of csv=p=0 -show_entries " \
    "stream=width,height,nb_read_packets "

static const char *output_of(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s%s", outcome.status, outcome.out, outcome.err);
    return outcome.out;
}

static void require_refusal(struct outcome outcome, int status, const char *reason) {
    assert_contains(outcome.err, reason);
    assert_int_equal(outcome.status, status);
}

TEST(view_plays_every_kind_of_series) {
    static const char *const kinds[] = {"s.xyz", "s.csv", "s0*.csv", "s0*.vtk", "piped.csv"};
    output_of(shell_run_in_folder(RUN "--steps 25 --save-every 10 --save s.xyz --save s.csv "
                                      "--save s%%03d.csv --save s%%03d.vtk --save - > piped.csv"));
    assert_string_equal(output_of(shell_run_in_folder("echo s0*.csv")),
                        "s000.csv s010.csv s020.csv s025.csv\n");
    assert_contains(read_whole_file(temporary_path("s.csv"), NULL), ",step,time,id\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *lines = output_of(shell_run_in_folder("kinetty view %s --stats", kinds[i]));
        assert_int_equal(count_lines(lines), 4);
        assert_near(last_field(lines, "bodies"), 3, 0);
    }
}

TEST(a_series_holds_the_states_that_single_saves_do) {
    output_of(shell_run_in_folder(RUN "--steps 20 --save-every 10 --save n%%d.csv && " RUN
                                      "--steps 10 --save ten.csv && cmp n10.csv ten.csv"));
}

TEST(every_save_is_written) {
    output_of(
        shell_run_in_folder("echo 1,2,3 > p.csv; kinetty view p.csv --size 40x30 --save a.csv "
                            "--save b.ppm && [ -s a.csv ] && [ -s b.ppm ]"));
}

/* The address space is limited, which a sanitizer cannot bear. */
TEST(ten_thousand_frames_need_less_memory_than_their_file) {
    if (sanitized())
        skip();
    assert_string_equal(
        output_of(shell_run_in_folder(
            "ulimit -d 20000; kinetty galaxy:classic -j 1 -s bodies=%d --steps 9999 --save-every 1 "
            "--save long.xyz && grep -c Time= long.xyz && [ $(wc -c < long.xyz) -gt 20480000 ]",
            24)),
        "10000\n");
}

TEST(mistakes_are_found_before_the_run) {
    static const struct {
        const char *options;
        int status;
        const char *reason;
    } cases[] = {
        {"--save-every 2 --save f%s.csv", 2, "%"},
        {"--save-every 2 --save f%d%d.csv", 2, "%"},
        {"--save-every 2 --save one.png", 2, "%05d"},
        {"--save-every 2 --save f%d.gif", 2, "one film"},
        {"--save-every 2", 2, "needs a --save"},
        {"--save-every 2 --save absent/f%d.csv", 1, "absent/f0.csv"},
        {"--save absent/f.mp4", 1, "absent/f.mp4"},
        {"--save a.csv --save ./a.csv", 2, "two different files"},
        {"--save - --stats", 2, "--log"},
        {"--plot energy --stats", 2, "--frame"},
        {"--plot enrgy --frame", 2, "did you mean 'energy'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        require_refusal(shell_run_in_folder(RUN "--steps 1e12 --log never %s", cases[i].options),
                        cases[i].status, cases[i].reason);
    require_refusal(shell_run_in_folder("PATH=/absent; " RUN "--steps 1e12 --save f.gif"), 1,
                    "needs ffmpeg");
}

TEST(a_full_disk_keeps_the_whole_frames) {
    require_refusal(
        shell_run_in_folder("ulimit -f 8; " RUN "--steps 1000 --save-every 1 --save full.xyz"), 1,
        "full.xyz");
    assert_true(count_lines(output_of(shell_run_in_folder("kinetty view full.xyz --stats"))) > 3);
}

TEST(films_have_their_frames_and_size_whatever_their_names) {
    output_of(shell_run_in_folder(RUN "--steps 20 --save-every 5 --size 64x48 --save=-y.gif "
                                      "--save 'pipe:a $(b).mp4' --save c.webm"));
    static const char *const names[] = {"-y.gif", "pipe:a $(b).mp4", "c.webm"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(output_of(shell_run_in_folder(FRAMES_AND_SIZE "'./%s'", names[i])),
                            "64,48,5\n");
}

TEST(cells_are_eight_pixels_by_sixteen) {
    assert_string_equal(output_of(shell_run_in_folder(
                            RUN "--as-cells --size 10x3 --save cells.ppm; head -n 2 cells.ppm")),
                        "P6\n80 48\n");
}

/* It notes its arguments, writes what it is fed, and fails if it is told to. */
static const char *with_mock_ffmpeg(const char *ending) {
    temporary_text("ffmpeg", formatted("#!/bin/sh\n[ \"$1\" = -version ] && exit\n"
                                       "echo \"$@\" > arguments\nfor last; do :; done\n%s\n",
                                       ending));
    return "chmod +x ffmpeg; PATH=$PWD:$PATH; ";
}

TEST(a_film_runs_at_the_scenes_pace) {
    const char *mock = with_mock_ffmpeg("cat > \"${last#file:}\"");
    const double bytes =
        strtod(output_of(shell_run_in_folder("%s kinetty galaxy:figure8 --until 2 --size 8x8 "
                                             "--save paced.mp4 && wc -c < paced.mp4",
                                             mock)),
               NULL);
    const char *rate = strstr(read_whole_file(temporary_path("arguments"), NULL), "-framerate ");
    require(rate);
    assert_near((bytes / (8 * 8 * 3) - 1) / strtod(strchr(rate, ' '), NULL), 2, 0.05);
}

TEST(a_failing_ffmpeg_is_an_error_that_keeps_what_was_written) {
    const char *mock =
        with_mock_ffmpeg("echo begun > \"${last#file:}\"; echo no space >&2; exit 1");
    require_refusal(
        shell_run_in_folder("%s echo old > bad.mp4; " RUN "--size 64x64 --save bad.mp4", mock), 1,
        "no space");
    assert_string_equal(shell_run_in_folder("cat bad.mp4 bad.mp4.bak").out, "begun\nold\n");
}

/* Fixed framing puts a point of the data at the same place, wherever the other bodies are. */
TEST(center_and_width_are_in_the_datas_units) {
    temporary_text("far.csv", "x,y,z,radius\n1003,2000,0,0.5\n1500,2500,0,0.5\n");
    const char *frame = output_of(shell_run_in_folder(
        "kinetty view far.csv --frame --ascii --size 80x40 --camera 0,90 --ortho --center "
        "1000,2000,0 --width 10 -s style=spheres -s guides=off"));
    const char *row = frame;
    for (int i = 0; i < 20; i++)
        row = strchr(row, '\n') + 1;
    const size_t left = strspn(row, " "), width = strcspn(row + left, " \n");
    assert_near((double)left + (double)width / 2, 40 + 3 * 8, 3);
    assert_near((double)width, 8, 2);
}

/* A falling ball reaches 5 m/s after 5 / 9.81 s. */
TEST(a_plot_puts_each_value_at_its_ticks) {
    temporary_text("fall.yaml", "bodies:\n  - {name: ball, sphere: 0.1, at: [0, 0, 8]}\n");
    const char *plot = output_of(shell_run_in_folder(
        "kinetty fall.yaml --until 1 --frame --plot ball_vz --ascii --size 68x14"));
    assert_int_equal(count_lines(plot), 14);
    assert_contains(plot, "ball_vz (m/s)");
    assert_contains(plot, "time (s)");
    const char *row = strstr(plot, "-5 +"), *times = strstr(plot, "0.4");
    require(row && times);
    while (row[-1] != '\n')
        row--;
    const char *labels = times;
    while (labels[-1] != '\n')
        labels--;
    const double at_04 = (double)(times + 1 - labels),
                 at_06 = (double)(strstr(times, "0.6") + 1 - labels);
    const double first = (double)strcspn(row, "*"), count = (double)strspn(strchr(row, '*'), "*");
    assert_near(0.4 + 0.2 * (first + (count - 1) / 2 - at_04) / (at_06 - at_04), 5 / 9.81, 0.03);
}

TEST(one_frame_replaces_many_only_with_a_backup) {
    static const char *const names[] = {"many.csv", "many.xyz"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct outcome outcome = shell_run_in_folder(
            "f=%s; kinetty galaxy:figure8 --steps 2 --save-every 1 --save $f && cp $f before && "
            "kinetty --load $f --steps 1 --save $f && kinetty --load $f --steps 1 --save $f && cmp "
            "before $f.bak",
            names[i]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.err, ".bak");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(view_plays_every_kind_of_series),
        cmocka_unit_test(a_series_holds_the_states_that_single_saves_do),
        cmocka_unit_test(every_save_is_written),
        cmocka_unit_test(ten_thousand_frames_need_less_memory_than_their_file),
        cmocka_unit_test(mistakes_are_found_before_the_run),
        cmocka_unit_test(a_full_disk_keeps_the_whole_frames),
        cmocka_unit_test(films_have_their_frames_and_size_whatever_their_names),
        cmocka_unit_test(cells_are_eight_pixels_by_sixteen),
        cmocka_unit_test(a_film_runs_at_the_scenes_pace),
        cmocka_unit_test(a_failing_ffmpeg_is_an_error_that_keeps_what_was_written),
        cmocka_unit_test(center_and_width_are_in_the_datas_units),
        cmocka_unit_test(a_plot_puts_each_value_at_its_ticks),
        cmocka_unit_test(one_frame_replaces_many_only_with_a_backup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
