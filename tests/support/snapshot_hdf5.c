#include "snapshot.h"

#if KINETTY_HAS_HDF5

#include "check.h"

#include <hdf5.h>
#include <string.h>

static void write_attribute(hid_t header, const char *name, const double *values, hsize_t count,
                            bool as_scalar) {
    const hid_t space = as_scalar ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, NULL);
    const hid_t id = H5Acreate2(header, name, H5T_IEEE_F64LE, space, H5P_DEFAULT, H5P_DEFAULT);
    require(H5Awrite(id, H5T_NATIVE_DOUBLE, values) >= 0);
    H5Aclose(id);
    H5Sclose(space);
}

struct rows {
    const struct snapshot *snapshot;
    size_t first, count;
};

static void write_array(hid_t group, const char *name, struct rows rows, size_t column,
                        size_t width) {
    const struct snapshot *snapshot = rows.snapshot;
    double *values = malloc(rows.count * width * sizeof *values);
    require(values);
    for (size_t i = 0; i < rows.count * width; i++)
        values[i] = snapshot_value(snapshot, rows.first + i / width,
                                   (enum dataset_column)(column + i % width));
    const hid_t single = snapshot->seed % 2 ? H5T_IEEE_F32BE : H5T_IEEE_F32LE;
    const hid_t space = H5Screate_simple(width > 1 ? 2 : 1, (hsize_t[]){rows.count, width}, NULL);
    const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    if (snapshot->seed % 3 == 1)
        require(H5Pset_chunk(layout, width > 1 ? 2 : 1, (hsize_t[]){(rows.count + 1) / 2, 1}) >=
                    0 &&
                H5Pset_deflate(layout, 1) >= 0);
    const hid_t id = H5Dcreate2(group, name, snapshot->single_precision ? single : H5T_IEEE_F64LE,
                                space, H5P_DEFAULT, layout, H5P_DEFAULT);
    require(H5Dwrite(id, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    H5Dclose(id);
    H5Pclose(layout);
    H5Sclose(space);
    free(values);
}

/* A type without bodies has no group, and the halo has its one mass in the header. */
static void write_types(hid_t file, const struct snapshot *snapshot, double masses[]) {
    static const char *const groups[] = {"PartType0", "PartType1", "PartType2"};
    for (size_t type = 0; type < SNAPSHOT_TYPE_COUNT; type++) {
        const size_t first = snapshot->count * type / SNAPSHOT_TYPE_COUNT;
        const struct rows rows = {snapshot, first,
                                  snapshot->count * (type + 1) / SNAPSHOT_TYPE_COUNT - first};
        if (rows.count == 0)
            continue;
        const hid_t group = H5Gcreate2(file, groups[type], H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
        write_array(group, "Coordinates", rows, COLUMN_X, 3);
        write_array(group, "Velocities", rows, COLUMN_VX, 3);
        if (strcmp(snapshot_type(snapshot, first), "halo") == 0)
            masses[type] = snapshot_value(snapshot, first, COLUMN_MASS);
        else
            write_array(group, "Masses", rows, COLUMN_MASS, 1);
        H5Gclose(group);
    }
}

void snapshot_write_hdf5(const struct snapshot *snapshot, FILE *out) {
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(access, 1 << 16, false);
    const hid_t file = H5Fcreate("in memory", H5F_ACC_TRUNC, H5P_DEFAULT, access);
    double masses[6] = {0};
    write_types(file, snapshot, masses);
    const hid_t header = H5Gcreate2(file, "Header", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    const bool as_scalars = snapshot->seed / 2 % 2;
    write_attribute(header, "MassTable", masses, COUNT_OF(masses), false);
    write_attribute(header, "Time", &snapshot->time, 1, as_scalars);
    write_attribute(header, "NumFilesPerSnapshot", &(double){snapshot->part_count}, 1, as_scalars);
    H5Gclose(header);
    require(H5Fflush(file, H5F_SCOPE_GLOBAL) >= 0);
    const size_t size = (size_t)H5Fget_file_image(file, NULL, 0);
    void *image = malloc(size);
    require(image && H5Fget_file_image(file, image, size) > 0 && fwrite(image, size, 1, out) == 1);
    free(image);
    H5Fclose(file);
    H5Pclose(access);
}

#endif
