/* Point masses in any consistent units, and what can be read off them without forces. */
#ifndef KINETTY_PHYSICS_BODIES_H
#define KINETTY_PHYSICS_BODIES_H

#include "kinetty/base/bulk.h"
#include "kinetty/base/memory.h"

/* One array for each axis, as the gravity kernels want them. */
struct dvec_array {
    double *x, *y, *z;
};

/* A view of arrays that an arena owns. */
struct bodies {
    size_t count;
    struct dvec_array position, velocity;
    double *mass;
};

struct point_mass {
    dvec position, velocity;
    double mass;
};

enum { BODY_BYTES = 7 * sizeof(double) };

/* Zeroed. Check the arena afterwards. */
struct dvec_array dvec_array_create(struct arena *arena, size_t count);
struct bodies bodies_create(struct arena *arena, size_t count);

static inline dvec dvec_array_get(struct dvec_array array, size_t i) {
    return (dvec){array.x[i], array.y[i], array.z[i]};
}

static inline void dvec_array_set(struct dvec_array array, size_t i, dvec value) {
    array.x[i] = value.x;
    array.y[i] = value.y;
    array.z[i] = value.z;
}

static inline struct point_mass bodies_get(const struct bodies *bodies, size_t i) {
    return (struct point_mass){dvec_array_get(bodies->position, i),
                               dvec_array_get(bodies->velocity, i), bodies->mass[i]};
}

static inline void bodies_set(const struct bodies *bodies, size_t i, struct point_mass body) {
    dvec_array_set(bodies->position, i, body.position);
    dvec_array_set(bodies->velocity, i, body.velocity);
    bodies->mass[i] = body.mass;
}

struct bodies bodies_slice(const struct bodies *bodies, size_t first, size_t count);

/* The number of bodies up to the last one that has mass. Those after it are tracers. */
size_t bodies_source_count(const struct bodies *bodies);

/* The first of those with the most mass. */
size_t bodies_heaviest(const struct bodies *bodies);

/* bulk_box and bulk_fence of their positions, or of their velocities. */
struct bulk_box bodies_bulk(const struct bodies *bodies, struct dvec_array vectors, double tail);
struct bulk_box bodies_fence(const struct bodies *bodies, struct dvec_array vectors);

void bodies_shift(const struct bodies *bodies, dvec position, dvec velocity);
void bodies_scale(const struct bodies *bodies, double length, double speed, double mass);

/* Turns them by `angle` about an axis of unit length through the origin. */
void bodies_rotate(const struct bodies *bodies, dvec axis, double angle);

struct bodies_totals {
    double mass, kinetic;
    dvec momentum, angular_momentum; /* about the origin */
    dvec center, drift;              /* the centre of mass and its velocity; 0 without mass */
};

struct bodies_totals bodies_totals(const struct bodies *bodies);

/* The radius of the smallest sphere about `center` that holds half the mass. O(N). */
double bodies_half_mass_radius(const struct bodies *bodies, dvec center);

#endif
