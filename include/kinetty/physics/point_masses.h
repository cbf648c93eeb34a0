/* Point masses in any consistent units, and what can be read off them without forces. */
#ifndef KINETTY_PHYSICS_POINT_MASSES_H
#define KINETTY_PHYSICS_POINT_MASSES_H

#include "kinetty/base/bulk.h"
#include "kinetty/base/memory.h"

/* One array for each axis, as the gravity kernels want them. */
struct dvec_array {
    double *x, *y, *z;
};

/* A view of arrays that an arena owns. */
struct point_masses {
    size_t count;
    struct dvec_array position, velocity;
    double *mass;
};

struct point_mass {
    dvec position, velocity;
    double mass;
};

enum { POINT_MASS_BYTES = 7 * sizeof(double) };

/* Zeroed. Check the arena afterwards. */
struct dvec_array dvec_array_create(struct arena *arena, size_t count);
struct point_masses point_masses_create(struct arena *arena, size_t count);

static inline dvec dvec_array_get(struct dvec_array array, size_t i) {
    return (dvec){array.x[i], array.y[i], array.z[i]};
}

static inline void dvec_array_set(struct dvec_array array, size_t i, dvec value) {
    array.x[i] = value.x;
    array.y[i] = value.y;
    array.z[i] = value.z;
}

static inline struct point_mass point_masses_get(const struct point_masses *bodies, size_t i) {
    return (struct point_mass){dvec_array_get(bodies->position, i),
                               dvec_array_get(bodies->velocity, i), bodies->mass[i]};
}

static inline void point_masses_set(const struct point_masses *bodies, size_t i,
                                    struct point_mass body) {
    dvec_array_set(bodies->position, i, body.position);
    dvec_array_set(bodies->velocity, i, body.velocity);
    bodies->mass[i] = body.mass;
}

struct point_masses point_masses_slice(const struct point_masses *bodies, size_t first,
                                       size_t count);

/* The number of bodies up to the last one that has mass. Those after it are tracers. */
size_t point_masses_source_count(const struct point_masses *bodies);

/* The first of those with the most mass. */
size_t point_masses_heaviest(const struct point_masses *bodies);

/* bulk_box and bulk_fence of their positions, or of their velocities. */
struct bulk_box point_masses_bulk(const struct point_masses *bodies, struct dvec_array vectors,
                                  double tail);
struct bulk_box point_masses_fence(const struct point_masses *bodies, struct dvec_array vectors);

void point_masses_shift(const struct point_masses *bodies, dvec position, dvec velocity);
void point_masses_scale(const struct point_masses *bodies, double length, double speed,
                        double mass);

/* Turns them by `angle` about an axis of unit length through the origin. */
void point_masses_rotate(const struct point_masses *bodies, dvec axis, double angle);

struct point_masses_totals {
    double mass, kinetic;
    dvec momentum, angular_momentum; /* about the origin */
    dvec center, drift;              /* the centre of mass and its velocity; 0 without mass */
};

struct point_masses_totals point_masses_totals(const struct point_masses *bodies);

/* The radius of the smallest sphere about `center` that holds half the mass. O(N). */
double point_masses_half_mass_radius(const struct point_masses *bodies, dvec center);

#endif
