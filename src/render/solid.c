#include "kinetty/render/solid.h"

#include "kinetty/geometry/surface.h"
#include "kinetty/render/rod.h"
#include "kinetty/render/spheres.h"

static void add_ball(struct display_list *list, vec3 center, float radius, rgb color) {
    struct sphere *sphere = spheres_add(list, 1);
    if (sphere)
        *sphere = (struct sphere){center, radius, color};
}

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

void solid_add(struct display_list *list, const struct shape *shape, const struct transform *at,
               rgb color) {
    const vec3 half = shape->half_size;
    const float reach = shape->kind == SHAPE_CAPSULE ? half.z - half.x : half.z;
    const vec3 axes[] = {vec3_scale(at->axis[0], half.x), vec3_scale(at->axis[1], half.y),
                         vec3_scale(at->axis[2], reach)};
    const struct rod rod = {vec3_sub(at->origin, axes[2]), vec3_add(at->origin, axes[2]), half.x,
                            color, color};
    switch (shape->kind) {
    case SHAPE_SPHERE:
        add_ball(list, at->origin, half.x, color);
        break;
    case SHAPE_BOX:
        mesh_add_box(list, at->origin, axes, color);
        break;
    case SHAPE_CAPSULE:
        add_ball(list, rod.from, half.x, color);
        add_ball(list, rod.to, half.x, color);
        rod_add(list, rod);
        break;
    case SHAPE_CYLINDER:
        rod_add(list, rod);
        break;
    case SHAPE_MESH:
        add_surface(list, shape, at, color);
        break;
    }
}
