#include "kinetty/render/isosurface.h"

#include <assert.h>

static const rgb WHITE = {1, 1, 1};

static vec3 place_of(const struct lattice *lattice, vec3 index) {
    return vec3_add_scaled(lattice->first, index, lattice->spacing);
}

static vec3 corner_offset(int corner) {
    return (vec3){(float)(corner & 1), (float)(corner >> 1 & 1), (float)(corner >> 2)};
}

/* Without a mesh it only counts. */
struct net {
    const struct lattice *lattice;
    float level;
    ptrdiff_t stride[3];
    struct mesh *mesh;
    uint32_t *vertex_of; /* by the low corner of each cube */
    size_t vertex_count;
};

/* The mean of the points at which the cube's edges cross the level. */
static vec3 crossing_in(const float value[8], float level) {
    vec3 sum = {0, 0, 0};
    float count = 0;
    for (int from = 0; from < 8; from++)
        for (int bit = 1; bit < 8; bit *= 2) {
            const int to = from | bit;
            if ((value[from] > level) == (value[to] > level))
                continue;
            const float t = saturate((level - value[from]) / (value[to] - value[from]));
            sum = vec3_add(sum, vec3_lerp(corner_offset(from), corner_offset(to), t));
            count++;
        }
    return vec3_scale(sum, 1 / count);
}

/* Each crossed edge from the low corner gives a quad between the four cubes round it. */
static void join_cube(const struct net *net, const int index[3], ptrdiff_t at,
                      const float value[8]) {
    const bool inside = value[0] > net->level;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + (inside ? 1 : 2)) % 3, v = 3 - axis - u;
        const uint32_t *own = net->vertex_of + at;
        if (inside != (value[1 << axis] > net->level) && index[u] > 0 && index[v] > 0)
            mesh_join_quad(net->mesh, (const uint32_t[]){own[0], own[-net->stride[u]],
                                                         own[-net->stride[u] - net->stride[v]],
                                                         own[-net->stride[v]]});
    }
}

static void visit_row(struct net *net, int j, int k) {
    const ptrdiff_t row = net->stride[1], layer = net->stride[2];
    for (int i = 0; i + 1 < net->lattice->size[0]; i++) {
        const ptrdiff_t at = i + j * row + k * layer;
        const float *low = net->lattice->values + at, *high = low + layer;
        const float value[8] = {low[0],  low[1],  low[row],  low[row + 1],
                                high[0], high[1], high[row], high[row + 1]};
        int inside = 0;
        for (int corner = 0; corner < 8; corner++)
            inside += value[corner] > net->level;
        if (inside == 0 || inside == 8)
            continue;
        if (net->mesh) {
            const vec3 index =
                vec3_add((vec3){(float)i, (float)j, (float)k}, crossing_in(value, net->level));
            net->vertex_of[at] = (uint32_t)net->vertex_count;
            net->mesh->vertices[net->vertex_count] =
                (struct mesh_vertex){place_of(net->lattice, index), .color = WHITE};
            join_cube(net, (const int[]){i, j, k}, at, value);
        }
        net->vertex_count++;
    }
}

static void visit_cubes(struct net *net) {
    net->vertex_count = 0;
    for (int k = 0; k + 1 < net->lattice->size[2]; k++)
        for (int j = 0; j + 1 < net->lattice->size[1]; j++)
            visit_row(net, j, k);
}

struct mesh *isosurface_add(struct display_list *list, const struct lattice *lattice, float level) {
    const int *size = lattice->size;
    struct net net = {lattice, level, {1, size[0], (ptrdiff_t)size[0] * size[1]}};
    visit_cubes(&net);
    if (net.vertex_count == 0)
        return NULL;
    net.vertex_of = DISPLAY_NEW(list, uint32_t, (size_t)(net.stride[2] * size[2]));
    net.mesh = net.vertex_of ? mesh_add(list, net.vertex_count, 6 * net.vertex_count) : NULL;
    if (!net.mesh)
        return NULL;
    net.mesh->triangle_count = 0;
    visit_cubes(&net);
    for (size_t v = 0; v < net.vertex_count; v++)
        net.mesh->vertices[v].normal = vec3_normalize(net.mesh->vertices[v].normal);
    return net.mesh;
}

/* Returns how many segments there are. `out` may be NULL. */
static size_t trace_contour(const struct lattice *lattice, float level, struct line *out) {
    static const vec3 CORNERS[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
    const int columns = lattice->size[0];
    size_t ends = 0;
    for (int k = 0; k + 1 < lattice->size[2]; k++)
        for (int i = 0; i + 1 < columns; i++) {
            const float *low = lattice->values + (ptrdiff_t)k * columns + i;
            const float value[] = {low[0], low[1], low[columns + 1], low[columns]};
            if (isnan(value[0] + value[1] + value[2] + value[3]))
                continue;
            for (int from = 0; from < 4; from++) {
                const int to = (from + 1) % 4;
                if ((value[from] > level) == (value[to] > level))
                    continue;
                const float t = saturate((level - value[from]) / (value[to] - value[from]));
                const vec3 end =
                    place_of(lattice, vec3_add((vec3){(float)i, 0, (float)k},
                                               vec3_lerp(CORNERS[from], CORNERS[to], t)));
                if (out)
                    out[ends / 2] = (struct line){ends % 2 ? out[ends / 2].from : end, end, WHITE};
                ends++;
            }
        }
    return ends / 2;
}

struct lines *contour_add(struct display_list *list, const struct lattice *lattice, float level) {
    assert(lattice->size[1] == 1);
    const size_t count = trace_contour(lattice, level, NULL);
    struct lines *lines = count > 0 ? lines_add(list, count) : NULL;
    if (lines)
        trace_contour(lattice, level, lines->items);
    return lines;
}
