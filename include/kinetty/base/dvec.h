/* Vectors in double precision, for orbits and files: they span too many powers of ten for vec3. */
#ifndef KINETTY_BASE_DVEC_H
#define KINETTY_BASE_DVEC_H

#include "kinetty/base/vec.h"

typedef struct {
    double x, y, z;
} dvec;

static inline dvec dvec_add(dvec a, dvec b) {
    return (dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline dvec dvec_sub(dvec a, dvec b) {
    return (dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec dvec_scale(dvec a, double factor) {
    return (dvec){a.x * factor, a.y * factor, a.z * factor};
}

static inline dvec dvec_add_scaled(dvec a, dvec b, double factor) {
    return dvec_add(a, dvec_scale(b, factor));
}

static inline double dvec_dot(dvec a, dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec dvec_cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec_length(dvec a) {
    return sqrt(dvec_dot(a, a));
}

/* The zero vector stays zero. */
static inline dvec dvec_normalize(dvec a) {
    const double length = dvec_length(a);
    return length > 0 ? dvec_scale(a, 1 / length) : (dvec){0, 0, 0};
}

/* In the plane z = 0, at this angle from +x. */
static inline dvec dvec_polar(double length, double angle) {
    return (dvec){length * cos(angle), length * sin(angle), 0};
}

static inline dvec dvec_from_vec3(vec3 a) {
    return (dvec){a.x, a.y, a.z};
}

static inline vec3 dvec_to_vec3(dvec a) {
    return (vec3){(float)a.x, (float)a.y, (float)a.z};
}

#endif
