/* Finds the impulses after which a group's links will still hold when its bodies have drifted
 * (SHAKE), by Newton's method with one factorisation. Ropes and motors have bounds, which an active
 * set handles. */
#include "engine.h"

#include <string.h>

enum { MAX_NEWTON_STEPS = 8, MAX_REACTIVATIONS = 3, SWEEPS = 4 };

struct group_job {
    struct rigid *rigid;
    struct substep substep;
    bool again;
};

static double residual_of(const struct rigid *rigid, const struct link_row *row) {
    return row_speed(rigid, row) + row->curvature + row->bias + row->softness * row->impulse;
}

static double bounded(const struct link_row *row, double impulse) {
    return impulse < row->low ? row->low : impulse > row->high ? row->high : impulse;
}

/* Adds how the rows of one link answer to the earlier rows of another, through a shared body. */
static void couple(struct rigid *rigid, const struct link *link, int end,
                   const struct link *other) {
    const struct links *links = &rigid->links;
    const uint32_t body = link->definition.body[end];
    const int other_end = other->definition.body[1] == body;
    const double inverse_mass = rigid->motions[body].inverse_mass * (end == other_end ? 1.0 : -1.0);
    for (uint32_t i = link->first_row; i < link->first_row + link->rows; i++)
        for (uint32_t j = other->first_row; j < other->first_row + other->rows && j < i; j++) {
            const struct link_row *a = &links->rows[i], *b = &links->rows[j];
            if (a->active && b->active)
                *skyline_at(&links->matrix, i, j) +=
                    inverse_mass * dvec_dot(a->linear, b->linear) +
                    dvec_dot(a->angular[end], b->response[other_end]);
        }
}

/* The matrix is J M^-1 J^T plus the softness. An inactive row is left zero, and so drops out. */
static void factor(struct rigid *rigid, const struct link_group *group) {
    const struct links *links = &rigid->links;
    const struct skyline *matrix = &links->matrix;
    const uint32_t begin = group->first_row, end_row = begin + group->row_count;
    double *values = skyline_at(matrix, begin, begin);
    memset(values, 0,
           (size_t)(skyline_at(matrix, end_row - 1, end_row - 1) + 1 - values) * sizeof *values);
    for (uint32_t i = begin; i < end_row; i++)
        if (links->rows[i].active)
            *skyline_at(matrix, i, i) = links->rows[i].mobility + links->rows[i].softness;
    for (uint32_t i = 0; i < 2 * group->link_count; i++) {
        const struct link *link = &links->items[links->order[group->first_link + i / 2]];
        const uint32_t body = link->definition.body[i % 2];
        if (rigid->motions[body].inverse_mass == 0)
            continue;
        for (uint32_t k = links->body_start[body]; k < links->body_start[body + 1]; k++)
            couple(rigid, link, (int)(i % 2), &links->items[links->body_links[k]]);
    }
    skyline_factor(matrix, begin, end_row);
}

static void update_curvatures(struct rigid *rigid, const struct link_group *group, double h) {
    for (uint32_t i = 0; i < group->link_count; i++)
        link_update_curvature(rigid, rigid->links.order[group->first_link + i], h);
}

/* Returns their size, as twice a kinetic energy. Sets `changed` if a row leaves its bound. */
static double find_residuals(struct rigid *rigid, const struct link_group *group, bool reactivate,
                             bool *changed) {
    double size = 0;
    for (uint32_t i = group->first_row; i < group->first_row + group->row_count; i++) {
        struct link_row *row = &rigid->links.rows[i];
        const double residual = residual_of(rigid, row);
        if (reactivate && !row->active &&
            (residual > 0 ? row->impulse > row->low : row->impulse < row->high))
            *changed = row->active = true;
        rigid->links.residual[i] = row->active ? residual : 0;
        if (row->active && row->mobility > 0)
            size += residual * residual / row->mobility;
    }
    return size;
}

/* True if a row has reached a bound. */
static bool take_newton_step(struct rigid *rigid, const struct link_group *group) {
    const uint32_t begin = group->first_row, end = begin + group->row_count;
    bool changed = false;
    skyline_solve(&rigid->links.matrix, begin, end, rigid->links.residual);
    for (uint32_t i = begin; i < end; i++) {
        struct link_row *row = &rigid->links.rows[i];
        const double wanted = row->impulse - rigid->links.residual[i];
        if (!row->active)
            continue;
        row->active = wanted >= row->low && wanted <= row->high;
        changed |= !row->active;
        row_add_impulse(rigid, row, bounded(row, wanted) - row->impulse);
    }
    return changed;
}

/* Where Newton's method diverges, as at the crack of a whip, the linear solution stands. That
 * loses energy and never gains it. */
static void solve_directly(struct rigid *rigid, const struct link_group *group,
                           struct substep substep, bool factored) {
    bool curved = !substep.last, changed = !factored;
    double first = 0, previous = INFINITY;
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        if (curved && step > 0)
            update_curvatures(rigid, group, substep.h);
        const double size = find_residuals(rigid, group, step < MAX_REACTIVATIONS, &changed);
        first = step < 2 ? fmax(size, first) : first;
        if (!changed && (!curved || size <= 1e-10 * first))
            break;
        if (!changed && size > 0.5 * previous) {
            if (size < 1e-2 * first)
                break; /* it has come down to rounding */
            curved = false;
            for (uint32_t i = 0; i < group->row_count; i++)
                rigid->links.rows[group->first_row + i].curvature = 0;
            find_residuals(rigid, group, false, &changed);
        }
        previous = step > 0 ? size : INFINITY;
        if (changed)
            factor(rigid, group);
        changed = take_newton_step(rigid, group);
    }
}

/* Gauss-Seidel, forwards and backwards. The links yield, by about the load times h^2 / mass. */
static void solve_by_sweeps(struct rigid *rigid, const struct link_group *group) {
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (uint32_t i = 0; i < group->row_count; i++) {
            struct link_row *row =
                &rigid->links.rows[group->first_row + (sweep % 2 ? group->row_count - 1 - i : i)];
            if (row->mobility == 0)
                continue;
            const double change = residual_of(rigid, row) / (row->mobility + row->softness);
            row_add_impulse(rigid, row, bounded(row, row->impulse - change) - row->impulse);
        }
}

/* A `share` of -1 takes back what was recorded. */
static void record_impulses(struct links *links, const struct link_group *group, double kick,
                            double share) {
    for (uint32_t k = 0; k < group->link_count; k++) {
        struct link *link = &links->items[links->order[group->first_link + k]];
        struct link_row *rows = links->rows + link->first_row;
        for (uint32_t i = 0; i < link->rows; i++)
            rows[i].force = rows[i].impulse / kick;
        const dvec impulse = link_is_joint(link)
                                 ? (dvec){rows[0].impulse, rows[1].impulse, rows[2].impulse}
                                 : (dvec){rows[0].impulse, 0, 0};
        link->impulse = dvec_add_scaled(link->impulse, impulse, -share);
    }
}

static bool needs_solving(const struct group_job *job, const struct link_group *group) {
    const struct rigid *rigid = job->rigid;
    for (uint32_t i = 0; i < group->link_count; i++) {
        const uint32_t link = rigid->links.order[group->first_link + i];
        const uint32_t *body = rigid->links.items[link].definition.body;
        if ((!job->again || rigid->body_colors[body[0]] || rigid->body_colors[body[1]]) &&
            link_is_active(rigid, link))
            return true;
    }
    return false;
}

static void solve_groups(void *context, struct pool_chunk chunk) {
    const struct group_job *job = context;
    struct links *links = &job->rigid->links;
    for (size_t g = chunk.begin; g < chunk.end; g++) {
        const struct link_group *group = &links->groups[g];
        if (!needs_solving(job, group))
            continue;
        if (job->again)
            record_impulses(links, group, job->substep.kick, -1);
        for (uint32_t i = 0; !job->again && i < group->link_count; i++)
            link_prepare_rows(job->rigid, links->order[group->first_link + i], job->substep);
        if (group->direct)
            solve_directly(job->rigid, group, job->substep, job->again);
        else
            solve_by_sweeps(job->rigid, group);
        record_impulses(links, group, job->substep.kick, 1);
    }
}

static void run_job(struct group_job job) {
    const struct links *links = &job.rigid->links;
    const size_t links_in_chunk = 64;
    if (links->group_count > 0)
        pool_for(job.rigid->pool, links->group_count,
                 1 + links_in_chunk * links->group_count / links->soft_start, solve_groups, &job);
}

void links_solve(struct rigid *rigid, struct substep substep) {
    run_job((struct group_job){rigid, substep, false});
}

void links_solve_again(struct rigid *rigid, struct substep substep) {
    run_job((struct group_job){rigid, substep, true});
}
