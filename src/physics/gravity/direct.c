#include "direct.h"

enum {
    BLOCK_BODIES = 512, /* a tile then takes some 100 microseconds, inside the first cache */
    BLOCK_MULTIPLE = 4, /* so that every round has an even number of tiles */
    COPY_GRAIN = 1024,
    PAGE_FLOATS = 1024,
    STAGGER = 80, /* arrays a whole number of pages apart would compete for the same cache sets */
};

/* Blocks meet as the players of a round-robin tournament do. In one round no block is in two tiles,
 * so tiles run at once without locks, and the order of every sum is fixed. */
struct tournament {
    struct direct direct;
    const struct direct_kernels *kernels;
    size_t blocks, block_size, round;
};

static size_t stride_for(size_t count) {
    return round_up(count, PAGE_FLOATS) + STAGGER;
}

size_t direct_bytes(size_t capacity) {
    return stride_for(capacity) * DIRECT_ARRAYS * sizeof(double);
}

static struct body_block block_at(const struct tournament *tournament, size_t index) {
    const size_t begin = index * tournament->block_size;
    const size_t end =
        min_size(begin + tournament->block_size, tournament->direct.job->bodies.count);
    return begin < end ? (struct body_block){begin, end} : (struct body_block){0, 0};
}

static void play_tile(const struct tournament *tournament, size_t first, size_t second,
                      double *binding) {
    const struct gravity_job *job = tournament->direct.job;
    const struct body_block rows = block_at(tournament, first),
                            columns = block_at(tournament, second);
    if (rows.end == 0 || columns.end == 0 || pool_canceled(job->pool))
        return;
    if (job->results.ax)
        tournament->kernels->accelerate(&tournament->direct, rows, columns);
    if (job->results.potential_energy)
        *binding += tournament->kernels->binding(&tournament->direct, rows, columns);
}

/* Each block is loaded, and meets itself. */
static void play_opening(void *context, struct pool_chunk chunk, double *binding) {
    const struct tournament *tournament = context;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        tournament->kernels->load(&tournament->direct, block_at(tournament, index));
        play_tile(tournament, index, index, binding);
    }
}

/* The circle method: the last block stays in its seat while the others move round the table. */
static void play_round(void *context, struct pool_chunk chunk, double *binding) {
    const struct tournament *tournament = context;
    const size_t seats = tournament->blocks - 1, round = tournament->round;
    for (size_t tile = chunk.begin; tile < chunk.end; tile++)
        play_tile(tournament, (round + tile) % seats,
                  tile == 0 ? seats : (round + seats - tile) % seats, binding);
}

static void store_chunk(void *context, struct pool_chunk chunk) {
    const struct tournament *tournament = context;
    tournament->kernels->store(&tournament->direct, (struct body_block){chunk.begin, chunk.end});
}

void direct_evaluate(const struct gravity_job *job, enum gravity_precision precision,
                     void *memory) {
    const size_t count = job->bodies.count, least_blocks = (count - 1) / BLOCK_BODIES + 1;
    const size_t blocks = least_blocks == 1 ? 1 : round_up(least_blocks, BLOCK_MULTIPLE);
    struct tournament tournament = {
        .direct = {job, memory, stride_for(count)},
        .kernels = precision == GRAVITY_DOUBLE ? SIMD_WIDE_KERNELS(direct_double_kernels)
                                               : SIMD_WIDE_KERNELS(direct_single_kernels),
        .blocks = blocks,
        .block_size = round_up((count - 1) / blocks + 1, SIMD_MAX_WIDE_LANES),
    };
    double binding = 0;
    pool_sum(job->pool, blocks, 1, play_opening, &tournament, &binding, 1);
    for (; tournament.round + 1 < blocks && !pool_canceled(job->pool); tournament.round++) {
        double of_round = 0;
        pool_sum(job->pool, blocks / 2, 1, play_round, &tournament, &of_round, 1);
        binding += of_round;
    }
    if (job->results.ax)
        pool_for(job->pool, count, COPY_GRAIN, store_chunk, &tournament);
    if (job->results.potential_energy)
        *job->results.potential_energy = 0 - binding * job->frame.energy_unit;
}
