/* A race gives kinetty and a peer the same input, and holds both results to one bound. */
#ifndef KINETTY_TESTS_PEERS_RACE_H
#define KINETTY_TESTS_PEERS_RACE_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"

enum { RACE_TEXT_SIZE = 80 };

struct lap {
    double seconds, error;
};

struct race {
    const char *work;
    char peer[RACE_TEXT_SIZE]; /* its name and settings */
    const char *error_name;
    double bound; /* on both errors */
    struct lap ours, theirs;
};

/* Zeroed, aligned for vectors, and kept until the program ends. */
#define RACE_NEW(type, count) ((type *)race_allocate(count, sizeof(type)))
void *race_allocate(size_t count, size_t size);

/* Processor time: of one call, and the least of the calls in a second or two. */
double race_time_once(void (*work)(void *), void *state);
double race_time(void (*work)(void *), void *state);

/* Prints the row. False if a result is out of bounds; speed never fails. */
bool race_report(const struct race *race);

bool race_gravity(struct pool *pool);
bool race_poisson(struct pool *pool);
bool race_cloth(struct pool *pool);
bool race_rigid(struct pool *pool);
bool race_cylinder(struct pool *pool);

#endif
