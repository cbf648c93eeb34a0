#include "rod.h"

#include "circle.h"

/* Each end adds a ring at its centre and one at its rim, which face along the axis. */
enum { SEGMENTS = 16, SIDE_RINGS = 9, END_RINGS = 2, RINGS = SIDE_RINGS + 2 * END_RINGS };

static struct mesh_vertex vertex_of(const struct rod *rod, int ring, vec3 axis, vec3 outwards) {
    const int side_ring = ring - END_RINGS;
    const vec3 center =
        vec3_lerp(rod->from, rod->to, saturate((float)side_ring / (SIDE_RINGS - 1)));
    const vec3 rim = vec3_add_scaled(center, outwards, rod->radius);
    if (side_ring >= 0 && side_ring < SIDE_RINGS)
        return (struct mesh_vertex){rim, outwards, rod->side};
    return (struct mesh_vertex){ring == 0 || ring == RINGS - 1 ? center : rim,
                                vec3_scale(axis, side_ring < 0 ? -1 : 1), rod->ends};
}

struct mesh *rod_add(struct display_list *list, struct rod rod) {
    struct mesh *mesh = mesh_add(list, RINGS * SEGMENTS, 2 * (RINGS - 1) * SEGMENTS);
    if (!mesh)
        return NULL;
    const vec3 axis = vec3_normalize(vec3_sub(rod.to, rod.from));
    const struct circle circle = circle_round(axis);
    struct mesh_triangle *triangle = mesh->triangles;
    for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
        const vec3 outwards = circle_point(circle, (float)segment / SEGMENTS);
        for (uint32_t ring = 0; ring < RINGS; ring++) {
            const uint32_t here = ring * SEGMENTS + segment;
            const uint32_t next = ring * SEGMENTS + (segment + 1) % SEGMENTS;
            mesh->vertices[here] = vertex_of(&rod, (int)ring, axis, outwards);
            if (ring + 1 < RINGS) {
                *triangle++ = (struct mesh_triangle){{here, next, next + SEGMENTS}};
                *triangle++ = (struct mesh_triangle){{here, next + SEGMENTS, here + SEGMENTS}};
            }
        }
    }
    return mesh;
}
