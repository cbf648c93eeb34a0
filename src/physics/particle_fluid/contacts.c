/* Finds the particles that a body may meet in a sub-step. */
#include "substep.h"

#include <assert.h>

/* In spacings. */
static const float CONTACT_REACH = BOUNDARY_BLUR + 0.4F;
static const float FASTEST_ESCAPE = 0.1F; /* in one sub-step, of a particle that begins in a body */

static struct boundary_particle *particle_at(struct coupling *coupling, uint32_t slot) {
    if (!coupling->of_slot[slot]) {
        struct boundary_particle *particle = coupling->of_slot[slot] =
            &coupling->particles[coupling->count++];
        particle->slot = slot;
        particle->count = 0;
    }
    return coupling->of_slot[slot];
}

static void keep_nearest(struct boundary_particle *particle, struct particle_contact contact) {
    if (particle->count < MAX_CONTACTS) {
        particle->contacts[particle->count++] = contact;
        return;
    }
    struct particle_contact *farthest = particle->contacts;
    for (size_t i = 1; i < MAX_CONTACTS; i++)
        farthest = particle->contacts[i].gap > farthest->gap ? &particle->contacts[i] : farthest;
    if (contact.gap < farthest->gap)
        *farthest = contact;
}

static void add_contact(const struct particle_step *step, uint32_t index, uint32_t slot) {
    struct particle_work *work = step->work;
    const struct body *body = &step->bodies.items[index];
    struct coupled_body *proxy = &work->coupling.proxies[index];
    const float spacing = step->fluid->spacing;
    const vec3 start = transform_local_point(&body->transform, work->before[slot].at);
    const vec3 end = transform_local_point(&proxy->body.transform, work->now[slot].at);
    vec3 normal;
    const float distance = shape_distance_and_normal(&body->shape, start, &normal);
    /* A mesh may be concave, and come nearer than its tangent plane does. */
    const float gap =
        distance + (body->shape.kind == SHAPE_MESH ? -vec3_distance(end, start)
                                                   : vec3_dot(normal, vec3_sub(end, start)));
    if (!(gap < CONTACT_REACH * spacing))
        return;
    const float shortfall =
        min_float(substep_margin(step, work->id[slot]) - distance, FASTEST_ESCAPE * spacing);
    keep_nearest(particle_at(&work->coupling, slot),
                 (struct particle_contact){index, normal, vec3_dot(normal, start) + shortfall,
                                           distance, gap});
    proxy->touched = true;
}

/* One that lies beyond a wall would count that wall twice. */
static bool reaches_into_tank(const struct particle_step *step, struct bounds bounds) {
    const float slack = PARTICLE_JITTER * step->fluid->spacing;
    const vec3 depth = vec3_min(vec3_sub(bounds.high, step->fluid->tank.low),
                                vec3_sub(step->fluid->tank.high, bounds.low));
    return depth.x > slack && depth.y > slack && depth.z > slack;
}

static void search_round(const struct particle_step *step, uint32_t index) {
    const struct neighbors *cells = &step->work->cells;
    const struct bounds before = body_bounds(&step->bodies.items[index]);
    const struct bounds after = body_bounds(&step->work->coupling.proxies[index].body);
    const vec3 reach = vec3_scale((vec3){1, 1, 1}, CONTACT_REACH * step->fluid->spacing);
    const vec3 low = vec3_sub(vec3_min(before.low, after.low), reach),
               high = vec3_add(vec3_max(before.high, after.high), reach);
    if (!reaches_into_tank(step, before))
        return;
    const struct neighbor_block block = neighbors_block(cells, low, high);
    for (int32_t row = 0; row < block.rows * block.layers; row++) {
        const struct neighbor_run run = neighbors_block_run(cells, block, row);
        for (int32_t slot = run.begin; slot < run.end; slot++)
            if (bounds_contain((struct bounds){low, high}, step->work->now[slot].at))
                add_contact(step, index, (uint32_t)slot);
    }
}

static void predict(const struct particle_step *step, const struct body *body,
                    struct coupled_body *proxy) {
    *proxy = (struct coupled_body){*body};
    struct body *moved = &proxy->body;
    if (!body_is_fixed(body))
        moved->velocity = vec3_add_scaled(
            vec3_add_scaled(body->velocity, step->settings.gravity, step->settings.dt),
            body->impulse.linear, body->inverse_mass);
    body_drift(moved, step->settings.dt);
    proxy->center = body_center(moved);
}

void coupling_find_contacts(const struct particle_step *step) {
    struct coupling *coupling = &step->work->coupling;
    assert(step->bodies.count <= coupling->proxy_capacity);
    while (coupling->count > 0)
        coupling->of_slot[coupling->particles[--coupling->count].slot] = NULL;
    for (uint32_t i = 0; i < step->bodies.count; i++) {
        predict(step, &step->bodies.items[i], &coupling->proxies[i]);
        if (!step->bodies.items[i].absent)
            search_round(step, i);
    }
}

/* Only one that leaves a solid may cross its surface. Any other stops half way there. */
static vec3 stop_at_mesh(const struct particle_step *step, const struct particle_contact *contact,
                         uint32_t slot, vec3 point) {
    const struct body *body = &step->bodies.items[contact->body];
    const struct transform *moved = &step->work->coupling.proxies[contact->body].body.transform;
    const vec3 start = transform_local_point(&body->transform, step->work->before[slot].at);
    const vec3 path = vec3_sub(transform_local_point(moved, point), start);
    const float length = vec3_length(path), slack = PARTICLE_JITTER * step->fluid->spacing;
    if (!(length > max_float(contact->distance, 0)))
        return point;
    const struct ray ray = {start, vec3_scale(path, 1 / length)};
    const float hit = shape_raycast(&body->shape, ray);
    if (hit > length + slack ||
        (contact->distance < 0 && shape_distance(&body->shape, ray_at(ray, hit + slack)) > 0))
        return point;
    return substep_confine(step, slot,
                           transform_point(moved, ray_at(ray, hit > slack ? hit / 2 : 0)));
}

void coupling_stop_at_meshes(const struct particle_step *step, struct tagged_point *points) {
    const struct coupling *coupling = &step->work->coupling;
    for (const struct boundary_particle *particle = coupling->particles;
         particle < coupling->particles + coupling->count; particle++)
        for (size_t i = 0; i < particle->count; i++)
            if (step->bodies.items[particle->contacts[i].body].shape.kind == SHAPE_MESH)
                points[particle->slot].at = stop_at_mesh(step, &particle->contacts[i],
                                                         particle->slot, points[particle->slot].at);
}
