#include "springs.h"

#include "kinetty/render/mesh.h"

enum { LAST = JELLY_SIDE - 1, FACES = 6, FACE_QUADS = LAST * LAST };

/* Every mass is tied to the 26 round it: 3 kinds of edge, 6 of face diagonal, 4 of long diagonal.
 */
enum {
    JELLY_LINKS =
        3 * LAST * JELLY_SIDE * JELLY_SIDE + 6 * LAST * LAST * JELLY_SIDE + 4 * LAST * LAST * LAST
};

static const rgb LAYERS[JELLY_SIDE] = {
    {1.2F, 0, 0.1F}, {1.2F, 0.03F, 0}, {1.2F, 0.7F, 0}, {0.15F, 1, 0}, {0, 0.9F, 0.1F}};

/* Its links were the first to be made, and a slot that was reused holds another kind of mass. */
static bool is_whole(const struct springs *springs) {
    for (int32_t i = 0; i < JELLY_LINKS; i++)
        if (!web_has_link(&springs->web, i) || !springs_joins_props(springs, i))
            return false;
    return true;
}

static uint32_t on_face(int face, int u, int v) {
    int place[3];
    place[face / 2] = face % 2 ? LAST : 0;
    place[(face / 2 + 1) % 3] = face % 2 ? u : v;
    place[(face / 2 + 2) % 3] = face % 2 ? v : u;
    return (uint32_t)jelly_mass(place[0], place[1], place[2]);
}

/* The skin lies one radius outside the masses, where they touch things. */
bool springs_draw_jelly(const struct springs *springs, struct display_list *list) {
    const struct web *web = &springs->web;
    struct mesh *mesh =
        is_whole(springs) ? mesh_add(list, JELLY_MASSES, (size_t)2 * FACES * FACE_QUADS) : NULL;
    if (!mesh)
        return false;
    mesh->gloss = 0.5F;
    mesh->triangle_count = 0;
    for (int32_t i = 0; i < JELLY_MASSES; i++) {
        const int layer = i / (JELLY_SIDE * JELLY_SIDE);
        mesh->vertices[i] = (struct mesh_vertex){web_position(web, i), .color = LAYERS[layer]};
    }
    for (int face = 0; face < FACES; face++) {
        for (int quad = 0; quad < FACE_QUADS; quad++) {
            const int u = quad % LAST, v = quad / LAST;
            mesh_join_quad(mesh, (const uint32_t[]){on_face(face, u, v), on_face(face, u + 1, v),
                                                    on_face(face, u + 1, v + 1),
                                                    on_face(face, u, v + 1)});
        }
    }
    for (int32_t i = 0; i < JELLY_MASSES; i++) {
        struct mesh_vertex *vertex = &mesh->vertices[i];
        vertex->normal = vec3_normalize(vertex->normal);
        vertex->position = vec3_add_scaled(vertex->position, vertex->normal, web->masses.radius[i]);
    }
    return true;
}
