#include "kinetty/physics/web_contacts.h"

/* Twice what the densest packing of equal balls needs. In a worse heap some pairs wait until the
 * others have moved apart. */
enum { PAIRS_PER_MASS = 12 };

/* These are fractions of the distance at which two masses touch. */
static const float SLACK = 0.25F;           /* for speed gained after the search */
static const float LONGEST_APPROACH = 1;    /* bounds the cost of a search, whatever the speeds */
static const float ALLOWED_OVERLAP = 0.01F; /* so that a clean impact shifts nobody */
static const float HOME_NEIGHBORS = 1.5F;

struct search {
    struct web_contacts *contacts;
    const struct web *web;
    float ahead;
};

double web_contacts_bytes(size_t masses) {
    return neighbors_bytes(masses) +
           (double)masses * (4 * sizeof(float) + PAIRS_PER_MASS * sizeof(struct web_pair));
}

void web_contacts_init(struct web_contacts *contacts, struct arena *arena, size_t masses) {
    *contacts = (struct web_contacts){.pair_capacity = PAIRS_PER_MASS * masses};
    contacts->x = ARENA_NEW(arena, float, masses);
    contacts->y = ARENA_NEW(arena, float, masses);
    contacts->z = ARENA_NEW(arena, float, masses);
    contacts->slot = ARENA_NEW(arena, int32_t, masses);
    contacts->pairs = ARENA_NEW(arena, struct web_pair, contacts->pair_capacity);
    neighbors_init(&contacts->cells, arena, masses);
}

static void consider_pair(void *context, uint32_t first, uint32_t second) {
    const struct search *search = context;
    struct web_contacts *contacts = search->contacts;
    const struct web *web = search->web;
    const int32_t a = contacts->slot[first], b = contacts->slot[second];
    const float touching = web->masses.radius[a] + web->masses.radius[b];
    if (contacts->home &&
        vec3_distance(contacts->home[a], contacts->home[b]) < HOME_NEIGHBORS * touching)
        return;
    const float approach = vec3_length(web_relative_velocity(web, a, b)) * search->ahead;
    if (vec3_length(web_gap(web, a, b)) < (1 + SLACK) * touching + approach &&
        (web_is_free(web, a) || web_is_free(web, b)) &&
        contacts->pair_count < contacts->pair_capacity)
        contacts->pairs[contacts->pair_count++] = (struct web_pair){a, b};
}

void web_contacts_find(struct web_contacts *contacts, const struct web *web, float ahead,
                       struct pool *pool) {
    struct neighbor_search search = {contacts->x, contacts->y, contacts->z};
    vec3 slowest = {INFINITY, INFINITY, INFINITY}, fastest = vec3_scale(slowest, -1);
    float touching = 0;
    for (int32_t i = 0; i < web->masses.end; i++) {
        if (!web_has_mass(web, i))
            continue;
        contacts->x[search.count] = web->masses.x[i];
        contacts->y[search.count] = web->masses.y[i];
        contacts->z[search.count] = web->masses.z[i];
        contacts->slot[search.count++] = i;
        slowest = vec3_min(web_velocity(web, i), slowest);
        fastest = vec3_max(web_velocity(web, i), fastest);
        touching = max_float(2 * web->masses.radius[i], touching);
    }
    contacts->pair_count = 0;
    if (touching == 0)
        return;
    search.radius = (1 + SLACK) * touching +
                    min_float(vec3_distance(slowest, fastest) * ahead, LONGEST_APPROACH * touching);
    neighbors_fit_bounds(&search);
    neighbors_build(&contacts->cells, pool, search);
    neighbors_visit_pairs(&contacts->cells, consider_pair, &(struct search){contacts, web, ahead});
}

static void separate(struct web *web, int32_t a, int32_t b, vec3 shift) {
    const float *weight = web->masses.inverse_mass;
    const float share = 1 / (weight[a] + weight[b]);
    web_set_position(web, a, vec3_add_scaled(web_position(web, a), shift, -weight[a] * share));
    web_set_position(web, b, vec3_add_scaled(web_position(web, b), shift, weight[b] * share));
}

static void bounce(struct web *web, int32_t a, int32_t b, vec3 normal,
                   struct web_contact_rules rules) {
    const struct web_masses *masses = &web->masses;
    const vec3 velocity = web_relative_velocity(web, a, b);
    const float approach = -vec3_dot(velocity, normal);
    if (!(approach > 0))
        return;
    const float rebound = (1 + masses->restitution[a] * masses->restitution[b]) * approach;
    const vec3 slide = vec3_add_scaled(velocity, normal, approach);
    const float slide_speed = vec3_length(slide), grip = rules.friction * rebound;
    const vec3 change = vec3_add_scaled(vec3_scale(normal, rebound), slide,
                                        slide_speed > grip ? -grip / slide_speed : -1);
    const vec3 impulse =
        vec3_scale(change, 1 / (masses->inverse_mass[a] + masses->inverse_mass[b]));
    web_push(web, a, vec3_scale(impulse, -1));
    web_push(web, b, impulse);
    web->collisions += approach > rules.gentle;
}

void web_contacts_resolve(const struct web_contacts *contacts, struct web *web,
                          struct web_contact_rules rules) {
    for (size_t i = 0; i < contacts->pair_count; i++) {
        const int32_t a = contacts->pairs[i].a, b = contacts->pairs[i].b;
        const float touching = web->masses.radius[a] + web->masses.radius[b];
        const vec3 gap = web_gap(web, a, b);
        if (!(vec3_dot(gap, gap) <= touching * touching))
            continue;
        const float distance = vec3_length(gap);
        const vec3 normal = distance > 0 ? vec3_scale(gap, 1 / distance) : (vec3){1, 0, 0};
        const float overlap = (1 - ALLOWED_OVERLAP) * touching - distance;
        if (rules.firm && overlap > 0)
            separate(web, a, b, vec3_scale(normal, overlap));
        bounce(web, a, b, normal, rules);
    }
}
