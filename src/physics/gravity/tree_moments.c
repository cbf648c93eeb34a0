/* What a cell looks like from afar: its mass, centre, second moments and radius. */
#include "tree.h"

#include <math.h>

/* The angles of a source that holds the whole mass, as parts of theta. */
static const float WHOLE_ANGLE = 0.76F, WHOLE_TARGET_ANGLE = 0.36F;
static const float WIDEST_ANGLE = 0.85F; /* at 1, the expansions would diverge */

/* With fewer bodies than this, the moments that are left out do not average away. Such a cell is
 * cheap to sum body by body, so its angle is narrowed. */
static const float SMOOTH_BODIES = 12;

/* Light cells add little to a force, so they may be seen under a wider angle (Dehnen 2002); but a
 * cell of many light bodies may be a system of its own, and counts as heavy. The second angle
 * matters for a heavy point, such as a star among dust, whose error no other source evens out. */
static void set_angles(const struct tree *tree, struct tree_cell *cell) {
    const float share = max_float(cell->mass, (float)cell->count / (float)tree->job->bodies.count);
    const float eighth_root = sqrtf(sqrtf(sqrtf(1 / share)));
    const float smoothness = sqrtf(min_float((float)cell->count / SMOOTH_BODIES, 1));
    cell->theta =
        min_float(WHOLE_ANGLE * tree->theta * sqrtf(eighth_root * smoothness), WIDEST_ANGLE);
    cell->target_theta = WHOLE_TARGET_ANGLE * tree->theta * eighth_root;
}

/* Adds a part of the cell's mass at this offset from its centre; returns its distance squared. */
static inline float add_moments(float moments[MOMENT_COUNT], float share, float x, float y,
                                float z) {
    moments[MOMENT_XX] += share * x * x;
    moments[MOMENT_YY] += share * y * y;
    moments[MOMENT_ZZ] += share * z * z;
    moments[MOMENT_XY] += share * x * y;
    moments[MOMENT_XZ] += share * x * z;
    moments[MOMENT_YZ] += share * y * z;
    return x * x + y * y + z * z;
}

void tree_leaf_moments(const struct tree *tree, int32_t index) {
    struct tree_cell cell = tree->cells[index];
    struct tree_box box;
    const float *place[3], *mass = tree->bodies[0].field[TREE_MASS] + cell.begin;
    float lever[3] = {0};
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = tree->bodies[0].field[axis] + cell.begin;
        box.low[axis] = box.high[axis] = place[axis][0];
    }
    for (int32_t i = 0; i < cell.count; i++) {
        cell.mass += mass[i];
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            lever[axis] += mass[i] * (place[axis][i] - place[axis][0]);
            box.low[axis] = min_float(box.low[axis], place[axis][i]);
            box.high[axis] = max_float(box.high[axis], place[axis][i]);
        }
    }
    const float per_mass = cell.mass > 0 ? 1 / cell.mass : 0;
    for (int axis = 0; axis < 3; axis++)
        cell.center[axis] = place[axis][0] + lever[axis] * per_mass;
    float farthest = 0;
    for (int32_t i = 0; i < cell.count; i++) {
        const float square =
            add_moments(cell.moments, mass[i] * per_mass, place[0][i] - cell.center[0],
                        place[1][i] - cell.center[1], place[2][i] - cell.center[2]);
        farthest = max_float(farthest, mass[i] > 0 ? square : 0);
    }
    cell.radius = sqrtf(farthest);
    set_angles(tree, &cell);
    tree->cells[index] = cell;
    tree->boxes[index] = box;
}

static float distance_to_far_corner(const struct tree_box *box, const float from[3]) {
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float reach = max_float(from[axis] - box->low[axis], box->high[axis] - from[axis]);
        square += reach * reach;
    }
    return sqrtf(square);
}

void tree_parent_moments(const struct tree *tree, int32_t index) {
    struct tree_cell *cell = &tree->cells[index];
    const struct tree_cell *children = &tree->cells[cell->children];
    const struct tree_cell *heavy = &children[children[1].mass > children[0].mass];
    const struct tree_cell *light = &children[heavy == children];
    cell->mass = heavy->mass + light->mass;
    const float per_mass = cell->mass > 0 ? 1 / cell->mass : 0;
    for (int axis = 0; axis < 3; axis++)
        cell->center[axis] = lerp(heavy->center[axis], light->center[axis], light->mass * per_mass);
    for (const struct tree_cell *child = children; child < children + 2; child++) {
        const float share = child->mass * per_mass;
        for (int moment = 0; moment < MOMENT_COUNT; moment++)
            cell->moments[moment] += share * child->moments[moment];
        const float square =
            add_moments(cell->moments, share, child->center[0] - cell->center[0],
                        child->center[1] - cell->center[1], child->center[2] - cell->center[2]);
        if (child->mass > 0)
            cell->radius = max_float(cell->radius, sqrtf(square) + child->radius);
    }
    cell->radius =
        min_float(cell->radius, distance_to_far_corner(&tree->boxes[index], cell->center));
    set_angles(tree, cell);
}
