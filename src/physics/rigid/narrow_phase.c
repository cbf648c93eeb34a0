/* Finds each pair's contact points, with those that may come to touch within the pass. */
#include "engine.h"

enum { PAIR_GRAIN = 64, MAX_ADVANCES = 3 };

/* Points nearer than this share of a body's thickness are kept, even if they do not approach. */
static const float NEAR = 0.04F;

/* A pair, with `a`'s origin as the origin: rounding is then the same anywhere in the world. */
struct encounter {
    struct collider a, b;
    vec3 wall_normal; /* zero unless b is a wall */
    float wall_offset;
    vec3 center_a, center_b;
    const struct rigid_motion *motion_a, *motion_b;
};

static uint32_t room_for_points(const struct rigid *rigid, const struct pair *pair) {
    const enum shape_kind a = rigid->bodies.items[pair->a].shape.kind;
    const enum shape_kind b =
        pair->b < rigid->bodies.count ? rigid->bodies.items[pair->b].shape.kind : SHAPE_BOX;
    return a == SHAPE_MESH || b == SHAPE_MESH       ? MAX_PAIR_POINTS
           : a == SHAPE_SPHERE || b == SHAPE_SPHERE ? 1
                                                    : MANIFOLD_POINTS;
}

static void place(const struct rigid *rigid, uint32_t index, vec3 origin, struct collider *collider,
                  vec3 *center) {
    const struct body *body = &rigid->bodies.items[index];
    *collider = (struct collider){&body->shape, body->transform, rigid->movers[index].samples};
    collider->transform.origin = vec3_sub(body->transform.origin, origin);
    *center = transform_point(&collider->transform, body->centroid);
}

static void meet(const struct rigid *rigid, struct pair *pair, struct encounter *e) {
    static const vec3 outward[WALL_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                             {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    const struct body *a = &rigid->bodies.items[pair->a];
    const vec3 origin = a->transform.origin;
    place(rigid, pair->a, origin, &e->a, &e->center_a);
    e->motion_a = &rigid->motions[pair->a];
    e->motion_b = &rigid->motions[mover_index(rigid, pair->b)];
    e->wall_normal = e->center_b = (vec3){0, 0, 0};
    pair->friction = a->friction;
    pair->restitution = a->restitution;
    if (pair->b < rigid->bodies.count) {
        const struct body *b = &rigid->bodies.items[pair->b];
        place(rigid, pair->b, origin, &e->b, &e->center_b);
        pair->friction = sqrtf(a->friction * b->friction);
        pair->restitution = max_float(a->restitution, b->restitution);
    } else {
        e->wall_normal = outward[pair->b - rigid->bodies.count];
        e->wall_offset = max_float(vec3_dot(e->wall_normal, vec3_sub(rigid->room.low, origin)),
                                   vec3_dot(e->wall_normal, vec3_sub(rigid->room.high, origin)));
    }
}

static int collide(const struct encounter *e, float margin, struct touch *touches) {
    if (is_nonzero(e->wall_normal))
        return collide_plane(&e->a, e->wall_normal, e->wall_offset, margin, touches);
    return e->a.samples || e->b.samples ? collide_mesh(&e->a, &e->b, margin, touches)
                                        : collide_convex(&e->a, &e->b, margin, touches);
}

/* How long the translation alone takes to bring the points within `gap`. */
static float time_to_close(const struct touch *touches, int count, vec3 velocity, float gap) {
    float time = INFINITY;
    for (int i = 0; i < count; i++) {
        const float speed = vec3_dot(velocity, touches[i].normal);
        if (touches[i].separation < 2 * gap)
            return 0;
        if (speed > 0)
            time = min_float(time, (touches[i].separation - gap) / speed);
    }
    return time;
}

/* Conservative advancement (Mirtich 1996): moves `a` up to the impact, so that the normal is the
 * one it will have then, and a near miss stays a miss. Returns how far it went. */
static vec3 advance(struct encounter *e, float horizon, float near, float margin,
                    struct touch *touches, int *count) {
    const vec3 velocity = vec3_sub(e->motion_a->velocity, e->motion_b->velocity);
    float time = 0;
    for (int i = 0; i < MAX_ADVANCES && !is_nonzero(e->wall_normal); i++) {
        const float wait = time_to_close(touches, *count, velocity, near / 2);
        if (wait == 0 || time + wait > horizon)
            break;
        time += wait;
        e->a.transform.origin = vec3_scale(velocity, time);
        *count = collide(e, margin, touches);
    }
    return e->a.transform.origin;
}

/* A pass takes a surface to be flat. With the normal that a rolling ball meets at the start, it
 * would be lifted out of a bowl's curve in every pass; with that of the middle it gains nothing. */
static void roll_half_way(struct encounter *e, float horizon, float near, float margin,
                          struct touch *touches, int *count) {
    if (is_nonzero(e->wall_normal) || *count == 0 || touches[0].separation >= near ||
        !((e->a.samples && e->b.shape->kind == SHAPE_SPHERE) ||
          (e->b.samples && e->a.shape->kind == SHAPE_SPHERE)))
        return;
    const vec3 velocity = vec3_sub(e->motion_a->velocity, e->motion_b->velocity);
    const vec3 normal = touches[0].normal;
    e->a.transform.origin =
        vec3_scale(vec3_add_scaled(velocity, normal, -vec3_dot(velocity, normal)), horizon / 2);
    *count = collide(e, margin, touches);
}

static void find_points(const struct rigid *rigid, struct pair *pair) {
    const struct mover *a = &rigid->movers[pair->a],
                       *b = &rigid->movers[mover_index(rigid, pair->b)];
    struct encounter e;
    meet(rigid, pair, &e);
    const float time = rigid->horizon;
    const float near = NEAR * min_float(a->thickness, b->thickness) +
                       time * time * vec3_distance(a->acceleration, b->acceleration);
    const float speed = vec3_distance(e.motion_a->velocity, e.motion_b->velocity) +
                        a->lever * vec3_length(e.motion_a->spin) +
                        b->lever * vec3_length(e.motion_b->spin);
    struct touch touches[MAX_PAIR_POINTS];
    int count = collide(&e, near + time * speed, touches);
    if (!is_nonzero(advance(&e, time, near, near + time * speed, touches, &count)))
        roll_half_way(&e, time, near, near + time * speed, touches, &count);
    const vec3 shift = e.a.transform.origin;
    bool may_touch = false;
    for (int i = 0; i < count; i++) {
        const struct touch touch = touches[i];
        struct contact_point *point = &rigid->points.items[pair->first + (uint32_t)i];
        *point =
            (struct contact_point){vec3_sub(touch.point, vec3_add(e.center_a, shift)),
                                   vec3_sub(touch_reversed(touch).point, e.center_b), touch.normal,
                                   touch.separation + vec3_dot(shift, touch.normal)};
        const vec3 closing =
            vec3_sub(motion_at(e.motion_a, point->arm_a), motion_at(e.motion_b, point->arm_b));
        may_touch |=
            point->separation < near + time * max_float(vec3_dot(closing, touch.normal), 0);
    }
    pair->count = may_touch ? (uint32_t)count : 0;
    if (may_touch)
        cache_recall(rigid, pair);
}

static void collide_pairs(void *context, struct pool_chunk chunk) {
    const struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end && !pool_canceled(rigid->pool); i++) {
        struct pair *pair = &rigid->pairs.items[i];
        if (rigid->movers[pair->a].active)
            find_points(rigid, pair);
        else
            cache_keep(rigid, pair, room_for_points(rigid, pair));
    }
}

/* The contacts keep the inertia that a body had when the pass began. The error of that grows with
 * the turn, and with how much the inertia differs between directions. */
static void limit_motion(struct mover *mover, const struct body *body, float other_thickness,
                         bool touching) {
    const float size = max_float(other_thickness, 0.25F * mover->thickness);
    mover->max_stray = min_float(mover->max_stray, 0.25F * size);
    if (touching && mover->lever > 0)
        mover->max_turn =
            body_is_fixed(body)
                ? 0.2F
                : min_float(0.2F, least_half_size(&body->shape) / mover->lever + 0.01F);
}

bool find_contacts(struct rigid *rigid) {
    size_t total = 0;
    for (size_t i = 0; i < rigid->pairs.count; i++) {
        rigid->pairs.items[i].first = (uint32_t)total;
        total += room_for_points(rigid, &rigid->pairs.items[i]);
    }
    if (!ARRAY_RESERVE(&rigid->points, total))
        return false;
    pool_for(rigid->pool, rigid->pairs.count, PAIR_GRAIN, collide_pairs, rigid);
    for (size_t i = 0; i < rigid->pairs.count; i++) {
        const struct pair *pair = &rigid->pairs.items[i];
        struct mover *a = &rigid->movers[pair->a], *b = &rigid->movers[mover_index(rigid, pair->b)];
        limit_motion(a, &rigid->bodies.items[pair->a], b->thickness, pair->count > 0);
        if (pair->b < rigid->bodies.count)
            limit_motion(b, &rigid->bodies.items[pair->b], a->thickness, pair->count > 0);
    }
    return true;
}
