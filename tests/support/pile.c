#include "pile.h"

#include "kinetty/base/random.h"

#include <stdlib.h>

enum { LAYERS = 10 };

static const float SPACING = 1.75F; /* in sides: just clear of each other at any angle */

struct pile *pile_create(int scale, struct pool *pool) {
    struct pile *pile = calloc(1, sizeof *pile);
    if (!pile)
        abort();
    const size_t count = PILE_BOXES * (size_t)scale;
    const size_t across = (size_t)ceil(sqrt((double)count / LAYERS));
    const float gap = SPACING * PILE_SIDE;
    pile->pool = pool;
    pile->bodies = (struct body_list){ARENA_NEW(&pile->arena, struct body, count), count};
    pile->room.high = vec3_scale((vec3){(float)across, (float)across, 2 * LAYERS}, gap);
    struct random random = {1};
    for (size_t i = 0; pile->bodies.items && i < count; i++) {
        const size_t x = i % across, y = i / across % across, z = i / across / across;
        const vec3 at = vec3_scale((vec3){(float)x + 0.5F, (float)y + 0.5F, (float)z + 0.5F}, gap);
        pile->bodies.items[i] =
            body_make(shape_box((vec3){PILE_SIDE, PILE_SIDE, PILE_SIDE}),
                      transform_from_euler(at, random_in_cube(&random, 180)), 8, false);
    }
    const struct rigid_definition definition = {pile->bodies, .room = &pile->room};
    pile->engine = rigid_create(&definition, &pile->arena, &(struct error){0});
    if (!pile->engine)
        abort();
    return pile;
}

void pile_destroy(struct pile *pile) {
    arena_free(&pile->arena);
    free(pile);
}

void pile_step(void *state) {
    const struct pile *pile = state;
    const struct rigid_forces forces = {{0, 0, -PILE_GRAVITY}};
    if (!rigid_step(pile->engine, forces, PILE_DT, pile->pool, &(struct error){0}))
        abort();
}

static float overlap_along(const struct transform *a, const struct transform *b, vec3 axis) {
    if (vec3_length(axis) < 1e-3F)
        return INFINITY;
    float reach = -fabsf(vec3_dot(axis, vec3_sub(a->origin, b->origin)));
    for (int i = 0; i < 3; i++)
        reach +=
            PILE_SIDE / 2 * (fabsf(vec3_dot(axis, a->axis[i])) + fabsf(vec3_dot(axis, b->axis[i])));
    return reach / vec3_length(axis);
}

static float overlap(const struct transform *a, const struct transform *b) {
    float least = INFINITY;
    for (int i = 0; i < 3; i++) {
        least =
            fminf(least, fminf(overlap_along(a, b, a->axis[i]), overlap_along(a, b, b->axis[i])));
        for (int j = 0; j < 3; j++)
            least = fminf(least, overlap_along(a, b, vec3_cross(a->axis[i], b->axis[j])));
    }
    return least;
}

double pile_penetration(const struct pile *pile) {
    const struct body *bodies = pile->bodies.items;
    float deepest = 0;
    for (size_t i = 0; i < pile->bodies.count; i++) {
        const struct bounds bounds = body_bounds(&bodies[i]);
        const vec3 out =
            vec3_max(vec3_sub(pile->room.low, bounds.low), vec3_sub(bounds.high, pile->room.high));
        deepest = fmaxf(deepest, fmaxf(out.x, fmaxf(out.y, out.z)));
        for (size_t j = 0; j < i; j++) {
            const vec3 apart = vec3_sub(bodies[i].transform.origin, bodies[j].transform.origin);
            if (vec3_dot(apart, apart) < 3 * PILE_SIDE * PILE_SIDE)
                deepest = fmaxf(deepest, overlap(&bodies[i].transform, &bodies[j].transform));
        }
    }
    return deepest / PILE_SIDE;
}
