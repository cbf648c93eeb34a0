#include "kinetty/physics/mass_spring.h"

#include <assert.h>
#include <float.h>

enum { ARRAYS_OF_MASSES = 11, ARRAYS_OF_LINKS = 5 };

double mass_spring_bytes(size_t masses, size_t links) {
    return sizeof(float) * (ARRAYS_OF_MASSES * (double)masses + ARRAYS_OF_LINKS * (double)links);
}

void mass_spring_init(struct mass_spring *network, struct arena *arena, size_t masses,
                      size_t links) {
    *network = (struct mass_spring){.masses.capacity = masses, .links.capacity = links};
    struct network_masses *m = &network->masses;
    float **arrays[ARRAYS_OF_MASSES] = {&m->x,      &m->y,    &m->z,          &m->vx,
                                        &m->vy,     &m->vz,   &m->mass,       &m->inverse_mass,
                                        &m->radius, &m->drag, &m->restitution};
    for (size_t i = 0; i < ARRAYS_OF_MASSES; i++)
        *arrays[i] = ARENA_NEW(arena, float, masses);
    network->links.a = ARENA_NEW(arena, int32_t, links);
    network->links.b = ARENA_NEW(arena, int32_t, links);
    network->links.rest = ARENA_NEW(arena, float, links);
    network->links.stiffness = ARENA_NEW(arena, float, links);
    network->links.strength = ARENA_NEW(arena, float, links);
}

void mass_set(struct mass_spring *network, int32_t slot, struct network_mass mass) {
    assert(slot >= 0 && (size_t)slot < network->masses.capacity);
    struct network_masses *masses = &network->masses;
    masses->end = max_int(masses->end, slot + 1);
    masses->mass[slot] = mass.mass;
    masses->radius[slot] = mass.radius;
    masses->drag[slot] = mass.drag;
    masses->restitution[slot] = mass.restitution;
    mass_set_position(network, slot, mass.position);
    mass_set_velocity(network, slot, mass.velocity);
    mass_set_fixed(network, slot, mass.fixed);
}

void spring_set(struct mass_spring *network, int32_t slot, struct spring link) {
    assert(slot >= 0 && (size_t)slot < network->links.capacity);
    assert(link.a >= 0 && (size_t)link.a < network->masses.capacity);
    assert(link.b >= 0 && (size_t)link.b < network->masses.capacity);
    struct springs *links = &network->links;
    links->end = max_int(links->end, slot + 1);
    links->a[slot] = link.a;
    links->b[slot] = link.b;
    links->rest[slot] = link.rest;
    links->stiffness[slot] = link.stiffness;
    links->strength[slot] = link.strength > 0 ? link.strength : FLT_MAX;
}

static int32_t first_zero(const float *values, size_t count, int32_t *from) {
    while ((size_t)*from < count && values[*from] != 0)
        ++*from;
    return (size_t)*from < count ? *from : NO_SLOT;
}

int32_t mass_add(struct mass_spring *network, struct network_mass mass) {
    const int32_t slot =
        first_zero(network->masses.mass, network->masses.capacity, &network->masses.first_empty);
    if (slot != NO_SLOT)
        mass_set(network, slot, mass);
    return slot;
}

int32_t spring_add(struct mass_spring *network, struct spring link) {
    const int32_t slot =
        first_zero(network->links.stiffness, network->links.capacity, &network->links.first_empty);
    if (slot != NO_SLOT)
        spring_set(network, slot, link);
    return slot;
}

int32_t spring_find(const struct mass_spring *network, int32_t a, int32_t b) {
    const struct springs *links = &network->links;
    for (int32_t i = 0; i < links->end; i++)
        if (spring_exists(network, i) &&
            ((links->a[i] == a && links->b[i] == b) || (links->a[i] == b && links->b[i] == a)))
            return i;
    return NO_SLOT;
}

void spring_break(struct mass_spring *network, int32_t link) {
    network->broken += spring_exists(network, link);
    network->links.stiffness[link] = 0;
    network->links.first_empty = min_int(network->links.first_empty, link);
}

void mass_remove(struct mass_spring *network, int32_t mass) {
    const uint64_t broken = network->broken;
    for (int32_t i = 0; i < network->links.end; i++)
        if (network->links.a[i] == mass || network->links.b[i] == mass)
            spring_break(network, i);
    network->broken = broken;
    network->masses.first_empty = min_int(network->masses.first_empty, mass);
    mass_set(network, mass, (struct network_mass){.fixed = true});
}

void mass_set_fixed(struct mass_spring *network, int32_t mass, bool fixed) {
    network->masses.inverse_mass[mass] = fixed ? 0 : 1 / network->masses.mass[mass];
    if (fixed)
        mass_set_velocity(network, mass, (vec3){0});
}

static void total_masses(const struct mass_spring *network, vec3 gravity,
                         struct mass_spring_totals *totals) {
    const struct network_masses *masses = &network->masses;
    double momentum[3] = {0}, highest = -INFINITY, lowest = INFINITY;
    for (int32_t i = 0; i < masses->end; i++) {
        totals->masses += mass_exists(network, i);
        if (!mass_is_free(network, i))
            continue;
        const double mass = masses->mass[i], z = masses->z[i];
        const vec3 velocity = mass_velocity(network, i);
        totals->kinetic += 0.5 * mass * vec3_dot(velocity, velocity);
        totals->potential -= mass * gravity.x * masses->x[i] + mass * gravity.y * masses->y[i] +
                             mass * gravity.z * z;
        momentum[0] += mass * velocity.x;
        momentum[1] += mass * velocity.y;
        momentum[2] += mass * velocity.z;
        highest = z > highest ? z : highest;
        lowest = z < lowest ? z : lowest;
    }
    totals->momentum = hypot(hypot(momentum[0], momentum[1]), momentum[2]);
    totals->highest = highest >= lowest ? highest : 0;
    totals->lowest = highest >= lowest ? lowest : 0;
}

struct mass_spring_totals mass_spring_totals(const struct mass_spring *network, vec3 gravity) {
    struct mass_spring_totals totals = {0};
    total_masses(network, gravity, &totals);
    for (int32_t i = 0; i < network->links.end; i++) {
        if (!spring_exists(network, i))
            continue;
        const double stretch = (double)spring_strain(network, i) * network->links.rest[i];
        totals.potential += 0.5 * network->links.stiffness[i] * stretch * stretch;
        totals.links++;
    }
    return totals;
}

void mass_spring_visit_motion(struct mass_spring *network, struct state_visitor *visitor) {
    const struct network_masses *masses = &network->masses;
    STATE_VISIT(visitor, "x", masses->x, masses->capacity);
    STATE_VISIT(visitor, "y", masses->y, masses->capacity);
    STATE_VISIT(visitor, "z", masses->z, masses->capacity);
    STATE_VISIT(visitor, "vx", masses->vx, masses->capacity);
    STATE_VISIT(visitor, "vy", masses->vy, masses->capacity);
    STATE_VISIT(visitor, "vz", masses->vz, masses->capacity);
    STATE_VISIT(visitor, "inverse_mass", masses->inverse_mass, masses->capacity);
    STATE_VISIT(visitor, "link_stiffness", network->links.stiffness, network->links.capacity);
    STATE_VISIT(visitor, "broken", &network->broken, 1);
    STATE_VISIT(visitor, "collisions", &network->collisions, 1);
}

void mass_spring_visit_structure(struct mass_spring *network, struct state_visitor *visitor) {
    struct network_masses *masses = &network->masses;
    struct springs *links = &network->links;
    STATE_VISIT(visitor, "mass_end", &masses->end, 1);
    STATE_VISIT(visitor, "mass", masses->mass, masses->capacity);
    STATE_VISIT(visitor, "radius", masses->radius, masses->capacity);
    STATE_VISIT(visitor, "drag", masses->drag, masses->capacity);
    STATE_VISIT(visitor, "restitution", masses->restitution, masses->capacity);
    STATE_VISIT(visitor, "link_end", &links->end, 1);
    STATE_VISIT(visitor, "link_a", links->a, links->capacity);
    STATE_VISIT(visitor, "link_b", links->b, links->capacity);
    STATE_VISIT(visitor, "link_rest", links->rest, links->capacity);
    STATE_VISIT(visitor, "link_strength", links->strength, links->capacity);
}

static bool mass_is_valid(const struct mass_spring *network, int32_t i) {
    const struct network_masses *masses = &network->masses;
    if (masses->mass[i] == 0)
        return masses->inverse_mass[i] == 0;
    return i < masses->end && masses->mass[i] > 0 && masses->inverse_mass[i] >= 0 &&
           masses->radius[i] >= 0;
}

static bool link_is_valid(const struct mass_spring *network, int32_t i) {
    const struct springs *links = &network->links;
    if (links->stiffness[i] == 0)
        return true;
    const int32_t a = links->a[i], b = links->b[i];
    return i < links->end && links->stiffness[i] > 0 && links->rest[i] > 0 && min_int(a, b) >= 0 &&
           max_int(a, b) < network->masses.end && mass_exists(network, a) &&
           mass_exists(network, b);
}

bool mass_spring_restore(struct mass_spring *network, struct error *error) {
    network->masses.first_empty = network->links.first_empty = 0;
    bool valid = (size_t)network->masses.end <= network->masses.capacity &&
                 (size_t)network->links.end <= network->links.capacity;
    for (size_t i = 0; valid && i < network->masses.capacity; i++)
        valid = mass_is_valid(network, (int32_t)i);
    for (size_t i = 0; valid && i < network->links.capacity; i++)
        valid = link_is_valid(network, (int32_t)i);
    return valid || error_fail(error, "its masses and links do not fit together; start afresh");
}
