/* The HDF5 snapshots of GADGET, AREPO, SWIFT and GIZMO: attributes on Header, and a group PartTypeN
 * of arrays for each type. */
#include "binary.h"

#include <string.h>

static bool recognizes(const struct file_head *file_head) {
    return memcmp(file_head->bytes, "\x89HDF\r\n\x1a\n", strlen("\x89HDF\r\n\x1a\n")) == 0;
}

#if KINETTY_HAS_HDF5

#include "hdf5_file.h"

enum { MAX_TYPES = 16, NO_MAIN_COLUMN = COLUMN_EXTRA };

static const double GRAVITY_CGS = 1e3 * GRAVITATIONAL_CONSTANT;

static const struct known_array {
    const char *name;
    size_t column;
} KNOWN[] = {
    {"Coordinates", COLUMN_X}, {"Velocities", COLUMN_VX},
    {"Velocity", COLUMN_VX},   {"Masses", COLUMN_MASS},
    {"Mass", COLUMN_MASS},     {"DynamicalMasses", COLUMN_MASS}}; /* of SWIFT's black holes */

/* The bodies of one type in one file. */
struct particle_group {
    const struct reading *reading;
    struct dataset_name name;
    size_t first_row, count;
    bool failed;
};

static double attribute_or(hid_t file, const char *group, const char *name, double otherwise) {
    double number = otherwise;
    hdf5_attribute(file, group, name, &number, 1);
    return isfinite(number) ? number : otherwise;
}

static double gravity_in(hid_t file) {
    static const char *const groups[] = {"Parameters", "Header"};
    double g = attribute_or(file, "Parameters", "GravityConstantInternal", 0);
    for (size_t i = 0; !(g > 0 && isfinite(g)) && i < COUNT_OF(groups); i++)
        g = GRAVITY_CGS * attribute_or(file, groups[i], "UnitMass_in_g", 0) /
            attribute_or(file, groups[i], "UnitLength_in_cm", 1) /
            pow(attribute_or(file, groups[i], "UnitVelocity_in_cm_per_s", 1), 2);
    if (!(g > 0 && isfinite(g))) /* SWIFT */
        g = GRAVITY_CGS * attribute_or(file, "Units", "Unit mass in cgs (U_M)", 0) *
            pow(attribute_or(file, "Units", "Unit time in cgs (U_t)", 1), 2) /
            pow(attribute_or(file, "Units", "Unit length in cgs (U_L)", 1), 3);
    return g > 0 && isfinite(g) ? g : GADGET_GRAVITY;
}

static void read_header(hid_t file, struct dataset *data) {
    double sides[3] = {0};
    const size_t count = hdf5_attribute(file, "Header", "BoxSize", sides, COUNT_OF(sides));
    data->has_box = true;
    for (size_t axis = 0; axis < 3; axis++) {
        const double side = data->box.edge[axis][axis] = sides[count == 1 ? 0 : axis];
        data->has_box &= isfinite(side) && side > 0;
    }
    data->has_time = hdf5_attribute(file, "Header", "Time", sides, 1) > 0;
    data->time = attribute_or(file, "Header", "Time", 0);
    data->gravity = gravity_in(file);
    if (attribute_or(file, "Units", "Unit length in cgs (U_L)", 0) > 0)
        data->format = "SWIFT HDF5";
}

/* A column that a later type brings is 0 for the earlier ones. */
static bool add_main_columns(const struct particle_group *group, size_t first, size_t width,
                             enum precision precision) {
    struct dataset *data = group->reading->data;
    const bool is_new = !dataset_has(data, first);
    if (!reading_add_columns(group->reading, first, first + width - 1, precision))
        return false;
    for (size_t column = first; is_new && column < first + width; column++)
        for (size_t row = 0; row < data->count; row++)
            dataset_set(data, column, row, first == COLUMN_MASS);
    return true;
}

static bool choose_columns(const struct particle_group *group, const char *name,
                           const struct hdf5_array *array, int columns[HDF5_MAX_WIDTH]) {
    const int known = name_list_find(NAME_LIST(KNOWN, COUNT_OF(KNOWN)), name);
    const size_t first = known < 0 ? NO_MAIN_COLUMN : KNOWN[known].column;
    const size_t width = first == COLUMN_MASS ? 1 : 3;
    if (first != NO_MAIN_COLUMN) {
        for (size_t i = 0; i < array->width; i++)
            columns[i] = (int)(first + i);
        return array->rows == group->count && (array->width == width || array->width == 2) &&
                       array->width <= width
                   ? add_main_columns(group, first, width, array->precision)
                   : error_fail(group->reading->error, "its shape does not fit the %zu bodies",
                                group->count);
    }
    bool done = true;
    for (size_t i = 0; done && i < array->width; i++) {
        char full[DATASET_NAME_SIZE] = "";
        text_append(full, sizeof full, "%.56s", strcmp(name, "ParticleIDs") == 0 ? "id" : name);
        if (array->width > 1)
            text_append(full, sizeof full, "[%zu]", i + 1);
        done = reading_extra(group->reading, full, array->precision, &columns[i]);
    }
    return done;
}

static herr_t read_member(hid_t id, const char *name, const H5L_info_t *link, void *context) {
    struct particle_group *group = context;
    const bool is_main = name_list_find(NAME_LIST(KNOWN, COUNT_OF(KNOWN)), name) >= 0;
    struct hdf5_array array;
    int columns[HDF5_MAX_WIDTH];
    (void)link;
    if (hdf5_array_open(id, name, &array)) {
        const bool is_readable = is_main || hdf5_array_has_filters(&array);
        if (!is_readable)
            reading_note(group->reading,
                         "%.60s is left out: libhdf5 lacks the filter that packed it", name);
        group->failed = is_readable && (is_main || array.rows == group->count) &&
                        !(choose_columns(group, name, &array, columns) &&
                          hdf5_array_read(&array, columns, group->first_row, group->reading));
        H5Dclose(array.id);
    } else if (is_main) {
        group->failed = !error_fail(group->reading->error, "it is damaged, or no table of numbers");
    }
    if (group->failed)
        error_prefix(group->reading->error, "%s/%.60s", group->name.text, name);
    return group->failed ? -1 : 0;
}

static bool add_bodies(const struct particle_group *group, size_t type, double mass) {
    struct dataset *data = group->reading->data;
    struct error *error = group->reading->error;
    if (!dataset_reserve(data, group->count, error) ||
        !dataset_add_rows(data, group->count, error) ||
        !dataset_set_type(data, group->first_row, group->count, gadget_type_name(type).text,
                          error) ||
        (mass != 0 && !add_main_columns(group, COLUMN_MASS, 1, PRECISION_DOUBLE)))
        return false;
    for (size_t column = 0; column < DATASET_STATE_COLUMNS; column++)
        for (size_t row = group->first_row; dataset_has(data, column) && row < data->count; row++)
            dataset_set(data, column, row, column != COLUMN_MASS ? 0 : mass != 0 ? mass : 1);
    return true;
}

/* `counted` is the header's number of them, if it has one. */
static bool read_type(hid_t file, size_t type, double mass, double counted,
                      const struct reading *reading) {
    struct particle_group group = {reading, .first_row = reading->data->count};
    snprintf(group.name.text, sizeof group.name.text, "PartType%zu", type);
    const htri_t exists = H5Lexists(file, group.name.text, H5P_DEFAULT);
    const hid_t id = exists > 0 ? H5Gopen2(file, group.name.text, H5P_DEFAULT) : -1;
    struct hdf5_array positions;
    if (exists == 0 || (id >= 0 && H5Lexists(id, "Coordinates", H5P_DEFAULT) == 0)) {
        if (counted > 0)
            reading_note(reading,
                         "the header counts bodies of %s, but it has no Coordinates for them",
                         group.name.text);
        return true;
    }
    if (id < 0 || !hdf5_array_open(id, "Coordinates", &positions))
        return error_fail(reading->error, "%s/Coordinates is damaged, or no table of numbers",
                          group.name.text);
    H5Dclose(positions.id);
    group.count = positions.rows < SIZE_MAX ? (size_t)positions.rows : SIZE_MAX;
    if (!add_bodies(&group, type, mass))
        return false;
    bool has_masses = mass != 0;
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        has_masses |=
            KNOWN[i].column == COLUMN_MASS && H5Lexists(id, KNOWN[i].name, H5P_DEFAULT) > 0;
    if (group.count > 0 && !has_masses)
        reading_note(reading, "%s has no masses, so they are taken as 1", group.name.text);
    return group.count == 0 ||
           H5Literate(id, H5_INDEX_NAME, H5_ITER_INC, NULL, read_member, &group) >= 0 ||
           (!group.failed && error_fail(reading->error, "%s is damaged", group.name.text));
}

static enum read_result read_part(struct reading *reading) {
    hid_t file = -1;
    const enum read_result result = hdf5_open(reading, &file);
    if (result != READ_DONE)
        return result;
    double masses[MAX_TYPES] = {0}, counts[MAX_TYPES] = {0};
    hdf5_attribute(file, "Header", "MassTable", masses, MAX_TYPES);
    hdf5_attribute(file, "Header", "NumPart_ThisFile", counts, MAX_TYPES);
    reading->data->time = attribute_or(file, "Header", "Time", 0);
    bool done = true;
    for (size_t type = 0; done && type < MAX_TYPES; type++)
        done = read_type(file, type, masses[type], counts[type], reading);
    H5Fclose(file);
    return done_if(done);
}

static enum read_result read_snapshot(struct reading *reading) {
    hid_t file = -1;
    enum read_result result = hdf5_open(reading, &file);
    if (result != READ_DONE)
        return result;
    read_header(file, reading->data);
    const double parts = attribute_or(file, "Header", "NumFilesPerSnapshot", 1);
    H5Fclose(file);
    result = reading_add_columns(reading, COLUMN_TYPE, COLUMN_TYPE, PRECISION_SINGLE)
                 ? read_parts(reading, (uint64_t)fmin(fmax(parts, 1), UINT32_MAX), read_part)
                 : READ_FAILED;
    stream_skip(reading->stream, 1); /* so that the frame counts as read */
    if (result == READ_DONE && reading->data->count == 0)
        return done_if(error_fail(reading->error,
                                  "this HDF5 file has no PartTypeN/Coordinates, as "
                                  "snapshots of GADGET, AREPO, SWIFT and GIZMO have"));
    return result;
}

#else

static enum read_result read_snapshot(struct reading *reading) {
    return done_if(error_fail(reading->error, "it is an HDF5 file, and this kinetty was built "
                                              "without libhdf5; run make deps and build again"));
}

#endif

const struct source_format hdf5_format = {.name = "HDF5",
                                          .binary = true,
                                          .one_frame = true,
                                          .recognizes = recognizes,
                                          .read = read_snapshot};
