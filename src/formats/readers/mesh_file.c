/* Recognises the format, and turns the faces that were read into triangles. */
#include "mesh_reader.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* A binary STL file may begin with any text, even "solid". Its count of triangles ends in a zero
 * byte here, which text has only in UTF-16. */
enum { STL_COUNT_END = 84 };

static bool is_binary_stl(const uint8_t *bytes, size_t size) {
    if (size < STL_COUNT_END || memcmp(bytes, "ply\n", 4) == 0 || memcmp(bytes, "ply\r", 4) == 0)
        return false;
    const bool marked = memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0;
    return !marked && bytes[STL_COUNT_END - 1] == 0;
}

static bool read_faces(struct mesh_reader *reader) {
    const uint8_t *bytes;
    if (stream_peek(reader->stream, STL_COUNT_END, &bytes, reader->error) == READ_FAILED)
        return false;
    reader->is_binary = is_binary_stl(bytes, stream_buffered(reader->stream));
    reader->format = "STL";
    if (reader->is_binary)
        return mesh_read_binary_stl(reader);
    const struct stream_mark start = stream_tell(reader->stream);
    const char *word = mesh_word(reader);
    if (!word && reader->failed)
        error_prefix(reader->error, "not an STL, OBJ or PLY file");
    if (!word)
        return !reader->failed && error_fail(reader->error, "the file is empty");
    const bool is_ply = strcasecmp(word, "ply") == 0;
    const bool is_stl = strncasecmp(word, "solid", 5) == 0 || strcasecmp(word, "facet") == 0;
    reader->format = is_ply ? "PLY" : is_stl ? "STL" : "OBJ";
    reader->rest = NULL;
    stream_seek(reader->stream, start);
    return is_ply   ? mesh_read_ply(reader)
           : is_stl ? mesh_read_text_stl(reader)
                    : mesh_read_obj(reader);
}

static bool check_faces(const struct mesh_reader *reader) {
    const size_t vertices = reader->vertices.count;
    if (reader->triangle_count == 0 && !(reader->allows_points && vertices > 0))
        return vertices
                   ? error_fail(reader->error,
                                "there are %zu points but no faces; export a surface", vertices)
                   : error_fail(reader->error,
                                "there are no triangles; a mesh must be STL, OBJ or PLY");
    if (reader->highest_corner < vertices)
        return true;
    error_set(reader->error, ERROR_FAILURE,
              "a face uses vertex %" PRIu64 ", but there are only %zu, counted from %d",
              reader->highest_corner + (uint64_t)reader->first_index, vertices,
              reader->first_index);
    if (!reader->is_binary)
        error_prefix(reader->error, "line %" PRIu64, reader->highest_corner_line);
    return false;
}

static bool triangulate(const struct mesh_reader *reader, struct triangle_mesh *mesh,
                        struct arena *arena) {
    *mesh = (struct triangle_mesh){ARENA_NEW(arena, vec3, reader->vertices.count),
                                   ARENA_NEW(arena, struct triangle, reader->triangle_count),
                                   reader->vertices.count};
    if (!arena_check(arena, reader->error))
        return false;
    memcpy(mesh->vertices, reader->vertices.items, mesh->vertex_count * sizeof *mesh->vertices);
    for (size_t face = 0, first = 0; face < reader->face_ends.count; face++) {
        const size_t count = reader->face_ends.items[face] - first;
        polygon_triangulate(mesh->vertices, reader->corners.items + first, count,
                            mesh->triangles + mesh->triangle_count);
        mesh->triangle_count += count - 2;
        first += count;
    }
    return true;
}

bool mesh_reader_read(struct mesh_reader *reader, struct triangle_mesh *mesh, struct arena *arena) {
    return read_faces(reader) && check_faces(reader) && triangulate(reader, mesh, arena);
}

void mesh_reader_free(struct mesh_reader *reader) {
    ARRAY_FREE(&reader->vertices);
    ARRAY_FREE(&reader->colors);
    ARRAY_FREE(&reader->corners);
    ARRAY_FREE(&reader->face_ends);
}

bool mesh_stream_read(struct stream *stream, struct triangle_mesh *mesh, struct arena *arena,
                      struct error *error) {
    struct mesh_reader reader = {.stream = stream, .error = error};
    const bool read = mesh_reader_read(&reader, mesh, arena);
    mesh_reader_free(&reader);
    return read;
}

bool mesh_file_read(const char *path, const struct reporter *reporter, struct triangle_mesh *mesh,
                    struct arena *arena, struct error *error) {
    struct stream *stream = stream_open(path, reporter, error);
    if (!stream)
        return false;
    const bool read = mesh_stream_read(stream, mesh, arena, error);
    if (!read)
        error_prefix(error, "%s", stream_name(stream));
    stream_close(stream);
    return read;
}
