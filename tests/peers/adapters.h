/* The peers, behind plain C. Each runs on one thread, and lives until the program ends. */
#ifndef KINETTY_TESTS_PEERS_ADAPTERS_H
#define KINETTY_TESTS_PEERS_ADAPTERS_H

#include <stdbool.h>
#include <stddef.h>

/* G is 1 and there is no softening. */
struct rebound *rebound_create(size_t count, double *const place[3], const double *mass);
void rebound_accelerate(void *rebound);
void rebound_read(const struct rebound *rebound, double *const acceleration[3]);
const char *rebound_version(void);

/* The problem of grid_poisson.h in a sealed box. The arrays are dense, with x fastest. */
struct fftw_box *fftw_box_create(const int size[3], const float *right);
void fftw_box_solve(void *box);
const float *fftw_box_solution(const struct fftw_box *box);
const char *fftw_box_version(void);

struct bullet_mass {
    float place[3], mass;
    bool fixed;
};

struct bullet_link {
    int a, b;
    float correction; /* the part of its stretch that one iteration takes out */
};

struct bullet_plan {
    const struct bullet_mass *masses;
    const struct bullet_link *links;
    int mass_count, link_count;
    float gravity, dt; /* of a frame */
    int substeps, iterations;
};

struct bullet_cloth *bullet_create(const struct bullet_plan *plan);
void bullet_step(void *cloth);
void bullet_read(const struct bullet_cloth *cloth, int mass, float place[3]);
const char *bullet_version(void);

struct bullet_cube {
    float place[3], axis[3][3];
};

/* Equal cubes in a closed room from the origin. */
struct bullet_pile_plan {
    struct bullet_cube *cubes; /* bullet_pile_read fills them in again */
    size_t count;
    float side, mass, friction, room[3];
    float gravity, dt; /* of a frame */
    int substeps, iterations;
    float correction; /* the part of an overlap that one sub-step takes out */
};

struct bullet_pile *bullet_pile_create(const struct bullet_pile_plan *plan);
void bullet_pile_step(void *pile);
void bullet_pile_read(const struct bullet_pile *pile);
void bullet_pile_destroy(struct bullet_pile *pile);

#endif
