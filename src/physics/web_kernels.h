/* The vector loops of web_step. */
#ifndef KINETTY_PHYSICS_WEB_KERNELS_H
#define KINETTY_PHYSICS_WEB_KERNELS_H

#include "kinetty/physics/web_step.h"

/* Of a flat plate: drag across the stream, lift, and the friction of its two skins along it. */
#define AIR_DRAG 1.2F
#define AIR_LIFT 1.15F
#define AIR_FRICTION 0.02F

struct web_substep {
    float length;
    float ahead; /* how far forces look ahead: 0 for the explicit method, the length for XPBD */
};

struct web_kernels {
    /* Gravity, and each mass's own drag. */
    void (*fall)(struct web *web, float gravity, struct web_substep substep);
    void (*blow)(struct sheet *sheet, float duration);
    void (*pull_bundles)(struct web *web, struct web_substep substep);
    void (*hit_walls)(struct web *web, const struct web_rules *rules);
    void (*hit_obstacle)(struct web *web, struct web_obstacle obstacle, float friction);
    void (*drift)(struct web *web, const struct web_rules *rules, float duration);
};

SIMD_DECLARE(struct web_kernels, web_kernels);

#endif
