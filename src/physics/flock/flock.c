#include "kernels.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { OWN_ARRAYS = 8, SORTED_ARRAYS = 5, NAME_SIZE = 32 };

struct flock_job {
    struct flock *flock;
    struct pool *pool;
    const struct flock_rule *rule;
    const struct flock_world *world; /* NULL to count the neighbours and move nothing */
};

double flock_bytes(size_t count) {
    return neighbors_bytes(count) + (double)count * (OWN_ARRAYS + SORTED_ARRAYS) * sizeof(float);
}

static struct flock_arrays arrays_after(float *x, float *y, float *z, struct arena *arena,
                                        size_t count) {
    struct flock_arrays arrays = {0};
    arrays.x = x;
    arrays.y = y;
    arrays.z = z;
    arrays.vx = ARENA_NEW(arena, float, count);
    arrays.vy = ARENA_NEW(arena, float, count);
    arrays.vz = ARENA_NEW(arena, float, count);
    arrays.lean = ARENA_NEW(arena, float, count);
    arrays.id = ARENA_NEW(arena, uint32_t, count);
    return arrays;
}

void flock_init(struct flock *flock, struct arena *arena, size_t count) {
    flock->count = count;
    neighbors_init(&flock->cells, arena, count);
    flock->state = arrays_after(ARENA_NEW(arena, float, count), ARENA_NEW(arena, float, count),
                                ARENA_NEW(arena, float, count), arena, count);
    flock->sorted = arrays_after(flock->cells.x, flock->cells.y, flock->cells.z, arena, count);
}

void flock_sort(struct flock *flock, struct pool *pool, float radius) {
    const struct flock_arrays *from = &flock->state, *to = &flock->sorted;
    struct neighbor_search search = {from->x, from->y, from->z, flock->count, radius};
    neighbors_fit_bounds(&search);
    neighbors_build(&flock->cells, pool, search);
    const struct neighbor_array arrays[SORTED_ARRAYS] = {{from->vx, to->vx},
                                                         {from->vy, to->vy},
                                                         {from->vz, to->vz},
                                                         {from->lean, to->lean},
                                                         {from->id, to->id}};
    neighbors_permute(&flock->cells, pool, arrays, SORTED_ARRAYS);
}

static void move(const struct flock_job *job, struct flock_block *block) {
    struct flock *flock = job->flock;
    SIMD_KERNELS(flock_world_kernels)->find_steering(flock, job->world, block);
    flock_avoid_solids(flock, job->world, block);
    SIMD_KERNELS(flock_steer_kernels)->steer(flock, job->rule, job->world->size, block);
    flock_stop_at_solids(flock, job->world, job->rule, block);
    SIMD_KERNELS(flock_world_kernels)->move(flock, job->world, job->rule->dt, block);
    flock_leave_solids(flock, job->world, block);
    memcpy(flock->state.id + block->begin, flock->sorted.id + block->begin,
           (block->end - block->begin) * sizeof *flock->state.id);
}

static void sense_and_move(void *context, struct pool_chunk chunk, double *neighbors) {
    const struct flock_job *job = context;
    for (size_t begin = chunk.begin; begin < chunk.end; begin += FLOCK_BLOCK) {
        struct flock_block block = {begin, min_size(begin + FLOCK_BLOCK, chunk.end)};
        /* A crowd in one cell is slow. Boids that skip the search still move, to keep their ids. */
        if (!pool_canceled(job->pool))
            SIMD_KERNELS(flock_sense_kernels)->sense(job->flock, job->rule, &block);
        if (job->world)
            move(job, &block);
        else
            for (size_t i = 0; i < block.end - begin; i++)
                *neighbors += block.count[i];
    }
}

static double run_job(struct flock_job job) {
    double neighbors = 0;
    flock_sort(job.flock, job.pool, job.rule->radius);
    pool_sum(job.pool, job.flock->count, FLOCK_BLOCK, sense_and_move, &job, &neighbors, 1);
    return neighbors;
}

void flock_step(struct flock *flock, struct pool *pool, const struct flock_rule *rule,
                const struct flock_world *world) {
    assert(rule->dt > 0 && rule->speed > 0 && world->size > 0);
    run_job((struct flock_job){flock, pool, rule, world});
}

double flock_mean_neighbors(struct flock *flock, struct pool *pool, const struct flock_rule *rule) {
    return run_job((struct flock_job){flock, pool, rule, NULL}) / (double)flock->count;
}

void flock_visit(struct flock *flock, const char *prefix, struct state_visitor *visitor) {
    const struct flock_arrays *state = &flock->state;
    const struct state_field fields[] = {
        {"x", STATE_F32, state->x},       {"y", STATE_F32, state->y},
        {"z", STATE_F32, state->z},       {"vx", STATE_F32, state->vx},
        {"vy", STATE_F32, state->vy},     {"vz", STATE_F32, state->vz},
        {"lean", STATE_F32, state->lean}, {"id", STATE_U32, state->id},
    };
    for (size_t i = 0; flock->count > 0 && i < COUNT_OF(fields); i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", prefix, fields[i].name);
        visitor->visit(visitor,
                       (struct state_field){name, fields[i].type, fields[i].data, flock->count});
    }
}
