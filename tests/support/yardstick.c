#include "yardstick.h"

#include "kinetty/base/random.h"

#include <time.h>

void textbook_gravity(struct textbook_body *bodies, size_t count, double softening) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            bodies[i].acceleration[axis] = 0;
    for (size_t i = 0; i < count; i++) {
        struct textbook_body *a = &bodies[i];
        for (size_t j = i + 1; j < count; j++) {
            struct textbook_body *b = &bodies[j];
            const double dx = b->position[0] - a->position[0];
            const double dy = b->position[1] - a->position[1];
            const double dz = b->position[2] - a->position[2];
            const double square = dx * dx + dy * dy + dz * dz + softening * softening;
            const double pull = 1 / (square * sqrt(square));
            a->acceleration[0] += b->mass * pull * dx;
            a->acceleration[1] += b->mass * pull * dy;
            a->acceleration[2] += b->mass * pull * dz;
            b->acceleration[0] -= a->mass * pull * dx;
            b->acceleration[1] -= a->mass * pull * dy;
            b->acceleration[2] -= a->mass * pull * dz;
        }
    }
}

double yardstick_seconds(void) {
    enum { BODIES = 4096 };
    static struct textbook_body bodies[BODIES];
    struct random random = {1};
    for (size_t i = 0; i < BODIES; i++) {
        bodies[i].mass = 1.0 / BODIES;
        for (int axis = 0; axis < 3; axis++)
            bodies[i].position[axis] = random_normal(&random);
    }
    const clock_t start = clock();
    textbook_gravity(bodies, BODIES, 0.01);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}
