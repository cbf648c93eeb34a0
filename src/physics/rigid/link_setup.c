/* Measures the links as placed, groups them, and orders each group's rows for a narrow matrix. */
#include "links.h"

#include <assert.h>
#include <string.h>

/* In rad/s: a link that would ring faster than the first is a constraint. A rigid one rings at
 * about the second, which shares a load among redundant members and keeps the matrix definite. */
static const double MAX_SOFT_FREQUENCY = 1000, RIGID_FREQUENCY = 1e5;
/* Multiplications in a factorisation, for each row and for any group. */
static const double MAX_DIRECT_COST_PER_ROW = 500, MAX_DIRECT_COST = 1e7;

struct setup {
    struct links *links;
    const struct body *bodies;
    size_t body_count;
    uint32_t *link_visit, *body_visit; /* the last search that reached each */
    uint32_t *body_row;                /* the first row that moves each body */
    uint32_t search;
};

/* A bound on the acceleration that a unit force gives the end. */
static double end_mobility(const struct link *link, const struct body *bodies, int end) {
    const struct body *body = &bodies[link->definition.body[end]];
    const vec3 *rows = body->inverse_inertia;
    return body->inverse_mass +
           dvec_dot(link->arm[end], link->arm[end]) * (rows[0].x + rows[1].y + rows[2].z);
}

static void measure_joint(struct link *link, const struct rigid_pose poses[2]) {
    const struct rigid_link *definition = &link->definition;
    const bool hinge = definition->kind == RIGID_HINGE;
    const dvec at =
        dvec_add(poses[0].center, quaternion_rotate(poses[0].orientation, link->arm[0]));
    link->arm[1] = quaternion_unrotate(poses[1].orientation, dvec_sub(at, poses[1].center));
    link->position_rows = hinge ? 5 : 3;
    link->rows = definition->damping > 0 || (hinge && definition->motor) ? 6 : link->position_rows;
    if (!hinge)
        return;
    const dvec axis = dvec_normalize(dvec_from_vec3(definition->axis));
    assert(dvec_length(axis) > 0);
    const dvec across =
        dvec_normalize(dvec_cross(axis, fabs(axis.x) > 0.6 ? (dvec){0, 1, 0} : (dvec){1, 0, 0}));
    link->axis = quaternion_unrotate(poses[0].orientation, axis);
    link->across[0] = quaternion_unrotate(poses[1].orientation, across);
    link->across[1] = quaternion_unrotate(poses[1].orientation, dvec_cross(axis, across));
}

static struct link measure(const struct rigid_link *definition, const struct body *bodies) {
    struct link link = {.definition = *definition, .stiffness = definition->stiffness};
    struct rigid_pose poses[2];
    for (int end = 0; end < 2; end++) {
        const struct body *body = &bodies[definition->body[end]];
        poses[end] = pose_of_body(body);
        link.arm[end] = dvec_from_vec3(vec3_sub(definition->end[end], body->centroid));
    }
    if (link_is_joint(&link)) {
        measure_joint(&link, poses);
        return link;
    }
    dvec arms[2];
    const double placed = dvec_length(link_span(&link, poses, arms));
    /* A length that differs from the placed one by rounding alone would strain a braced frame. */
    const bool as_placed =
        !definition->has_length || fabs(definition->length - placed) < 1e-5 * placed;
    link.length = as_placed ? placed : definition->length;
    const double mobility = end_mobility(&link, bodies, 0) + end_mobility(&link, bodies, 1);
    link.soft =
        link.stiffness > 0 && link.stiffness * mobility < MAX_SOFT_FREQUENCY * MAX_SOFT_FREQUENCY;
    link.position_rows = link.rows = link.soft ? 0 : 1;
    link.spacer = definition->kind == RIGID_ROD && dvec_length(arms[0]) + dvec_length(arms[1]) == 0;
    return link;
}

static void list_by_body(struct links *links, size_t body_count) {
    uint32_t *start = links->body_start;
    for (size_t i = 0; i < 2 * links->count; i++)
        start[links->items[i / 2].definition.body[i % 2]]++;
    for (size_t body = 0; body < body_count; body++)
        start[body + 1] += start[body];
    for (size_t i = 2 * links->count; i-- > 0;)
        links->body_links[--start[links->items[i / 2].definition.body[i % 2]]] = (uint32_t)(i / 2);
}

/* Breadth first, through free bodies. Returns how many links it put in `found`. */
static uint32_t search_group(struct setup *setup, uint32_t seed, uint32_t *found) {
    const struct links *links = setup->links;
    uint32_t count = 0;
    found[count++] = seed;
    setup->link_visit[seed] = ++setup->search;
    for (uint32_t i = 0; i < 2 * count; i++) {
        const uint32_t body = links->items[found[i / 2]].definition.body[i % 2];
        if (body_is_fixed(&setup->bodies[body]) || setup->body_visit[body] == setup->search)
            continue;
        setup->body_visit[body] = setup->search;
        for (uint32_t k = links->body_start[body]; k < links->body_start[body + 1]; k++) {
            const uint32_t next = links->body_links[k];
            if (!links->items[next].soft && setup->link_visit[next] != setup->search) {
                setup->link_visit[next] = setup->search;
                found[count++] = next;
            }
        }
    }
    return count;
}

/* Numbers the rows, and returns the multiplications that a factorisation takes. */
static double number_rows(struct setup *setup, struct link_group *group) {
    struct links *links = setup->links;
    double cost = 0;
    for (uint32_t i = 0; i < group->link_count; i++) {
        struct link *link = &links->items[links->order[group->first_link + i]];
        uint32_t first = link->first_row = group->first_row + group->row_count;
        for (int end = 0; end < 2; end++) {
            uint32_t *row = &setup->body_row[link->definition.body[end]];
            if (body_is_fixed(&setup->bodies[link->definition.body[end]]))
                continue;
            *row = (uint32_t)min_size(*row, link->first_row);
            first = (uint32_t)min_size(first, *row);
        }
        for (uint32_t row = link->first_row; row < link->first_row + link->rows; row++) {
            links->matrix.first_column[row] = first;
            cost += 0.5 * (row - first) * (row - first);
        }
        group->row_count += link->rows;
    }
    return cost;
}

/* In reverse Cuthill-McKee order, from a link at the far side of the group. */
static struct link_group make_group(struct setup *setup, uint32_t seed, struct link_group group) {
    uint32_t *order = setup->links->order + group.first_link;
    group.link_count = search_group(setup, seed, order);
    search_group(setup, order[group.link_count - 1], order);
    for (uint32_t i = 0, j = group.link_count - 1; i < j; i++, j--) {
        const uint32_t first = order[i];
        order[i] = order[j];
        order[j] = first;
    }
    const double cost = number_rows(setup, &group);
    group.direct = cost <= fmax(MAX_DIRECT_COST, MAX_DIRECT_COST_PER_ROW * group.row_count);
    group.work = (float)(10.0 * group.row_count + (group.direct ? cost / 30 : 0));
    return group;
}

/* Returns the count of the matrix's entries. */
static size_t make_groups(struct setup *setup) {
    struct links *links = setup->links;
    size_t entries = 0;
    struct link_group next = {0};
    memset(setup->body_row, 0xff, setup->body_count * sizeof *setup->body_row);
    for (uint32_t seed = 0; seed < links->count; seed++) {
        if (links->items[seed].soft || setup->link_visit[seed])
            continue;
        const struct link_group group = make_group(setup, seed, next);
        links->groups[links->group_count++] = group;
        next.first_link += group.link_count;
        next.first_row += group.row_count;
        for (uint32_t row = group.first_row; group.direct && row < next.first_row; row++) {
            links->matrix.start[row] = entries;
            entries += row + 1 - links->matrix.first_column[row];
        }
    }
    links->soft_start = next.first_link;
    for (uint32_t i = 0; i < links->count; i++)
        if (links->items[i].soft)
            links->order[next.first_link++] = i;
    return entries;
}

void links_create(struct links *links, const struct rigid_definition *definition,
                  struct arena *arena) {
    const size_t count = definition->link_count, body_count = definition->bodies.count;
    *links = (struct links){.items = ARENA_NEW(arena, struct link, count),
                            .count = count,
                            .force = ARENA_NEW(arena, float, count),
                            .broken = ARENA_NEW(arena, uint8_t, count),
                            .body_start = ARENA_NEW(arena, uint32_t, body_count + 1),
                            .body_links = ARENA_NEW(arena, uint32_t, 2 * count),
                            .order = ARENA_NEW(arena, uint32_t, count),
                            .groups = ARENA_NEW(arena, struct link_group, count)};
    size_t rows = 0;
    for (size_t i = 0; i < count && !arena->failed; i++) {
        const uint32_t *body = definition->links[i].body;
        assert(body[0] < body_count && body[1] < body_count && body[0] != body[1]);
        links->items[i] = measure(&definition->links[i], definition->bodies.items);
        rows += links->items[i].rows;
    }
    links->rows = ARENA_NEW(arena, struct link_row, rows);
    links->residual = ARENA_NEW(arena, double, rows);
    links->matrix.first_column = ARENA_NEW(arena, uint32_t, rows);
    links->matrix.start = ARENA_NEW(arena, size_t, rows);
    struct setup setup = {links,
                          definition->bodies.items,
                          body_count,
                          ARENA_NEW(arena, uint32_t, count),
                          ARENA_NEW(arena, uint32_t, body_count),
                          ARENA_NEW(arena, uint32_t, body_count)};
    if (arena->failed)
        return;
    list_by_body(links, body_count);
    links->matrix.values = ARENA_NEW(arena, double, make_groups(&setup));
}

/* Every rigid link of a group is a bar of one material and section. */
static void stiffen(struct links *links, const struct body *bodies,
                    const struct link_group *group) {
    const uint32_t *order = links->order + group->first_link;
    double lightest = INFINITY, heaviest = 0, longest = 0;
    for (uint32_t i = 0; i < group->link_count; i++) {
        const struct link *link = &links->items[order[i]];
        longest = fmax(longest, link->length);
        for (int end = 0; end < 2; end++) {
            const struct body *body = &bodies[link->definition.body[end]];
            lightest = fmin(lightest, body_is_fixed(body) ? INFINITY : body->mass);
            heaviest = fmax(heaviest, body_is_fixed(body) ? 0 : body->mass);
        }
    }
    for (uint32_t i = 0; i < group->link_count; i++) {
        struct link *link = &links->items[order[i]];
        if (link->definition.stiffness == 0 && heaviest > 0)
            link->stiffness = sqrt(lightest * heaviest) * RIGID_FREQUENCY * RIGID_FREQUENCY *
                              (link->length > 0 ? longest / link->length : 1);
    }
}

/* By Gershgorin's theorem. */
static float spring_frequency(const struct links *links, struct body_list bodies) {
    double most = 0;
    for (uint32_t body = 0; body < bodies.count; body++) {
        double sum = 0;
        for (uint32_t k = links->body_start[body]; k < links->body_start[body + 1]; k++) {
            const struct link *link = &links->items[links->body_links[k]];
            if (link->soft)
                sum += 2 * link->stiffness *
                       end_mobility(link, bodies.items, link->definition.body[1] == body);
        }
        most = fmax(most, sum);
    }
    return (float)sqrt(most);
}

void links_weigh(struct links *links, struct body_list bodies) {
    for (size_t i = 0; i < links->group_count; i++)
        stiffen(links, bodies.items, &links->groups[i]);
    links->spring_frequency =
        links->soft_start < links->count ? spring_frequency(links, bodies) : 0;
}
