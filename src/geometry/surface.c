#include "kinetty/geometry/surface.h"

#include "topology.h"

enum { MAX_TRIANGLES = 24000 };
static const float SMOOTH_COSINE = 0.8F, CREASE_COSINE = 0.6F;

/* A triangle of a clustered mesh covers about 0.4 of a cell's face. */
static bool simplify(const struct triangle_mesh *mesh, struct triangle_mesh *simple,
                     struct arena *arena) {
    double area = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        area += vec3_length(triangle_area(mesh->vertices, mesh->triangles[t]));
    float cell = (float)sqrt(area / (0.3 * MAX_TRIANGLES));
    *simple = *mesh;
    while (simple->triangle_count > MAX_TRIANGLES) {
        const struct triangle_mesh before = *simple;
        if (!mesh_weld(&before, cell, simple, arena))
            return false;
        cell *= 1.25F;
    }
    return true;
}

static vec3 normal_of(const struct triangle_mesh *mesh, size_t triangle) {
    return vec3_normalize(triangle_area(mesh->vertices, mesh->triangles[triangle]));
}

/* A vertex gets a copy for each direction that its faces look in. */
static void split_vertices(const struct triangle_mesh *mesh, struct surface *surface,
                           struct arena *work) {
    struct copy {
        vec3 direction;
        const struct copy *next;
    } *copies = ARENA_NEW(work, struct copy, 3 * mesh->triangle_count);
    const struct copy **copies_of = ARENA_NEW(work, const struct copy *, mesh->vertex_count);
    struct triangle_mesh *split = &surface->mesh;
    for (size_t edge = 0; copies && copies_of && edge < 3 * mesh->triangle_count; edge++) {
        const uint32_t vertex = half_edge_from(mesh, edge);
        const vec3 normal = normal_of(mesh, edge / 3);
        const struct copy *copy = copies_of[vertex];
        while (copy && vec3_dot(copy->direction, normal) < SMOOTH_COSINE)
            copy = copy->next;
        if (!copy) {
            copies[split->vertex_count] = (struct copy){normal, copies_of[vertex]};
            copy = copies_of[vertex] = &copies[split->vertex_count];
            split->vertices[split->vertex_count++] = mesh->vertices[vertex];
        }
        const uint32_t at = split->triangles[edge / 3].corner[edge % 3] = (uint32_t)(copy - copies);
        surface->normals[at] = vec3_add(surface->normals[at],
                                        triangle_area(mesh->vertices, mesh->triangles[edge / 3]));
    }
    for (size_t v = 0; v < split->vertex_count; v++)
        surface->normals[v] = vec3_normalize(surface->normals[v]);
}

static void find_creases(const struct triangle_mesh *mesh, struct surface *surface,
                         struct arena *work) {
    const uint32_t *first = mesh_first_half_edges(mesh, work);
    for (size_t edge = 0; first && edge < 3 * mesh->triangle_count; edge++)
        if (first[edge] != edge &&
            vec3_dot(normal_of(mesh, edge / 3), normal_of(mesh, first[edge] / 3)) < CREASE_COSINE)
            surface->creases[surface->crease_count++] =
                (struct segment){mesh->vertices[half_edge_from(mesh, edge)],
                                 mesh->vertices[half_edge_to(mesh, edge)]};
}

const struct surface *surface_create(const struct triangle_mesh *mesh, struct arena *arena) {
    struct arena work = {0};
    struct triangle_mesh simple;
    struct surface *surface =
        simplify(mesh, &simple, &work) ? ARENA_NEW(arena, struct surface, 1) : NULL;
    if (surface) {
        const size_t count = simple.triangle_count;
        *surface = (struct surface){
            {ARENA_NEW(arena, vec3, 3 * count), ARENA_NEW(arena, struct triangle, count), 0, count},
            ARENA_NEW(arena, vec3, 3 * count),
            ARENA_NEW(arena, struct segment, 3 * count)};
    }
    if (surface && !arena->failed) {
        split_vertices(&simple, surface, &work);
        find_creases(&simple, surface, &work);
    }
    const bool failed = work.failed || arena->failed;
    arena_free(&work);
    return failed ? NULL : surface;
}
