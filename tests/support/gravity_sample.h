/* Systems of bodies for the gravity tests and benchmarks, and the error of a solver on them. */
#ifndef KINETTY_TESTS_GRAVITY_SAMPLE_H
#define KINETTY_TESTS_GRAVITY_SAMPLE_H

#include "kinetty/physics/gravity.h"

struct sample {
    struct arena arena;
    size_t count;
    double *place[3], *mass, *acceleration[3], energy;
    struct gravity_settings settings;
    struct gravity *gravity;
};

/* A Plummer sphere of mass 1 and scale radius 1, with no outer edge. The settings are G = 1, no
 * softening, single precision and the default theta. */
struct sample *sample_plummer(size_t count, uint64_t seed, enum gravity_solver solver,
                              struct pool *pool);
void sample_free(struct sample *sample);

struct gravity_bodies sample_bodies(const struct sample *sample);
void sample_accelerate(struct sample *sample);
void sample_accelerate_with_energy(struct sample *sample);

/* The relative error of the accelerations that this fraction of the bodies stay within, against a
 * plain loop in double precision. At most `most` bodies are looked at. Infinite for a NaN. */
double sample_force_error(const struct sample *sample, double fraction, size_t most);

/* The potential energy by a plain loop. */
double sample_exact_energy(const struct sample *sample);

#endif
