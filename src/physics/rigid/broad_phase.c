/* Sort and sweep along the axis on which the bodies are most spread. */
#include "engine.h"

#include <string.h>

/* Only a heap of bodies in one place has more. The rest are found as it comes apart. */
enum { MAX_PAIRS_PER_BODY = 64 };

static int widest_axis(const struct rigid *rigid) {
    dvec sum = {0, 0, 0}, squares = {0, 0, 0};
    for (size_t i = 0; i < rigid->bodies.count; i++) {
        const dvec c = dvec_from_vec3(rigid->bodies.items[i].transform.origin);
        sum = dvec_add(sum, c);
        squares = dvec_add(squares, (dvec){c.x * c.x, c.y * c.y, c.z * c.z});
    }
    const dvec spread = dvec_sub(dvec_scale(squares, (double)rigid->bodies.count),
                                 (dvec){sum.x * sum.x, sum.y * sum.y, sum.z * sum.z});
    return spread.z > fmax(spread.x, spread.y) ? 2 : spread.y > spread.x;
}

static size_t sort_bounds(struct rigid *rigid) {
    const int first = widest_axis(rigid);
    size_t count = 0;
    for (uint32_t i = 0; i < rigid->bodies.count; i++)
        if (!rigid->bodies.items[i].absent)
            rigid->sweep_order[count++] = (struct sort_item){
                sort_key_of_float(vec3_component(rigid->movers[i].bounds.low, first)), i};
    sort_items(rigid->sweep_order, rigid->sweep_spare, count);
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < count; i++) {
            const struct bounds *bounds = &rigid->movers[rigid->sweep_order[i].index].bounds;
            rigid->sweep.low[axis][i] = vec3_component(bounds->low, (first + axis) % 3);
            rigid->sweep.high[axis][i] = vec3_component(bounds->high, (first + axis) % 3);
        }
    for (size_t i = count; i <= count + SIMD_MAX_LANES; i++)
        rigid->sweep.low[0][i] = INFINITY;
    return count;
}

static bool add_pair(struct rigid *rigid, uint32_t one, uint32_t other) {
    const bool one_fixed = rigid->motions[one].inverse_mass == 0;
    const bool other_fixed = rigid->motions[other].inverse_mass == 0;
    if ((one_fixed && other_fixed) || links_prevent_contact(rigid, one, other))
        return true;
    const bool swap = one_fixed || (!other_fixed && other < one);
    return ARRAY_PUSH(&rigid->found_pairs, (struct pair){swap ? other : one, swap ? one : other});
}

static bool add_walls(struct rigid *rigid, uint32_t body) {
    const struct bounds *bounds = &rigid->movers[body].bounds;
    for (int wall = 0; wall < WALL_COUNT; wall++) {
        const int axis = wall / 2;
        const bool near =
            wall % 2 ? vec3_component(bounds->high, axis) > vec3_component(rigid->room.high, axis)
                     : vec3_component(bounds->low, axis) < vec3_component(rigid->room.low, axis);
        const struct pair pair = {body, (uint32_t)rigid->bodies.count + (uint32_t)wall};
        if (near && !ARRAY_PUSH(&rigid->found_pairs, pair))
            return false;
    }
    return true;
}

/* A counting sort by `a`. */
static bool order_pairs(struct rigid *rigid) {
    const struct pair *found = rigid->found_pairs.items;
    const size_t count = rigid->found_pairs.count;
    uint32_t *next = rigid->body_counts;
    if (!ARRAY_RESERVE(&rigid->pairs, count))
        return false;
    memset(next, 0, (rigid->bodies.count + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[found[i].a + 1]++;
    for (size_t body = 0; body < rigid->bodies.count; body++)
        next[body + 1] += next[body];
    for (size_t i = 0; i < count; i++)
        rigid->pairs.items[next[found[i].a]++] = found[i];
    rigid->pairs.count = count;
    return true;
}

bool find_pairs(struct rigid *rigid) {
    const size_t count = sort_bounds(rigid), limit = MAX_PAIRS_PER_BODY * count;
    const struct sort_item *order = rigid->sweep_order;
    rigid->found_pairs.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t body = order[i].index;
        if (rigid->has_room && rigid->motions[body].inverse_mass > 0 && !add_walls(rigid, body))
            return false;
        const size_t hits = rigid->found_pairs.count < limit
                                ? SIMD_KERNELS(contact_kernels)->overlaps(&rigid->sweep, i)
                                : 0;
        for (size_t k = 0; k < hits; k++)
            if (!add_pair(rigid, body, order[rigid->sweep.hits[k]].index))
                return false;
    }
    return order_pairs(rigid);
}
