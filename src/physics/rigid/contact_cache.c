#include "engine.h"

void cache_index(struct rigid *rigid) {
    struct contact_cache *cache = &rigid->cache;
    const size_t count = min_size(cache->count, cache->capacity); /* a checkpoint may be damaged */
    uint32_t entry = 0;
    for (size_t body = 0; body <= rigid->bodies.count; body++) {
        while (entry < count && cache->a[entry] < body)
            entry++;
        cache->start[body] = entry;
    }
}

void cache_recall(const struct rigid *rigid, const struct pair *pair) {
    const struct contact_cache *cache = &rigid->cache;
    struct contact_point *points = &rigid->points.items[pair->first];
    for (uint32_t entry = cache->start[pair->a]; entry < cache->start[pair->a + 1]; entry++) {
        if (cache->b[entry] != pair->b)
            continue;
        uint32_t nearest = 0;
        float least = INFINITY;
        for (uint32_t k = 0; k < pair->count; k++) {
            const vec3 offset = vec3_sub(points[k].arm_a, cache->arm[entry]);
            if (vec3_dot(offset, offset) < least) {
                least = vec3_dot(offset, offset);
                nearest = k;
            }
        }
        points[nearest].force = vec3_add(points[nearest].force, cache->force[entry]);
    }
}

void cache_keep(const struct rigid *rigid, struct pair *pair, uint32_t room) {
    const struct contact_cache *cache = &rigid->cache;
    pair->count = 0;
    for (uint32_t entry = cache->start[pair->a]; entry < cache->start[pair->a + 1]; entry++)
        if (cache->b[entry] == pair->b && pair->count < room)
            rigid->points.items[pair->first + pair->count++] =
                (struct contact_point){.arm_a = cache->arm[entry], .force = cache->force[entry]};
}

/* What does not fit starts from zero next time. */
void cache_store(struct rigid *rigid) {
    struct contact_cache *cache = &rigid->cache;
    uint32_t count = 0;
    for (size_t i = 0; i < rigid->pairs.count; i++) {
        const struct pair *pair = &rigid->pairs.items[i];
        for (uint32_t k = 0; k < pair->count && count < cache->capacity; k++) {
            const struct contact_point *point = &rigid->points.items[pair->first + k];
            cache->a[count] = pair->a;
            cache->b[count] = pair->b;
            cache->arm[count] = point->arm_a;
            cache->force[count] = point->force;
            count += is_nonzero(point->force);
        }
    }
    cache->count = count;
}
