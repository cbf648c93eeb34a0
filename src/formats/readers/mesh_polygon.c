/* Ear clipping (Meisters 1975). */
#include "mesh_reader.h"

#include <string.h>

struct polygon {
    const vec3 *vertices;
    uint32_t *corners;
    size_t count;
    vec3 normal;
};

/* Positive if the way from a through b to c bends to the left. */
static float bend(const struct polygon *polygon, uint32_t a, uint32_t b, uint32_t c) {
    return vec3_dot(triangle_area(polygon->vertices, (struct triangle){{a, b, c}}),
                    polygon->normal);
}

static struct triangle corner_at(const struct polygon *polygon, size_t at) {
    const size_t count = polygon->count;
    return (struct triangle){{polygon->corners[(at + count - 1) % count], polygon->corners[at],
                              polygon->corners[(at + 1) % count]}};
}

static bool is_ear(const struct polygon *polygon, struct triangle triangle) {
    const uint32_t a = triangle.corner[0], b = triangle.corner[1], c = triangle.corner[2];
    if (!(bend(polygon, a, b, c) > 0))
        return false;
    for (size_t i = 0; i < polygon->count; i++) {
        const uint32_t other = polygon->corners[i];
        if (other != a && other != b && other != c && bend(polygon, c, a, other) >= 0 &&
            bend(polygon, a, b, other) >= 0 && bend(polygon, b, c, other) >= 0)
            return false;
    }
    return true;
}

void polygon_triangulate(const vec3 *vertices, uint32_t *corners, size_t count,
                         struct triangle *triangles) {
    struct polygon polygon = {vertices, corners, count};
    for (size_t i = 2; count > 3 && i < count; i++)
        polygon.normal = vec3_add(
            polygon.normal,
            triangle_area(vertices, (struct triangle){{corners[0], corners[i - 1], corners[i]}}));
    polygon.normal = vec3_normalize(polygon.normal);
    /* One that crosses itself may have no ear: after a whole round in vain, any corner will do. */
    bool is_simple = true;
    for (size_t at = 1, misses = 0; polygon.count > 3; at %= polygon.count) {
        const struct triangle triangle = corner_at(&polygon, at);
        if (is_simple && !is_ear(&polygon, triangle)) {
            is_simple = ++misses < polygon.count;
            at++;
            continue;
        }
        *triangles++ = triangle;
        memmove(corners + at, corners + at + 1, (--polygon.count - at) * sizeof *corners);
        misses = 0;
    }
    *triangles = corner_at(&polygon, 1);
}
