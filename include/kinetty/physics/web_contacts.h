/* Collisions between the masses of a web: balls with each other, and cloth with itself.
 * A search lists the pairs that may soon touch, and serves several sub-steps. */
#ifndef KINETTY_PHYSICS_WEB_CONTACTS_H
#define KINETTY_PHYSICS_WEB_CONTACTS_H

#include "kinetty/physics/neighbors.h"
#include "kinetty/physics/web.h"

struct web_pair {
    int32_t a, b;
};

/* Working memory, which belongs to an arena. Nothing in it outlasts a step. */
struct web_contacts {
    /* If not NULL, where each mass lies in the flat cloth. Neighbours there never collide. */
    const vec3 *home;
    struct neighbors cells;
    float *x, *y, *z; /* of the masses that are there, without the empty slots */
    int32_t *slot;
    struct web_pair *pairs;
    size_t pair_count, pair_capacity;
};

struct web_contact_rules {
    float friction;
    float gentle; /* an approach slower than this is resting, and not counted as a collision */
    bool firm;    /* also moves overlapping masses apart */
};

double web_contacts_bytes(size_t masses);

/* The caller checks the arena. */
void web_contacts_init(struct web_contacts *contacts, struct arena *arena, size_t masses);

/* Lists the pairs that could touch within the time `ahead`. */
void web_contacts_find(struct web_contacts *contacts, const struct web *web, float ahead,
                       struct pool *pool);

/* Two touching, approaching masses exchange (1 + e1 e2) (approach speed) / (1/m1 + 1/m2). */
void web_contacts_resolve(const struct web_contacts *contacts, struct web *web,
                          struct web_contact_rules rules);

#endif
