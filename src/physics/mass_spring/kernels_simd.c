#include "kernels.h"
#include "kinetty/base/simd_shuffle.h"
#include "kinetty/base/simd_vec.h"

/* Added to a squared length, so that a link or a triangle with no size gives no force. */
static const float TINY = 1e-30F;

SIMD_INLINE vfloat least(vvec3 a) {
    return vf_min(a.x, vf_min(a.y, a.z));
}

SIMD_INLINE vfloat length_of(vvec3 a) {
    return vf_sqrt(TINY + a.x * a.x + a.y * a.y + a.z * a.z);
}

SIMD_INLINE vvec3 positions(const struct network_masses *masses, int32_t at) {
    return vv_load(masses->x, masses->y, masses->z, (size_t)at);
}

SIMD_INLINE vvec3 velocities(const struct network_masses *masses, int32_t at) {
    return vv_load(masses->vx, masses->vy, masses->vz, (size_t)at);
}

SIMD_INLINE void set_positions(const struct network_masses *masses, int32_t at, vvec3 value) {
    vv_store(masses->x, masses->y, masses->z, (size_t)at, value);
}

SIMD_INLINE void set_velocities(const struct network_masses *masses, int32_t at, vvec3 value) {
    vv_store(masses->vx, masses->vy, masses->vz, (size_t)at, value);
}

static void apply_gravity(struct mass_spring *network, vec3 gravity,
                          struct mass_spring_substep substep) {
    const struct network_masses masses = network->masses;
    for (int32_t i = 0; i < masses.end; i += VF_LANES) {
        const vfloat weight = vf_load(masses.inverse_mass + i);
        const vfloat rate = vf_load(masses.drag + i) * weight;
        const vfloat duration = vf_keep(weight > 0, substep.length / (1 + rate * substep.ahead));
        const vvec3 velocity = velocities(&masses, i);
        const vvec3 acceleration = vv_add_scaled(vv_splat(gravity), velocity, -rate);
        set_velocities(&masses, i, vv_add_scaled(velocity, acceleration, duration));
    }
}

/* The force over the air's density. With u the air's velocity past a triangle of area A, normal n
 * and c = n.u / |u|, it is A/2 |u| ((DRAG c^2 + FRICTION) u + LIFT c (|u| n - c u)). */
SIMD_INLINE vvec3 air_force(vvec3 stream, vfloat speed, vvec3 normal, vfloat twice_area) {
    const vfloat facing = vv_dot(stream, normal) / (speed * twice_area);
    const vfloat along = (AIR_DRAG - AIR_LIFT) * facing * facing + AIR_FRICTION;
    const vvec3 sum =
        vv_add_scaled(vv_scale(stream, along * twice_area), normal, AIR_LIFT * facing * speed);
    return vv_scale(sum, 0.25F * speed);
}

SIMD_INLINE void apply_aerodynamics_to(const struct cloth *cloth,
                                       const struct network_masses *masses, int32_t quad,
                                       const int32_t corners[3], float duration) {
    const vvec3 origin = positions(masses, corners[0]);
    const vvec3 normal = vv_cross(vv_sub(positions(masses, corners[1]), origin),
                                  vv_sub(positions(masses, corners[2]), origin));
    vvec3 stream = {vf_load(cloth->wind_x + quad), vf_load(cloth->wind_y + quad),
                    vf_load(cloth->wind_z + quad)};
    vfloat weights = vf_splat(0);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        stream = vv_add_scaled(stream, velocities(masses, corners[i]), vf_splat(-1.0F / 3));
        weights += vf_load(masses->inverse_mass + corners[i]);
    }
    const vfloat speed = length_of(stream), twice_area = length_of(normal);
    /* Each corner takes a third. Implicit Euler, so light cloth is brought to the wind's speed,
     * but not beyond it. */
    const vfloat third = vf_load(cloth->whole + quad) * (cloth->air_density * duration / 3);
    const vfloat share = third / (1 + third * weights * twice_area * speed * (AIR_DRAG / 4));
    const vvec3 impulse = vv_scale(air_force(stream, speed, normal, twice_area), share);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        set_velocities(masses, corners[i],
                       vv_add_scaled(velocities(masses, corners[i]), impulse,
                                     vf_load(masses->inverse_mass + corners[i])));
}

static void apply_aerodynamics(struct cloth *cloth, float duration) {
    const struct network_masses masses = cloth->network->masses;
    for (size_t i = 0; i < cloth->triangle_count; i++) {
        const struct cloth_triangles at = cloth->triangles[i];
        for (int32_t lane = 0; lane < BUNDLE_SIZE; lane += VF_LANES)
            apply_aerodynamics_to(cloth, &masses, at.quad + lane,
                                  (const int32_t[]){at.a + lane, at.b + lane, at.c + lane},
                                  duration);
    }
}

/* Returns how many of them broke. */
SIMD_INLINE int solve_bundle(const struct network_masses *masses, const struct springs *links,
                             struct spring_bundle at, struct mass_spring_substep substep) {
    const vvec3 velocity_a = velocities(masses, at.a), velocity_b = velocities(masses, at.b);
    const vvec3 gap = vv_add_scaled(vv_sub(positions(masses, at.b), positions(masses, at.a)),
                                    vv_sub(velocity_b, velocity_a), vf_splat(substep.ahead));
    const vfloat weight_a = vf_load(masses->inverse_mass + at.a);
    const vfloat weight_b = vf_load(masses->inverse_mass + at.b);
    const vfloat stiffness = vf_load(links->stiffness + at.link), length = length_of(gap);
    const vfloat yielding = 1 + stiffness * (weight_a + weight_b) * (substep.ahead * substep.ahead);
    const vfloat hooke = stiffness * (length - vf_load(links->rest + at.link));
    const vfloat force_per_length = hooke / (yielding * length);
    set_velocities(masses, at.a,
                   vv_add_scaled(velocity_a, gap, force_per_length * (weight_a * substep.length)));
    set_velocities(masses, at.b,
                   vv_add_scaled(velocity_b, gap, force_per_length * (weight_b * -substep.length)));
    const vint breaks = hooke > yielding * vf_load(links->strength + at.link);
    if (!vi_bits(breaks))
        return 0;
    vf_store(links->stiffness + at.link, vf_keep(~breaks, stiffness));
    return __builtin_popcount(vi_bits(breaks));
}

static void solve_bundles(struct mass_spring *network, struct mass_spring_substep substep) {
    const struct network_masses masses = network->masses;
    const struct springs links = network->links;
    int broken = 0;
    for (size_t i = 0; i < network->bundle_count; i++) {
        const struct spring_bundle at = network->bundles[i];
        for (int32_t lane = 0; lane < BUNDLE_SIZE; lane += VF_LANES)
            broken += solve_bundle(&masses, &links,
                                   (struct spring_bundle){at.link + lane, at.a + lane, at.b + lane},
                                   substep);
    }
    network->broken += (uint64_t)broken;
}

struct wall {
    vvec3 normal;
    vfloat distance; /* of each mass's centre */
    float friction;
    bool firm; /* it also lifts out what has sunk in */
};

SIMD_INLINE vint touches(const struct network_masses *masses, int32_t at, vfloat distance) {
    return (distance <= vf_load(masses->radius + at) * (1 + TOUCHING)) &
           (vf_load(masses->inverse_mass + at) > 0);
}

SIMD_INLINE void rebound(const struct network_masses *masses, int32_t at, struct wall wall) {
    const vfloat radius = vf_load(masses->radius + at);
    const vint touching = touches(masses, at, wall.distance);
    if (!vi_bits(touching))
        return;
    const vfloat zero = vf_splat(0);
    const vfloat depth = vf_keep(touching, vf_max(radius - wall.distance, zero));
    if (wall.firm)
        set_positions(masses, at, vv_add_scaled(positions(masses, at), wall.normal, depth));
    const vvec3 velocity = velocities(masses, at);
    const vfloat approach = -vv_dot(velocity, wall.normal);
    const vfloat kick =
        vf_keep(touching, vf_max(approach, zero) * (1 + vf_load(masses->restitution + at)));
    const vvec3 slide = vv_add_scaled(velocity, wall.normal, approach);
    const vfloat grip = vf_min(wall.friction * kick / length_of(slide), vf_splat(1));
    set_velocities(masses, at,
                   vv_add_scaled(vv_add_scaled(velocity, wall.normal, kick), slide, -grip));
}

static void collide_with_each_wall(const struct network_masses *masses, int32_t at,
                                   const struct mass_spring_rules *rules) {
    const vvec3 above = vv_sub(positions(masses, at), vv_splat(rules->low));
    const vvec3 below = vv_sub(vv_splat(rules->high), positions(masses, at));
    const vfloat distances[] = {above.x, below.x, above.y, below.y, below.z, above.z};
    static const vec3 NORMALS[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(NORMALS); i++)
        rebound(masses, at,
                (struct wall){.normal = vv_splat(NORMALS[i]),
                              .distance = distances[i],
                              .friction = rules->friction,
                              .firm = rules->method == METHOD_XPBD || NORMALS[i].z > 0});
}

static void collide_with_walls(struct mass_spring *network, const struct mass_spring_rules *rules) {
    const struct network_masses masses = network->masses;
    const vvec3 low = vv_splat(rules->low), high = vv_splat(rules->high);
    for (int32_t i = 0; i < masses.end; i += VF_LANES) {
        const vvec3 position = positions(&masses, i);
        const vfloat nearest = vf_min(least(vv_sub(position, low)), least(vv_sub(high, position)));
        if (vi_bits(touches(&masses, i, nearest)))
            collide_with_each_wall(&masses, i, rules);
    }
}

/* Only the masses within the body's bounding sphere and bounding box get the exact test. */
static void collide_with_body(struct mass_spring *network, struct body_proxy *proxy,
                              float friction) {
    const struct network_masses masses = network->masses;
    const struct body *body = &proxy->body;
    const struct bounds bounds = body_bounds(body);
    const vvec3 low = vv_splat(bounds.low), high = vv_splat(bounds.high);
    const vvec3 center = vv_splat(body->transform.origin);
    const float radius = body->shape.kind == SHAPE_SPHERE ? body->shape.half_size.x
                                                          : vec3_length(body->shape.half_size);
    for (int32_t i = 0; i < masses.end; i += VF_LANES) {
        const vvec3 position = positions(&masses, i);
        const vfloat outside = -vf_min(least(vv_sub(position, low)), least(vv_sub(high, position)));
        const vfloat gap = vf_max(outside, length_of(vv_sub(position, center)) - radius);
        for (unsigned near = vi_bits(touches(&masses, i, gap)); near; near &= near - 1)
            body_proxy_collide(proxy, network, i + __builtin_ctz(near), friction);
    }
}

SIMD_INLINE vfloat stop_between(vfloat place, float low, float high, vint moves) {
    return vf_select(moves, vf_clamp(place, vf_splat(low), vf_splat(high)), place);
}

/* Under XPBD no centre passes a wall. From far beyond it, links would hurl a mass back by more than
 * the wall then lifts it out, and a long sub-step would gain energy without end. */
static void drift(struct mass_spring *network, const struct mass_spring_rules *rules,
                  float duration) {
    const struct network_masses masses = network->masses;
    const vec3 low = rules->low, high = rules->high;
    const vint confined = vi_splat(rules->method == METHOD_XPBD ? -1 : 0);
    for (int32_t i = 0; i < masses.end; i += VF_LANES) {
        const vint moves = confined & (vf_load(masses.inverse_mass + i) > 0);
        const vvec3 place =
            vv_add_scaled(positions(&masses, i), velocities(&masses, i), vf_splat(duration));
        set_positions(&masses, i,
                      (vvec3){stop_between(place.x, low.x, high.x, moves),
                              stop_between(place.y, low.y, high.y, moves),
                              stop_between(place.z, low.z, high.z, moves)});
    }
}

const struct mass_spring_kernels SIMD_EXPORT(mass_spring_kernels) = {
    apply_gravity, apply_aerodynamics, solve_bundles, collide_with_walls, collide_with_body, drift};
