/* Snapshots of GADGET's family that span several files. */
#include "reader.h"

#include "kinetty/base/path.h"

#include <string.h>

enum { MAX_PARTS = 1 << 16 };

struct part_name {
    size_t stem; /* the length of "name." in "name.12.hdf5"; 0 if there is no number */
    const char *suffix;
};

static struct part_name part_name_of(const char *path) {
    struct part_name name = {0, ""};
    for (const char *dot = path_name(path); (dot = strchr(dot, '.')) != NULL; dot++) {
        const char *end = dot + 1 + strspn(dot + 1, "0123456789");
        if (end > dot + 1 && (*end == '\0' || *end == '.'))
            name = (struct part_name){(size_t)(dot + 1 - path), end};
    }
    return name;
}

bool are_parts_of_one(const char *path, const char *other) {
    const struct part_name a = part_name_of(path), b = part_name_of(other);
    return a.stem > 0 && a.stem == b.stem && strncmp(path, other, a.stem) == 0 &&
           strcmp(a.suffix, b.suffix) == 0;
}

static enum read_result read_sibling(const struct reading *named, uint64_t index,
                                     enum read_result (*read)(struct reading *part)) {
    const char *given = stream_name(named->stream);
    const struct part_name name = part_name_of(given);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%" PRIu64 "%s", (int)name.stem, given, index, name.suffix);
    struct reading part = *named;
    part.stream = stream_open(path, stream_reporter(named->stream), part.error);
    if (!part.stream) {
        error_prefix(part.error, "the snapshot has %zu files", named->source->part_count);
        return stream_shortage(named->stream);
    }
    const double time = part.data->time;
    enum read_result result = read(&part);
    if (result == READ_DONE && part.data->time != time)
        result = done_if(error_fail(part.error, "its header is that of another snapshot"));
    if (result != READ_DONE && strcmp(path, given) != 0)
        error_prefix(part.error, "its part %.200s", path);
    stream_close(part.stream);
    return result == READ_ENDED ? stream_shortage(named->stream) : result;
}

enum read_result read_parts(struct reading *reading, uint64_t part_count,
                            enum read_result (*read)(struct reading *part)) {
    if (part_count > MAX_PARTS)
        return done_if(error_fail(reading->error,
                                  "the header counts %" PRIu64 " files; the limit is %d",
                                  part_count, MAX_PARTS));
    const bool is_numbered =
        stream_rewinds(reading->stream) && part_name_of(stream_name(reading->stream)).stem > 0;
    if (part_count > 1 && !is_numbered)
        reading_note(reading,
                     "this is one of the snapshot's %" PRIu64 " files; name them NAME.0, "
                     "NAME.1 and so on to see all",
                     part_count);
    if (part_count <= 1 || !is_numbered)
        return read(reading);
    reading->source->part_count = (size_t)part_count;
    enum read_result result = READ_DONE;
    for (uint64_t index = 0; result == READ_DONE && index < part_count; index++)
        result = read_sibling(reading, index, read);
    stream_skip(reading->stream, 1); /* so that the frame counts as read */
    return result;
}

struct dataset_name gadget_type_name(size_t type) {
    static const char *const names[] = {"gas", "halo", "disk", "bulge", "stars", "boundary"};
    struct dataset_name name;
    if (type < COUNT_OF(names))
        return dataset_name_from(names[type]);
    snprintf(name.text, sizeof name.text, "type%zu", type);
    return name;
}
