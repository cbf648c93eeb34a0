/* What each kind of link asks of its bodies, as rows of a Jacobian. */
#include "engine.h"

/* A rigid link that starts at the wrong length takes up the right one at this speed, in m/s. */
static const double MAX_CORRECTION = 2;

static const double BREAKING_MARGIN = 1.05;

static const dvec UNIT[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static bool has_length(dvec a) {
    return a.x != 0 || a.y != 0 || a.z != 0;
}

dvec link_span(const struct link *link, const struct rigid_pose poses[2], dvec arms[2]) {
    for (int end = 0; end < 2; end++)
        arms[end] = has_length(link->arm[end])
                        ? quaternion_rotate(poses[end].orientation, link->arm[end])
                        : link->arm[end];
    return dvec_add(dvec_sub(poses[1].center, poses[0].center), dvec_sub(arms[1], arms[0]));
}

/* For each row: its error, and the direction of its force or, from the fourth, of its torque. */
struct link_geometry {
    dvec arms[2];
    double error[MAX_LINK_ROWS];
    dvec direction[MAX_LINK_ROWS];
};

static void find_geometry(const struct link *link, const struct rigid_pose poses[2],
                          struct link_geometry *geometry) {
    const dvec span = link_span(link, poses, geometry->arms);
    if (!link_is_joint(link)) {
        const double length = dvec_length(span);
        geometry->error[0] = length - link->length;
        geometry->direction[0] = length > 0 ? dvec_scale(span, 1 / length) : UNIT[2];
        return;
    }
    for (int i = 0; i < MAX_LINK_ROWS; i++) {
        geometry->error[i] = i < 3 ? dvec_dot(span, UNIT[i]) : 0;
        geometry->direction[i] = UNIT[i % 3];
    }
    if (link->definition.kind != RIGID_HINGE)
        return;
    const dvec axis = geometry->direction[5] = quaternion_rotate(poses[0].orientation, link->axis);
    for (int i = 0; i < 2; i++) {
        const dvec across = quaternion_rotate(poses[1].orientation, link->across[i]);
        geometry->error[3 + i] = dvec_dot(axis, across);
        geometry->direction[3 + i] = dvec_cross(across, axis);
    }
}

static void set_jacobian(const struct rigid *rigid, struct link_row *row,
                         const struct link_geometry *geometry, uint32_t index) {
    const dvec direction = geometry->direction[index];
    row->linear = index < 3 ? direction : (dvec){0, 0, 0};
    row->mobility = 0;
    for (int end = 0; end < 2; end++) {
        const uint32_t body = row->body[end];
        const dvec torque = index < 3 ? dvec_cross(geometry->arms[end], direction) : direction;
        row->angular[end] = dvec_scale(torque, end ? 1 : -1);
        row->response[end] = has_length(torque)
                                 ? pose_spin_change(&rigid->movers[body].pose,
                                                    &rigid->bodies.items[body], row->angular[end])
                                 : torque;
        row->mobility += rigid->motions[body].inverse_mass * dvec_dot(row->linear, row->linear) +
                         dvec_dot(row->angular[end], row->response[end]);
    }
}

/* A spring and damper by implicit Euler. At the pass's end only the speed is held. */
static void hold_position(struct link_row *row, const struct link *link, double speed,
                          struct substep substep) {
    const bool rigid = link->definition.stiffness == 0, rope = link->definition.kind == RIGID_ROPE;
    const double damping = link_is_joint(link) || rigid ? 0 : link->definition.damping;
    const double resistance = link->stiffness * substep.h + damping;
    row->softness = 1 / (substep.kick * resistance) + 1e-10 * row->mobility;
    row->bias = substep.last ? 0 : row->error * link->stiffness / resistance;
    const double limit = fmax(MAX_CORRECTION, 0.02 * link->length / substep.h);
    if (rigid)
        row->bias = fmin(fmax(row->bias, rope ? -INFINITY : -limit), limit);
    if (rope) {
        /* One that has been shortening brakes as a rod does, or it would throw its load. */
        const bool brakes = row->shortening;
        const double tolerance = 1e-5 * link->length;
        row->shortening =
            rigid && !substep.last && row->error > tolerance && (brakes || speed + row->bias > 0);
        row->high = brakes ? INFINITY : 0;
        row->active = brakes || (substep.last ? row->force < 0 : row->error > -tolerance);
        row->low = substep.last && !row->active ? 0 : -INFINITY;
    }
}

/* A link breaks when the step ends, and until then gives little more than the impulse for that.
 * Else a thread would stop anything dead before it broke. */
static void limit_to_strength(struct link_row *row, const struct link *link, uint32_t index,
                              double step_time) {
    const double most = BREAKING_MARGIN * link->definition.strength * step_time;
    const double given = dvec_dot(link->impulse, UNIT[index]);
    row->low = fmax(given - most, row->low);
    row->high = fmin(given + most, row->high);
}

static void hold_spin(struct link_row *row, const struct rigid_link *link, double kick) {
    const bool motor = link->kind == RIGID_HINGE && link->motor;
    row->softness = motor ? 1e-8 * row->mobility : 1 / (kick * link->damping);
    row->bias = motor ? -link->speed : 0;
    if (motor && link->torque > 0) {
        row->high = kick * link->torque;
        row->low = -row->high;
    }
}

void link_prepare_rows(struct rigid *rigid, size_t index, struct substep substep) {
    const struct link *link = &rigid->links.items[index];
    const uint32_t *body = link->definition.body;
    const struct rigid_pose poses[2] = {rigid->movers[body[0]].pose, rigid->movers[body[1]].pose};
    const bool holds = link_is_active(rigid, index);
    struct link_geometry geometry;
    find_geometry(link, poses, &geometry);
    for (uint32_t i = 0; i < link->rows; i++) {
        struct link_row *row = &rigid->links.rows[link->first_row + i];
        row->body[0] = body[0];
        row->body[1] = body[1];
        set_jacobian(rigid, row, &geometry, i);
        row->error = geometry.error[i];
        row->impulse = row->curvature = 0;
        row->high = holds ? INFINITY : 0;
        row->low = -row->high;
        row->active = holds;
        if (!holds)
            row->softness = row->bias = row->force = 0;
        else if (i < link->position_rows)
            hold_position(row, link, row_speed(rigid, row), substep);
        else
            hold_spin(row, &link->definition, substep.kick);
        if (link->definition.strength > 0 && i < COUNT_OF(UNIT))
            limit_to_strength(row, link, i, rigid->step_time);
        /* The last kick starts from the force that was needed, and is stiff about it. */
        if (substep.last && i < link->position_rows) {
            row_add_impulse(rigid, row, row->force * substep.kick);
            row->bias = -row->softness * row->impulse;
        }
    }
}

void link_update_curvature(struct rigid *rigid, size_t index, double h) {
    const struct link *link = &rigid->links.items[index];
    struct rigid_pose poses[2];
    for (int end = 0; end < 2; end++) {
        const uint32_t body = link->definition.body[end];
        const bool turns = link_is_joint(link) || has_length(link->arm[end]);
        vec3 spin = turns ? rigid->motions[body].spin : (vec3){0, 0, 0};
        poses[end] = rigid->movers[body].pose;
        pose_advance(&poses[end], &rigid->bodies.items[body], rigid->motions[body].velocity, &spin,
                     h);
    }
    struct link_geometry geometry;
    find_geometry(link, poses, &geometry);
    for (uint32_t i = 0; i < link->position_rows; i++) {
        struct link_row *row = &rigid->links.rows[link->first_row + i];
        row->curvature = (geometry.error[i] - row->error) / h - row_speed(rigid, row);
    }
}

double row_speed(const struct rigid *rigid, const struct link_row *row) {
    const struct rigid_motion *a = &rigid->motions[row->body[0]],
                              *b = &rigid->motions[row->body[1]];
    return dvec_dot(row->linear,
                    dvec_sub(dvec_from_vec3(b->velocity), dvec_from_vec3(a->velocity))) +
           dvec_dot(row->angular[0], dvec_from_vec3(a->spin)) +
           dvec_dot(row->angular[1], dvec_from_vec3(b->spin));
}

void row_add_impulse(struct rigid *rigid, struct link_row *row, double impulse) {
    row->impulse += impulse;
    for (int end = 0; end < 2; end++) {
        struct rigid_motion *motion = &rigid->motions[row->body[end]];
        if (motion->inverse_mass == 0)
            continue; /* other threads read it */
        motion->velocity =
            dvec_to_vec3(dvec_add_scaled(dvec_from_vec3(motion->velocity), row->linear,
                                         (end ? impulse : -impulse) * motion->inverse_mass));
        motion->spin = dvec_to_vec3(
            dvec_add_scaled(dvec_from_vec3(motion->spin), row->response[end], impulse));
    }
}
