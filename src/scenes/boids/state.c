/* Checkpoints and saved tables. */
#include "boids.h"
#include "kinetty/base/sort.h"

#include <string.h>

static void visit_flock(struct flock *flock, const char *prefix, struct state_visitor *visitor) {
    const struct flock_arrays *state = &flock->state;
    const struct state_field fields[] = {
        {"x", STATE_F32, state->x},       {"y", STATE_F32, state->y},
        {"z", STATE_F32, state->z},       {"vx", STATE_F32, state->vx},
        {"vy", STATE_F32, state->vy},     {"vz", STATE_F32, state->vz},
        {"lean", STATE_F32, state->lean}, {"id", STATE_U32, state->id},
    };
    for (size_t i = 0; flock->count > 0 && i < COUNT_OF(fields); i++) {
        char name[PARAM_TEXT_SIZE];
        snprintf(name, sizeof name, "%s.%s", prefix, fields[i].name);
        visitor->visit(visitor,
                       (struct state_field){name, fields[i].type, fields[i].data, flock->count});
    }
}

void boids_visit(void *state, struct state_visitor *visitor) {
    struct boids *boids = state;
    STATE_VISIT(visitor, "center", &boids->center, 1);
    visit_flock(&boids->flock, "flock", visitor);
    visit_flock(&boids->gulls, "gulls", visitor);
    visit_flock(&boids->hawk, "hawk", visitor);
}

static bool index_ids(const struct flock *flock, uint32_t *slot_of_id) {
    return sort_invert(flock->state.id, flock->count, slot_of_id);
}

bool boids_restore(void *state, struct error *error) {
    struct boids *boids = state;
    uint32_t few_slots[GULL_COUNT];
    boids_place_obstacles(boids);
    const bool numbered = index_ids(&boids->flock, boids->slot_of_id) &&
                          index_ids(&boids->gulls, few_slots) && index_ids(&boids->hawk, few_slots);
    return numbered ||
           error_fail(error, "the checkpoint numbers its boids wrongly; start a new run");
}

bool boids_to_dataset(void *state, struct dataset *data, struct error *error) {
    struct boids *boids = state;
    const struct dataset_def def = {.count = boids->flock.count, .precision = PRECISION_SINGLE};
    if (!dataset_create(data, &def, error))
        return false;
    for (size_t slot = 0; slot < def.count; slot++) {
        const struct boid boid = flock_get(&boids->flock.state, slot);
        dataset_set_vector(data, COLUMN_X, boid.id, boid.position);
        dataset_set_vector(data, COLUMN_VX, boid.id, boid.velocity);
    }
    return true;
}
