/* What the mesh readers share: words and numbers in, vertices and faces out. */
#ifndef KINETTY_FORMATS_READERS_MESH_READER_H
#define KINETTY_FORMATS_READERS_MESH_READER_H

#include "kinetty/base/array.h"
#include "kinetty/formats/mesh_file.h"

struct mesh_reader {
    struct stream *stream;
    struct error *error;
    bool allows_points; /* vertices without any face */
    const char *format; /* its name, once it is known */
    bool failed;        /* the stream has failed, and the error says why */
    bool is_binary;     /* so an error has no line */
    char *rest;         /* of the current line */

    ARRAY(vec3) vertices;
    ARRAY(uint32_t) colors; /* 0xRRGGBB for each vertex, if the file has them */
    ARRAY(uint32_t) corners, face_ends;
    size_t triangle_count;
    /* A face may come before its vertices, so the highest index is checked at the end. */
    uint64_t highest_corner, highest_corner_line;
    int first_index; /* 0 or 1, as the format counts */
};

/* Set the members up to `allows_points`, and zero the rest. Free the reader in any case. */
bool mesh_reader_read(struct mesh_reader *reader, struct triangle_mesh *mesh, struct arena *arena);
void mesh_reader_free(struct mesh_reader *reader);

/* Both are false at the end of the file, and on a failure. */
bool mesh_next_line(struct mesh_reader *reader);
bool mesh_next_bytes(struct mesh_reader *reader, size_t size, const uint8_t **bytes);

/* NULL at the end of the line, or of the file. */
const char *mesh_word_in_line(struct mesh_reader *reader);
const char *mesh_word(struct mesh_reader *reader);

/* False, with the line before the message. An earlier failure of the stream is kept instead. */
bool mesh_fail(struct mesh_reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* `word` may be NULL, for a number that is missing. */
bool mesh_number(struct mesh_reader *reader, const char *word, double *number);

bool mesh_add_vertex(struct mesh_reader *reader, const double position[3]);
bool mesh_add_corner(struct mesh_reader *reader, double index); /* counted from 0 */
bool mesh_end_face(struct mesh_reader *reader);

bool mesh_read_text_stl(struct mesh_reader *reader);
bool mesh_read_binary_stl(struct mesh_reader *reader);
bool mesh_read_obj(struct mesh_reader *reader);
bool mesh_read_ply(struct mesh_reader *reader);

/* Writes count - 2 triangles that cover the polygon, which may be concave. Spoils `corners`. */
void polygon_triangulate(const vec3 *vertices, uint32_t *corners, size_t count,
                         struct triangle *triangles);

#endif
