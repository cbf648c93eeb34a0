#include "kinetty/physics/flock.h"

enum { GRAIN = 4096 };
enum { SPEED, SPEED_SQUARED, DISTANCE, HEADING, SPIN = HEADING + 3, SUM_COUNT = SPIN + 3 };

struct flock_survey {
    const struct flock_arrays *boids;
    struct bounds bounds;
    vec3 centroid;
};

static void add_vector(double *sums, vec3 vector) {
    sums[0] += vector.x;
    sums[1] += vector.y;
    sums[2] += vector.z;
}

static double length_of(const double *sums) {
    return sqrt(sums[0] * sums[0] + sums[1] * sums[1] + sums[2] * sums[2]);
}

static void sum_positions(void *context, struct pool_chunk chunk, double *sums) {
    const struct flock_survey *survey = context;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++)
        add_vector(sums,
                   vec3_min(vec3_max(flock_get(survey->boids, slot).position, survey->bounds.low),
                            survey->bounds.high));
}

vec3 flock_centroid(const struct flock *flock, struct pool *pool, struct bounds bounds) {
    struct flock_survey survey = {&flock->state, bounds};
    double sums[3];
    pool_sum(pool, flock->count, GRAIN, sum_positions, &survey, sums, 3);
    const double count = (double)flock->count;
    return (vec3){(float)(sums[0] / count), (float)(sums[1] / count), (float)(sums[2] / count)};
}

static void sum_motions(void *context, struct pool_chunk chunk, double *sums) {
    const struct flock_survey *survey = context;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        const struct boid boid = flock_get(survey->boids, slot);
        const vec3 offset = vec3_sub(boid.position, survey->centroid);
        const vec3 heading = vec3_normalize(boid.velocity);
        const double speed = vec3_length(boid.velocity);
        sums[SPEED] += speed;
        sums[SPEED_SQUARED] += speed * speed;
        sums[DISTANCE] += vec3_length(offset);
        add_vector(sums + HEADING, heading);
        add_vector(sums + SPIN, vec3_cross(vec3_normalize(offset), heading));
    }
}

struct flock_statistics flock_measure(const struct flock *flock, struct pool *pool) {
    const struct bounds all = bounds_infinite();
    struct flock_survey survey = {&flock->state, .centroid = flock_centroid(flock, pool, all)};
    double means[SUM_COUNT];
    pool_sum(pool, flock->count, GRAIN, sum_motions, &survey, means, SUM_COUNT);
    for (int i = 0; i < SUM_COUNT; i++)
        means[i] /= (double)flock->count;
    return (struct flock_statistics){
        .centroid = survey.centroid,
        .speed = means[SPEED],
        .speed_variance = fmax(means[SPEED_SQUARED] - means[SPEED] * means[SPEED], 0),
        .spread = means[DISTANCE],
        .alignment = length_of(means + HEADING),
        .milling = length_of(means + SPIN),
    };
}
