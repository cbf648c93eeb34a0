#include "engine.h"

#include <assert.h>

/* A box in a dense pile bears on about five points. */
enum { CACHED_POINTS_PER_BODY = 10, SPARE_CACHED_POINTS = 64 };

static void allocate(struct rigid *rigid, struct arena *arena) {
    const size_t count = rigid->bodies.count + 1;
    const size_t cached = CACHED_POINTS_PER_BODY * count + SPARE_CACHED_POINTS;
    rigid->movers = ARENA_NEW(arena, struct mover, count);
    rigid->center_rounding = ARENA_NEW(arena, vec3, count);
    rigid->spin_rounding = ARENA_NEW(arena, vec3, count);
    rigid->motions = ARENA_NEW(arena, struct rigid_motion, count);
    rigid->displacements = ARENA_NEW(arena, struct displacement, count);
    for (int axis = 0; axis < 3; axis++) {
        rigid->sweep.low[axis] = ARENA_NEW(arena, float, count + SIMD_MAX_LANES);
        rigid->sweep.high[axis] = ARENA_NEW(arena, float, count + SIMD_MAX_LANES);
    }
    rigid->sweep.hits = ARENA_NEW(arena, uint32_t, count);
    rigid->sweep_order = ARENA_NEW(arena, struct sort_item, count);
    rigid->sweep_spare = ARENA_NEW(arena, struct sort_item, count);
    rigid->body_counts = ARENA_NEW(arena, uint32_t, count);
    rigid->body_colors = ARENA_NEW(arena, uint32_t, count);
    rigid->cache = (struct contact_cache){.a = ARENA_NEW(arena, uint32_t, cached),
                                          .b = ARENA_NEW(arena, uint32_t, cached),
                                          .arm = ARENA_NEW(arena, vec3, cached),
                                          .force = ARENA_NEW(arena, vec3, cached),
                                          .capacity = cached,
                                          .start = ARENA_NEW(arena, uint32_t, count)};
    rigid->sleep = (struct sleep){.still_time = ARENA_NEW(arena, float, count),
                                  .first_speed = ARENA_NEW(arena, float, count),
                                  .hash = ARENA_NEW(arena, uint32_t, count),
                                  .island = ARENA_NEW(arena, uint32_t, count),
                                  .island_flags = ARENA_NEW(arena, uint8_t, count),
                                  .asleep = ARENA_NEW(arena, uint8_t, count)};
}

static bool sample_meshes(struct rigid *rigid) {
    for (size_t i = 0; i < rigid->bodies.count; i++) {
        const struct shape *shape = &rigid->bodies.items[i].shape;
        if (shape->kind != SHAPE_MESH || find_samples(rigid, shape))
            continue;
        if (!ARRAY_RESERVE(&rigid->samples, rigid->samples.count + 1))
            return false;
        mesh_samples_choose(&rigid->samples.items[rigid->samples.count++], shape->mesh);
    }
    return true;
}

static void release(void *object) {
    struct rigid *rigid = object;
    ARRAY_FREE(&rigid->samples);
    ARRAY_FREE(&rigid->found_pairs);
    ARRAY_FREE(&rigid->pairs);
    ARRAY_FREE(&rigid->points);
    ARRAY_FREE(&rigid->manifolds);
    ARRAY_FREE(&rigid->elastic_pairs);
    ARRAY_FREE(&rigid->batches);
}

struct rigid *rigid_create(const struct rigid_definition *definition, struct arena *arena,
                           struct error *error) {
    assert(definition->bodies.count < INT32_MAX - WALL_COUNT);
    struct rigid *rigid = ARENA_NEW(arena, struct rigid, 1);
    if (!arena_check(arena, error))
        return NULL;
    arena_add_cleanup(arena, release, rigid);
    rigid->bodies = definition->bodies;
    rigid->has_room = definition->room != NULL;
    if (rigid->has_room)
        rigid->room = *definition->room;
    allocate(rigid, arena);
    links_create(&rigid->links, definition, arena);
    arena->failed = arena->failed || !sample_meshes(rigid);
    if (!arena_check(arena, error))
        return NULL;
    rigid->movers[rigid->bodies.count].thickness = INFINITY;
    return rigid;
}

void rigid_visit(struct rigid *rigid, struct state_visitor *visitor) {
    struct contact_cache *cache = &rigid->cache;
    struct sleep *sleep = &rigid->sleep;
    STATE_VISIT(visitor, "rate", &rigid->rate, 1);
    STATE_VISIT(visitor, "spin_rounding", rigid->spin_rounding, rigid->bodies.count);
    STATE_VISIT(visitor, "center_rounding", rigid->center_rounding, rigid->bodies.count);
    STATE_VISIT(visitor, "contact_count", &cache->count, 1);
    STATE_VISIT(visitor, "contact_a", cache->a, cache->capacity);
    STATE_VISIT(visitor, "contact_b", cache->b, cache->capacity);
    STATE_VISIT(visitor, "contact_arm", cache->arm, cache->capacity);
    STATE_VISIT(visitor, "contact_force", cache->force, cache->capacity);
    STATE_VISIT(visitor, "still_time", sleep->still_time, rigid->bodies.count);
    STATE_VISIT(visitor, "first_speed", sleep->first_speed, rigid->bodies.count);
    STATE_VISIT(visitor, "hash", sleep->hash, rigid->bodies.count);
    STATE_VISIT(visitor, "asleep", sleep->asleep, rigid->bodies.count);
    STATE_VISIT(visitor, "gravity", &sleep->gravity, 1);
    STATE_VISIT(visitor, "link_force", rigid->links.force, rigid->links.count);
    STATE_VISIT(visitor, "link_broken", rigid->links.broken, rigid->links.count);
}

bool rigid_is_asleep(const struct rigid *rigid, size_t body) {
    assert(body < rigid->bodies.count);
    return rigid->sleep.asleep[body];
}
