#include "snapshot.h"

#include "check.h"
#include "files.h"
#include "kinetty/base/random.h"

#include <float.h>
#include <string.h>

enum { GADGET_TYPES = 6, GADGET_HEADER_SIZE = 256, TYPE_WITH_ONE_MASS = 1 };

static const double COMMON_MASS = 0.25;

static size_t type_start(const struct snapshot *snapshot, size_t type) {
    return snapshot->count * type / SNAPSHOT_TYPE_COUNT;
}

static size_t type_size(const struct snapshot *snapshot, size_t type) {
    return type_start(snapshot, type + 1) - type_start(snapshot, type);
}

static size_t type_of(const struct snapshot *snapshot, size_t row) {
    return (size_t)(row >= type_start(snapshot, 1)) + (row >= type_start(snapshot, 2));
}

const char *snapshot_type(const struct snapshot *snapshot, size_t row) {
    static const char *const gadget[] = {"gas", "halo", "disk"};
    static const char *const tipsy[] = {"gas", "dark", "stars"};
    static const char *const elements[] = {"H", "C", "O"};
    const bool is_tipsy = snapshot->format == AS_TIPSY || snapshot->format == AS_TIPSY_DOUBLE;
    const char *const *names = is_tipsy                          ? tipsy
                               : snapshot->format >= AS_GADGET_1 ? gadget
                                                                 : elements;
    return names[type_of(snapshot, row)];
}

static bool is_single(const struct snapshot *snapshot) {
    return snapshot->format != AS_TIPSY_DOUBLE &&
           (snapshot->single_precision || snapshot->format == AS_TIPSY);
}

double snapshot_value(const struct snapshot *snapshot, size_t row, enum dataset_column column) {
    if (column == COLUMN_MASS && type_of(snapshot, row) == TYPE_WITH_ONE_MASS)
        return COMMON_MASS;
    struct random random = random_stream(snapshot->seed, column, row);
    double value = column == COLUMN_MASS ? 1 - random_unit(&random) : random_normal(&random);
    if (snapshot->decades > 0)
        value *= pow(10, random_between(&random, -snapshot->decades, snapshot->decades));
    return is_single(snapshot) ? (float)value : value;
}

/* A layout has a letter for each field: x y z, u v w for the velocity, m, t for the type, and i
 * for the row's number. */
static const char FIELD_LETTERS[] = "xyzuvwmti";

static size_t field_of(char letter) {
    return (size_t)(strchr(FIELD_LETTERS, letter) - FIELD_LETTERS);
}

static void write_rows(const struct snapshot *snapshot, const char *layout, char separator,
                       FILE *out) {
    for (size_t row = 0; row < snapshot->count; row++) {
        for (const char *letter = layout; *letter; letter++) {
            if (*letter == 't')
                fputs(snapshot_type(snapshot, row), out);
            else if (*letter == 'i')
                fprintf(out, "%zu", row);
            else
                fprintf(out, "%.*g", DBL_DECIMAL_DIG,
                        snapshot_value(snapshot, row, (enum dataset_column)field_of(*letter)));
            fputc(letter[1] ? separator : '\n', out);
        }
    }
}

static void write_named_columns(const struct snapshot *snapshot, char separator, FILE *out) {
    static const char *const names[] = {"x", "y", "z", "vx", "vy", "vz", "mass", "type", "id"};
    char layout[sizeof FIELD_LETTERS] = "";
    struct random random = {snapshot->seed};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const size_t place = random_below(&random, i + 1);
        layout[i] = layout[place];
        layout[place] = FIELD_LETTERS[i];
    }
    for (const char *letter = layout; *letter; letter++)
        fprintf(out, "%s%c", names[field_of(*letter)], letter[1] ? separator : '\n');
    write_rows(snapshot, layout, separator, out);
}

struct packer {
    const struct snapshot *snapshot;
    FILE *out;
};

static void put_bits(struct packer packer, uint64_t bits, size_t size) {
    const bool big_endian = packer.snapshot->seed % 2 || packer.snapshot->format == AS_VTK;
    for (size_t i = 0; i < size; i++)
        putc_unlocked((int)(bits >> 8 * (big_endian ? size - 1 - i : i) & 0xff), packer.out);
}

static void put_word(struct packer packer, size_t word) {
    put_bits(packer, word, sizeof(uint32_t));
}

static void put_real(struct packer packer, double value, size_t size) {
    const union {
        float value;
        uint32_t bits;
    } narrow = {(float)value};
    const union {
        double value;
        uint64_t bits;
    } wide = {value};
    put_bits(packer, size == sizeof narrow ? narrow.bits : wide.bits, size);
}

static size_t real_size(const struct snapshot *snapshot) {
    return is_single(snapshot) ? sizeof(float) : sizeof(double);
}

static void put_fields(struct packer packer, size_t row, const char *layout) {
    for (; *layout; layout++)
        put_real(packer,
                 snapshot_value(packer.snapshot, row, (enum dataset_column)field_of(*layout)),
                 real_size(packer.snapshot));
}

static void begin_block(struct packer packer, const char *label, size_t size) {
    if (packer.snapshot->format == AS_GADGET_2 ||
        (packer.snapshot->format == AS_GADGET_4 && packer.snapshot->seed / 2 % 2)) {
        put_word(packer, 8);
        fputs(label, packer.out);
        put_word(packer, size + 8);
        put_word(packer, 8);
    }
    put_word(packer, size);
}

static void write_gadget_header(struct packer packer) {
    const struct snapshot *snapshot = packer.snapshot;
    const size_t files_at = 124;
    begin_block(packer, "HEAD", GADGET_HEADER_SIZE);
    for (size_t type = 0; type < GADGET_TYPES; type++)
        put_word(packer, type < SNAPSHOT_TYPE_COUNT ? type_size(snapshot, type) : 0);
    for (size_t type = 0; type < GADGET_TYPES; type++)
        put_real(packer, type == TYPE_WITH_ONE_MASS ? COMMON_MASS : 0, sizeof(double));
    put_real(packer, snapshot->time, sizeof(double));
    for (size_t offset = 80; offset < GADGET_HEADER_SIZE; offset += sizeof(uint32_t))
        put_word(packer, offset == files_at ? snapshot->part_count : 0);
    put_word(packer, GADGET_HEADER_SIZE);
}

static void write_gadget_4_header(struct packer packer) {
    enum { SIZE = 24 * GADGET_TYPES + 48 };
    const struct snapshot *snapshot = packer.snapshot;
    begin_block(packer, "HEAD", SIZE);
    for (int twice = 0; twice < 2; twice++)
        for (size_t type = 0; type < GADGET_TYPES; type++)
            put_bits(packer, type < SNAPSHOT_TYPE_COUNT ? type_size(snapshot, type) : 0, 8);
    for (size_t type = 0; type < GADGET_TYPES; type++)
        put_real(packer, type == TYPE_WITH_ONE_MASS ? COMMON_MASS : 0, sizeof(double));
    put_real(packer, snapshot->time, sizeof(double));
    for (size_t word = 0; word < 10; word++) /* redshift, box, the number of files, trees */
        put_word(packer, word == 4);
    put_word(packer, SIZE);
}

static void write_gadget_block(struct packer packer, const char *label, const char *layout) {
    const struct snapshot *snapshot = packer.snapshot;
    const bool is_id = *layout == 'i', is_mass = *layout == 'm';
    const size_t rows = snapshot->count - (is_mass ? type_size(snapshot, TYPE_WITH_ONE_MASS) : 0);
    const size_t size = rows * (is_id ? sizeof(uint32_t) : strlen(layout) * real_size(snapshot));
    begin_block(packer, label, size);
    for (size_t row = 0; row < snapshot->count; row++) {
        if (is_id)
            put_word(packer, row);
        else if (!is_mass || type_of(snapshot, row) != TYPE_WITH_ONE_MASS)
            put_fields(packer, row, layout);
    }
    put_word(packer, size);
}

static void write_tipsy(struct packer packer) {
    static const size_t further_floats[SNAPSHOT_TYPE_COUNT] = {5, 2, 4};
    const struct snapshot *snapshot = packer.snapshot;
    put_real(packer, snapshot->time, sizeof(double));
    put_word(packer, snapshot->count);
    put_word(packer, 3);
    for (size_t type = 0; type < SNAPSHOT_TYPE_COUNT; type++)
        put_word(packer, type_size(snapshot, type));
    if (snapshot->seed % 3 != 2 || !is_single(snapshot)) /* padded with zero, junk or nothing */
        put_word(packer, snapshot->seed % 3 * 0xdeadbeef);
    for (size_t row = 0; row < snapshot->count; row++) {
        put_fields(packer, row, "mxyzuvw");
        for (size_t i = 0; i < further_floats[type_of(snapshot, row)]; i++)
            put_real(packer, (double)i, real_size(snapshot));
    }
}

static void write_npy(struct packer packer) {
    enum { HEADER_SIZE = 118 };
    const struct snapshot *snapshot = packer.snapshot;
    const bool by_column = snapshot->seed / 2 % 2;
    const char *header = formatted("{'descr': '%cf%zu', 'fortran_order': %s, 'shape': (%zu, 6), }",
                                   snapshot->seed % 2 ? '>' : '<', real_size(snapshot),
                                   by_column ? "True" : "False", snapshot->count);
    fprintf(packer.out, "\x93NUMPY%c%c%c%c%-*s\n", 1, 0, HEADER_SIZE, 0, HEADER_SIZE - 1, header);
    for (size_t i = 0; i < 6 * snapshot->count; i++)
        put_fields(packer, by_column ? i % snapshot->count : i / 6,
                   (const char[]){FIELD_LETTERS[by_column ? i / snapshot->count : i % 6], '\0'});
}

static void write_vtk_array(struct packer packer, const char *layout) {
    const bool binary = packer.snapshot->seed % 2;
    for (size_t row = 0; binary && row < packer.snapshot->count; row++)
        put_fields(packer, row, layout);
    if (binary)
        fputc('\n', packer.out);
    else
        write_rows(packer.snapshot, layout, ' ', packer.out);
}

static void write_vtk(struct packer packer) {
    const struct snapshot *snapshot = packer.snapshot;
    const char *type = is_single(snapshot) ? "float" : "double";
    fprintf(packer.out, "# vtk DataFile Version 3.0\n\n%s\nDATASET POLYDATA\nPOINTS %zu %s\n",
            snapshot->seed % 2 ? "BINARY" : "ASCII", snapshot->count, type);
    write_vtk_array(packer, "xyz");
    fprintf(packer.out, "POINT_DATA %zu\nVECTORS Velocity %s\n", snapshot->count, type);
    write_vtk_array(packer, "uvw");
    if (snapshot->seed / 2 % 2)
        fprintf(packer.out, "FIELD FieldData 1\nmass 1 %zu %s\n", snapshot->count, type);
    else
        fprintf(packer.out, "SCALARS mass %s\nLOOKUP_TABLE default\n", type);
    write_vtk_array(packer, "m");
}

void snapshot_write(const struct snapshot *snapshot, FILE *out) {
    const struct packer packer = {snapshot, out};
    const size_t count = snapshot->count;
    switch (snapshot->format) {
    case AS_CSV:
        write_named_columns(snapshot, ',', out);
        break;
    case AS_NBABEL:
        write_rows(snapshot, "imxyzuvw", ' ', out);
        break;
    case AS_COS126:
        fprintf(out, "%zu\n2.5e11\n", count);
        write_rows(snapshot, "xyuvmt", ' ', out);
        break;
    case AS_NEMO:
        fprintf(out, "%zu %g\n", count, snapshot->time);
        write_rows(snapshot, "mxyzuvw", ' ', out);
        break;
    case AS_XYZ:
        fprintf(out, "%zu\n%s\n", count, snapshot->seed % 2 ? "a comment" : "");
        write_rows(snapshot, "txyz", ' ', out);
        break;
    case AS_EXTENDED_XYZ:
        fprintf(out,
                "%zu\nLattice=\"9 0 0 0 9 0 0 0 9\" Time=%g "
                "Properties=species:S:1:mass:R:1:pos:R:3:id:I:1:velo:R:3\n",
                count, snapshot->time);
        write_rows(snapshot, "tmxyziuvw", ' ', out);
        break;
    case AS_LAMMPS:
        fprintf(out,
                "ITEM: TIMESTEP\n%g\nITEM: NUMBER OF ATOMS\n%zu\nITEM: BOX BOUNDS pp pp pp\n"
                "-4 4\n-4 4\n-4 4\nITEM: ATOMS ",
                snapshot->time, count);
        write_named_columns(snapshot, ' ', out);
        break;
    case AS_TIPSY:
    case AS_TIPSY_DOUBLE:
        write_tipsy(packer);
        break;
    case AS_NPY:
        write_npy(packer);
        break;
    case AS_VTK:
        write_vtk(packer);
        break;
#if KINETTY_HAS_HDF5
    case AS_HDF5:
        snapshot_write_hdf5(snapshot, out);
        break;
#endif
    default:
        (snapshot->format == AS_GADGET_4 ? write_gadget_4_header : write_gadget_header)(packer);
        write_gadget_block(packer, "POS ", "xyz");
        write_gadget_block(packer, "VEL ", "uvw");
        write_gadget_block(packer, "ID  ", "i");
        write_gadget_block(packer, "MASS", "m");
    }
}

const char *snapshot_file(const char *name, struct snapshot first, int frames) {
    const char *path = temporary_path(name);
    FILE *out = fopen(path, "wb");
    require(out);
    for (struct snapshot frame = first; frames-- > 0; frame.seed++) {
        snapshot_write(&frame, out);
        frame.time++;
    }
    require(fclose(out) == 0);
    return path;
}
