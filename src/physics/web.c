#include "kinetty/physics/web.h"

#include <float.h>

enum { ARRAYS_OF_MASSES = 11, ARRAYS_OF_LINKS = 5 };

double web_bytes(size_t masses, size_t links) {
    return sizeof(float) * (ARRAYS_OF_MASSES * (double)masses + ARRAYS_OF_LINKS * (double)links);
}

void web_init(struct web *web, struct arena *arena, size_t masses, size_t links) {
    *web = (struct web){.masses.capacity = masses, .links.capacity = links};
    struct web_masses *m = &web->masses;
    float **arrays[ARRAYS_OF_MASSES] = {&m->x,      &m->y,    &m->z,          &m->vx,
                                        &m->vy,     &m->vz,   &m->mass,       &m->inverse_mass,
                                        &m->radius, &m->drag, &m->restitution};
    for (size_t i = 0; i < ARRAYS_OF_MASSES; i++)
        *arrays[i] = ARENA_NEW(arena, float, masses);
    web->links.a = ARENA_NEW(arena, int32_t, links);
    web->links.b = ARENA_NEW(arena, int32_t, links);
    web->links.rest = ARENA_NEW(arena, float, links);
    web->links.stiffness = ARENA_NEW(arena, float, links);
    web->links.strength = ARENA_NEW(arena, float, links);
}

void web_set_mass(struct web *web, int32_t slot, struct web_mass mass) {
    struct web_masses *masses = &web->masses;
    masses->end = max_int(masses->end, slot + 1);
    masses->mass[slot] = mass.mass;
    masses->radius[slot] = mass.radius;
    masses->drag[slot] = mass.drag;
    masses->restitution[slot] = mass.restitution;
    web_set_position(web, slot, mass.position);
    web_set_velocity(web, slot, mass.velocity);
    web_set_fixed(web, slot, mass.fixed);
}

void web_set_link(struct web *web, int32_t slot, struct web_link link) {
    struct web_links *links = &web->links;
    links->end = max_int(links->end, slot + 1);
    links->a[slot] = link.a;
    links->b[slot] = link.b;
    links->rest[slot] = link.rest;
    links->stiffness[slot] = link.stiffness;
    links->strength[slot] = link.strength > 0 ? link.strength : FLT_MAX;
}

static int32_t first_zero(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i] == 0)
            return (int32_t)i;
    return WEB_NONE;
}

int32_t web_add_mass(struct web *web, struct web_mass mass) {
    const int32_t slot = first_zero(web->masses.mass, web->masses.capacity);
    if (slot != WEB_NONE)
        web_set_mass(web, slot, mass);
    return slot;
}

int32_t web_add_link(struct web *web, struct web_link link) {
    const int32_t slot = first_zero(web->links.stiffness, web->links.capacity);
    if (slot != WEB_NONE)
        web_set_link(web, slot, link);
    return slot;
}

int32_t web_find_link(const struct web *web, int32_t a, int32_t b) {
    const struct web_links *links = &web->links;
    for (int32_t i = 0; i < links->end; i++)
        if (web_has_link(web, i) &&
            ((links->a[i] == a && links->b[i] == b) || (links->a[i] == b && links->b[i] == a)))
            return i;
    return WEB_NONE;
}

void web_break_link(struct web *web, int32_t link) {
    web->broken += web_has_link(web, link);
    web->links.stiffness[link] = 0;
}

void web_remove_mass(struct web *web, int32_t mass) {
    for (int32_t i = 0; i < web->links.end; i++)
        if (web->links.a[i] == mass || web->links.b[i] == mass)
            web_break_link(web, i);
    web_set_mass(web, mass, (struct web_mass){.fixed = true});
}

void web_set_fixed(struct web *web, int32_t mass, bool fixed) {
    web->masses.inverse_mass[mass] = fixed ? 0 : 1 / web->masses.mass[mass];
    if (fixed)
        web_set_velocity(web, mass, (vec3){0});
}

static void total_masses(const struct web *web, double gravity, struct web_totals *totals) {
    const struct web_masses *masses = &web->masses;
    double momentum[3] = {0}, highest = -INFINITY, lowest = INFINITY;
    for (int32_t i = 0; i < masses->end; i++) {
        totals->masses += web_has_mass(web, i);
        if (!web_is_free(web, i))
            continue;
        const double mass = masses->mass[i], z = masses->z[i];
        const vec3 velocity = web_velocity(web, i);
        totals->kinetic += 0.5 * mass * vec3_dot(velocity, velocity);
        totals->potential += mass * gravity * z;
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

struct web_totals web_totals(const struct web *web, float gravity) {
    struct web_totals totals = {0};
    total_masses(web, gravity, &totals);
    for (int32_t i = 0; i < web->links.end; i++) {
        if (!web_has_link(web, i))
            continue;
        const double stretch = (double)web_strain(web, i) * web->links.rest[i];
        totals.potential += 0.5 * web->links.stiffness[i] * stretch * stretch;
        totals.links++;
    }
    return totals;
}

void web_visit_motion(struct web *web, struct state_visitor *visitor) {
    const struct web_masses *masses = &web->masses;
    STATE_VISIT(visitor, "x", masses->x, masses->capacity);
    STATE_VISIT(visitor, "y", masses->y, masses->capacity);
    STATE_VISIT(visitor, "z", masses->z, masses->capacity);
    STATE_VISIT(visitor, "vx", masses->vx, masses->capacity);
    STATE_VISIT(visitor, "vy", masses->vy, masses->capacity);
    STATE_VISIT(visitor, "vz", masses->vz, masses->capacity);
    STATE_VISIT(visitor, "inverse_mass", masses->inverse_mass, masses->capacity);
    STATE_VISIT(visitor, "link_stiffness", web->links.stiffness, web->links.capacity);
    STATE_VISIT(visitor, "broken", &web->broken, 1);
    STATE_VISIT(visitor, "collisions", &web->collisions, 1);
}

void web_visit_structure(struct web *web, struct state_visitor *visitor) {
    struct web_masses *masses = &web->masses;
    struct web_links *links = &web->links;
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

static bool mass_is_sound(const struct web *web, int32_t i) {
    const struct web_masses *masses = &web->masses;
    if (masses->mass[i] == 0)
        return masses->inverse_mass[i] == 0;
    return i < masses->end && masses->mass[i] > 0 && masses->inverse_mass[i] >= 0 &&
           masses->radius[i] >= 0;
}

static bool link_is_sound(const struct web *web, int32_t i) {
    const struct web_links *links = &web->links;
    if (links->stiffness[i] == 0)
        return true;
    const int32_t a = links->a[i], b = links->b[i];
    return i < links->end && links->stiffness[i] > 0 && links->rest[i] > 0 && min_int(a, b) >= 0 &&
           max_int(a, b) < web->masses.end && web_has_mass(web, a) && web_has_mass(web, b);
}

bool web_check(const struct web *web, struct error *error) {
    bool sound = (size_t)web->masses.end <= web->masses.capacity &&
                 (size_t)web->links.end <= web->links.capacity;
    for (size_t i = 0; sound && i < web->masses.capacity; i++)
        sound = mass_is_sound(web, (int32_t)i);
    for (size_t i = 0; sound && i < web->links.capacity; i++)
        sound = link_is_sound(web, (int32_t)i);
    return sound || error_fail(error, "its masses and links do not fit together; start afresh");
}
