/* The files that smoke and fire save, and the grids that they refuse. */
#include "support/check.h"
#include "support/program.h"

#include <string.h>

enum { NX = 5, NY = 4, NZ = 6, POINTS = NX * NY * NZ };
enum column { X, Y, Z, VX, VY, VZ, DENSITY, PRESSURE, TEMPERATURE, FUEL, COLUMNS };

static const char FIRE[] = "kinetty fire -s nx=5 -s ny=4 -s nz=6 --steps 9 --stats --save";

static void skip_text(const char **at, const char *text) {
    assert_memory_equal(*at, text, strlen(text));
    *at += strlen(text);
}

/* Returns the stats of the run that it saved. */
static const char *read_csv(float table[POINTS][COLUMNS]) {
    const char *path = temporary_path("fire.csv");
    const struct outcome outcome = shell_run("%s %s", FIRE, path);
    const char *at = read_whole_file(path, NULL);
    require(outcome.status == 0 && at);
    skip_text(&at, "x,y,z,vx,vy,vz,density,pressure,temperature,fuel\n");
    for (int n = 0; n < POINTS * COLUMNS; n++) {
        char *end;
        table[n / COLUMNS][n % COLUMNS] = strtof(at, &end);
        at = end;
        skip_text(&at, n % COLUMNS == FUEL ? "\n" : ",");
    }
    assert_string_equal(at, "");
    return outcome.out;
}

TEST(a_csv_holds_the_cells_that_the_stats_describe) {
    float table[POINTS][COLUMNS];
    const char *stats = read_csv(table);
    double fuel = 0, soot = 0, hottest = 0, fastest = 0;
    for (int n = 0; n < POINTS; n++) {
        const float *row = table[n];
        const int i = n % NX, j = n / NX % NY, k = n / (NX * NY);
        assert_near(row[X], 0.25 * i - 0.5, 1e-6);
        assert_near(row[Y], 0.25 * j - 0.375, 1e-6);
        assert_near(row[Z], 0.25 * k + 0.125, 1e-6);
        fuel += row[FUEL];
        soot += row[DENSITY];
        hottest = fmax(hottest, row[TEMPERATURE]);
        fastest = fmax(fastest, hypotf(hypotf(row[VX], row[VY]), row[VZ]));
    }
    assert_near(fuel / last_field(stats, "fuel"), 1, 1e-6);
    assert_near(soot / last_field(stats, "soot"), 1, 1e-6);
    assert_near(hottest / last_field(stats, "max_temperature"), 1, 1e-6);
    assert_near(fastest / last_field(stats, "max_speed"), 1, 1e-6);
}

static void skip_big_endian(const char **at, float table[POINTS][COLUMNS], int first, int count) {
    for (int n = 0; n < POINTS * count; n++) {
        uint32_t bits = 0;
        float value;
        for (size_t byte = 0; byte < sizeof bits; byte++)
            bits = bits << 8 | (uint8_t) * (*at)++;
        memcpy(&value, &bits, sizeof value);
        assert_near(value, table[n / count][first + n % count], 0);
    }
}

TEST(a_vtk_file_holds_the_same_numbers) {
    float table[POINTS][COLUMNS];
    read_csv(table);
    const char *path = temporary_path("fire.vtk");
    assert_int_equal(shell_run("%s %s", FIRE, path).status, 0);
    size_t size;
    const char *const start = read_whole_file(path, &size), *at = start;
    require(start);
    skip_text(&at,
              "# vtk DataFile Version 3.0\nkinetty time=0.18\nBINARY\nDATASET STRUCTURED_POINTS\n"
              "DIMENSIONS 5 4 6\nORIGIN -0.5 -0.375 0.125\nSPACING 0.25 0.25 0.25\n"
              "POINT_DATA 120\nVECTORS velocity float\n");
    skip_big_endian(&at, table, VX, 3);
    skip_text(&at, "\nSCALARS density float 1\nLOOKUP_TABLE default\n");
    skip_big_endian(&at, table, DENSITY, 1);
    skip_text(&at, "\nFIELD more 3\npressure 1 120 float\n");
    skip_big_endian(&at, table, PRESSURE, 1);
    skip_text(&at, "\ntemperature 1 120 float\n");
    skip_big_endian(&at, table, TEMPERATURE, 1);
    skip_text(&at, "\nfuel 1 120 float\n");
    skip_big_endian(&at, table, FUEL, 1);
    assert_int_equal(at + 1 - start, size);
}

TEST(a_grid_too_large_or_too_small_is_refused) {
    struct outcome outcome = shell_run("kinetty smoke -s nx=4096 -s ny=4096 -s nz=4096 --stats");
    assert_true(outcome.status != 0 && !*outcome.out && count_lines(outcome.err) == 1);
    assert_contains(outcome.err, "4096x4096x4096 cells would need");
    assert_contains(outcome.err, " TB of memory");
    outcome = shell_run("kinetty smoke:classic -s ny=2 --stats");
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, "set ny to 3 or more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_csv_holds_the_cells_that_the_stats_describe),
        cmocka_unit_test(a_vtk_file_holds_the_same_numbers),
        cmocka_unit_test(a_grid_too_large_or_too_small_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
