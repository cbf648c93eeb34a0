/* Soft links, and what all links report: forces, breaks, energy and the sub-steps they need. */
#include "engine.h"

#include <assert.h>

/* Radians of a vibration in one sub-step: for a period within 0.01%, and for stability. */
static const float ACCURATE_PHASE = 0.05F, STABLE_PHASE = 1;

bool link_holds(const struct rigid *rigid, size_t link) {
    const uint32_t *ends = rigid->links.items[link].definition.body;
    const struct body *a = &rigid->bodies.items[ends[0]], *b = &rigid->bodies.items[ends[1]];
    return !rigid->links.broken[link] && !a->absent && !b->absent &&
           !(body_is_fixed(a) && body_is_fixed(b));
}

bool link_is_active(const struct rigid *rigid, size_t link) {
    const uint32_t *ends = rigid->links.items[link].definition.body;
    return link_holds(rigid, link) && !rigid->sleep.asleep[ends[0]] &&
           !rigid->sleep.asleep[ends[1]];
}

static uint32_t link_count(const struct links *links, uint32_t body) {
    return links->body_start[body + 1] - links->body_start[body];
}

/* With `through`, also by way of one free body. */
static bool joined(const struct rigid *rigid, uint32_t from, uint32_t to, bool through) {
    const struct links *links = &rigid->links;
    for (uint32_t k = links->body_start[from]; k < links->body_start[from + 1]; k++) {
        const struct link *link = &links->items[links->body_links[k]];
        const uint32_t next = link->definition.body[link->definition.body[0] == from];
        if (links->broken[links->body_links[k]])
            continue;
        if (next == to ? link->spacer || (through && link_is_joint(link))
                       : through && link->spacer && rigid->motions[next].inverse_mass > 0 &&
                             joined(rigid, next, to, false))
            return true;
    }
    return false;
}

/* A joint's bodies pass through each other. So do those one or two rods apart, or a double
 * pendulum would strike its own pivot. */
bool links_prevent_contact(const struct rigid *rigid, uint32_t a, uint32_t b) {
    return link_count(&rigid->links, a) < link_count(&rigid->links, b) ? joined(rigid, a, b, true)
                                                                       : joined(rigid, b, a, true);
}

/* The square of the frequency at which a link's force swings its ends sideways. */
static float transverse_stiffness(const struct rigid *rigid, size_t index) {
    const struct link *link = &rigid->links.items[index];
    float sum = 0;
    for (int end = 0; end < 2; end++) {
        const struct body *body = &rigid->bodies.items[link->definition.body[end]];
        const vec3 *rows = body->inverse_inertia;
        sum += (float)dvec_length(link->arm[end]) *
               max_float(rows[0].x, max_float(rows[1].y, rows[2].z));
        if (link->length > 0 && !link->soft)
            sum += body->inverse_mass / (float)link->length;
    }
    return 2 * sum * fabsf(rigid->links.force[index]);
}

struct link_demand links_demand(const struct rigid *rigid) {
    const struct links *links = &rigid->links;
    float stiffness = 0, work = 3 * (float)(links->count - links->soft_start);
    for (size_t i = 0; i < links->count; i++)
        if (link_is_active(rigid, i))
            stiffness = max_float(transverse_stiffness(rigid, i), stiffness);
    for (size_t i = 0; i < links->group_count; i++)
        work += links->groups[i].work;
    return (struct link_demand){
        .accurate_rate = max_float(links->spring_frequency, sqrtf(stiffness)) / ACCURATE_PHASE,
        .spring_rate = links->spring_frequency / STABLE_PHASE,
        .tension_rate = 2 * sqrtf(stiffness) / STABLE_PHASE,
        .work = work};
}

/* The damper's own flow is integrated exactly, so it is stable however strong it is. */
static void apply_spring(struct rigid *rigid, struct link *link, float dt) {
    const uint32_t a = link->definition.body[0], b = link->definition.body[1];
    const struct rigid_pose poses[2] = {rigid->movers[a].pose, rigid->movers[b].pose};
    dvec arms[2];
    const dvec span = link_span(link, poses, arms);
    const double length = dvec_length(span), stretch = length - link->length;
    const bool rope = link->definition.kind == RIGID_ROPE;
    if (length == 0 || (rope && stretch < 0))
        return;
    const vec3 along = dvec_to_vec3(dvec_scale(span, 1 / length));
    const vec3 arm_a = dvec_to_vec3(arms[0]), arm_b = dvec_to_vec3(arms[1]);
    /* Should a mass have shrunk until no rate is enough, the springs soften to stay stable. */
    const float resolved = min_float(1.5F * rigid->rate / rigid->links.spring_frequency, 1);
    float impulse = (float)(link->stiffness * stretch) * resolved * resolved * dt;
    if (link->definition.damping > 0) {
        const float ease = mobility(rigid, a, arm_a, along) + mobility(rigid, b, arm_b, along);
        const float speed = vec3_dot(
            vec3_sub(motion_at(&rigid->motions[b], arm_b), motion_at(&rigid->motions[a], arm_a)),
            along);
        impulse -=
            (speed - ease * impulse / 2) * expm1f(-link->definition.damping * ease * dt) / ease;
    }
    impulse = rope ? max_float(impulse, 0) : impulse;
    apply_impulse(rigid, a, arm_a, vec3_scale(along, impulse));
    apply_impulse(rigid, b, arm_b, vec3_scale(along, -impulse));
    link->impulse.x += impulse;
}

void links_apply_springs(struct rigid *rigid, float dt) {
    const struct links *links = &rigid->links;
    for (size_t i = links->soft_start; i < links->count; i++)
        if (link_is_active(rigid, links->order[i]))
            apply_spring(rigid, &links->items[links->order[i]], dt);
}

/* A sleeping link keeps its force. */
void links_finish_step(struct rigid *rigid) {
    struct links *links = &rigid->links;
    for (size_t i = 0; i < links->count; i++) {
        struct link *link = &links->items[i];
        if (link_is_active(rigid, i) || !link_holds(rigid, i))
            links->force[i] =
                (float)((link_is_joint(link) ? dvec_length(link->impulse) : link->impulse.x) /
                        rigid->step_time);
        link->impulse = (dvec){0, 0, 0};
        if (link->definition.strength > 0 && fabsf(links->force[i]) > link->definition.strength)
            rigid_break_link(rigid, i);
    }
}

float rigid_link_force(const struct rigid *rigid, size_t link) {
    assert(link < rigid->links.count);
    return rigid->links.force[link];
}

bool rigid_link_broken(const struct rigid *rigid, size_t link) {
    assert(link < rigid->links.count);
    return rigid->links.broken[link];
}

double rigid_link_energy(const struct rigid *rigid, size_t index) {
    assert(index < rigid->links.count);
    const struct link *link = &rigid->links.items[index];
    if (link->definition.stiffness == 0 || !link_holds(rigid, index))
        return 0;
    const struct rigid_pose poses[2] = {
        pose_of_body(&rigid->bodies.items[link->definition.body[0]]),
        pose_of_body(&rigid->bodies.items[link->definition.body[1]])};
    dvec arms[2];
    const double stretch = dvec_length(link_span(link, poses, arms)) - link->length;
    return stretch < 0 && link->definition.kind == RIGID_ROPE
               ? 0
               : link->stiffness * stretch * stretch / 2;
}

void rigid_break_link(struct rigid *rigid, size_t link) {
    assert(link < rigid->links.count);
    for (int end = 0; end < 2 && !rigid->links.broken[link]; end++)
        sleep_wake(rigid, rigid->links.items[link].definition.body[end]);
    rigid->links.broken[link] = true;
}

void rigid_set_motor(struct rigid *rigid, size_t link, float speed, float torque) {
    assert(link < rigid->links.count && rigid->links.items[link].definition.motor);
    struct rigid_link *definition = &rigid->links.items[link].definition;
    definition->speed = speed;
    definition->torque = torque;
    for (int end = 0; end < 2 && speed != 0; end++)
        sleep_wake(rigid, definition->body[end]);
}
