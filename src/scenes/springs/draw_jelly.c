#include "springs.h"

#include "kinetty/render/mesh.h"

enum { LAST = JELLY_SIDE - 1, FACES = 6, FACE_MASSES = JELLY_SIDE * JELLY_SIDE };
enum { VERTICES = FACES * FACE_MASSES, TRIANGLES = 2 * FACES * LAST * LAST };

/* Each mass is tied to the 26 round it: along 3 edges, 6 face diagonals and 4 long diagonals. */
enum {
    JELLY_LINKS = 3 * LAST * FACE_MASSES + 6 * LAST * LAST * JELLY_SIDE + 4 * LAST * LAST * LAST
};

static const rgb RASPBERRY = {1.3F, 0.004F, 0.012F}, CREAM = {1.3F, 1.25F, 1.1F};
static const float PIP_SPACING = 0.27F, PIP_RADIUS = 0.105F; /* sides */
static const float ROUNDNESS = 0.3F;                         /* of the shading at an edge */

/* Its links were the first to be made, and a slot that was reused holds another kind of mass. */
static bool is_whole(const struct springs *springs) {
    for (int32_t i = 0; i < JELLY_LINKS; i++)
        if (!web_has_link(&springs->web, i) || !springs_joins_props(springs, i))
            return false;
    return true;
}

/* Face n lies between u = 2n and 2n + 1, and has pips where its three-by-three mask has bits. */
static rgb pips(float u, float v) {
    static const unsigned MASKS[FACES] = {0020, 0555, 0401, 0525, 0421, 0505};
    const int face = clamp_int((int)((u + 0.5F) / 2), 0, FACES - 1);
    const float x = (u - 2 * (float)face - 0.5F) / PIP_SPACING, y = (v - 0.5F) / PIP_SPACING;
    const int column = (int)clamp_float(x + 1.5F, 0, 2), row = (int)clamp_float(y + 1.5F, 0, 2);
    const float dx = x + 1 - (float)column, dy = y + 1 - (float)row;
    const bool inside = PIP_SPACING * sqrtf(dx * dx + dy * dy) < PIP_RADIUS;
    return inside && MASKS[face] >> (3 * row + column) & 1 ? CREAM : RASPBERRY;
}

static int32_t mass_of(int vertex) {
    const int face = vertex / FACE_MASSES, u = vertex % JELLY_SIDE;
    const int v = vertex % FACE_MASSES / JELLY_SIDE;
    int place[3];
    place[face / 2] = face % 2 ? LAST : 0;
    place[(face / 2 + 1) % 3] = face % 2 ? u : v;
    place[(face / 2 + 2) % 3] = face % 2 ? v : u;
    return jelly_mass(place[0], place[1], place[2]);
}

/* The skin lies one radius outside the masses, where they touch things. */
static void inflate(struct mesh *mesh, const struct web *web) {
    vec3 outwards[JELLY_MASSES] = {0};
    for (int i = 0; i < VERTICES; i++) {
        mesh->vertices[i].normal = vec3_normalize(mesh->vertices[i].normal);
        outwards[mass_of(i)] = vec3_add(outwards[mass_of(i)], mesh->vertices[i].normal);
    }
    for (int i = 0; i < VERTICES; i++) {
        struct mesh_vertex *vertex = &mesh->vertices[i];
        const vec3 out = vec3_normalize(outwards[mass_of(i)]);
        vertex->position = vec3_add_scaled(vertex->position, out, web->masses.radius[mass_of(i)]);
        vertex->normal = vec3_normalize(vec3_lerp(vertex->normal, out, ROUNDNESS));
    }
}

bool springs_draw_jelly(const struct springs *springs, struct display_list *list) {
    struct mesh *mesh = is_whole(springs) ? mesh_add(list, VERTICES, TRIANGLES) : NULL;
    if (!mesh)
        return false;
    mesh->pattern = pips;
    mesh->gloss = 0.3F;
    mesh->triangle_count = 0;
    for (int i = 0; i < VERTICES; i++) {
        const int face = i / FACE_MASSES, row = i % FACE_MASSES / JELLY_SIDE;
        mesh->vertices[i] = (struct mesh_vertex){
            web_position(&springs->web, mass_of(i)), .color = rgb_grey(1),
            .u = 2 * (float)face + (float)(i % JELLY_SIDE) / LAST, .v = (float)row / LAST};
    }
    for (uint32_t i = 0; i < VERTICES; i++)
        if (i % JELLY_SIDE < LAST && i % FACE_MASSES / JELLY_SIDE < LAST)
            mesh_join_quad(mesh, (const uint32_t[]){i, i + 1, i + 1 + JELLY_SIDE, i + JELLY_SIDE});
    inflate(mesh, &springs->web);
    return true;
}
