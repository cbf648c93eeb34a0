/* Chooses a mesh's samples: the corners of its convex hull, on which it rests, then other vertices,
 * then points within its faces, each as far as possible from those before. */
#include "collide.h"

#include "kinetty/base/random.h"

#include <assert.h>

enum { HULL_DIRECTIONS = 192, VERTEX_SAMPLES = 256, CANDIDATES = 2048 };

static void add_hull(struct mesh_samples *samples, const struct triangle_mesh *mesh) {
    for (int i = 0; i < HULL_DIRECTIONS; i++) {
        /* A Fibonacci lattice on the sphere. */
        const float z = 1 - (2 * (float)i + 1) / HULL_DIRECTIONS, angle = 2.399963F * (float)i;
        const vec3 direction = {sqrtf(1 - z * z) * cosf(angle), sqrtf(1 - z * z) * sinf(angle), z};
        size_t furthest = 0;
        float most = -INFINITY;
        for (size_t v = 0; v < mesh->vertex_count; v++)
            if (vec3_dot(mesh->vertices[v], direction) > most) {
                most = vec3_dot(mesh->vertices[v], direction);
                furthest = v;
            }
        bool known = false;
        for (int j = 0; j < samples->count; j++)
            known |= vec3_distance(samples->points[j], mesh->vertices[furthest]) == 0;
        if (!known)
            samples->points[samples->count++] = mesh->vertices[furthest];
    }
}

static void add_farthest(struct mesh_samples *samples, const vec3 candidates[CANDIDATES],
                         int limit) {
    float gap[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++)
        gap[i] = INFINITY;
    for (int next = 0; next < samples->count && samples->count < limit; next++) {
        int farthest = 0;
        for (int i = 0; i < CANDIDATES; i++) {
            const vec3 offset = vec3_sub(candidates[i], samples->points[next]);
            gap[i] = min_float(gap[i], vec3_dot(offset, offset));
            farthest = gap[i] > gap[farthest] ? i : farthest;
        }
        if (next + 1 == samples->count && gap[farthest] > 0)
            samples->points[samples->count++] = candidates[farthest];
    }
}

/* Half of the points lie on edges, where other edges cross them. */
static vec3 point_of_surface(const struct triangle_mesh *mesh, struct random *random) {
    const uint32_t *corner = mesh->triangles[random_below(random, mesh->triangle_count)].corner;
    const size_t first = random_below(random, 3);
    const vec3 on_edge =
        vec3_lerp(mesh->vertices[corner[first]], mesh->vertices[corner[(first + 1) % 3]],
                  random_float(random, 0, 1));
    return vec3_lerp(on_edge, mesh->vertices[corner[(first + 2) % 3]],
                     max_float(random_float(random, -0.6F, 0.6F), 0));
}

void mesh_samples_choose(struct mesh_samples *samples, const struct triangle_mesh *mesh) {
    assert(mesh->vertex_count > 0 && mesh->triangle_count > 0);
    samples->mesh = mesh;
    samples->count = 0;
    add_hull(samples, mesh);
    vec3 candidates[CANDIDATES];
    for (size_t i = 0; i < CANDIDATES; i++)
        candidates[i] = mesh->vertices[i * mesh->vertex_count / CANDIDATES];
    add_farthest(samples, candidates, VERTEX_SAMPLES);
    struct random random = {0};
    for (size_t i = 0; i < CANDIDATES; i++)
        candidates[i] = point_of_surface(mesh, &random);
    add_farthest(samples, candidates, MAX_MESH_SAMPLES);
}
