/* A cubic lattice of masses, drawn as a die of jelly. */
#include "masses.h"

#include "kinetty/render/mesh.h"

enum { FACES = 6, MAX_SIDE = 8 };

static const rgb RASPBERRY = {1.3F, 0.004F, 0.012F}, CREAM = {1.3F, 1.25F, 1.1F};
static const float PIP_SPACING = 0.27F, PIP_RADIUS = 0.105F; /* sides */
static const float ROUNDNESS = 0.3F;                         /* of the shading at an edge */

/* Each mass is tied to the 26 round it: along 3 edges, 6 face diagonals and 4 long diagonals. */
static bool is_whole(const struct masses *masses) {
    const struct mass_spring *network = &masses->network;
    const int32_t side = masses->keys->skin, gaps = side - 1, count = masses_skin_count(masses);
    int32_t links = 0;
    for (int32_t i = 0; i < network->links.end; i++)
        links += spring_exists(network, i) && masses->original_link[i] &&
                 max_int(network->links.a[i], network->links.b[i]) < count;
    return side > 1 && count <= network->masses.end &&
           links == 3 * gaps * side * side + 6 * gaps * gaps * side + 4 * gaps * gaps * gaps;
}

/* Face n lies between u = 2n and 2n + 1, and has pips where its three-by-three mask has bits. */
static rgb pips(const void *data, float u, float v) {
    (void)data;
    static const unsigned MASKS[FACES] = {0020, 0555, 0401, 0525, 0421, 0505};
    const int face = clamp_int((int)((u + 0.5F) / 2), 0, FACES - 1);
    const float x = (u - 2 * (float)face - 0.5F) / PIP_SPACING, y = (v - 0.5F) / PIP_SPACING;
    const int column = (int)clamp_float(x + 1.5F, 0, 2), row = (int)clamp_float(y + 1.5F, 0, 2);
    const float dx = x + 1 - (float)column, dy = y + 1 - (float)row;
    const bool inside = PIP_SPACING * sqrtf(dx * dx + dy * dy) < PIP_RADIUS;
    return inside && MASKS[face] >> (3 * row + column) & 1 ? CREAM : RASPBERRY;
}

static int32_t mass_of(int side, int vertex) {
    const int face = vertex / (side * side), u = vertex % side, v = vertex / side % side;
    int place[3];
    place[face / 2] = face % 2 ? side - 1 : 0;
    place[(face / 2 + 1) % 3] = face % 2 ? u : v;
    place[(face / 2 + 2) % 3] = face % 2 ? v : u;
    return (place[2] * side + place[1]) * side + place[0];
}

/* The skin lies one radius outside the masses, where they touch things. */
static void inflate(struct mesh *mesh, const struct mass_spring *network, int side) {
    vec3 outwards[MAX_SIDE * MAX_SIDE * MAX_SIDE] = {0};
    for (int i = 0; i < (int)mesh->vertex_count; i++) {
        vec3 *normal = &mesh->vertices[i].normal;
        *normal = vec3_normalize(*normal);
        outwards[mass_of(side, i)] = vec3_add(outwards[mass_of(side, i)], *normal);
    }
    for (int i = 0; i < (int)mesh->vertex_count; i++) {
        struct mesh_vertex *vertex = &mesh->vertices[i];
        const int32_t mass = mass_of(side, i);
        const vec3 out = vec3_normalize(outwards[mass]);
        vertex->position = vec3_add_scaled(vertex->position, out, network->masses.radius[mass]);
        vertex->normal = vec3_normalize(vec3_lerp(vertex->normal, out, ROUNDNESS));
    }
}

bool masses_draw_skin(const struct masses *masses, struct display_list *list) {
    const int side = masses->keys->skin, last = side - 1, vertices = FACES * side * side;
    struct mesh *mesh =
        is_whole(masses) ? mesh_add(list, (size_t)vertices, 2 * (size_t)vertices) : NULL;
    if (!mesh)
        return false;
    mesh->pattern = pips;
    mesh->gloss = 0.3F;
    mesh->triangle_count = 0;
    for (int i = 0; i < vertices; i++) {
        const int face = i / (side * side), row = i / side % side;
        mesh->vertices[i] = (struct mesh_vertex){
            mass_position(&masses->network, mass_of(side, i)), .color = rgb_gray(1),
            .u = 2 * (float)face + (float)(i % side) / (float)last, .v = (float)row / (float)last};
    }
    for (int i = 0; i < vertices; i++) {
        const uint32_t corner = (uint32_t)i, below = (uint32_t)(i + side);
        if (i % side < last && i / side % side < last)
            mesh_join_quad(mesh, (const uint32_t[]){corner, corner + 1, below + 1, below});
    }
    inflate(mesh, &masses->network, side);
    return true;
}
