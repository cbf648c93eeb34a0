#include "shared.h"

#include <float.h>

static const double SUBSTEPS_A_SECOND = 1800;
static const rgb SQUEEZED = {0.1F, 0.4F, 1}, SLACK = {0.55F, 0.8F, 0.9F};
static const rgb TAUT = {1, 0.8F, 0.05F}, BREAKING = {1, 0.06F, 0.03F};
static const float BLADE_REACH = 0.5F; /* heights of a cell */

int solver_substeps(const struct world *world, const struct solver_definition *solver) {
    const double dt = scene_param(world->context, PARAM_DT);
    return solver->substeps ? solver->substeps : (int)fmin(ceil(dt * SUBSTEPS_A_SECOND), 1e5);
}

struct mass_spring_rules solver_rules(const struct world *world,
                                      const struct solver_definition *solver, float duration) {
    const double share = duration / scene_param(world->context, PARAM_DT);
    return (struct mass_spring_rules){
        .method = (enum mass_spring_method)solver->method,
        .dt = duration,
        .substeps = max_int((int)ceil(share * solver_substeps(world, solver) - 0.01), 1),
        .gravity = world->gravity,
        .friction = solver->friction,
        .low = world->room.low,
        .high = world->room.high};
}

void network_pick(const struct mass_spring *network, const struct world_part *part,
                  int32_t first_id, const struct tool_event *event, struct pick *best) {
    for (int32_t i = 0; i < network->masses.end; i++) {
        const vec3 position = mass_position(network, i);
        const float miss =
            vec3_length(ray_offset(event->ray, position)) - network->masses.radius[i];
        if (mass_exists(network, i))
            pick_consider(best, (struct pick){part, first_id + i, position, miss}, event->ray);
    }
}

int32_t network_mass_at(const struct mass_spring *network, const struct tool_event *event,
                        float reach) {
    struct pick best = {.id = NO_SLOT, .miss = reach + FLT_MIN};
    network_pick(network, NULL, 0, event, &best);
    return best.id;
}

static void take_hold(struct mass_grip *grip, const struct mass_spring *network, int32_t mass,
                      float patch) {
    *grip = (struct mass_grip){.count = 1, .mass = {mass}};
    for (int32_t i = 0; i < network->masses.end && grip->count < GRIP_MAX_MASSES; i++) {
        const vec3 offset = mass_gap(network, mass, i);
        if (i != mass && mass_is_free(network, i) && vec3_length(offset) < patch) {
            grip->mass[grip->count] = i;
            grip->offset[grip->count++] = offset;
        }
    }
}

void network_follow_grab(struct mass_spring *network, struct mass_grip *grip,
                         const struct world *world, int32_t mass, float patch) {
    if (mass != (grip->count ? grip->mass[0] : NO_SLOT) || mass == NO_SLOT) {
        for (int32_t i = 0; i < grip->count; i++)
            if (!mass_is_free(network, grip->mass[i]))
                mass_set_velocity(network, grip->mass[i], (vec3){0});
        grip->count = 0;
        if (mass == NO_SLOT)
            return;
        take_hold(grip, network, mass, patch);
    }
    const float radius = network->masses.radius[mass];
    const vec3 margin = {radius, radius, radius};
    grip->target = vec3_clamp(world->grab.target, vec3_add(world->room.low, margin),
                              vec3_sub(world->room.high, margin));
    grip->lag = world->grab.lag;
    grip->top_speed = world->grab.top_speed;
}

void network_visit_grip(struct mass_grip *grip, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "held_count", &grip->count, 1);
    STATE_VISIT(visitor, "held_mass", &grip->mass[0], GRIP_MAX_MASSES);
    STATE_VISIT(visitor, "held_offset", &grip->offset[0], GRIP_MAX_MASSES);
}

bool network_check_grip(const struct mass_spring *network, const struct mass_grip *grip,
                        struct error *error) {
    bool valid = grip->count >= 0 && grip->count <= GRIP_MAX_MASSES;
    for (int32_t i = 0; valid && i < grip->count; i++)
        valid = grip->mass[i] >= 0 && grip->mass[i] < network->masses.end;
    return valid || error_fail(error, "its pointer holds a mass that is not there; start afresh");
}

static bool is_under(const struct tool_event *event, vec3 from, vec3 to) {
    const vec3 start = ray_offset(event->ray, from);
    const vec3 change = vec3_sub(ray_offset(event->ray, to), start);
    const float share = saturate(-vec3_dot(start, change) / vec3_dot(change, change));
    return vec3_length(vec3_add_scaled(start, change, share)) < BLADE_REACH * event->reach;
}

/* Two rays of one camera lie in a plane. A stroke cuts what crosses that plane between them. */
static bool is_crossed(struct ray last, const struct tool_event *event, vec3 from, vec3 to) {
    const vec3 normal = vec3_cross(event->ray.direction, event->motion);
    const float from_side = vec3_dot(vec3_sub(from, event->point), normal);
    const float to_side = vec3_dot(vec3_sub(to, event->point), normal);
    if ((from_side < 0) == (to_side < 0))
        return false;
    const vec3 crossing = vec3_lerp(from, to, from_side / (from_side - to_side));
    return vec3_dot(ray_offset(last, crossing), ray_offset(event->ray, crossing)) <= 0;
}

void network_cut(struct mass_spring *network, const struct tool_event *event, struct ray last,
                 int32_t end) {
    const bool stroke = event->phase == TOOL_DRAG && vec3_length(last.direction) > 0;
    for (int32_t i = 0; event->phase != TOOL_RELEASE && i < end; i++) {
        if (!spring_exists(network, i))
            continue;
        const vec3 from = mass_position(network, network->links.a[i]);
        const vec3 to = mass_position(network, network->links.b[i]);
        if (is_under(event, from, to) || (stroke && is_crossed(last, event, from, to)))
            spring_break(network, i);
    }
}

rgb network_strain_color(const struct mass_spring *network, int32_t link, float full_strain) {
    const struct springs *links = &network->links;
    if (links->strength[link] < FLT_MAX)
        full_strain = links->strength[link] / (links->stiffness[link] * links->rest[link]);
    const float load = spring_strain(network, link) / full_strain;
    return load < 0 ? rgb_lerp(SLACK, SQUEEZED, saturate(-3 * load))
                    : rgb_lerp(rgb_lerp(SLACK, TAUT, saturate(3 * load)), BREAKING,
                               smoothstep(0.3F, 0.9F, load));
}

void network_set_row(const struct mass_spring *network, int32_t mass, struct dataset *data,
                     size_t row) {
    dataset_set_vector(data, COLUMN_X, row, mass_position(network, mass));
    dataset_set_vector(data, COLUMN_VX, row, mass_velocity(network, mass));
    dataset_set(data, COLUMN_MASS, row, network->masses.mass[mass]);
}
