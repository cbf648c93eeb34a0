#include "substep.h"

#include <string.h>

/* In spacings, for one solve: a crowd that is squeezed against a body must not shoot it away. */
static const float LONGEST_BODY_MOVE = 0.5F;

static struct coupled_body *proxy_of(const struct particle_step *step,
                                     const struct particle_contact *contact) {
    return &step->work->coupling.proxies[contact->body];
}

/* A fixed body may reach through a wall, where the two would count twice. */
struct boundary_density coupling_add_density(const struct particle_step *step,
                                             struct boundary_particle *particle, vec3 point,
                                             struct boundary_density walls) {
    struct boundary_density sum = walls;
    for (struct particle_contact *contact = particle->contacts;
         contact < particle->contacts + particle->count; contact++) {
        const struct body *body = &proxy_of(step, contact)->body;
        const struct boundary_density own = density_of_body(body, point, step->per_spacing);
        const float overlap = body_is_fixed(body) ? 1 : 0;
        contact->gradient = vec3_scale(own.slope, 1 - overlap * walls.share);
        sum.share += own.share * (1 - overlap * walls.share);
        sum.slope = vec3_add_scaled(vec3_add(sum.slope, contact->gradient), walls.slope,
                                    -overlap * own.share);
    }
    return sum;
}

static vec3 moment_of(const struct particle_step *step, const struct coupled_body *proxy,
                      vec3 point, vec3 push) {
    return vec3_cross(vec3_scale(vec3_sub(point, proxy->center), step->per_spacing), push);
}

/* It pushes by its multiplier, less its compliance times how far the body gives way. */
static void add_constraint(const struct particle_step *step, const struct particle_contact *contact,
                           vec3 point, float multiplier, float compliance) {
    struct coupled_body *proxy = proxy_of(step, contact);
    const vec3 linear = contact->gradient, angular = moment_of(step, proxy, point, linear);
    const double row[FREEDOMS] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
    for (int i = 0; i < FREEDOMS; i++)
        proxy->push[i] += multiplier * row[i];
    for (int i = 0; i < FREEDOMS && !body_is_fixed(&proxy->body); i++)
        for (int j = 0; j < FREEDOMS; j++)
            proxy->stiffness[i][j] += compliance * row[i] * row[j];
}

static float yield_at(const struct particle_step *step, const struct particle_contact *contact,
                      vec3 point) {
    const struct coupled_body *proxy = proxy_of(step, contact);
    return vec3_dot(contact->gradient, proxy->shift) +
           vec3_dot(moment_of(step, proxy, point, contact->gradient), proxy->turn);
}

/* Gaussian elimination. The matrix is positive definite, so it needs no pivoting. */
static void solve_in_place(double matrix[FREEDOMS][FREEDOMS], double vector[FREEDOMS]) {
    for (int pivot = 0; pivot < FREEDOMS; pivot++) {
        for (int row = pivot + 1; row < FREEDOMS; row++) {
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (int column = pivot; column < FREEDOMS; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
            vector[row] -= factor * vector[pivot];
        }
    }
    for (int row = FREEDOMS; row-- > 0;) {
        for (int column = row + 1; column < FREEDOMS; column++)
            vector[row] -= matrix[row][column] * vector[column];
        vector[row] /= matrix[row][row];
    }
}

static vec3 vector_at(const double *values) {
    return (vec3){(float)values[0], (float)values[1], (float)values[2]};
}

static vec3 times_inertia(const struct particle_step *step, const struct body *body, vec3 turn) {
    const vec3 local =
        vec3_scale(transform_local_vector(&body->transform, turn),
                   step->per_spacing * step->per_spacing / step->settings.particle_mass);
    return transform_vector(&body->transform, (vec3){vec3_dot(body->inertia[0], local),
                                                     vec3_dot(body->inertia[1], local),
                                                     vec3_dot(body->inertia[2], local)});
}

/* Returns what it took of the push. */
static struct impulse give_way(const struct particle_step *step, struct coupled_body *proxy) {
    static const vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const struct body *body = &proxy->body;
    const float mass = body->mass / step->settings.particle_mass;
    for (int i = 0; i < 3; i++) {
        const vec3 inertia = times_inertia(step, body, AXES[i]);
        proxy->stiffness[i][i] += mass;
        proxy->stiffness[3 + i][3] += inertia.x;
        proxy->stiffness[3 + i][4] += inertia.y;
        proxy->stiffness[3 + i][5] += inertia.z;
    }
    solve_in_place(proxy->stiffness, proxy->push);
    const vec3 shift = vector_at(proxy->push), turn = vector_at(proxy->push + 3);
    const float radius = vec3_length(body->shape.half_size) * step->per_spacing;
    const float longest = max_float(vec3_length(shift), vec3_length(turn) * radius);
    const float share = longest > LONGEST_BODY_MOVE ? LONGEST_BODY_MOVE / longest : 1;
    proxy->shift = vec3_scale(shift, share);
    proxy->turn = vec3_scale(turn, share);
    return (struct impulse){vec3_scale(proxy->shift, mass), times_inertia(step, body, proxy->turn)};
}

static void solve_bodies(const struct particle_step *step) {
    for (size_t i = 0; i < step->bodies.count; i++) {
        struct coupled_body *proxy = &step->work->coupling.proxies[i];
        if (!proxy->touched)
            continue;
        const struct impulse taken =
            body_is_fixed(&proxy->body)
                ? (struct impulse){vector_at(proxy->push), vector_at(proxy->push + 3)}
                : give_way(step, proxy);
        proxy->total = (struct impulse){vec3_add(proxy->total.linear, taken.linear),
                                        vec3_add(proxy->total.angular, taken.angular)};
        memset(proxy->stiffness, 0, sizeof proxy->stiffness);
        memset(proxy->push, 0, sizeof proxy->push);
    }
}

static void move_bodies(const struct particle_step *step) {
    for (size_t i = 0; i < step->bodies.count; i++) {
        struct coupled_body *proxy = &step->work->coupling.proxies[i];
        if (!proxy->touched || body_is_fixed(&proxy->body))
            continue;
        proxy->body.velocity = vec3_scale(proxy->shift, step->fluid->spacing);
        proxy->body.spin = proxy->turn;
        body_drift(&proxy->body, 1);
        proxy->center = body_center(&proxy->body);
    }
}

void coupling_solve_pressures(const struct particle_step *step) {
    const struct coupling *coupling = &step->work->coupling;
    const struct boundary_particle *end = coupling->particles + coupling->count;
    for (const struct boundary_particle *particle = coupling->particles; particle < end;
         particle++) {
        const struct tagged_point self = step->work->spare[particle->slot];
        for (size_t i = 0; i < particle->count && self.tag > 0; i++)
            add_constraint(step, &particle->contacts[i], self.at, self.tag, particle->compliance);
    }
    solve_bodies(step);
    for (const struct boundary_particle *particle = coupling->particles; particle < end;
         particle++) {
        struct tagged_point *self = &step->work->spare[particle->slot];
        const size_t count = self->tag > 0 ? particle->count : 0;
        for (size_t i = 0; i < count; i++)
            self->tag -= particle->compliance * yield_at(step, &particle->contacts[i], self->at);
    }
    move_bodies(step);
}

/* In spacings. Sets the gradient if it is above zero. */
static float penetration(const struct particle_step *step, struct particle_contact *contact,
                         vec3 point) {
    const struct transform *transform = &proxy_of(step, contact)->body.transform;
    const float depth =
        (contact->offset - vec3_dot(contact->normal, transform_local_point(transform, point))) *
        step->per_spacing;
    if (depth > 0)
        contact->gradient = vec3_scale(transform_vector(transform, contact->normal), -1);
    return depth;
}

/* False if it penetrates no free body. */
static bool press_on_free_bodies(const struct particle_step *step,
                                 struct boundary_particle *particle, vec3 point) {
    bool any = false;
    for (struct particle_contact *contact = particle->contacts;
         contact < particle->contacts + particle->count; contact++) {
        const float depth =
            body_is_fixed(&proxy_of(step, contact)->body) ? 0 : penetration(step, contact, point);
        if (depth > 0)
            add_constraint(step, contact, point, depth, 1);
        any |= depth > 0;
    }
    return any;
}

static vec3 leave_free_bodies(const struct particle_step *step, struct boundary_particle *particle,
                              vec3 point) {
    vec3 moved = point;
    for (struct particle_contact *contact = particle->contacts;
         contact < particle->contacts + particle->count; contact++) {
        const float depth =
            body_is_fixed(&proxy_of(step, contact)->body) ? 0 : penetration(step, contact, point);
        if (depth > 0)
            moved =
                vec3_add_scaled(moved, contact->gradient,
                                (yield_at(step, contact, point) - depth) * step->fluid->spacing);
    }
    return moved;
}

/* One after the other, so that two bodies with a face in one plane push once. The way out of a
 * sharp wedge takes several sweeps. */
static vec3 leave_fixed_bodies(const struct particle_step *step, struct boundary_particle *particle,
                               vec3 point) {
    enum { MAX_SWEEPS = 8 };
    for (int sweep = 0, pushes = 1; sweep < MAX_SWEEPS && pushes > 0; sweep++) {
        pushes = 0;
        point = substep_confine(step, particle->slot, point);
        for (struct particle_contact *contact = particle->contacts;
             contact < particle->contacts + particle->count; contact++) {
            const float depth = body_is_fixed(&proxy_of(step, contact)->body)
                                    ? penetration(step, contact, point)
                                    : 0;
            if (depth > 0) {
                add_constraint(step, contact, point, depth, 1);
                point = vec3_add_scaled(point, contact->gradient, -depth * step->fluid->spacing);
            }
            pushes += depth > PARTICLE_JITTER;
        }
    }
    return substep_confine(step, particle->slot, point);
}

void coupling_solve_contacts(const struct particle_step *step, struct tagged_point *points) {
    const struct coupling *coupling = &step->work->coupling;
    const struct boundary_particle *end = coupling->particles + coupling->count;
    bool pressed = false;
    for (struct boundary_particle *particle = coupling->particles; particle < end; particle++)
        pressed |= press_on_free_bodies(step, particle, points[particle->slot].at);
    if (pressed)
        solve_bodies(step);
    for (struct boundary_particle *particle = coupling->particles; particle < end; particle++) {
        vec3 *point = &points[particle->slot].at;
        *point = leave_fixed_bodies(step, particle,
                                    pressed ? leave_free_bodies(step, particle, *point) : *point);
    }
    if (pressed)
        move_bodies(step);
}

void coupling_add_impulses(const struct particle_step *step) {
    const float spacing = step->fluid->spacing,
                scale = step->settings.particle_mass * spacing * step->per_dt;
    solve_bodies(step); /* for the last pushes on fixed ones */
    for (size_t i = 0; i < step->bodies.count; i++) {
        const struct impulse total = step->work->coupling.proxies[i].total;
        struct impulse *impulse = &step->bodies.items[i].impulse;
        impulse->linear = vec3_add_scaled(impulse->linear, total.linear, scale);
        impulse->angular = vec3_add_scaled(impulse->angular, total.angular, scale * spacing);
    }
}
