#include "reader.h"

#if KINETTY_HAS_HDF5

#include "binary.h"
#include "hdf5_file.h"
#include "kinetty/base/path.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NUMBERS_AT_ONCE = 1 << 18, MAX_ATTRIBUTE_SIZE = 64, TRIAL_SECONDS = 5 };

/* Larger than any usual chunk, which would else be unpacked again for each piece of it. */
enum { CACHE_BYTES = 1 << 27, CACHE_SLOTS = 10007 };

static herr_t try_attribute(hid_t object, const char *name, const H5A_info_t *info, void *context) {
    (void)object, (void)name, (void)info, (void)context;
    return 0;
}

static herr_t try_object(hid_t group, const char *name, const H5L_info_t *link, void *context) {
    if (link->type != H5L_TYPE_HARD)
        return 0;
    const hid_t object = H5Oopen(group, name, H5P_DEFAULT);
    const herr_t status =
        H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, try_attribute, context);
    H5Oclose(object);
    return status;
}

/* Some damage makes libhdf5 crash or loop, so a child process walks through the file first. */
static bool opens_in_child(const char *name, hid_t access) {
    const pid_t child = fork();
    if (child == 0) {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, NULL); /* no handler of the parent's may run */
        signal(SIGABRT, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){TRIAL_SECONDS, TRIAL_SECONDS});
        close(STDERR_FILENO);
        const hid_t file = H5Fopen(name, H5F_ACC_RDONLY, access);
        _exit(H5Lvisit(file, H5_INDEX_NAME, H5_ITER_NATIVE, try_object, NULL) < 0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

enum read_result hdf5_open(const struct reading *reading, hid_t *file) {
    struct stream *stream = reading->stream;
    const bool has_path = !stream_is_sequential(stream) && !stream_is_standard_input(stream);
    uint64_t size = 0;
    const uint8_t *bytes = NULL;
    enum read_result result = stream_remaining(stream, &size, reading->error);
    if (result == READ_DONE && !has_path)
        result = stream_peek(stream, (size_t)size, &bytes, reading->error);
    if (result != READ_DONE)
        return result;
    H5dont_atexit(); /* after a damaged file its cleaning up complains */
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    H5Pset_cache(access, 0, CACHE_SLOTS, CACHE_BYTES, 1);
#if H5_VERSION_GE(1, 10, 7) && (H5_VERS_MINOR != 12 || H5_VERS_RELEASE > 0)
    H5Pset_file_locking(access, false,
                        true); /* a lock would make a running job's next write fail */
#endif
    if (!has_path) {
        H5Pset_fapl_core(access, 1, false);
        H5Pset_file_image(access, (void *)bytes, (size_t)size);
    }
    /* The name of an image must be that of no file. */
    const char *name = has_path ? stream_name(stream) : "/dev/null/image";
    *file = opens_in_child(name, access) ? H5Fopen(name, H5F_ACC_RDONLY, access) : -1;
    H5Pclose(access);
    if (*file >= 0)
        return READ_DONE;
    error_set(reading->error, ERROR_FAILURE, "it is an HDF5 file that is damaged or cut short");
    return stream_shortage(stream);
}

static bool holds_numbers(hid_t type) {
    const H5T_class_t class = H5Tget_class(type);
    return (class == H5T_FLOAT || class == H5T_INTEGER) &&
           H5Tget_size(type) <= 2 * sizeof(double) &&
           H5Tget_precision(type) + (size_t)H5Tget_offset(type) <= 8 * H5Tget_size(type);
}

size_t hdf5_attribute(hid_t file, const char *group, const char *name, double *numbers,
                      size_t limit) {
    const hid_t attribute = H5Aopen_by_name(file, group, name, H5P_DEFAULT, H5P_DEFAULT);
    if (attribute < 0)
        return 0;
    const hid_t space = H5Aget_space(attribute), type = H5Aget_type(attribute);
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    double all[MAX_ATTRIBUTE_SIZE];
    const bool is_read = count > 0 && count <= MAX_ATTRIBUTE_SIZE && holds_numbers(type) &&
                         H5Aread(attribute, H5T_NATIVE_DOUBLE, all) >= 0;
    H5Tclose(type);
    H5Sclose(space);
    H5Aclose(attribute);
    const size_t taken = is_read ? min_size((size_t)count, limit) : 0;
    memcpy(numbers, all, taken * sizeof *all);
    return taken;
}

bool hdf5_array_open(hid_t group, const char *name, struct hdf5_array *array) {
    const hid_t id = H5Dopen2(group, name, H5P_DEFAULT);
    if (id < 0)
        return false;
    const hid_t space = H5Dget_space(id), type = H5Dget_type(id);
    const int rank = H5Sget_simple_extent_ndims(space);
    hsize_t shape[2] = {0, 1};
    const bool fits = (rank == 1 || rank == 2) &&
                      H5Sget_simple_extent_dims(space, shape, NULL) == rank && shape[1] >= 1 &&
                      shape[1] <= HDF5_MAX_WIDTH && holds_numbers(type);
    const bool is_single = H5Tget_size(type) <= (H5Tget_class(type) == H5T_FLOAT ? 4U : 2U);
    *array = (struct hdf5_array){id, shape[0], (size_t)shape[1],
                                 is_single ? PRECISION_SINGLE : PRECISION_DOUBLE};
    H5Tclose(type);
    H5Sclose(space);
    if (!fits)
        H5Dclose(id);
    return fits;
}

static bool read_rows(const struct hdf5_array *array, size_t first, size_t count, hid_t type,
                      void *numbers) {
    const hsize_t start[2] = {first, 0}, shape[2] = {count, array->width};
    const hid_t in_file = H5Dget_space(array->id);
    const hid_t in_memory = H5Screate_simple(H5Sget_simple_extent_ndims(in_file), shape, NULL);
    const bool is_read =
        H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, shape, NULL) >= 0 &&
        H5Dread(array->id, type, in_memory, in_file, H5P_DEFAULT, numbers) >= 0;
    H5Sclose(in_memory);
    H5Sclose(in_file);
    return is_read;
}

bool hdf5_array_has_filters(const struct hdf5_array *array) {
    const hid_t layout = H5Dget_create_plist(array->id);
    const bool has_filters = H5Pall_filters_avail(layout) != 0;
    H5Pclose(layout);
    return has_filters;
}

/* A virtual array, as in SWIFT's summary of a snapshot's files, reads as zeros where one is gone.
 */
static bool check_sources(const struct hdf5_array *array, struct error *error) {
    const hid_t layout = H5Dget_create_plist(array->id);
    char file[PATH_MAX] = "", name[PATH_MAX] = "", beside[PATH_MAX];
    size_t count = 0;
    if (H5Pget_layout(layout) == H5D_VIRTUAL)
        H5Pget_virtual_count(layout, &count);
    H5Fget_name(array->id, file, sizeof file);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < count; i++) {
        H5Pget_virtual_filename(layout, i, name, sizeof name - 1);
        path_beside(file, *name == '/' ? path_name(name) : name, beside, sizeof beside);
        is_whole = access(beside, R_OK) == 0 || access(name, R_OK) == 0;
    }
    H5Pclose(layout);
    return is_whole ||
           error_fail(error, "its numbers are in %.200s, which is missing or cannot be read", name);
}

/* Reads integers again that were too long for the doubles at `numbers`, which it overwrites. */
static bool keep_digits(const struct hdf5_array *array, size_t first, size_t count, double *numbers,
                        size_t column, size_t first_row, const struct reading *reading) {
    const hid_t type = H5Dget_type(array->id);
    const bool is_integer = H5Tget_class(type) == H5T_INTEGER;
    const hid_t exact = H5Tget_sign(type) == H5T_SGN_NONE ? H5T_STD_U64LE : H5T_STD_I64LE;
    H5Tclose(type);
    bool is_long = false, done = true;
    for (size_t i = 0; is_integer && i < count; i++)
        is_long |= is_beyond_double(numbers[i]);
    if (is_long && read_rows(array, first, count, exact, numbers))
        for (size_t i = 0; done && i < count; i++)
            done = reading_keep_digits(reading, column, first_row + first + i,
                                       binary_u64((const uint8_t *)&numbers[i], ORDER_LITTLE));
    return done;
}

bool hdf5_array_read(const struct hdf5_array *array, const int *columns, size_t first_row,
                     const struct reading *reading) {
    const size_t at_once = NUMBERS_AT_ONCE / array->width, rows = (size_t)array->rows;
    double *numbers = calloc(min_size(rows, at_once) + 1, array->width * sizeof *numbers);
    bool done = (numbers || error_fail(reading->error, "out of memory")) &&
                check_sources(array, reading->error);
    for (size_t first = 0; done && first < rows; first += at_once) {
        const size_t count = min_size(rows - first, at_once);
        done =
            read_rows(array, first, count, H5T_NATIVE_DOUBLE, numbers) ||
            error_fail(reading->error, "it is damaged, or packed by a filter that libhdf5 lacks");
        for (size_t part = 0; done && part < array->width; part++) {
            for (size_t i = 0; columns[part] >= 0 && i < count; i++) {
                const double number = numbers[i * array->width + part];
                dataset_set(reading->data, (size_t)columns[part], first_row + first + i,
                            isfinite(number) ? number : NAN);
            }
        }
        if (done && array->width == 1 && columns[0] >= 0)
            done =
                keep_digits(array, first, count, numbers, (size_t)columns[0], first_row, reading);
        if (done && first > 0)
            done = report_progress(stream_reporter(reading->stream), "reading",
                                   (double)first / (double)rows) ||
                   error_fail(reading->error, "reading was stopped");
    }
    free(numbers);
    return done;
}

#endif
