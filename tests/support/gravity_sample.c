#include "gravity_sample.h"

#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"

#include <stdlib.h>

static void *allocated(void *memory) {
    if (!memory)
        abort();
    return memory;
}

struct sample *sample_plummer(size_t count, uint64_t seed, enum gravity_solver solver,
                              struct pool *pool) {
    struct sample *sample = allocated(calloc(1, sizeof *sample));
    sample->count = count;
    sample->settings =
        (struct gravity_settings){.g = 1, .solver = solver, .theta = GRAVITY_DEFAULT_THETA};
    sample->gravity = allocated(gravity_create(&sample->arena, pool, count));
    sample->mass = allocated(ARENA_NEW(&sample->arena, double, count));
    for (int axis = 0; axis < 3; axis++) {
        sample->place[axis] = allocated(ARENA_NEW(&sample->arena, double, count));
        sample->acceleration[axis] = allocated(ARENA_NEW(&sample->arena, double, count));
    }
    struct random random = {seed};
    for (size_t i = 0; i < count; i++) {
        const double radius = 1 / sqrt(pow(random_unit(&random), -2.0 / 3) - 1);
        const vec3 direction = random_direction(&random);
        sample->place[0][i] = radius * direction.x;
        sample->place[1][i] = radius * direction.y;
        sample->place[2][i] = radius * direction.z;
        sample->mass[i] = 1 / (double)count;
    }
    return sample;
}

void sample_free(struct sample *sample) {
    arena_free(&sample->arena);
    free(sample);
}

struct gravity_bodies sample_bodies(const struct sample *sample) {
    return (struct gravity_bodies){sample->count, sample->place[0], sample->place[1],
                                   sample->place[2], sample->mass};
}

static void evaluate(struct sample *sample, bool with_energy) {
    const struct gravity_results results = {sample->acceleration[0], sample->acceleration[1],
                                            sample->acceleration[2],
                                            with_energy ? &sample->energy : NULL};
    gravity_evaluate(sample->gravity, &sample->settings, sample_bodies(sample), results);
}

void sample_accelerate(struct sample *sample) {
    evaluate(sample, false);
}

void sample_accelerate_with_energy(struct sample *sample) {
    evaluate(sample, true);
}

/* Gives the acceleration of one body and returns its potential. */
static double exact_field(const struct sample *sample, size_t body, double acceleration[3]) {
    const double *x = sample->place[0], *y = sample->place[1], *z = sample->place[2];
    const double softening = sample->settings.softening;
    double ax = 0, ay = 0, az = 0, potential = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const double dx = x[i] - x[body], dy = y[i] - y[body], dz = z[i] - z[body];
        const double square = dx * dx + dy * dy + dz * dz + softening * softening;
        if (i == body || square == 0)
            continue;
        const double depth = sample->settings.g * sample->mass[i] / sqrt(square);
        const double pull = depth / square;
        potential -= depth;
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
    }
    acceleration[0] = ax;
    acceleration[1] = ay;
    acceleration[2] = az;
    return potential;
}

static float error_of(const struct sample *sample, size_t body) {
    double exact[3], miss = 0, size = 0;
    exact_field(sample, body, exact);
    for (int axis = 0; axis < 3; axis++) {
        miss = hypot(miss, sample->acceleration[axis][body] - exact[axis]);
        size = hypot(size, exact[axis]);
    }
    return miss == 0 ? 0 : min_float((float)(miss / size), INFINITY);
}

double sample_force_error(const struct sample *sample, double fraction, size_t most) {
    const size_t count = min_size(sample->count, most);
    if (count == 0)
        return 0;
    float *errors = allocated(calloc(count, sizeof *errors));
    for (size_t i = 0; i < count; i++)
        errors[i] = error_of(sample, i * sample->count / count);
    const float error = sort_select(errors, count, (size_t)ceil(fraction * (double)(count - 1)));
    free(errors);
    return error;
}

double sample_exact_energy(const struct sample *sample) {
    double energy = 0, acceleration[3];
    for (size_t body = 0; body < sample->count; body++)
        energy += sample->mass[body] * exact_field(sample, body, acceleration) / 2;
    return energy;
}
