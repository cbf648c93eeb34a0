#include "kinetty/formats/mesh_file.h"
#include "kinetty/formats/source.h"
#include "source_fuzzing.h"

#include <math.h>

static void insist_well_formed(const struct triangle_mesh *mesh) {
    insist(mesh->triangle_count > 0 && mesh->triangle_count <= MESH_MAX_TRIANGLES);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        insist(mesh->triangles[i / 3].corner[i % 3] < mesh->vertex_count);
    for (const vec3 *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++)
        insist(isfinite(at->x) && isfinite(at->y) && isfinite(at->z));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct arena arena = {0};
    struct triangle_mesh mesh;
    struct error error;
    become_standard_input(bytes, size);
    if (mesh_file_read("-", NULL, &mesh, &arena, &error))
        insist_well_formed(&mesh);
    else
        insist_harmless(error.message);
    arena_free(&arena);
    return fuzz_format(&mesh_format, NULL, bytes, size);
}
