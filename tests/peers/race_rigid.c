/* Cubes settle into a pile. Bullet's result is written back into our bodies, so that one function
 * measures both penetrations. Both may sleep. */
#include "adapters.h"
#include "race.h"

#include "support/pile.h"

#include <stdio.h>
#include <string.h>

enum { STEPS_A_SAMPLE = 5, SAMPLES = PILE_STEPS / STEPS_A_SAMPLE, MAX_SUBSTEPS = 32 };

static const double LOOSE_PENETRATION = 0.05;

_Static_assert(sizeof(struct bullet_cube) == sizeof(struct transform), "they are copied");

static struct bullet_pile *copy_to_bullet(const struct pile *pile, struct bullet_pile_plan *plan) {
    const struct body *bodies = pile->bodies.items;
    plan->count = pile->bodies.count;
    plan->cubes = RACE_NEW(struct bullet_cube, plan->count);
    for (size_t i = 0; i < plan->count; i++)
        memcpy(&plan->cubes[i], &bodies[i].transform, sizeof *plan->cubes);
    memcpy(plan->room, &pile->room.high, sizeof plan->room);
    plan->side = PILE_SIDE;
    plan->mass = bodies[0].mass;
    plan->friction = bodies[0].friction;
    plan->gravity = PILE_GRAVITY;
    plan->dt = PILE_DT;
    return bullet_pile_create(plan);
}

/* Means over the steps. Without a plan our engine runs. It gives up once it is past the bound. */
static struct lap run_lap(struct pool *pool, struct bullet_pile_plan *plan, double bound) {
    struct pile *pile = pile_create(1, pool);
    struct bullet_pile *bullet = plan ? copy_to_bullet(pile, plan) : NULL;
    struct lap lap = {0};
    for (int i = 0; i < SAMPLES && lap.error <= bound; i++) {
        for (int step = 0; step < STEPS_A_SAMPLE; step++)
            lap.seconds += (plan ? race_time_once(bullet_pile_step, bullet)
                                 : race_time_once(pile_step, pile)) /
                           PILE_STEPS;
        if (plan)
            bullet_pile_read(bullet);
        for (size_t k = 0; plan && k < plan->count; k++)
            memcpy(&pile->bodies.items[k].transform, &plan->cubes[k], sizeof *plan->cubes);
        lap.error += pile_penetration(pile) / SAMPLES;
    }
    bullet_pile_destroy(bullet);
    pile_destroy(pile);
    return lap;
}

/* Bullet takes more sub-steps than the plan's only if it must, to keep the bound. */
static bool race_within(struct pool *pool, const char *work, struct lap ours, double bound,
                        struct bullet_pile_plan plan) {
    struct race race = {work,  "",   "deepest overlap over side, mean",
                        bound, ours, run_lap(pool, &plan, bound)};
    while (race.theirs.error > bound && plan.substeps < MAX_SUBSTEPS) {
        plan.substeps++;
        race.theirs = run_lap(pool, &plan, bound);
    }
    snprintf(race.peer, sizeof race.peer, "Bullet %s, sub-steps x iterations %dx%d, ERP %g",
             bullet_version(), plan.substeps, plan.iterations, plan.correction);
    return race_report(&race);
}

/* The plans were Bullet's fastest among 2, 4, 8 and 16 iterations and corrections of 0.4 and 0.8.
 */
bool race_rigid(struct pool *pool) {
    const struct lap ours = run_lap(pool, NULL, INFINITY);
    bool accurate =
        race_within(pool, "Step of a pile of 1,000 boxes, equal penetration", ours, ours.error,
                    (struct bullet_pile_plan){.substeps = 6, .iterations = 2, .correction = 0.8F});
    accurate &= race_within(
        pool, "Step of a pile of 1,000 boxes, loose penetration", ours, LOOSE_PENETRATION,
        (struct bullet_pile_plan){.substeps = 1, .iterations = 4, .correction = 0.4F});
    return accurate;
}
