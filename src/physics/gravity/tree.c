#include "tree.h"

enum {
    ALIGNMENT = 64,
    COPY_GRAIN = 4096,
    /* Each chunk of the walk repeats the way down from the root, so they must not be too many. */
    WALK_CHUNKS = 48,
    MIN_WALK_GRAIN = 512,
};

struct memory_cursor {
    char *memory; /* NULL to measure only */
    size_t used;
};

struct walk_job {
    const struct tree *tree;
    char *thread_memory;
};

static void *reserve(struct memory_cursor *cursor, size_t count, size_t size) {
    void *start = cursor->memory ? cursor->memory + cursor->used : NULL;
    cursor->used += round_up(count * size, ALIGNMENT);
    return start;
}

static size_t lay_out(struct tree *tree, size_t count, void *memory) {
    struct memory_cursor cursor = {memory, 0};
    const size_t padded = count + TREE_LEAF_BODIES; /* leaves are read whole */
    tree->orders = reserve(&cursor, 1, sizeof *tree->orders);
    tree->cells = reserve(&cursor, tree_max_cells(count), sizeof *tree->cells);
    tree->boxes = reserve(&cursor, tree_max_cells(count), sizeof *tree->boxes);
    for (size_t side = 0; side < COUNT_OF(tree->bodies); side++) {
        for (int field = 0; field < TREE_FIELDS; field++)
            tree->bodies[side].field[field] = reserve(&cursor, padded, sizeof(float));
        tree->bodies[side].source = reserve(&cursor, padded, sizeof(int32_t));
    }
    return cursor.used;
}

size_t tree_bytes(size_t capacity) {
    struct tree tree;
    return lay_out(&tree, capacity, NULL);
}

static void load_chunk(void *context, struct pool_chunk chunk) {
    const struct tree *tree = context;
    frame_convert(tree->job, chunk.begin, chunk.end, tree->bodies[0].field);
    for (size_t i = chunk.begin; i < chunk.end; i++)
        tree->bodies[0].source[i] = (int32_t)i;
}

static void walk_chunk(void *context, struct pool_chunk chunk, double *binding) {
    const struct walk_job *job = context;
    void *scratch = job->thread_memory + (size_t)chunk.thread * TREE_THREAD_BYTES;
    *binding = SIMD_WIDE_KERNELS(tree_walk_kernels)
                   ->walk(job->tree, scratch, (int32_t)chunk.begin, (int32_t)chunk.end);
}

void tree_evaluate(const struct gravity_job *job, double theta, void *memory, void *thread_memory) {
    const size_t count = job->bodies.count;
    struct tree tree = {.job = job, .theta = saturate((float)theta)};
    lay_out(&tree, count, memory);
    pool_for(job->pool, count, COPY_GRAIN, load_chunk, &tree);
    if (!tree_build(&tree))
        return;
    struct walk_job walk = {&tree, thread_memory};
    double twice_binding = 0;
    pool_sum(job->pool, count, max_size(count / WALK_CHUNKS + 1, MIN_WALK_GRAIN), walk_chunk, &walk,
             &twice_binding, 1);
    if (job->results.potential_energy)
        *job->results.potential_energy = 0 - twice_binding / 2 * job->frame.energy_unit;
}
