/* STL: every triangle has its own three vertices. Its normal is often wrong, and is not read. */
#include "binary.h"
#include "mesh_reader.h"

#include <inttypes.h>
#include <strings.h>

enum { HEADER_SIZE = 84, COUNT_OFFSET = 80, RECORD_SIZE = 50, VERTEX_SIZE = 12 };

static bool add_own_corner(struct mesh_reader *reader, const double position[3]) {
    return mesh_add_vertex(reader, position) &&
           mesh_add_corner(reader, (double)reader->vertices.count - 1);
}

static bool read_facet(struct mesh_reader *reader) {
    size_t corners = 0;
    for (const char *word; (word = mesh_word(reader)) && strcasecmp(word, "facet") != 0;) {
        if (strcasecmp(word, "endfacet") == 0)
            return corners >= 3 ? mesh_end_face(reader)
                                : mesh_fail(reader, "this facet has only %zu vertices", corners);
        if (strcasecmp(word, "vertex") != 0)
            continue;
        double position[3];
        for (int i = 0; i < 3; i++)
            if (!mesh_number(reader, mesh_word(reader), &position[i]))
                return false;
        if (!add_own_corner(reader, position))
            return false;
        corners++;
    }
    return mesh_fail(reader, "a facet has no 'endfacet'; was the file cut short?");
}

bool mesh_read_text_stl(struct mesh_reader *reader) {
    for (const char *word; (word = mesh_word(reader));) {
        if (strcasecmp(word, "facet") == 0) {
            if (!read_facet(reader))
                return false;
        } else if (strcasecmp(word, "vertex") == 0 || strcasecmp(word, "endfacet") == 0) {
            return mesh_fail(reader, "'%s' stands outside a facet", word);
        } else {
            reader->rest = NULL; /* a solid's name, or its colour */
        }
    }
    return !reader->failed;
}

bool mesh_read_binary_stl(struct mesh_reader *reader) {
    const uint8_t *bytes;
    uint64_t size;
    if (!mesh_next_bytes(reader, HEADER_SIZE, &bytes))
        return mesh_fail(reader, "the file ends inside its header");
    uint64_t count = binary_u32(bytes + COUNT_OFFSET, ORDER_LITTLE);
    if (stream_remaining(reader->stream, &size, reader->error) == READ_FAILED)
        return false;
    /* A writer that streams cannot go back to fill in the count. */
    if (count == 0 && size % RECORD_SIZE == 0)
        count = size / RECORD_SIZE;
    if (count != size / RECORD_SIZE)
        return mesh_fail(reader,
                         "as a binary STL file it should hold %" PRIu64
                         " triangles, and it holds %" PRIu64
                         "; it is damaged, or is not STL, OBJ or PLY",
                         count, size / RECORD_SIZE);
    if (count > MESH_MAX_TRIANGLES)
        return mesh_fail(reader,
                         "%" PRIu64 " triangles are more than the limit of %d; simplify the mesh",
                         count, MESH_MAX_TRIANGLES);
    for (uint64_t t = 0; t < count; t++) {
        if (!mesh_next_bytes(reader, RECORD_SIZE, &bytes))
            return mesh_fail(reader, "the file ends inside a triangle");
        for (size_t corner = 1; corner <= 3; corner++) {
            double position[3];
            for (size_t i = 0; i < 3; i++)
                position[i] = binary_number(bytes + corner * VERTEX_SIZE + 4 * i,
                                            (struct number_type){'f', 4}, ORDER_LITTLE);
            if (!add_own_corner(reader, position))
                return false;
        }
        if (!mesh_end_face(reader))
            return false;
    }
    return true;
}
