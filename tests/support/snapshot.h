/* Writes seeded bodies in each format that kinetty reads, with none of the product's code. */
#ifndef KINETTY_TESTS_SNAPSHOT_H
#define KINETTY_TESTS_SNAPSHOT_H

#include "kinetty/formats/dataset.h"

#include <stdio.h>

enum snapshot_format {
    AS_CSV,
    AS_NBABEL,
    AS_COS126,
    AS_NEMO,
    AS_XYZ,
    AS_EXTENDED_XYZ,
    AS_LAMMPS,
    AS_GADGET_1,
    AS_GADGET_2,
    AS_GADGET_4,
    AS_TIPSY,
    AS_TIPSY_DOUBLE,
    AS_NPY,
    AS_VTK,
#if KINETTY_HAS_HDF5
    AS_HDF5,
#endif
    SNAPSHOT_FORMAT_COUNT
};

enum { SNAPSHOT_TYPE_COUNT = 3 };

struct snapshot {
    enum snapshot_format format;
    uint64_t seed; /* also chooses the order of columns and of bytes, and the padding */
    size_t count;
    double time;
    int decades;           /* values range over this many powers of ten to each side of 1 */
    bool single_precision; /* AS_TIPSY always is, and AS_TIPSY_DOUBLE never */
    uint32_t part_count;   /* for GADGET's header */
};

/* What the file holds, if its format has that column. Types come in runs, one after the other. */
double snapshot_value(const struct snapshot *snapshot, size_t row, enum dataset_column column);
const char *snapshot_type(const struct snapshot *snapshot, size_t row);

/* One frame. */
void snapshot_write(const struct snapshot *snapshot, FILE *out);

/* snapshot_write's part that needs libhdf5. */
void snapshot_write_hdf5(const struct snapshot *snapshot, FILE *out);

/* Frames with the seed and the time counting up by 1, in a temporary file. Returns its path. */
const char *snapshot_file(const char *name, struct snapshot first, int frames);

#endif
