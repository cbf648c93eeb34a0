/* Checkpoints and saved tables. */
#include "boids.h"
#include "kinetty/base/sort.h"
#include "kinetty/world/flock.h"

void boids_visit(void *state, struct state_visitor *visitor) {
    struct boids *boids = state;
    STATE_VISIT(visitor, "center", &boids->center, 1);
    flock_visit(&boids->flock, "flock.", visitor);
    flock_visit(&boids->gulls, "gulls.", visitor);
    flock_visit(&boids->hawk, "hawk.", visitor);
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
    return flock_to_dataset(&((const struct boids *)state)->flock, data, error);
}
