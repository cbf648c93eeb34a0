/* Wavefront OBJ: the lines `v` and `f`. */
#include "mesh_reader.h"

#include <string.h>
#include <strings.h>

/* A statement ends at a comment, and goes on in the next line after a backslash. */
static const char *statement_word(struct mesh_reader *reader) {
    const char *word = mesh_word_in_line(reader);
    while (word && strcmp(word, "\\") == 0)
        word = mesh_next_line(reader) ? mesh_word_in_line(reader) : NULL;
    return word && *word != '#' ? word : NULL;
}

static bool read_vertex(struct mesh_reader *reader) {
    double position[3];
    for (int i = 0; i < 3; i++)
        if (!mesh_number(reader, statement_word(reader), &position[i]))
            return false;
    return mesh_add_vertex(reader, position);
}

/* A corner is VERTEX/TEXTURE/NORMAL, counted from 1, or back from the newest if negative. */
static bool read_face(struct mesh_reader *reader) {
    for (const char *word; (word = statement_word(reader));) {
        char *end;
        const double index = (double)strtoll(word, &end, 10);
        if (end == word || !strchr("/#", *end))
            return mesh_fail(reader, "'%.40s' is not the number of a vertex", word);
        if (index < -(double)reader->vertices.count)
            return mesh_fail(reader, "a face uses vertex %.0f, but only %zu come before it", index,
                             reader->vertices.count);
        if (!mesh_add_corner(reader,
                             index < 0 ? (double)reader->vertices.count + index : index - 1))
            return false;
        if (strchr(end, '#'))
            break;
    }
    return mesh_end_face(reader);
}

bool mesh_read_obj(struct mesh_reader *reader) {
    reader->first_index = 1;
    while (mesh_next_line(reader)) {
        const char *word = statement_word(reader);
        if (!word)
            continue;
        if (strcmp(word, "surf") == 0)
            return mesh_fail(reader, "a curved surface cannot be read; export polygons, not NURBS");
        if (strcasecmp(word, "v") == 0 ? !read_vertex(reader)
                                       : strcasecmp(word, "f") == 0 && !read_face(reader))
            return false;
    }
    return !reader->failed;
}
