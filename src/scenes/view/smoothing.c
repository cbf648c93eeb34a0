/* The points are sorted into an octree. The density at a point is that of a box round it, two cells
 * wide, at the finest level that still has enough points near. The box takes no notice of which
 * branch a cell is on, since a step in the widths would show in the map as a ridge. */
#include "smoothing.h"

#include "kinetty/base/memory.h"

#include <string.h>

enum { NEIGHBORS = 48, LEAF_POINTS = 40, MIN_BLOCK_POINTS = 128, OCTANTS = 8, MAX_DEPTH = 60 };

/* A box with fewer lies beside a crowd, and the neighbours are found there. */
static const float MIN_BOX_POINTS = 8;

struct octree_node {
    vec3 center;
    float side;
    size_t first, count;
    struct octree_node *children; /* NULL, or eight */
};

/* A cell in the middle of the 26 round it, by z, y and x. */
struct block {
    const struct octree_node *node[3][3][3]; /* NULL where the tree has no cell this small */
    float count[3][3][3];
};

static int octant_of(vec3 point, vec3 center) {
    return (point.x > center.x) | (point.y > center.y) << 1 | (point.z > center.z) << 2;
}

static struct octree_node child_of(const struct octree_node *node, int octant) {
    const vec3 way = {octant & 1 ? 1 : -1, octant & 2 ? 1 : -1, octant & 4 ? 1 : -1};
    return (struct octree_node){vec3_add_scaled(node->center, way, node->side / 4), node->side / 2};
}

/* The points pass to and fro between two arrays, and end in the first. */
static void split(struct octree_node *node, struct blob *const arrays[2], int depth,
                  struct arena *arena) {
    const struct blob *from = arrays[depth % 2] + node->first;
    if (node->count > LEAF_POINTS && depth < MAX_DEPTH)
        node->children = arena_pack(arena, OCTANTS * sizeof *node);
    if (!node->children) {
        memmove(arrays[0] + node->first, from, node->count * sizeof *from);
        return;
    }
    const vec3 center = node->center;
    const size_t count = node->count;
    size_t counts[OCTANTS] = {0};
    struct blob *to[OCTANTS];
    for (size_t i = 0; i < count; i++)
        counts[octant_of(from[i].position, center)]++;
    for (size_t octant = 0, first = node->first; octant < OCTANTS; first += counts[octant++]) {
        struct octree_node *child = &node->children[octant];
        *child = child_of(node, (int)octant);
        child->first = first;
        child->count = counts[octant];
        to[octant] = arrays[(depth + 1) % 2] + first;
    }
    for (size_t i = 0; i < count; i++)
        *to[octant_of(from[i].position, center)]++ = from[i];
    for (int octant = 0; octant < OCTANTS; octant++)
        split(&node->children[octant], arrays, depth + 1, arena);
}

/* Returns how many points it holds. A leaf's are taken to be spread evenly. */
static float block_of_child(const struct block *parent, int octant, struct block *block) {
    float total = 0;
    for (int z = 0; z < 3; z++) {
        for (int y = 0; y < 3; y++) {
            for (int x = 0; x < 3; x++) {
                const int i = x + 1 + (octant & 1), j = y + 1 + (octant >> 1 & 1),
                          k = z + 1 + (octant >> 2);
                const struct octree_node *above = parent->node[k / 2][j / 2][i / 2];
                const struct octree_node *node =
                    above && above->children ? &above->children[i % 2 + j % 2 * 2 + k % 2 * 4]
                                             : NULL;
                block->node[z][y][x] = node;
                total += block->count[z][y][x] =
                    node ? (float)node->count : parent->count[k / 2][j / 2][i / 2] / OCTANTS;
            }
        }
    }
    return total;
}

static float box_sum(const float cells[3], float offset) {
    return (0.5F - offset) * cells[0] + cells[1] + (0.5F + offset) * cells[2];
}

static void set_widths(const struct block *block, struct blob *blobs, size_t count, float wanted) {
    const struct octree_node *middle = block->node[1][1][1];
    for (struct blob *blob = blobs; blob < blobs + count; blob++) {
        const vec3 offset = vec3_scale(vec3_sub(blob->position, middle->center), 1 / middle->side);
        float layers[3], rows[3];
        for (int z = 0; z < 3; z++) {
            for (int y = 0; y < 3; y++)
                rows[y] = box_sum(block->count[z][y], offset.x);
            layers[z] = box_sum(rows, offset.y);
        }
        const float inside = max_float(box_sum(layers, offset.z), MIN_BOX_POINTS);
        blob->width = SPLINE_WIDTH * 2 * middle->side * cbrtf(wanted / inside * 3 / (4 * PI_F));
    }
}

static void descend(const struct block *block, struct blob *blobs, float wanted) {
    const struct octree_node *node = block->node[1][1][1];
    if (!node->children)
        set_widths(block, blobs + node->first, node->count, wanted);
    for (int octant = 0; node->children && octant < OCTANTS; octant++) {
        const struct octree_node *child = &node->children[octant];
        struct block finer;
        if (child->count > 0 && block_of_child(block, octant, &finer) >= MIN_BLOCK_POINTS)
            descend(&finer, blobs, wanted);
        else
            set_widths(block, blobs + child->first, child->count, wanted);
    }
}

static struct octree_node root_of(const struct blob *blobs, size_t count) {
    vec3 low = blobs[0].position, high = low;
    for (size_t i = 1; i < count; i++) {
        low = vec3_min(low, blobs[i].position);
        high = vec3_max(high, blobs[i].position);
    }
    const vec3 span = vec3_sub(high, low);
    const float side = max_float(max_float(span.x, span.y), max_float(span.z, 1e-15F));
    return (struct octree_node){vec3_lerp(low, high, 0.5F), side, .count = count};
}

bool smoothing_by_neighbors(struct blob *blobs, size_t count) {
    if (count == 0)
        return true;
    struct arena arena = {0};
    struct blob *const arrays[2] = {blobs, ARENA_NEW(&arena, struct blob, count)};
    struct octree_node root = root_of(blobs, count);
    if (!arena.failed)
        split(&root, arrays, 0, &arena);
    const bool has_memory = !arena.failed;
    if (has_memory)
        descend(&(struct block){.node[1][1][1] = &root, .count[1][1][1] = (float)count}, blobs,
                (float)min_size(NEIGHBORS, count));
    arena_free(&arena);
    return has_memory;
}
