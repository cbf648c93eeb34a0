/* An island is a set of free bodies that are linked or near each other. It sleeps when it rests on
 * something and all of it has been still for a while; a swing or a slow drift never does. */
#include "engine.h"

#include "kinetty/base/union_find.h"

#include <string.h>

enum { ISLAND_RESTLESS = 1, ISLAND_SUPPORTED = 2 };

static const float SLEEP_TIME = 0.5F;
/* Still is below this share of the speed of a fall through the body's thickness. */
static const float STILL_SPEED = 0.003F;

static bool is_moving(const struct body *body) {
    return is_nonzero(body->velocity) || is_nonzero(body->spin);
}

/* A fixed body on the move wakes only what is near it. */
static uint32_t hash_of(const struct body *body) {
    if (body_is_fixed(body) && is_moving(body))
        return body->absent;
    const struct transform *t = &body->transform;
    const vec3 parts[] = {t->origin,
                          t->axis[0],
                          t->axis[1],
                          body->shape.half_size,
                          {body->inverse_mass, body->friction, body->absent}};
    uint32_t words[3 * COUNT_OF(parts)], hash = 0;
    memcpy(words, parts, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = (hash << 5 | hash >> 27) + words[i] * 0x9e3779b1U;
    return hash;
}

static bool is_pushed(const struct rigid *rigid, size_t index) {
    const struct body *body = &rigid->bodies.items[index];
    const float slight = 1e-4F * body->mass * vec3_length(rigid->forces.gravity) * rigid->step_time;
    return vec3_length(body->impulse.linear) > slight ||
           vec3_length(body->impulse.angular) > slight * least_half_size(&body->shape) ||
           (rigid->forces.grab && rigid->forces.grab->body == index);
}

void sleep_wake(struct rigid *rigid, uint32_t body) {
    rigid->sleep.still_time[body] = 0;
    rigid->sleep.asleep[body] = false;
}

/* A body that the owner has changed may have held up any other, so all wake. */
bool sleep_wake_disturbed(struct rigid *rigid) {
    struct sleep *sleep = &rigid->sleep;
    bool changed = is_nonzero(vec3_sub(sleep->gravity, rigid->forces.gravity)), busy = false;
    sleep->gravity = rigid->forces.gravity;
    for (size_t i = 0; i < rigid->bodies.count; i++) {
        const struct body *body = &rigid->bodies.items[i];
        changed |= sleep->hash[i] != hash_of(body);
        if (body->absent)
            continue;
        const bool disturbed =
            (sleep->asleep[i] && is_moving(body)) || (!body_is_fixed(body) && is_pushed(rigid, i));
        if (disturbed)
            sleep->still_time[i] = 0;
        busy |= disturbed || (body_is_fixed(body) ? is_moving(body) : !sleep->asleep[i]);
    }
    if (changed)
        memset(sleep->still_time, 0, rigid->bodies.count * sizeof *sleep->still_time);
    return changed || busy;
}

/* `a` is free. */
static void join(struct rigid *rigid, uint32_t a, uint32_t b) {
    struct sleep *sleep = &rigid->sleep;
    if (rigid->motions[b].inverse_mass > 0) {
        union_find_join(sleep->island, a, b);
    } else if (is_moving(&rigid->bodies.items[b])) {
        sleep->still_time[a] = 0;
    }
}

void sleep_find_islands(struct rigid *rigid) {
    struct sleep *sleep = &rigid->sleep;
    const size_t count = rigid->bodies.count;
    for (uint32_t i = 0; i < count; i++)
        sleep->island[i] = i;
    for (size_t i = 0; i < rigid->pairs.count; i++)
        if (rigid->pairs.items[i].b < count)
            join(rigid, rigid->pairs.items[i].a, rigid->pairs.items[i].b);
    for (size_t i = 0; i < rigid->links.count; i++) {
        const struct rigid_link *link = &rigid->links.items[i].definition;
        const int free_end = rigid->motions[link->body[0]].inverse_mass == 0;
        if (link_holds(rigid, i))
            join(rigid, link->body[free_end], link->body[!free_end]);
        if (link_holds(rigid, i) && link->motor && link->speed != 0)
            sleep->still_time[link->body[free_end]] = 0;
    }
    memset(sleep->island_flags, 0, count);
    for (uint32_t i = 0; i < count; i++) {
        const bool supported = rigid->cache.start[i + 1] > rigid->cache.start[i];
        sleep->island_flags[union_find_root(sleep->island, i)] |=
            (sleep->still_time[i] < SLEEP_TIME ? ISLAND_RESTLESS : 0) |
            (supported ? ISLAND_SUPPORTED : 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        struct body *body = &rigid->bodies.items[i];
        sleep->asleep[i] =
            sleep->island_flags[union_find_root(sleep->island, i)] == ISLAND_SUPPORTED;
        rigid->movers[i].active =
            !body->absent && (body_is_fixed(body) ? is_moving(body) : !sleep->asleep[i]);
        if (sleep->asleep[i])
            body->velocity = body->spin = (vec3){0, 0, 0};
    }
}

/* Whether its velocity would last, going by how it differs from the mean of the pass. */
static bool coasts(const struct rigid *rigid, size_t index) {
    const vec3 travel = vec3_scale(rigid->bodies.items[index].velocity, rigid->elapsed);
    return vec3_distance(travel, rigid->displacements[index].linear) <
           0.1F * rigid->elapsed / SLEEP_TIME * vec3_length(travel);
}

/* A body that coasts, or gathers speed as a pencil does on its point, is not still however slow it
 * is. */
void sleep_update(struct rigid *rigid) {
    struct sleep *sleep = &rigid->sleep;
    const float gravity = vec3_length(rigid->forces.gravity);
    for (size_t i = 0; i < rigid->bodies.count; i++) {
        const struct body *body = &rigid->bodies.items[i];
        const float limit = STILL_SPEED * sqrtf(gravity * rigid->movers[i].thickness);
        const struct displacement *moved = &rigid->displacements[i];
        const float speed = (vec3_length(moved->linear) +
                             vec3_length(moved->angular) * vec3_length(body->shape.half_size)) /
                            rigid->elapsed;
        if (sleep->still_time[i] == 0)
            sleep->first_speed[i] = speed;
        const bool still = speed < min_float(limit, 1.5F * sleep->first_speed[i] + 0.05F * limit) &&
                           !(speed > 0.01F * limit && coasts(rigid, i));
        sleep->still_time[i] =
            still ? min_float(sleep->still_time[i] + rigid->step_time, SLEEP_TIME) : 0;
        sleep->hash[i] = hash_of(body);
    }
}
