#include "kinetty/physics/mass_spring_contacts.h"

/* Twice what the densest packing of equal balls needs. In a worse heap some pairs wait until the
 * others have moved apart. */
enum { PAIRS_PER_MASS = 12 };

/* These are fractions of the distance at which two masses touch. */
static const float SLACK = 0.25F;           /* for speed gained after the search */
static const float LONGEST_APPROACH = 1;    /* bounds the cost of a search, whatever the speeds */
static const float ALLOWED_OVERLAP = 0.01F; /* so that a clean impact shifts nobody */
static const float HOME_NEIGHBORS = 1.5F;

struct contact_search {
    struct mass_contacts *contacts;
    const struct mass_spring *network;
    float ahead;
};

double mass_contacts_bytes(size_t masses) {
    return neighbors_bytes(masses) +
           (double)masses * (4 * sizeof(float) + PAIRS_PER_MASS * sizeof(struct mass_pair));
}

void mass_contacts_init(struct mass_contacts *contacts, struct arena *arena, size_t masses) {
    *contacts = (struct mass_contacts){.pair_capacity = PAIRS_PER_MASS * masses};
    contacts->x = ARENA_NEW(arena, float, masses);
    contacts->y = ARENA_NEW(arena, float, masses);
    contacts->z = ARENA_NEW(arena, float, masses);
    contacts->slot = ARENA_NEW(arena, int32_t, masses);
    contacts->pairs = ARENA_NEW(arena, struct mass_pair, contacts->pair_capacity);
    neighbors_init(&contacts->cells, arena, masses);
}

static void consider_pair(void *context, uint32_t first, uint32_t second) {
    const struct contact_search *search = context;
    struct mass_contacts *contacts = search->contacts;
    const struct mass_spring *network = search->network;
    const int32_t a = contacts->slot[first], b = contacts->slot[second];
    const float touching = network->masses.radius[a] + network->masses.radius[b];
    if (contacts->home &&
        vec3_distance(contacts->home[a], contacts->home[b]) < HOME_NEIGHBORS * touching)
        return;
    const float approach = vec3_length(mass_relative_velocity(network, a, b)) * search->ahead;
    if (vec3_length(mass_gap(network, a, b)) < (1 + SLACK) * touching + approach &&
        (mass_is_free(network, a) || mass_is_free(network, b)) &&
        contacts->pair_count < contacts->pair_capacity)
        contacts->pairs[contacts->pair_count++] = (struct mass_pair){a, b};
}

void mass_contacts_find(struct mass_contacts *contacts, const struct mass_spring *network,
                        float ahead, struct pool *pool) {
    struct neighbor_search search = {contacts->x, contacts->y, contacts->z};
    vec3 slowest = {INFINITY, INFINITY, INFINITY}, fastest = vec3_scale(slowest, -1);
    float touching = 0;
    for (int32_t i = 0; i < network->masses.end; i++) {
        if (!mass_exists(network, i))
            continue;
        contacts->x[search.count] = network->masses.x[i];
        contacts->y[search.count] = network->masses.y[i];
        contacts->z[search.count] = network->masses.z[i];
        contacts->slot[search.count++] = i;
        slowest = vec3_min(mass_velocity(network, i), slowest);
        fastest = vec3_max(mass_velocity(network, i), fastest);
        touching = max_float(2 * network->masses.radius[i], touching);
    }
    contacts->pair_count = 0;
    if (touching == 0)
        return;
    search.radius = (1 + SLACK) * touching +
                    min_float(vec3_distance(slowest, fastest) * ahead, LONGEST_APPROACH * touching);
    neighbors_fit_bounds(&search);
    neighbors_build(&contacts->cells, pool, search);
    neighbors_visit_pairs(&contacts->cells, consider_pair,
                          &(struct contact_search){contacts, network, ahead});
}

static void separate(struct mass_spring *network, int32_t a, int32_t b, vec3 shift) {
    const float *weight = network->masses.inverse_mass;
    const float share = 1 / (weight[a] + weight[b]);
    mass_set_position(network, a,
                      vec3_add_scaled(mass_position(network, a), shift, -weight[a] * share));
    mass_set_position(network, b,
                      vec3_add_scaled(mass_position(network, b), shift, weight[b] * share));
}

static void bounce(struct mass_spring *network, int32_t a, int32_t b, vec3 normal,
                   struct mass_contact_rules rules) {
    const struct network_masses *masses = &network->masses;
    const vec3 velocity = mass_relative_velocity(network, a, b);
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
    mass_push(network, a, vec3_scale(impulse, -1));
    mass_push(network, b, impulse);
    network->collisions += approach > rules.gentle;
}

void mass_contacts_resolve(const struct mass_contacts *contacts, struct mass_spring *network,
                           struct mass_contact_rules rules) {
    for (size_t i = 0; i < contacts->pair_count; i++) {
        const int32_t a = contacts->pairs[i].a, b = contacts->pairs[i].b;
        const float touching = network->masses.radius[a] + network->masses.radius[b];
        const vec3 gap = mass_gap(network, a, b);
        if (!(vec3_dot(gap, gap) <= touching * touching))
            continue;
        const float distance = vec3_length(gap);
        const vec3 normal = distance > 0 ? vec3_scale(gap, 1 / distance) : (vec3){1, 0, 0};
        const float overlap = (1 - ALLOWED_OVERLAP) * touching - distance;
        if (rules.firm && overlap > 0)
            separate(network, a, b, vec3_scale(normal, overlap));
        bounce(network, a, b, normal, rules);
    }
}
