#include "support/bench.h"
#include "support/pile.h"

#include <stdio.h>

enum { LANDING_STEPS = 100, STEPS_A_BATCH = 30 };

/* The boxes have landed, and the pile is still slumping. */
static void *prepare_pile(int scale, struct pool *pool) {
    struct pile *pile = pile_create(scale, pool);
    for (int i = 0; i < LANDING_STEPS; i++)
        pile_step(pile);
    return pile;
}

static bool check_pile(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct pile *pile = state;
    const double penetration = pile_penetration(pile);
    snprintf(text, BENCH_TEXT_SIZE, "deepest overlap %.2f%% of a side", 100 * penetration);
    return penetration > 0 && penetration < 0.02 && !rigid_is_asleep(pile->engine, 0);
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Rigid step, a pile of 1,000 boxes", 0, prepare_pile, pile_step, check_pile,
         .calls = STEPS_A_BATCH},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
