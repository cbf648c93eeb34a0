/* The readers of particle files: round trips, the ways in which people save tables, bad input. */
#include "formats/readers/number.h"
#include "kinetty/base/random.h"
#include "kinetty/formats/source.h"
#include "support/check.h"
#include "support/files.h"
#include "support/snapshot.h"

#include <string.h>

/* `columns` has a letter for each of x y z vx vy vz mass, or '-' where the format lacks it. */
static const struct expected {
    const char *name, *columns;
    bool has_types, has_time, has_frames;
} FORMATS[SNAPSHOT_FORMAT_COUNT] = {
    [AS_CSV] = {"table", "xyzuvwm", true},
    [AS_NBABEL] = {"NBabel", "xyzuvwm"},
    [AS_COS126] = {"COS 126", "xy-uv-m"},
    [AS_NEMO] = {"NEMO", "xyzuvwm", false, true, true},
    [AS_XYZ] = {"XYZ", "xyz----", true, false, true},
    [AS_EXTENDED_XYZ] = {"extended XYZ", "xyzuvwm", true, true, true},
    [AS_LAMMPS] = {"LAMMPS dump", "xyzuvwm", true, true, true},
    [AS_GADGET_1] = {"GADGET 1", "xyzuvwm", true, true},
    [AS_GADGET_2] = {"GADGET 2", "xyzuvwm", true, true},
    [AS_GADGET_4] = {"GADGET", "xyzuvwm", true, true},
    [AS_TIPSY] = {"Tipsy", "xyzuvwm", true, true, true},
    [AS_TIPSY_DOUBLE] = {"Tipsy", "xyzuvwm", true, true, true},
    [AS_NPY] = {"NumPy", "xyzuvw-"},
    [AS_VTK] = {"VTK", "xyzuvwm"},
#if KINETTY_HAS_HDF5
    [AS_HDF5] = {"HDF5", "xyzuvwm", true, true},
#endif
};

static struct source open_file(const char *path) {
    struct error error;
    const struct source file = {source_stream_open(path, NULL, &error)};
    require_done(file.stream, &error);
    return file;
}

static void read_frame(struct source *file, struct dataset *table) {
    struct error error = {0};
    require_done(source_read(file, table, &error) == READ_DONE, &error);
}

static struct dataset load(const char *path, const char *columns) {
    struct error error;
    struct dataset table;
    require_done(source_load(path, &(struct source_options){columns}, NULL, &table, &error),
                 &error);
    return table;
}

static void assert_refused(const char *path, const char *cause) {
    struct error error;
    struct dataset table;
    if (source_load(path, NULL, NULL, &table, &error))
        fail_msg("a file was read that should have given: %s", cause);
    assert_int_equal(error.kind, ERROR_FAILURE);
    assert_contains(error.message, path);
    assert_contains(error.message, cause);
}

static void assert_holds(const struct dataset *table, size_t first_row,
                         const struct snapshot *snapshot) {
    const struct expected *format = &FORMATS[snapshot->format];
    assert_true(strncmp(table->format, format->name, strlen(format->name)) == 0);
    assert_true(table->has_time == format->has_time && (table->type != NULL) == format->has_types);
    assert_true(!format->has_time || table->time == snapshot->time);
    require(first_row + snapshot->count <= table->count);
    for (size_t row = 0; row < snapshot->count; row++) {
        for (enum dataset_column column = 0; column <= COLUMN_MASS; column++) {
            const double value = format->columns[column] == '-'
                                     ? column == COLUMN_MASS
                                     : snapshot_value(snapshot, row, column);
            if (dataset_value(table, column, first_row + row) != value)
                fail_msg("%s, seed %zu: row %zu of %zu has %.17g in column %d, not %.17g",
                         format->name, (size_t)snapshot->seed, row, snapshot->count,
                         dataset_value(table, column, first_row + row), column, value);
        }
        if (table->type)
            assert_string_equal(table->types[table->type[first_row + row]].name.text,
                                snapshot_type(snapshot, row));
    }
}

TEST(every_format_gives_back_exactly_what_was_written) {
    for (enum snapshot_format format = 0; format < SNAPSHOT_FORMAT_COUNT; format++) {
        for (uint64_t seed = 0; seed < 24; seed++) {
            struct random random = random_stream(seed, format, 0);
            /* The first is longer than a stream's buffer. */
            const size_t count = seed == 0 ? 4000 : 1 + random_below(&random, seed * seed / 4 + 1);
            struct snapshot frame = {format, seed, count, 7, (int)seed, seed / 6 % 2};
            const int frames = FORMATS[format].has_frames && seed > 0 ? 3 : 1;
            struct source file = open_file(snapshot_file("bodies", frame, frames));
            struct dataset table = {0};
            for (int i = 0; i < frames; i++, frame.seed++) {
                read_frame(&file, &table);
                assert_int_equal(table.count, count);
                assert_holds(&table, 0, &frame);
                frame.time++;
            }
            assert_int_equal(source_read(&file, &table, &(struct error){0}), READ_ENDED);
            dataset_free(&table);
            source_forget(&file);
            stream_close(file.stream);
        }
    }
}

TEST(numbers_are_rounded_as_strtod_rounds_them) {
    struct random random = {1};
    for (int i = 0; i < 100000; i++) {
        const int digits = 1 + (int)random_below(&random, 21), decades = i % 8 ? 12 : 300;
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.*g" : "%.*e", digits,
                 pow(10, random_between(&random, -decades, decades)));
        double number = 0;
        if (!number_parse(text, '.', &number) || number != strtod(text, NULL))
            fail_msg("%s was read as %.17g", text, number);
    }
}

static void assert_is_clean(const char *path, const char *columns) {
    static const double clean[2][DATASET_STATE_COLUMNS] = {{1.5, -2, 0.25, 4, 5, -6, 1500},
                                                           {-7, 8.5, 9, 0, -1, 2, 0.5}};
    struct dataset table = load(path, columns);
    bool is_same = table.count == COUNT_OF(clean);
    for (size_t row = 0; row < COUNT_OF(clean); row++)
        for (size_t column = 0; is_same && column < DATASET_STATE_COLUMNS; column++)
            is_same = dataset_value(&table, column, row) == clean[row][column];
    dataset_free(&table);
    if (!is_same)
        fail_msg("misread:\n%s", read_whole_file(path, NULL));
}

#define HEADER "x,y,z,vx,vy,vz,mass"
#define FIRST "1.5,-2,0.25,4,5,-6,1500"
#define SECOND "-7,8.5,9,0,-1,2,0.5"

TEST(a_table_saved_in_any_way_gives_the_clean_result) {
    static const char *const ways[] = {
        HEADER "\n" FIRST "\n" SECOND "\n",
        HEADER "\r\n" FIRST "\r\n" SECOND,
        HEADER "\r" FIRST "\r" SECOND "\r",
        "\xef\xbb\xbf" HEADER "\n" FIRST "\n" SECOND "\n",
        "# " HEADER "\n" FIRST "\n" SECOND "\n",
        "Run 7, at x = 2\n\n# a comment\n" HEADER "\n\n" FIRST "\n,,,,,,\n# more\n" SECOND "\n\n",
        HEADER "\nm,m,m,m/s,m/s,m/s,kg\n" FIRST "\n" SECOND "\n",
        HEADER "\n" FIRST "\n" HEADER "\n" SECOND "\n",
        "name," HEADER "\n\"a, \"\"b\"\"\nc\"," FIRST "\nd," SECOND "\nTotal,-5.5,6.5,,,,,\n",
        "," HEADER "\n0," FIRST "\n1," SECOND "\n",
        HEADER "\n\"1\"," FIRST "\n\"2\"," SECOND "\n",
        "M,VZ,VY,VX,Z,Y,X\n1500,-6,5,4,0.25,-2,1.5\n0.5,2,-1,0,9,8.5,-7\n",
        "pos_x [kpc],pos_y,Z (kpc),v_x,vel_y,Vz [km/s],mass_kg\n" FIRST "\n" SECOND "\n",
        "x;y;z;vx;vy;vz;mass\n1,5;-2;0,25;4;5;-6;1500\n-7;8,5;9;0;-1;2;0,5\n",
        "x\ty\tz\tvx\tvy\tvz\tm\n1.5\t-2\t0.25\t4\t5\t-6\t1500\n-7\t8.5\t9\t0\t-1\t2\t0.5\n",
        "  x y [pc]  z vx vy vz m\n 1.5  -2 .25 4. +5 -6 1.5D+03\n-7 8.5 9 0 -1 2 5d-1\n",
        "\"x\",\"y\",z,vx,vy,vz,m\n\"1.5\",\u22122,0.25,4,5,-6,\"1,500.0\"\n" SECOND "\n",
        FIRST "\n" SECOND "\n",
        "1500 1.5 -2 0.25 4 5 -6\n0.5 -7 8.5 9 0 -1 2\n",
        "-1 1500 1.5 -2 0.25 4 5 -6\n-1 0.5 -7 8.5 9 0 -1 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_is_clean(temporary_text("table.csv", ways[i]), NULL);
    assert_is_clean(temporary_text("table.csv", "9," FIRST ",9\n9," SECOND ",9\n"), "_," HEADER);
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t wide[256] = {0xff, 0xff};
        wide[!big_endian] = 0xfe;
        size_t size = 2;
        for (const char *letter = ways[1]; *letter; letter++, size += 2)
            wide[size + big_endian] = (uint8_t)*letter;
        assert_is_clean(temporary_file("table.csv", wide, size), NULL);
        assert_is_clean(temporary_file("table.csv", wide + 2, size - 2), NULL);
    }
}

TEST(a_table_keeps_names_colors_radii_and_other_columns) {
    struct dataset table = load(
        temporary_text("table.csv", "x,y,name,color,radius,age\n1,2,Io,#f80,3,\n4,5,,red,,6\n"),
        NULL);
    require(table.count == 2);
    assert_true(dataset_value(&table, COLUMN_Z, 1) == 0 &&
                dataset_value(&table, COLUMN_MASS, 1) == 1);
    assert_string_equal(dataset_text(&table, COLUMN_NAME, 0), "Io");
    assert_int_equal(dataset_color(&table, 0), 0xff8800);
    assert_true(dataset_value(&table, COLUMN_RADIUS, 0) == 3);
    assert_true(isnan(dataset_value(&table, COLUMN_RADIUS, 1)));
    assert_int_equal(dataset_find(&table, "age"), COLUMN_EXTRA);
    assert_true(isnan(dataset_value(&table, COLUMN_EXTRA, 0)));
    assert_true(dataset_value(&table, COLUMN_EXTRA, 1) == 6);
    dataset_free(&table);
}

/* The energies are those that LAMMPS printed while it wrote the files. */
TEST(three_dumps_by_real_lammps_agree_with_each_other_and_with_its_log) {
    static const double kinetic[] = {33, 20.59813695, 19.12095975};
    static const char *const names[] = {"custom.lammpstrj", "scaled.lammpstrj", "atoms.xyz"};
    for (size_t i = 1; i < COUNT_OF(names); i++) {
        struct source full = open_file(formatted("tests/data/lammps/%s", names[0]));
        struct source other = open_file(formatted("tests/data/lammps/%s", names[i]));
        struct dataset a = {0}, b = {0};
        for (size_t frame = 0; frame < COUNT_OF(kinetic); frame++) {
            read_frame(&full, &a);
            read_frame(&other, &b);
            require(a.count == 12 && b.count == 12);
            assert_true(a.time == 0.25 * (double)frame && b.time == 50 * (double)frame);
            double energy = 0;
            for (size_t row = 0; row < a.count; row++) {
                for (size_t axis = 0; axis < 3; axis++) {
                    const double speed = dataset_value(&a, COLUMN_VX + axis, row);
                    energy += dataset_value(&a, COLUMN_MASS, row) * speed * speed / 2;
                    assert_near(dataset_value(&b, axis, row), dataset_value(&a, axis, row), 1e-8);
                }
            }
            assert_near(energy, kinetic[frame], 1e-7);
            assert_string_equal(a.types[a.type[0]].name.text, "Kr");
        }
        dataset_free(&a);
        dataset_free(&b);
        source_forget(&full);
        stream_close(full.stream);
        source_forget(&other);
        stream_close(other.stream);
    }
}

TEST(a_gadget_snapshot_spans_its_files_and_a_missing_one_is_named) {
    const struct snapshot parts[] = {{AS_GADGET_2, 1, 5, .part_count = 2},
                                     {AS_GADGET_2, 3, 8, .part_count = 2}};
    assert_refused(snapshot_file("snap.0", parts[0], 1), "snap.1");
    snapshot_file("snap.1", parts[1], 1);
    static const char *const names[] = {"snap", "snap.0", "snap.1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct dataset table = load(temporary_path(names[i]), NULL);
        assert_int_equal(table.count, 13);
        assert_holds(&table, 0, &parts[0]);
        assert_holds(&table, 5, &parts[1]);
        dataset_free(&table);
    }
}

TEST(a_binary_file_cut_anywhere_is_refused) {
    for (enum snapshot_format format = AS_GADGET_1; format <= AS_TIPSY; format++) {
        size_t size = 0;
        const char *bytes =
            read_whole_file(snapshot_file("whole", (struct snapshot){format, 0, 3}, 1), &size);
        for (size_t kept = 0; kept < size; kept++)
            assert_refused(temporary_file("cut", bytes, kept), kept >= 32 ? "offset" : "");
    }
}

/* A cut inside the very last number cannot be told from a short number, so that is left out. */
TEST(a_second_frame_cut_anywhere_leaves_the_first) {
    for (enum snapshot_format format = AS_NEMO; format <= AS_LAMMPS; format++) {
        const struct snapshot first = {format, 1, 2};
        const size_t start = strlen(read_whole_file(snapshot_file("whole", first, 1), NULL));
        const char *text = read_whole_file(snapshot_file("whole", first, 2), NULL);
        for (size_t kept = start + 1; strchr(text + kept - 1, ' '); kept++) {
            struct source file = open_file(temporary_file("cut", text, kept));
            struct dataset table = {0};
            read_frame(&file, &table);
            assert_holds(&table, 0, &first);
            assert_int_equal(source_read(&file, &table, &(struct error){0}), READ_CUT);
            dataset_free(&table);
            source_forget(&file);
            stream_close(file.stream);
        }
    }
}

static const char *damaged(enum snapshot_format format, size_t offset, const char *word) {
    size_t size = 0;
    const struct snapshot snapshot = {format, 0, 3, .single_precision = true};
    const char *whole = read_whole_file(snapshot_file("whole", snapshot, 1), &size);
    char bytes[1024];
    require(size <= sizeof bytes);
    memcpy(bytes, whole, size);
    memcpy(bytes + offset, word, sizeof(uint32_t));
    return temporary_file("damaged", bytes, size);
}

TEST(damage_in_a_binary_file_is_named_with_its_offset) {
    assert_refused(damaged(AS_GADGET_1, 260, "\1\1\0\0"), "offset 260: a block of 256 bytes");
    assert_refused(damaged(AS_GADGET_1, 4, "\xff\xff\xff\x7f"),
                   "the bodies that the header counts");
    assert_refused(damaged(AS_GADGET_1, 4, "\2\0\0\0"), "does not fit the header's 4 bodies");
    assert_refused(damaged(AS_GADGET_1, 284, "\0\0\xc0\x7f"), "offset 284: y of body 2 is nan");
    assert_refused(damaged(AS_TIPSY, 32, "\0\0\x80\x7f"), "offset 32: mass of body 1 is inf");
    assert_refused(damaged(AS_TIPSY, 8, "\4\0\0\0"), "offset 0: an unknown binary format");
}

#define DUMP "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n"

TEST(bad_text_is_refused_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"\n \n", "it is empty"},
        {"Dear reader,\nthis is a letter.\n", "no rows of numbers"},
        {"x,y,z\n", "a header but no rows"},
        {"x,y,x\n1,2,3\n", "two columns 'x'"},
        {"a,b,c\n1,2,3\n", "no columns x and y"},
        {"x,y\n1,2\n3,nan\n", "line 3: y is 'nan', which is not finite"},
        {"x,y\n1e999,2\n", "line 2: x is '1e999', which is not finite"},
        {"x,y\n#DIV/0!,2\n3,4\n", "line 2: x is '#DIV/0!', which is not a number"},
        {"x,y,z\n1,2,3\n4,,6\n", "line 3: y has no value"},
        {"x,y\n1,2\n3,\"4\n", "line 3: a quote is not closed"},
        {"x;y\n1,5;2\n3.25;4\n", "line 3: x is '3.25', but other numbers have a decimal comma"},
        {"1 2 3\n4 5\n", "line 2: 2 values where 3 were expected"},
        {"1 2 3 4 5\n", "--columns"},
        {"1 2 3 4 5 6 7\n", "the mass may be the first or the last"},
        {"1 1 1 1 1 1 1 1\n5 1 1 1 1 1 1 1\n", "neither -1 nor a running number"},
        {"3\n\nH 0 0 0\nH 1 0 0\n", "line 4: the file ends after 2 of the frame's 3 rows"},
        {"200000001\n\nH 0 0 0\n", "more than the limit of 200000000"},
        {"200000000\n\nH 0 0 0\n", "ends after 1 of the frame's 200000000 rows"},
        {"1\nProperties=species:S:1\nH\n", "line 2: Properties has no pos"},
        {"0\n\n", "its first frame is empty"},
        {DUMP "-1\n", "line 4: the number of atoms must be whole"},
        {DUMP "1\nITEM: ATOMS id type\n1 1\n", "line 5: the atoms have no positions"},
        {DUMP "1\nITEM: ATOMS xs ys zs\n0 0 0\n", "need ITEM: BOX BOUNDS"},
        {"\x1f\x8b\x08", "its gzip data end too early"},
        {"\x89HDF\r\n\x1a\n", "an HDF5 file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(temporary_text("bad.txt", cases[i][0]), cases[i][1]);
    assert_refused(temporary_text("bad.txt", formatted("x,y\n1,%*d\n", MAX_LINE_SIZE, 2)),
                   "line 2 is longer than the limit");
    assert_refused(temporary_path("absent"), "No such file");
    assert_refused(temporary_path(""), "is a folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_back_exactly_what_was_written),
        cmocka_unit_test(numbers_are_rounded_as_strtod_rounds_them),
        cmocka_unit_test(a_table_saved_in_any_way_gives_the_clean_result),
        cmocka_unit_test(a_table_keeps_names_colors_radii_and_other_columns),
        cmocka_unit_test(three_dumps_by_real_lammps_agree_with_each_other_and_with_its_log),
        cmocka_unit_test(a_gadget_snapshot_spans_its_files_and_a_missing_one_is_named),
        cmocka_unit_test(a_binary_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_second_frame_cut_anywhere_leaves_the_first),
        cmocka_unit_test(damage_in_a_binary_file_is_named_with_its_offset),
        cmocka_unit_test(bad_text_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
