#include "engine.h"

#include <assert.h>

/* More would let the bounds of a fast body sweep up too many others. */
enum { MAX_PASS_SUBSTEPS = 16 };

/* Into how many parts to cut a time so that each is at most 1 / rate, give or take rounding. */
static int parts_of(float time, float rate) {
    return (int)clamp_float(ceilf(time * rate - 0.01F), 1, 1e9F);
}

static void apply_forces(struct rigid *rigid, struct substep substep) {
    movers_kick(rigid, substep.kick);
    links_apply_springs(rigid, substep.kick);
    contacts_run(rigid, CONTACT_WARM_START, substep);
    links_solve(rigid, substep);
}

/* Returns the share of the horizon that it covered. */
static double integrate(struct rigid *rigid) {
    const int count = parts_of(rigid->horizon, rigid->rate);
    const float h = rigid->horizon / (float)count;
    impacts_bounce(rigid, h, 0);
    int done = 0;
    for (bool more = true; more;) {
        struct substep substep = {h, done == 0 ? h / 2 : h};
        apply_forces(rigid, substep);
        for (int i = 0; i < rigid->iterations; i++) {
            contacts_run(rigid, CONTACT_PUSH, substep);
            links_solve_again(rigid, substep);
        }
        rigid->elapsed = h * (float)++done;
        more = movers_drift(rigid, h) && done < count && !pool_canceled(rigid->pool);
        impacts_bounce(rigid, h, h / 2);
        if (!more) {
            apply_forces(rigid, (struct substep){h, h / 2, true});
            substep.kick += h / 2;
        }
        contacts_run(rigid, CONTACT_RELAX, substep);
    }
    return (double)done / count;
}

static bool advance(struct rigid *rigid) {
    for (double left = rigid->step_time; left > 0 && !pool_canceled(rigid->pool);) {
        const double horizon = left / parts_of((float)left, rigid->rate / MAX_PASS_SUBSTEPS);
        rigid->horizon = (float)horizon;
        movers_load(rigid);
        cache_index(rigid);
        if (!find_pairs(rigid))
            return false;
        sleep_find_islands(rigid);
        if (!find_contacts(rigid))
            return false;
        rate_update(rigid);
        if (!contacts_prepare(rigid))
            return false;
        left -= horizon * integrate(rigid);
        contacts_finish(rigid);
        movers_store(rigid);
    }
    return true;
}

bool rigid_step(struct rigid *rigid, struct rigid_forces forces, float dt, struct pool *pool,
                struct error *error) {
    assert(dt > 0 &&
           (!forces.grab || (forces.grab->body < rigid->bodies.count && forces.grab->lag > 0)));
    rigid->pool = pool;
    rigid->forces = forces;
    rigid->step_time = dt;
    if (sleep_wake_disturbed(rigid)) {
        links_weigh(&rigid->links, rigid->bodies);
        if (!advance(rigid))
            return error_fail(error, "out of memory for the contacts; use fewer bodies");
        sleep_update(rigid);
        links_finish_step(rigid);
    }
    for (size_t i = 0; i < rigid->bodies.count; i++)
        rigid->bodies.items[i].impulse = (struct impulse){0};
    return true;
}
