#include "kinetty/physics/point_masses.h"

#include <assert.h>
#include <string.h>

struct dvec_array dvec_array_create(struct arena *arena, size_t count) {
    return (struct dvec_array){ARENA_NEW(arena, double, count), ARENA_NEW(arena, double, count),
                               ARENA_NEW(arena, double, count)};
}

struct point_masses point_masses_create(struct arena *arena, size_t count) {
    return (struct point_masses){count, dvec_array_create(arena, count),
                                 dvec_array_create(arena, count), ARENA_NEW(arena, double, count)};
}

static struct dvec_array array_from(struct dvec_array array, size_t first) {
    return (struct dvec_array){array.x + first, array.y + first, array.z + first};
}

struct point_masses point_masses_slice(const struct point_masses *bodies, size_t first,
                                       size_t count) {
    assert(first + count <= bodies->count);
    return (struct point_masses){count, array_from(bodies->position, first),
                                 array_from(bodies->velocity, first), bodies->mass + first};
}

size_t point_masses_source_count(const struct point_masses *bodies) {
    size_t count = bodies->count;
    while (count > 0 && bodies->mass[count - 1] == 0)
        count--;
    return count;
}

size_t point_masses_heaviest(const struct point_masses *bodies) {
    assert(bodies->count > 0);
    size_t heaviest = 0;
    for (size_t i = 1; i < bodies->count; i++)
        if (bodies->mass[i] > bodies->mass[heaviest])
            heaviest = i;
    return heaviest;
}

static void take_sample(size_t count, struct dvec_array vectors, struct bulk_sample *sample) {
    sample->count = 0;
    for (size_t i = 0; i < count; i += bulk_stride(count))
        bulk_add(sample, dvec_array_get(vectors, i));
}

struct bulk_box point_masses_bulk(const struct point_masses *bodies, struct dvec_array vectors,
                                  double tail) {
    struct bulk_sample sample;
    take_sample(bodies->count, vectors, &sample);
    return bulk_box(&sample, tail);
}

struct bulk_box point_masses_fence(const struct point_masses *bodies, struct dvec_array vectors) {
    struct bulk_sample sample;
    take_sample(bodies->count, vectors, &sample);
    return bulk_fence(&sample);
}

void point_masses_shift(const struct point_masses *bodies, dvec position, dvec velocity) {
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        point_masses_set(bodies, i,
                         (struct point_mass){dvec_add(body.position, position),
                                             dvec_add(body.velocity, velocity), body.mass});
    }
}

void point_masses_scale(const struct point_masses *bodies, double length, double speed,
                        double mass) {
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        point_masses_set(bodies, i,
                         (struct point_mass){dvec_scale(body.position, length),
                                             dvec_scale(body.velocity, speed), body.mass * mass});
    }
}

/* Rodrigues' formula. */
static dvec rotated(dvec a, dvec axis, double cosine, double sine) {
    const dvec turned = dvec_add_scaled(dvec_scale(a, cosine), dvec_cross(axis, a), sine);
    return dvec_add_scaled(turned, axis, dvec_dot(axis, a) * (1 - cosine));
}

void point_masses_rotate(const struct point_masses *bodies, dvec axis, double angle) {
    const double cosine = cos(angle), sine = sin(angle);
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        dvec_array_set(bodies->position, i, rotated(body.position, axis, cosine, sine));
        dvec_array_set(bodies->velocity, i, rotated(body.velocity, axis, cosine, sine));
    }
}

struct point_masses_totals point_masses_totals(const struct point_masses *bodies) {
    struct point_masses_totals totals = {0};
    dvec moment = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        const dvec momentum = dvec_scale(body.velocity, body.mass);
        totals.mass += body.mass;
        totals.kinetic += dvec_dot(momentum, body.velocity) / 2;
        totals.momentum = dvec_add(totals.momentum, momentum);
        totals.angular_momentum =
            dvec_add(totals.angular_momentum, dvec_cross(body.position, momentum));
        moment = dvec_add_scaled(moment, body.position, body.mass);
    }
    if (totals.mass > 0) {
        totals.center = dvec_scale(moment, 1 / totals.mass);
        totals.drift = dvec_scale(totals.momentum, 1 / totals.mass);
    }
    return totals;
}

/* Numbers that are not negative order as their bits do. */
static uint64_t squared_distance_bits(const struct point_masses *bodies, size_t i, dvec center) {
    const dvec offset = dvec_sub(dvec_array_get(bodies->position, i), center);
    const double square = dvec_dot(offset, offset);
    uint64_t bits;
    memcpy(&bits, &square, sizeof bits);
    return bits;
}

/* A weighted median by radix selection, from the top digit down: it needs no copy to sort. */
double point_masses_half_mass_radius(const struct point_masses *bodies, dvec center) {
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, TOP_SHIFT = 5 * DIGIT_BITS };
    double wanted = 0;
    for (size_t i = 0; i < bodies->count; i++)
        wanted += bodies->mass[i] / 2;
    uint64_t prefix = 0;
    for (int shift = TOP_SHIFT; shift >= 0; shift -= DIGIT_BITS) {
        double masses[DIGITS] = {0};
        size_t last = 0; /* the highest digit in use: rounding must not carry us past it */
        for (size_t i = 0; i < bodies->count; i++) {
            const uint64_t bits = squared_distance_bits(bodies, i, center) >> shift;
            if (bits >> DIGIT_BITS == prefix && bodies->mass[i] > 0) {
                masses[bits % DIGITS] += bodies->mass[i];
                last = max_size(last, bits % DIGITS);
            }
        }
        size_t digit = 0;
        for (; digit < last && masses[digit] < wanted; digit++)
            wanted -= masses[digit];
        prefix = prefix << DIGIT_BITS | digit;
    }
    double square;
    memcpy(&square, &prefix, sizeof square);
    return sqrt(square);
}
