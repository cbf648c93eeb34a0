/* The bodies' share of the pressure equation. Its loops visit the faces that a body covers, but
 * for those in the grid's walls. */
#include "coupling_work.h"

enum { BODIES_PER_CHUNK = 2 };
static const float SEAL_TOLERANCE = 0.02F; /* cells */

/* The faces of one row that lie in a body's range. */
struct face_row {
    int axis, first, end;
    ptrdiff_t at, behind; /* entry 0 of the row; the step to the cell behind a face */
    vec3 unit, arm;       /* the axis; from the centre of mass to entry 0 */
};

struct response_job {
    const struct grid_coupling *coupling;
    const float *p, *unknown;
    float *image;
};

typedef void row_work(const struct response_job *job, int32_t body, struct face_row row);

static void for_each_row(const struct response_job *job, int32_t body, row_work *work) {
    const struct grid *grid = &job->coupling->solids->grid;
    const struct grid_range range = grid_solids_range(job->coupling->solids, (size_t)body);
    const vec3 center = body_center(&job->coupling->bodies.items[body]);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        int low[GRID_AXES], high[GRID_AXES];
        for (int along = 0; along < GRID_AXES; along++) {
            low[along] = max_int(range.low[along], along == axis);
            high[along] = min_int(range.high[along], grid->size[along]);
        }
        for (int k = low[GRID_Z]; k < high[GRID_Z]; k++) {
            for (int j = low[GRID_Y]; j < high[GRID_Y]; j++) {
                const vec3 start = grid_to_world(grid, grid_point((enum grid_place)axis, 0, j, k));
                work(job, body,
                     (struct face_row){axis, low[GRID_X], high[GRID_X], grid_index(grid, 0, j, k),
                                       grid->stride[axis],
                                       (vec3){axis == GRID_X, axis == GRID_Y, axis == GRID_Z},
                                       vec3_sub(start, center)});
            }
        }
    }
}

static float covered(const struct grid_solids *solids, int32_t body, int axis, ptrdiff_t at) {
    return solids->owner[axis][at] == body ? 1 - solids->fluid_fraction.along[axis][at] : 0;
}

/* Adds to the copy's impulse. The sums are long and nearly cancel, so they are in double. */
static void gather_row(const struct response_job *job, int32_t body, struct face_row row) {
    const struct grid_coupling *coupling = job->coupling;
    double total = 0, moment = 0;
    for (int i = row.first; i < row.end; i++) {
        const ptrdiff_t at = row.at + i;
        const double push =
            covered(coupling->solids, body, row.axis, at) * (job->p[at - row.behind] - job->p[at]);
        total += push;
        moment += push * i;
    }
    struct grid_coupled_body *coupled = &coupling->work->coupled[body];
    const dvec unit = dvec_scale(dvec_from_vec3(row.unit), coupling->cell_mass);
    dvec lever = dvec_scale(dvec_from_vec3(row.arm), total);
    lever.x += moment * coupling->solids->grid.spacing;
    coupled->push = dvec_add(coupled->push, dvec_scale(unit, total));
    coupled->twist = dvec_add(coupled->twist, dvec_cross(lever, unit));
}

static void gather_bodies(void *context, struct pool_chunk bodies) {
    const struct response_job *job = context;
    for (int32_t body = (int32_t)bodies.begin; body < (int32_t)bodies.end; body++) {
        struct grid_coupled_body *coupled = &job->coupling->work->coupled[body];
        coupled->push = coupled->twist = (dvec){0, 0, 0};
        if (!job->image || !body_is_fixed(&job->coupling->bodies.items[body]))
            for_each_row(job, body, gather_row);
        /* Its voxels would give it a small moment, and with no viscosity that would spin it up. */
        if (job->coupling->bodies.items[body].shape.kind == SHAPE_SPHERE)
            coupled->twist = (dvec){0, 0, 0};
    }
}

static void gather(struct response_job *job) {
    pool_for(job->coupling->solids->pool, job->coupling->bodies.count, BODIES_PER_CHUNK,
             gather_bodies, job);
}

static void scatter_row(const struct response_job *job, int32_t body, struct face_row row) {
    const struct grid_solids *solids = job->coupling->solids;
    const struct motion response = job->coupling->work->coupled[body].response;
    const vec3 swing = vec3_cross(row.unit, response.spin);
    const float start = vec3_dot(response.velocity, row.unit) + vec3_dot(swing, row.arm);
    const float slope = swing.x * solids->grid.spacing;
    for (int i = row.first; i < row.end; i++) {
        const ptrdiff_t at = row.at + i;
        const float flux = covered(solids, body, row.axis, at) * (start + slope * (float)i);
        if (flux == 0)
            continue;
        if (job->unknown[at] > 0)
            job->image[at] -= flux;
        if (job->unknown[at - row.behind] > 0)
            job->image[at - row.behind] += flux;
    }
}

double coupling_add_response(const void *context, const float *p, const float *unknown,
                             float *image) {
    const struct grid_coupling *coupling = context;
    struct response_job job = {coupling, p, unknown};
    job.image = image;
    gather(&job);
    double work = 0;
    for (int32_t index = 0; index < (int32_t)coupling->bodies.count; index++) {
        const struct body *body = &coupling->bodies.items[index];
        struct grid_coupled_body *coupled = &coupling->work->coupled[index];
        const vec3 push = dvec_to_vec3(coupled->push), twist = dvec_to_vec3(coupled->twist);
        coupled->response =
            (struct motion){vec3_scale(push, body->inverse_mass), body_spin_change(body, twist)};
        const double own = dvec_dot(coupled->push, dvec_from_vec3(coupled->response.velocity)) +
                           dvec_dot(coupled->twist, dvec_from_vec3(coupled->response.spin));
        if (own > 0)
            for_each_row(&job, index, scatter_row);
        work += own;
    }
    return work / coupling->cell_mass;
}

void coupling_apply_pressure(struct grid_coupling *coupling, const float *p) {
    gather(&(struct response_job){coupling, p});
    for (size_t n = 0; n < coupling->bodies.count; n++) {
        struct impulse *impulse = &coupling->bodies.items[n].impulse;
        const struct grid_coupled_body *coupled = &coupling->work->coupled[n];
        impulse->linear = vec3_add(impulse->linear, dvec_to_vec3(coupled->push));
        impulse->angular = vec3_add(impulse->angular, dvec_to_vec3(coupled->twist));
    }
    coupling_apply_impulses(coupling);
}

/* A face in one of the grid's walls. */
struct wall_face {
    int axis;
    ptrdiff_t at, inner, cell; /* the face, the next one inwards, and the cell between them */
    vec3 point, inwards;
};

/* The inward impulse on a body there, over a cell's mass. */
typedef float wall_push(const struct grid_coupling *coupling, int32_t body, struct wall_face face,
                        const void *context);

static void push_at_wall(struct grid_coupling *coupling, int32_t index, int side, wall_push *push,
                         const void *context) {
    const struct grid *grid = &coupling->solids->grid;
    const struct grid_range range = grid_solids_range(coupling->solids, (size_t)index);
    const int axis = side / 2, high = side % 2, a = (axis + 1) % GRID_AXES,
              b = (axis + 2) % GRID_AXES;
    const vec3 inwards =
        vec3_scale((vec3){axis == GRID_X, axis == GRID_Y, axis == GRID_Z}, high ? -1 : 1);
    const ptrdiff_t step = high ? -grid->stride[axis] : grid->stride[axis];
    struct body *body = &coupling->bodies.items[index];
    int face[GRID_AXES];
    face[axis] = high * grid->size[axis];
    if (face[axis] < range.low[axis] || face[axis] >= range.high[axis])
        return;
    for (face[b] = range.low[b]; face[b] < min_int(range.high[b], grid->size[b]); face[b]++) {
        for (face[a] = range.low[a]; face[a] < min_int(range.high[a], grid->size[a]); face[a]++) {
            const ptrdiff_t at = grid_index(grid, face[0], face[1], face[2]);
            const vec3 point =
                grid_to_world(grid, grid_point((enum grid_place)axis, face[0], face[1], face[2]));
            const struct wall_face wall = {axis, at, at + step, at + high * step, point, inwards};
            impulse_add(
                &body->impulse, body, point,
                vec3_scale(inwards, coupling->cell_mass * push(coupling, index, wall, context)));
        }
    }
}

static void push_at_walls(struct grid_coupling *coupling, bool fixed, wall_push *push,
                          const void *context) {
    for (int32_t index = 0; index < (int32_t)coupling->bodies.count; index++)
        for (int side = 0;
             side < 2 * GRID_AXES && body_is_fixed(&coupling->bodies.items[index]) == fixed; side++)
            push_at_wall(coupling, index, side, push, context);
}

static float hydrostatic_push(const struct grid_coupling *coupling, int32_t body,
                              struct wall_face face, const void *context) {
    const struct coupling_step *step = context;
    if (step->level && !(step->level[face.cell] < 0))
        return 0;
    return -step->dt * vec3_dot(step->gravity, face.inwards) *
           min_float(covered(coupling->solids, body, face.axis, face.at), 0.5F);
}

void grid_coupling_add_wall_pressure(struct grid_coupling *coupling, struct coupling_step step) {
    push_at_walls(coupling, false, hydrostatic_push, &step);
}

/* There is no gap where the body is as near to the wall's face as to the next one, or within it. */
static float sealed_push(const struct grid_coupling *coupling, int32_t index, struct wall_face face,
                         const void *pressure) {
    const struct body *body = &coupling->bodies.items[index];
    const float spacing = coupling->solids->grid.spacing;
    const float push = covered(coupling->solids, index, face.axis, face.inner) *
                       ((const float *)pressure)[face.cell];
    if (push == 0)
        return 0;
    const float inner = body_distance(body, vec3_add_scaled(face.point, face.inwards, spacing));
    return body_distance(body, face.point) < max_float(inner, 0) + SEAL_TOLERANCE * spacing ? -push
                                                                                            : 0;
}

void grid_coupling_seal_walls(struct grid_coupling *coupling, const float *pressure) {
    push_at_walls(coupling, true, sealed_push, pressure);
}
