/* Files that are easily misread. Each gives its right result, or says what it leaves out. */
#include "kinetty/base/random.h"
#include "support/check.h"
#include "support/program.h"
#include "support/snapshot.h"

#include <string.h>
#if KINETTY_HAS_HDF5
#include <hdf5.h>
#endif

struct example {
    const char *name, *text, *options;
    const char *result; /* a part of the stats or of the saved table */
    const char *note;   /* a part of standard error; NULL if that must be empty */
};

static void assert_reads(const struct example *examples, size_t count) {
    for (const struct example *example = examples; example < examples + count; example++) {
        const char *saved = temporary_path("saved.csv");
        const struct outcome outcome = shell_run(
            "kinetty view %s %s --stats --save %s && cat %s && rm %s",
            temporary_text(example->name, example->text), example->options, saved, saved, saved);
        if (outcome.status != 0 || !strstr(outcome.out, example->result) ||
            (example->note ? !strstr(outcome.err, example->note) : *outcome.err != '\0'))
            fail_msg("%s\nshould give %s, but gives:\n%s%s", example->text, example->result,
                     outcome.out, outcome.err);
    }
}

#define FIVE_TO_SIX "bodies=2 mass=2 x_min=5 x_max=6 "

TEST(a_count_a_comment_and_that_many_rows_are_xyz_whatever_the_comment_says) {
    static const struct example examples[] = {
        {"a.xyz", "2\nnote=\"x y z\" E=1\nC 5 1 2\nO 6 1 2\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\nstep: x y\nC 5 1 2\nO 6 1 2\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\n-76.4\n8 5 1 2 0 0\n1 6 1 2 0 0\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\n-76.4\n8 5 1 2 3 3 3\n1 6 1 2 3 3 3\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\n1 2 3 4\n8 5 1 2\n1 6 1 2\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\n\n8.0 5 1 2\n1.0 6 1 2\n", "", FIVE_TO_SIX},
        {"a.xyz", "2\nProperties of water\nO 5 1 2\nH 6 1 2\n", "", FIVE_TO_SIX},
        {"a.txt", "2\nwater\nO 5 1 2\nH 6 1 2\n", "", FIVE_TO_SIX},
        {"a.txt", "2\n-1\n8.5 5 1 2 0 0 0\n1.5 6 1 2 0 0 0\n", "--format xyz", FIVE_TO_SIX},
        {"a.txt", "2\nm x y z vx vy vz\n1 5 1 2 0 0 0\n4 6 1 2 0 0 0\n", "", "mass=5 x_min=5 "},
        {"a.xyz", "2\n\nO 5 1 2\nH 6 1 2\n1341.3 1341.4\nO\tO\n", "", FIVE_TO_SIX, "passed over"},
        {"a.xyz", "2\n\nO 5 1 2\nH 6 1 2\nVEC1 9 0 0\nVEC2 0 9 0\nVEC3 0 0 9\n", "", FIVE_TO_SIX},
        {"a.txt", "2\n2.5e11\n\n5 0 0 0 1 a.gif\n\n6 0 0 0 1 b.gif\n", "", FIVE_TO_SIX, "COS 126"},
    };
    assert_reads(examples, COUNT_OF(examples));
}

#define DUMP(columns)                                                                         \
    "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 9\n0 9\n0 9\n" \
    "ITEM: ATOMS " columns "\n"

TEST(columns_are_known_by_the_names_that_other_programs_give_them) {
    static const struct example examples[] = {
        {"a.dump", DUMP("xu y xs x yu zu") "25 5 0.5 7 23 1\n", "", "\n25,23,1,"},
        {"a.dump", DUMP("typelabel x y z") "OW 1 2 3\n", "", "\n1,2,3,0,0,0,OW"},
        {"a.dump", DUMP("x y z diameter") "1 2 3 4\n", "", "radius,diameter\n1,2,3,0,0,0,2,4"},
        {"a.xyz", "1\nProperties=Z:I:1:pos:R:3\n8 1 2 3\n", "", "\n1,2,3,0,0,0,O"},
        {"a.xyz", "1\nProperties=species:S:1:pos:R:3:masses:R:1:momenta:R:3\nH 1 2 3 4 8 0 -2\n",
         "", "\n1,2,3,2,0,-0.5,4,H"},
        {"a.csv", "x_au,y_au,vx_au_day,vy_au_day\n1,2,3,4\n", "", "\n1,2,0,3,4,0"},
        {"a.csv", "x_ckpc,y_ckpc,vx in km/s,vy_km_s-1,mass_1e10_M_sun\n1,2,3,4,5\n", "",
         "mass\n1,2,0,3,4,0,5"},
        {"a.csv", "x_sun,x,y,m_km\n9,1,2,3\n", "", "vz,x_sun,m_km\n1,2,0,"},
        {"a.csv", "\"Velocity:0\",\"Velocity:1\",\"Points:0\",\"Points:1\"\n3,4,1,2\n", "",
         "\n1,2,0,3,4,0"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
         "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
         "end_header\n1 2 3 255 128 0\n",
         "", "\n1,2,3,0,0,0,\"#ff8000"},
    };
    assert_reads(examples, COUNT_OF(examples));
}

#define LONG_FORM "t,x,y\n0,1,1\n0,2,2\n0.5,3,3\n0.5,4,4\n"
#define BLOCKS "x y\n1 1\n2 2\n\n\n3 3\n4 4\n"

TEST(no_row_is_dropped_or_merged_in_silence) {
    static const struct example examples[] = {
        {"a.csv", "x,y,mass\n1,2,5\nmass,y,x\n7,5,4\n", "", "bodies=2 mass=12 x_min=1 x_max=4 "},
        {"a.csv", "name,x,y\na,1,2\n#b,3,4\nc,5,6\n", "", "bodies=2 ", "line 3"},
        {"a.csv", "name,x,y\na,1,2\n\",3,4\n\",5,6\nd,7,8\n", "", "bodies=4 "},
        {"a.csv", "0,1,2\n5.0,1.5,2.5\n6.0,1.5,2.5\n", "", FIVE_TO_SIX, "only numbers the columns"},
        {"a.csv", ",0,1,2\n0,5.0,1.5,2.5\n1,6.0,1.5,2.5\n", "", FIVE_TO_SIX,
         "only numbers the columns"},
        {"a.csv", "0,1,2\n3,4,5\n", "", "bodies=2 ", "no header"},
        {"a.csv", "x,y,type\n1,2,gas\n", "--where type==gaz", "shown=0 ",
         "no type 'gaz', only gas"},
        {"a.csv", "x,y,type\n1,2,gas\n", "--where type!=gas", "shown=0 "},
        {"a.csv", "x,y,id\n1,2,-4611686018427387903\n", "", ",-4611686018427387903\n"},
        {"a.csv", LONG_FORM, "", "bodies=4 ", "--split 't'"},
        {"a.csv", LONG_FORM, "--split t", "time=0.5 frame=1 bodies=2 mass=2 x_min=3 "},
        {"a.dat", BLOCKS, "", "bodies=4 ", "--split blank"},
        {"a.dat", BLOCKS, "--split blank", "frame=1 bodies=2 mass=2 x_min=3 "},
        {"a.xyz", "1\n\nH 0 0 0\n2\n\nH nan 0 0\nH 1 1 1\n", "", "frame=1 bodies=1 ",
         "1 of 2 bodies"},
        {"a.dump",
         "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n0\nITEM: ATOMS x y z c_pe\n" DUMP(
             "x y z c_pe") "1 2 3 -4\n",
         "-s column=8", "value_min=-4 "},
    };
    assert_reads(examples, COUNT_OF(examples));
    const char *path = temporary_text("short.xyz", "2\n\nO 0 0 0\nH 1 0 0\nH 0 1 0\n");
    static const char *const commands[] = {"view", "galaxy --steps 0 --load"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct outcome outcome = shell_run("kinetty %s %s --stats", commands[i], path);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, "line 5: expected a frame's count");
    }
}

TEST(numbered_files_play_in_the_order_of_their_numbers) {
    static const int steps[] = {0, 50, 100};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        temporary_text(formatted("step.%d.xyz", steps[i]),
                       formatted("1\nTime=%d\nH 0 0 0\n", steps[i]));
    const struct outcome outcome =
        shell_run("kinetty view %s.*.xyz --stats", temporary_path("step"));
    assert_contains(outcome.out, "time=50 frame=1 ");
    assert_contains(outcome.out, "time=100 frame=2 ");
    assert_contains(outcome.err, "the order of their numbers");
}

TEST(a_format_that_is_not_read_is_named_with_a_command_that_converts_it) {
    static const char *const files[][3] = {
        {"a", "ATOM      1  N   MET A   1      11.104   6.134  -6.504\n", "PDB"},
        {"a", "title\n1\n    1MET      N    1   1.110   0.613  -0.650\n 1 1 1\n", "GROMACS"},
        {"a", "data_x\n_cell_length_a 4\n", "CIF"},
        {"a.xyz", "2 water\n1 O 0 0 0 1 2\n2 H 1 0 0 2 1\n", "Tinker"},
        {"a", "made by hand\n\n2 atoms\n0 1 xlo xhi\n", "LAMMPS data"},
        {"a.vtu", "<?xml version=\"1.0\"?>\n<VTKFile type=\"PolyData\">\n", "VTK's XML"},
        {"a.dcd", "T...CORD", "DCD"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct outcome outcome =
            shell_run("kinetty view %s --stats", temporary_text(files[i][0], files[i][1]));
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, files[i][2]);
        assert_contains(outcome.err, "run: ");
    }
}

TEST(radii_in_another_unit_are_shrunk_with_a_note) {
    const struct outcome outcome =
        shell_run("kinetty view %s --frame --size 80x24 -s guides=off",
                  temporary_text("planets.csv", "x,y,radius\n0,0,696000\n1,0,6371\n0,5,69911\n"));
    assert_contains(outcome.err, "out of all scale");
    assert_contains(outcome.out, "          ");
}

TEST(saving_keeps_what_was_loaded) {
    const char *path = temporary_text("p.csv", "name,type,x,y,mass,color,radius,age,note\n"
                                               "=Sun,star,0,0,1,#ffcc00,0.25,4.6,\"a, b\"\n"
                                               "Io,moon,1,0,0.5,red,0.125,,-\n");
    static const char *const ways[] = {
        "kinetty galaxy --load p.csv --steps 1 --save a.csv",
        ("kinetty galaxy --load p.csv --steps 1 --checkpoint c && "
         "kinetty --resume c --steps 2 --save a.csv"),
        "kinetty view p.csv --save b.xyz && kinetty view b.xyz --save a.csv",
        "kinetty view p.csv --save b.csv && kinetty view b.csv --save a.csv",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const struct outcome outcome = shell_run("KINETTY=$(realpath $KINETTY); cd $(dirname %s) "
                                                 "&& rm -f a.csv && %s && cut -d, -f7- a.csv",
                                                 path, ways[i]);
        if (outcome.status != 0)
            fail_msg("%s: %s", ways[i], outcome.err);
        assert_string_equal(outcome.out, "mass,type,name,color,radius,age,note\n"
                                         "1,star,'=Sun,\"#ffcc00\",0.25,4.6,\"a, b\"\n"
                                         "0.5,moon,Io,red,0.125,,'-\n");
    }
}

TEST(view_plays_every_series_that_is_saved) {
    static const char *const names[][2] = {{"all.csv", "all.csv"},
                                           {"all.xyz", "all.xyz"},
                                           {"n%d.csv", "n*.csv"},
                                           {"n%03d.xyz", "n*.xyz"},
                                           {"n%d.vtk", "n*.vtk"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct outcome outcome =
            shell_run("kinetty galaxy:figure8 -s dt=0.125 --steps 12 --save-every 4 --save %s && "
                      "kinetty view %s --stats",
                      temporary_path(names[i][0]), temporary_path(names[i][1]));
        assert_int_equal(count_lines(outcome.out), 4);
        assert_contains(outcome.out, "frame=3 bodies=3 mass=3 ");
        assert_near(last_field(outcome.out, "time"), strcmp(names[i][1], "n*.csv") ? 1.5 : 3, 0);
    }
}

static const char *stats_of(const char *command) {
    const struct outcome outcome = shell_run("%s --stats", command);
    assert_string_equal(outcome.err, "");
    return outcome.out;
}

TEST(a_compressed_file_gives_what_the_plain_one_gives_and_damage_is_one_line) {
    static const char *const packers[] = {"gzip", "bzip2", "xz", "zstd"};
    const char *plain = snapshot_file("plain", (struct snapshot){AS_LAMMPS, 1, 700}, 2);
    const char *packed = temporary_path("packed");
    const char *expected = stats_of(formatted("kinetty view %s %s", plain, plain));
    for (size_t i = 0; i < (KINETTY_HAS_ARCHIVE ? COUNT_OF(packers) : 1); i++) {
        /* Two streams, one after the other. A packer that is not installed is passed over. */
        if (shell_run("{ %s -1 <%s && %s -1 <%s; } >%s", packers[i], plain, packers[i], plain,
                      packed)
                .status == 127)
            continue;
        assert_string_equal(stats_of(formatted("kinetty view %s", packed)), expected);
        assert_string_equal(stats_of(formatted("cat %s | kinetty view -", packed)), expected);
        const struct outcome cut = shell_run("head -c 9000 %s | kinetty view - --stats", packed);
        assert_int_equal(cut.status, 1);
        assert_int_equal(count_lines(cut.err), 1);
        assert_contains(cut.err, packers[i]);
    }
}

#if KINETTY_HAS_HDF5
TEST(hdf5_spans_its_files_loads_and_is_refused_in_one_line_when_damaged) {
    const char *first =
        snapshot_file("snap.0.hdf5", (struct snapshot){AS_HDF5, 1, 50, .part_count = 2}, 1);
    assert_contains(shell_run("kinetty view %s --stats", first).err, "snap.1.hdf5");
    snapshot_file("snap.1.hdf5", (struct snapshot){AS_HDF5, 2, 8, .part_count = 2}, 1);
    const char *out = stats_of(formatted("kinetty view %s.*.hdf5", temporary_path("snap")));
    assert_int_equal(count_lines(out), 1);
    assert_contains(out, " bodies=58 ");
    assert_contains(shell_run("kinetty galaxy --load %s --steps 0 --stats", first).out,
                    " bodies=58 ");
    const char *empty = snapshot_file("empty", (struct snapshot){AS_HDF5, 1, 0}, 1);
    assert_contains(shell_run("kinetty view %s --stats", empty).err, "no PartTypeN/Coordinates");
    const struct outcome cut =
        shell_run("head -c 3000 %s >%s; kinetty view %s --stats", first, empty, empty);
    assert_int_equal(cut.status, 1);
    assert_int_equal(count_lines(cut.err), 1);
    assert_contains(cut.err, "damaged or cut short");
}

/* With one row. */
static void add_array(hid_t file, const char *name, hid_t type, hsize_t width, const void *values) {
    const hid_t space = H5Screate_simple(2, (hsize_t[]){1, width}, NULL);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    const hid_t id = H5Dcreate2(file, name, type, space, links, H5P_DEFAULT, H5P_DEFAULT);
    require(H5Dwrite(id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Dclose(id);
    H5Pclose(links);
    H5Sclose(space);
}

/* A black hole as SWIFT writes it. The caller closes the file. */
static hid_t create_black_hole(const char *path, const char *smoothing) {
    const hid_t file = H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    add_array(file, "PartType5/Coordinates", H5T_NATIVE_DOUBLE, 3, (double[]){1, 2, 3});
    add_array(file, "PartType5/DynamicalMasses", H5T_NATIVE_DOUBLE, 1, &(double){0.25});
    add_array(file, "PartType5/ParticleIDs", H5T_NATIVE_UINT64, 1, &(uint64_t){UINT64_MAX - 2});
    add_array(file, formatted("PartType5/%s", smoothing), H5T_NATIVE_DOUBLE, 1, &(double){0.5});
    const hid_t units = H5Gcreate2(file, "Units", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t scalar = H5Screate(H5S_SCALAR);
    const hid_t length = H5Acreate2(units, "Unit length in cgs (U_L)", H5T_NATIVE_DOUBLE, scalar,
                                    H5P_DEFAULT, H5P_DEFAULT);
    require(H5Awrite(length, H5T_NATIVE_DOUBLE, &(double){1}) >= 0);
    H5Aclose(length);
    H5Sclose(scalar);
    H5Gclose(units);
    return file;
}

TEST(swift_keeps_its_masses_its_ids_and_its_smoothing_under_either_name) {
    const char *older = temporary_path("older.hdf5"), *newer = temporary_path("newer.hdf5");
    H5Fclose(create_black_hole(older, "SmoothingLength"));
    H5Fclose(create_black_hole(newer, "SmoothingLengths"));
    const struct outcome outcome = shell_run("kinetty view %s --save -", newer);
    assert_contains(outcome.out, "\n1,2,3,0,0,0,0.25,boundary,18446744073709551613,");
    assert_string_equal(outcome.err, "");
    assert_int_equal(shell_run("for f in %s %s; do kinetty view $f -s style=column -s guides=off "
                               "--width 3 --size 32x32 --save $f.ppm; done; cmp %s.ppm %s.ppm",
                               older, newer, older, newer)
                         .status,
                     0);
}

TEST(a_virtual_array_whose_file_is_gone_is_not_read_as_zeros) {
    const char *part = temporary_path("part.hdf5"), *path = temporary_path("virtual.hdf5");
    H5Fclose(create_black_hole(part, "SmoothingLengths"));
    const hid_t file = create_black_hole(path, "SmoothingLengths");
    const hid_t space = H5Screate_simple(2, (hsize_t[]){1, 3}, NULL);
    const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    require(H5Pset_virtual(layout, space, "part.hdf5", "PartType5/Coordinates", space) >= 0);
    H5Dclose(H5Dcreate2(file, "PartType5/Velocities", H5T_NATIVE_DOUBLE, space, H5P_DEFAULT, layout,
                        H5P_DEFAULT));
    H5Pclose(layout);
    H5Sclose(space);
    H5Fclose(file);
    assert_contains(shell_run("kinetty view %s --save -", path).out, "\n1,2,3,1,2,3,");
    const struct outcome outcome = shell_run("rm %s; kinetty view %s --save -", part, path);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "part.hdf5, which is missing");
}

/* Before an attribute's name stand the sizes of its parts, which libhdf5 1.10 trusts. */
TEST(hdf5_with_random_damage_never_crashes) {
    size_t size = 0;
    const char *whole =
        read_whole_file(snapshot_file("whole", (struct snapshot){AS_HDF5, 2, 9}, 1), &size);
    const char *name = memmem(whole, size, "MassTable", strlen("MassTable"));
    char *bytes = malloc(size);
    require(name && bytes);
    for (uint64_t seed = 0; seed < 24; seed++) {
        struct random random = {seed};
        memcpy(bytes, whole, size);
        bytes[name - whole - 8 + (ptrdiff_t)(2 * seed + 1)] =
            (char)(128 + random_below(&random, 128));
        const struct outcome outcome =
            shell_run("kinetty view %s --stats", temporary_file("damaged", bytes, size));
        assert_in_range(outcome.status, 0, 1);
        assert_null(strstr(outcome.err, "HDF5-DIAG"));
    }
    free(bytes);
}
#else
TEST(hdf5_without_its_library_says_how_to_get_it) {
    const char *path = temporary_text("snap.hdf5", "\x89HDF\r\n\x1a\n");
    assert_contains(shell_run("kinetty view %s --stats", path).err,
                    "without libhdf5; run make deps");
}
#endif

/* Under ASan this shows that the line before is not looked at again. */
TEST(a_damaged_line_within_a_vtk_array_is_named) {
    const struct outcome outcome =
        shell_run("cp %s %s; printf '\\0\\377%%0300d\\n' 0 >> %s; kinetty view %s --stats",
                  temporary_text("head.vtk", "# vtk DataFile Version 3.0\n\xed\nASCII\n"
                                             "DATASET POLYDATA\nPOINTS 2 float\n0 0 0\n"),
                  temporary_path("cut.vtk"), temporary_path("cut.vtk"), temporary_path("cut.vtk"));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "line 7: zero bytes");
}

TEST(numpy_keeps_half_floats_and_long_integers) {
    static const char *const cases[][4] = {
        {">f2", "\\74\\0\\301\\0\\0\\1", "z", "\n1,-2.5,5.96046448e-08,"},
        {"<i8", "\\1\\0\\0\\0\\0\\0\\0\\0\\2\\0\\0\\0\\0\\0\\0\\0\\1\\0\\0\\0\\0\\0\\0\\20", "id",
         ",1152921504606846977\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            shell_run(
                "printf '\\223NUMPY\\1\\0\\166\\0%%-118s%s' \"{'descr': '%s', 'fortran_order': "
                "False, 'shape': (1, 3)}\" | kinetty view - --columns x,y,%s --save -",
                cases[i][1], cases[i][0], cases[i][2])
                .out,
            cases[i][3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_a_comment_and_that_many_rows_are_xyz_whatever_the_comment_says),
        cmocka_unit_test(columns_are_known_by_the_names_that_other_programs_give_them),
        cmocka_unit_test(no_row_is_dropped_or_merged_in_silence),
        cmocka_unit_test(numbered_files_play_in_the_order_of_their_numbers),
        cmocka_unit_test(a_format_that_is_not_read_is_named_with_a_command_that_converts_it),
        cmocka_unit_test(radii_in_another_unit_are_shrunk_with_a_note),
        cmocka_unit_test(saving_keeps_what_was_loaded),
        cmocka_unit_test(view_plays_every_series_that_is_saved),
        cmocka_unit_test(a_compressed_file_gives_what_the_plain_one_gives_and_damage_is_one_line),
#if KINETTY_HAS_HDF5
        cmocka_unit_test(hdf5_spans_its_files_loads_and_is_refused_in_one_line_when_damaged),
        cmocka_unit_test(swift_keeps_its_masses_its_ids_and_its_smoothing_under_either_name),
        cmocka_unit_test(a_virtual_array_whose_file_is_gone_is_not_read_as_zeros),
        cmocka_unit_test(hdf5_with_random_damage_never_crashes),
#else
        cmocka_unit_test(hdf5_without_its_library_says_how_to_get_it),
#endif
        cmocka_unit_test(a_damaged_line_within_a_vtk_array_is_named),
        cmocka_unit_test(numpy_keeps_half_floats_and_long_integers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
