/* Collisions between the masses of a network: balls with each other, and cloth with itself.
 * A search lists the pairs that may soon touch, and serves several sub-steps. */
#ifndef KINETTY_PHYSICS_MASS_SPRING_CONTACTS_H
#define KINETTY_PHYSICS_MASS_SPRING_CONTACTS_H

#include "kinetty/physics/mass_spring.h"
#include "kinetty/physics/neighbors.h"

struct mass_pair {
    int32_t a, b;
};

/* Working memory, which belongs to an arena. Nothing in it outlasts a step. */
struct mass_contacts {
    /* If not NULL, where each mass lies in the flat cloth. Neighbours there never collide. */
    const vec3 *home;
    struct neighbors cells;
    float *x, *y, *z; /* of the masses that are there, without the empty slots */
    int32_t *slot;
    struct mass_pair *pairs;
    size_t pair_count, pair_capacity;
};

struct mass_contact_rules {
    float friction;
    float gentle; /* an approach slower than this is resting, and not counted as a collision */
    bool firm;    /* also moves overlapping masses apart */
};

double mass_contacts_bytes(size_t masses);

/* The caller checks the arena. */
void mass_contacts_init(struct mass_contacts *contacts, struct arena *arena, size_t masses);

/* Lists the pairs that could touch within the time `ahead`. */
void mass_contacts_find(struct mass_contacts *contacts, const struct mass_spring *network,
                        float ahead, struct pool *pool);

/* Two touching, approaching masses exchange (1 + e1 e2) (approach speed) / (1/m1 + 1/m2). */
void mass_contacts_resolve(const struct mass_contacts *contacts, struct mass_spring *network,
                           struct mass_contact_rules rules);

#endif
