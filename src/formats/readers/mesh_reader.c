#include "mesh_reader.h"

#include "fields.h"
#include "number.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool mesh_next_line(struct mesh_reader *reader) {
    const enum read_result result = stream_line(reader->stream, &reader->rest, reader->error);
    reader->failed |= result == READ_FAILED;
    if (result != READ_DONE)
        reader->rest = NULL;
    return result == READ_DONE;
}

bool mesh_next_bytes(struct mesh_reader *reader, size_t size, const uint8_t **bytes) {
    const enum read_result result = stream_peek(reader->stream, size, bytes, reader->error);
    reader->failed |= result == READ_FAILED;
    if (result == READ_DONE)
        stream_skip(reader->stream, size);
    return result == READ_DONE;
}

const char *mesh_word_in_line(struct mesh_reader *reader) {
    char *word = reader->rest;
    while (word && space_at(word))
        word += space_at(word);
    if (!word || !*word)
        return NULL;
    char *end = word;
    while (*end && !space_at(end))
        end++;
    reader->rest = end + space_at(end);
    *end = '\0';
    return word;
}

const char *mesh_word(struct mesh_reader *reader) {
    const char *word = mesh_word_in_line(reader);
    while (!word && mesh_next_line(reader))
        word = mesh_word_in_line(reader);
    return word;
}

bool mesh_fail(struct mesh_reader *reader, const char *format, ...) {
    if (reader->failed)
        return false;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return reader->is_binary ? error_fail(reader->error, "%s", message)
                             : error_fail(reader->error, "line %" PRIu64 ": %s",
                                          stream_tell(reader->stream).line, message);
}

/* Some exporters follow the user's locale, and write decimal commas. */
bool mesh_number(struct mesh_reader *reader, const char *word, double *number) {
    if (!word)
        return mesh_fail(reader, "a number is missing; was the file cut short?");
    return number_parse(word, '.', number) || number_parse(word, ',', number) ||
           number_parse_formatted(word, '.', number) ||
           mesh_fail(reader, "'%.40s' is not a number", word);
}

bool mesh_add_vertex(struct mesh_reader *reader, const double position[3]) {
    for (int i = 0; i < 3; i++)
        if (!(fabs(position[i]) <= FLT_MAX))
            return mesh_fail(reader, "a vertex has the coordinate %g", position[i]);
    if (reader->vertices.count == MESH_MAX_VERTICES)
        return mesh_fail(reader, "more than the limit of %d vertices; simplify the mesh",
                         MESH_MAX_VERTICES);
    return ARRAY_PUSH(&reader->vertices,
                      (vec3){(float)position[0], (float)position[1], (float)position[2]}) ||
           mesh_fail(reader, "out of memory");
}

static size_t open_corners(const struct mesh_reader *reader) {
    const size_t faces = reader->face_ends.count;
    return reader->corners.count - (faces ? reader->face_ends.items[faces - 1] : 0);
}

bool mesh_add_corner(struct mesh_reader *reader, double index) {
    if (!(index >= 0 && index < MESH_MAX_VERTICES && index == floor(index)))
        return mesh_fail(reader, "a face uses vertex %.10g, which does not exist",
                         index + reader->first_index);
    if (open_corners(reader) == MESH_MAX_FACE_CORNERS)
        return mesh_fail(reader, "a face has more than the limit of %d corners; export triangles",
                         MESH_MAX_FACE_CORNERS);
    if ((uint64_t)index > reader->highest_corner || reader->corners.count == 0) {
        reader->highest_corner = (uint64_t)index;
        reader->highest_corner_line = stream_tell(reader->stream).line;
    }
    return ARRAY_PUSH(&reader->corners, (uint32_t)index) || mesh_fail(reader, "out of memory");
}

bool mesh_end_face(struct mesh_reader *reader) {
    const size_t count = open_corners(reader);
    if (count < 3) {
        /* Loose edges are saved as faces by some programs, and enclose nothing. */
        reader->corners.count -= count;
        return !reader->rest || !stream_line_is_open(reader->stream) ||
               mesh_fail(reader, "the last face has %zu corners; was the file cut short?", count);
    }
    reader->triangle_count += count - 2;
    if (reader->triangle_count > MESH_MAX_TRIANGLES)
        return mesh_fail(reader, "more than the limit of %d triangles; simplify the mesh",
                         MESH_MAX_TRIANGLES);
    return ARRAY_PUSH(&reader->face_ends, (uint32_t)reader->corners.count) ||
           mesh_fail(reader, "out of memory");
}
