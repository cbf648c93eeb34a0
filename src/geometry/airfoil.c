#include "kinetty/geometry/airfoil.h"

enum { POINTS = 48 }; /* round the section, from the tail over the top */

static vec3 outline(int digits, int index) {
    const int hundredths = digits / 1000, tenths = digits / 100 % 10;
    const float camber = (float)hundredths / 100, place = (float)tenths / 10;
    const float x = (1 + cosf(2 * PI_F * (float)index / POINTS)) / 2;
    const float half =
        0.05F * (float)(digits % 100) *
        (0.2969F * sqrtf(x) + x * (-0.126F + x * (-0.3516F + x * (0.2843F - 0.1036F * x))));
    const float reach = x < place ? place : 1 - place, from_top = (x - place) / reach;
    const float slope = atanf(-2 * camber * from_top / reach);
    const float side = index < POINTS / 2 ? half : -half;
    return (vec3){x - side * sinf(slope), 0,
                  camber * (1 - from_top * from_top) + side * cosf(slope)};
}

bool airfoil_mesh(struct triangle_mesh *mesh, int digits, float span, struct arena *arena,
                  struct error *error) {
    if (digits < 0 || digits > 9999 || digits % 100 == 0 ||
        (digits >= 1000 && digits / 100 % 10 == 0))
        return error_fail(error, "%04d is no NACA section; try 0012 or 4412", digits);
    *mesh = (struct triangle_mesh){ARENA_NEW(arena, vec3, 2 * POINTS),
                                   ARENA_NEW(arena, struct triangle, 4 * POINTS), 2 * POINTS};
    if (!arena_check(arena, error))
        return false;
    struct triangle *next = mesh->triangles;
    for (uint32_t n = 0; n < POINTS; n++) {
        const uint32_t after = (n + 1) % POINTS, across = POINTS - 1 - n;
        mesh->vertices[n] = mesh->vertices[POINTS + n] = outline(digits, (int)n);
        mesh->vertices[n].y = -span / 2;
        mesh->vertices[POINTS + n].y = span / 2;
        *next++ = (struct triangle){{n, POINTS + n, after}};
        *next++ = (struct triangle){{after, POINTS + n, POINTS + after}};
        /* The tips are strips between the upper side and the lower. */
        if (across == after)
            continue;
        *next++ = (struct triangle){{n, after, across}};
        *next++ = (struct triangle){{POINTS + after, POINTS + n, POINTS + across}};
    }
    mesh->triangle_count = (size_t)(next - mesh->triangles);
    return true;
}
