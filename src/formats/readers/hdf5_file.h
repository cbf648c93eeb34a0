/* What the snapshot reader needs of libhdf5. None of the library's own messages is printed. */
#ifndef KINETTY_FORMATS_READERS_HDF5_FILE_H
#define KINETTY_FORMATS_READERS_HDF5_FILE_H

#include "reader.h"

#include <hdf5.h>

/* Closing the file with H5Fclose closes all that is open in it. */
enum read_result hdf5_open(const struct reading *reading, hid_t *file);

/* Reads up to `limit` numbers of a group's attribute, and returns how many: 0 if it has none. */
size_t hdf5_attribute(hid_t file, const char *group, const char *name, double *numbers,
                      size_t limit);

/* A table of numbers, with a row for each body. */
struct hdf5_array {
    hid_t id; /* for H5Dclose */
    uint64_t rows;
    size_t width;
    enum precision precision;
};

/* False if there is no such thing, or it is of another shape or type. */
bool hdf5_array_open(hid_t group, const char *name, struct hdf5_array *array);

/* Whether the library has the filters that packed it; h5py's lzf is a plugin. */
bool hdf5_array_has_filters(const struct hdf5_array *array);

enum { HDF5_MAX_WIDTH = 32 };

/* Each of its components goes to one of `columns`, or nowhere for -1. */
bool hdf5_array_read(const struct hdf5_array *array, const int *columns, size_t first_row,
                     const struct reading *reading);

#endif
