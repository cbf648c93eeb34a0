#include "kinetty/render/solid.h"

#include "rod.h"

#include "kinetty/geometry/surface.h"
#include "kinetty/render/spheres.h"

#include <assert.h>
#include <string.h>

static void add_surface(struct display_list *list, const struct shape *shape,
                        const struct transform *at, rgb color) {
    const struct surface *surface = shape->surface;
    const struct triangle_mesh *from = &surface->mesh;
    struct mesh *mesh = mesh_add(list, from->vertex_count, from->triangle_count);
    if (!mesh)
        return;
    for (size_t v = 0; v < from->vertex_count; v++)
        mesh->vertices[v] =
            (struct mesh_vertex){transform_point(at, vec3_scale(from->vertices[v], shape->scale)),
                                 transform_vector(at, surface->normals[v]), color};
    for (size_t t = 0; t < from->triangle_count; t++) {
        const uint32_t *corner = from->triangles[t].corner;
        mesh->triangles[t] = (struct mesh_triangle){{corner[0], corner[1], corner[2]}};
    }
}

/* Where the next ball and the next box go. */
struct solid_batches {
    struct sphere *ball;
    struct mesh *boxes;
};

static void add_one(struct display_list *list, struct solid solid, struct solid_batches *batches) {
    const struct transform *at = solid.at;
    const vec3 half = solid.shape->half_size;
    const float reach = solid.shape->kind == SHAPE_CAPSULE ? half.z - half.x : half.z;
    const vec3 axes[] = {vec3_scale(at->axis[0], half.x), vec3_scale(at->axis[1], half.y),
                         vec3_scale(at->axis[2], reach)};
    const struct rod rod = {vec3_sub(at->origin, axes[2]), vec3_add(at->origin, axes[2]), half.x,
                            solid.color, solid.color};
    switch (solid.shape->kind) {
    case SHAPE_SPHERE:
        *batches->ball++ = (struct sphere){at->origin, half.x, solid.color};
        break;
    case SHAPE_BOX:
        mesh_append_box(batches->boxes, at->origin, axes, solid.color);
        break;
    case SHAPE_CAPSULE:
        *batches->ball++ = (struct sphere){rod.from, half.x, solid.color};
        *batches->ball++ = (struct sphere){rod.to, half.x, solid.color};
        rod_add(list, rod);
        break;
    case SHAPE_CYLINDER:
        rod_add(list, rod);
        break;
    case SHAPE_MESH:
        add_surface(list, solid.shape, at, solid.color);
        break;
    }
}

void solids_add(struct display_list *list, const struct solid *solids, size_t count) {
    assert(solids || count == 0);
    size_t of_kind[SHAPE_MESH + 1] = {0};
    for (size_t i = 0; i < count; i++)
        of_kind[solids[i].shape->kind]++;
    const size_t balls = of_kind[SHAPE_SPHERE] + 2 * of_kind[SHAPE_CAPSULE];
    struct solid_batches batches = {DISPLAY_NEW(list, struct sphere, balls),
                                    mesh_add_for_boxes(list, of_kind[SHAPE_BOX])};
    const struct sphere *first_ball = batches.ball;
    if (!first_ball || !batches.boxes)
        return;
    for (size_t i = 0; i < count; i++)
        add_one(list, solids[i], &batches);
    /* Last, so that their soft rims blend with what stands behind them. */
    struct sphere *spheres = spheres_add(list, balls);
    if (spheres)
        memcpy(spheres, first_ball, balls * sizeof *spheres);
}
