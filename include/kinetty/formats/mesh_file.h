/* Triangle meshes from STL, OBJ and PLY files, as text or binary, compressed or not. The contents
 * decide the format. Polygons are cut into triangles; colours, normals and textures are left out.
 * A mesh that is read has from 1 to MESH_MAX_TRIANGLES triangles, and finite vertices. */
#ifndef KINETTY_FORMATS_MESH_FILE_H
#define KINETTY_FORMATS_MESH_FILE_H

#include "kinetty/base/memory.h"
#include "kinetty/formats/stream.h"
#include "kinetty/geometry/triangle_mesh.h"

enum { MESH_MAX_VERTICES = 3 * MESH_MAX_TRIANGLES, MESH_MAX_FACE_CORNERS = 2048 };

/* An error names the file, and the line if there is one. */
bool mesh_file_read(const char *path, const struct reporter *reporter, struct triangle_mesh *mesh,
                    struct arena *arena, struct error *error);

/* From the start of an open stream. Errors do not hold the file's name. */
bool mesh_stream_read(struct stream *stream, struct triangle_mesh *mesh, struct arena *arena,
                      struct error *error);

#endif
