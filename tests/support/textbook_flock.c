#include "textbook_flock.h"

#include "kinetty/base/random.h"
#include "physics/flock/kernels.h"

static vec3 flock_vector_at(const struct flock_vectors *vectors, size_t i) {
    return (vec3){vectors->x[i], vectors->y[i], vectors->z[i]};
}

/* Rounding may put a neighbour that is this near to a boundary on either side of it. */
static const float DOUBT = 1e-6F;

void scatter_boids(struct flock *flock, uint64_t seed, float half_side) {
    for (uint32_t id = 0; id < flock->count; id++) {
        struct random random = random_stream(seed, 0, id);
        const vec3 position = random_in_cube(&random, half_side);
        const vec3 heading = random_direction(&random);
        const vec3 velocity = vec3_scale(heading, random_float(&random, 0.5F, 1));
        flock_put(&flock->state, id, (struct boid){position, velocity, 0, id});
    }
}

static bool is_below(float value, float limit, bool *doubtful) {
    *doubtful |= fabsf(value - limit) < DOUBT * fabsf(limit);
    return value < limit;
}

static void perceive(struct percept *sum, struct boid self, struct boid other,
                     const struct flock_rule *rule) {
    bool *doubtful = &sum->doubtful;
    const vec3 apart = vec3_sub(other.position, self.position), direction = vec3_normalize(apart);
    const float distance = vec3_length(apart);
    if (!is_below(distance, rule->radius, doubtful))
        return;
    if (rule->model != FLOCK_COUZIN) {
        sum->away = vec3_add_scaled(sum->away, direction, distance > 0 ? -1 / distance : 0);
        sum->along = vec3_add(sum->along, other.velocity);
        sum->toward = vec3_add(sum->toward, apart);
    } else if (is_below(distance, rule->zones.repulsion, doubtful)) {
        sum->away = vec3_sub(sum->away, direction);
    } else if (is_below(2 + vec3_dot(direction, vec3_normalize(self.velocity)),
                        2 + cosf(rule->zones.view / 2), doubtful)) {
        return;
    } else if (is_below(distance, rule->zones.orientation, doubtful)) {
        sum->along = vec3_add(sum->along, other.velocity);
    } else {
        sum->toward = vec3_add(sum->toward, direction);
    }
    sum->count++;
}

struct percept textbook_percept(const struct flock *flock, struct boid self,
                                const struct flock_rule *rule) {
    struct percept sum = {0};
    for (size_t other = 0; other < flock->count; other++)
        if (flock->state.id[other] != self.id)
            perceive(&sum, self, flock_get(&flock->state, other), rule);
    return sum;
}

static double difference(vec3 found, vec3 expected) {
    const double error = vec3_distance(found, expected) / (1 + vec3_length(expected));
    return isnan(error) ? INFINITY : error;
}

double flock_kernel_error(struct flock *flock, struct pool *pool, const struct flock_rule *rule,
                          size_t stride) {
    double worst = 0;
    flock_sort(flock, pool, rule->radius);
    for (size_t slot = 0; slot < flock->count; slot += stride) {
        const size_t i = slot % FLOCK_BLOCK;
        struct flock_block block = {slot - i, slot + 1};
        SIMD_KERNELS(flock_sense_kernels)->sense(flock, rule, &block);
        const struct percept found = {block.count[i], flock_vector_at(&block.away, i),
                                      flock_vector_at(&block.along, i),
                                      flock_vector_at(&block.toward, i)};
        const struct percept expected =
            textbook_percept(flock, flock_get(&flock->sorted, slot), rule);
        if (!expected.doubtful)
            worst = fmax(worst, fabsf(found.count - expected.count) +
                                    difference(found.away, expected.away) +
                                    difference(found.along, expected.along) +
                                    difference(found.toward, expected.toward));
    }
    return worst;
}
