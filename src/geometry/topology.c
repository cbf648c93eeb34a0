#include "topology.h"

#include "kinetty/base/random.h"

#include <string.h>

/* Open addressing; a slot holds an item's index plus one. */
struct hash_table {
    uint32_t *slots;
    size_t size;
};

static struct hash_table hash_table_for(size_t items, struct arena *arena) {
    size_t size = 16;
    while (size < items + items / 2)
        size *= 2;
    return (struct hash_table){ARENA_NEW(arena, uint32_t, size), size};
}

/* The first item to have been entered with this item's key. */
static uint32_t first_with_key(struct hash_table table, const uint64_t *keys, uint32_t item) {
    struct random hash = {keys[item]};
    for (size_t slot = (size_t)random_bits(&hash);; slot++) {
        uint32_t *entry = &table.slots[slot & (table.size - 1)];
        if (!*entry)
            *entry = item + 1;
        if (keys[*entry - 1] == keys[item])
            return *entry - 1;
    }
}

static uint64_t cell_key(vec3 point, float cell) {
    enum { BITS = 21, MASK = (1 << BITS) - 1 };
    return ((uint64_t)llrintf(point.x / cell) & MASK) |
           ((uint64_t)llrintf(point.y / cell) & MASK) << BITS |
           ((uint64_t)llrintf(point.z / cell) & MASK) << 2 * BITS;
}

struct cluster {
    uint32_t first;  /* the first vertex in this one's cell; the rest is valid in that one */
    uint32_t number; /* in the welded mesh, plus one */
    float members;
    vec3 mean;
};

static struct cluster *find_clusters(const struct triangle_mesh *mesh, float cell,
                                     struct arena *arena) {
    const struct hash_table table = hash_table_for(mesh->vertex_count, arena);
    uint64_t *keys = ARENA_NEW(arena, uint64_t, mesh->vertex_count);
    struct cluster *clusters = ARENA_NEW(arena, struct cluster, mesh->vertex_count);
    if (arena->failed)
        return NULL;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        keys[v] = cell_key(mesh->vertices[v], cell);
        clusters[v].first = first_with_key(table, keys, v);
        struct cluster *cluster = &clusters[clusters[v].first];
        cluster->mean = vec3_lerp(cluster->mean, mesh->vertices[v], 1 / ++cluster->members);
    }
    return clusters;
}

bool mesh_weld(const struct triangle_mesh *mesh, float cell, struct triangle_mesh *welded,
               struct arena *arena) {
    struct arena work = {0};
    struct cluster *clusters = find_clusters(mesh, cell, &work);
    struct triangle *kept = ARENA_NEW(&work, struct triangle, mesh->triangle_count);
    size_t count = 0;
    uint32_t numbered = 0;
    for (size_t t = 0; clusters && kept && t < mesh->triangle_count; t++) {
        const uint32_t *corner = mesh->triangles[t].corner;
        const uint32_t at[3] = {clusters[corner[0]].first, clusters[corner[1]].first,
                                clusters[corner[2]].first};
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0])
            continue;
        for (int i = 0; i < 3; i++) {
            if (!clusters[at[i]].number)
                clusters[at[i]].number = ++numbered;
            kept[count].corner[i] = clusters[at[i]].number - 1;
        }
        count++;
    }
    *welded = (struct triangle_mesh){ARENA_NEW(arena, vec3, numbered),
                                     ARENA_NEW(arena, struct triangle, count), numbered, count};
    const bool done = clusters && kept && !arena->failed;
    if (done)
        memcpy(welded->triangles, kept, count * sizeof *kept);
    for (size_t v = 0; done && v < mesh->vertex_count; v++)
        if (clusters[v].number)
            welded->vertices[clusters[v].number - 1] = clusters[v].mean;
    arena_free(&work);
    return done;
}

uint32_t *mesh_first_half_edges(const struct triangle_mesh *mesh, struct arena *arena) {
    const size_t count = 3 * mesh->triangle_count;
    const struct hash_table table = hash_table_for(count, arena);
    uint64_t *keys = ARENA_NEW(arena, uint64_t, count);
    uint32_t *first = ARENA_NEW(arena, uint32_t, count);
    if (arena->failed)
        return NULL;
    for (uint32_t edge = 0; edge < count; edge++) {
        const uint64_t a = half_edge_from(mesh, edge), b = half_edge_to(mesh, edge);
        keys[edge] = a < b ? a << 32 | b : b << 32 | a;
        first[edge] = first_with_key(table, keys, edge);
    }
    return first;
}
