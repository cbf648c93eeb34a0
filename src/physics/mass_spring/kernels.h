/* The vector loops of mass_spring_step. */
#ifndef KINETTY_PHYSICS_MASS_SPRING_KERNELS_H
#define KINETTY_PHYSICS_MASS_SPRING_KERNELS_H

#include "kinetty/physics/mass_spring_step.h"

/* Of a flat plate: drag across the stream, lift, and the friction of its two skins along it. */
#define AIR_DRAG 1.2F
#define AIR_LIFT 1.15F
#define AIR_FRICTION 0.02F

struct mass_spring_substep {
    float length;
    float ahead; /* how far forces look ahead: 0 for the explicit method, the length for XPBD */
};

/* A mass this near a surface, in radii, still touches it: else rounding would lose its friction. */
#define TOUCHING 0.002F

struct mass_spring_kernels {
    /* Gravity, and each mass's own drag. */
    void (*apply_gravity)(struct mass_spring *network, vec3 gravity,
                          struct mass_spring_substep substep);
    void (*apply_aerodynamics)(struct cloth *cloth, float duration);
    void (*solve_bundles)(struct mass_spring *network, struct mass_spring_substep substep);
    void (*collide_with_walls)(struct mass_spring *network, const struct mass_spring_rules *rules);
    void (*collide_with_body)(struct mass_spring *network, struct body_proxy *proxy,
                              float friction);
    void (*drift)(struct mass_spring *network, const struct mass_spring_rules *rules,
                  float duration);
};

/* bodies.c: begin gives the number of proxies. */
size_t body_proxies_begin(const struct mass_spring *network, const struct mass_spring_rules *rules);
void body_proxy_advance(struct body_proxy *proxy, vec3 gravity, float duration);
void body_proxy_collide(struct body_proxy *proxy, struct mass_spring *network, int32_t mass,
                        float friction);

SIMD_DECLARE(struct mass_spring_kernels, mass_spring_kernels);

#endif
