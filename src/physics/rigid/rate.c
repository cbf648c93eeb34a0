/* How many sub-steps a second to take. Each load, spin and speed asks for what would make it
 * accurate; a large world gets less than that, but never less than keeps it stable. */
#include "engine.h"

static const float MIN_RATE = 400, USUAL_RATE = 1000, MAX_RATE = 32000;
/* For each simulated second, in units of about one body's sub-step. */
static const float WORK_BUDGET = 6e6F;
static const float MAX_ITERATIONS = 4;
static const float MAX_SUBSTEP_TURN = 0.03F, MAX_SUBSTEP_TRAVEL = 0.25F; /* rad; thicknesses */
/* The share of its thickness by which a load may press a body into another. */
static const float MAX_COMPRESSION = 5e-4F;

static float rate_for_motion(const struct rigid *rigid, size_t index) {
    const struct mover *mover = &rigid->movers[index];
    const struct rigid_motion *motion = &rigid->motions[index];
    return max_float(mover->lever > 0 ? vec3_length(motion->spin) / MAX_SUBSTEP_TURN : 0,
                     vec3_length(motion->velocity) / (MAX_SUBSTEP_TRAVEL * mover->thickness));
}

/* The square of it. Before there is a force, the weight of the heavier body stands in. */
static float rate_for_load(const struct rigid *rigid, const struct pair *pair, float gravity) {
    const size_t b = mover_index(rigid, pair->b);
    const float light =
        max_float(rigid->motions[pair->a].inverse_mass, rigid->motions[b].inverse_mass);
    const float heavy =
        min_float(rigid->motions[pair->a].inverse_mass, rigid->motions[b].inverse_mass);
    float force = 0;
    for (uint32_t k = 0; k < pair->count; k++)
        force += vec3_dot(rigid->points.items[pair->first + k].force,
                          rigid->points.items[pair->first + k].normal);
    const float thickness = min_float(rigid->movers[pair->a].thickness,
                                      heavy > 0 ? rigid->movers[b].thickness : INFINITY);
    return max_float(force, heavy > 0 ? gravity / heavy : 0) * light /
           (MAX_COMPRESSION * thickness);
}

void rate_update(struct rigid *rigid) {
    const float gravity = vec3_length(rigid->forces.gravity);
    const struct link_demand links = links_demand(rigid);
    float wanted = max_float(USUAL_RATE, links.accurate_rate), load = 0, work = 1 + links.work;
    for (size_t i = 0; i < rigid->bodies.count; i++)
        if (rigid->movers[i].active) {
            wanted = max_float(rate_for_motion(rigid, i), wanted);
            work++;
        }
    for (size_t i = 0; i < rigid->pairs.count; i++) {
        const struct pair *pair = &rigid->pairs.items[i];
        if (pair->count > 0 && rigid->movers[pair->a].active) {
            load = max_float(rate_for_load(rigid, pair, gravity), load);
            work += (float)(2 + pair->count);
        }
    }
    const float affordable = max_float(WORK_BUDGET / work, MIN_RATE);
    const float needed =
        max_float(links.spring_rate, min_float(links.tension_rate, 10 * affordable));
    const float limit = min_float(max_float(affordable, needed), MAX_RATE);
    wanted = min_float(max_float(max_float(wanted, sqrtf(load)), needed), limit);
    /* A change of rate is a change of stiffness, which stirs a stack, so it is made seldom. */
    if (wanted > 1.2F * rigid->rate || wanted < 0.5F * rigid->rate || rigid->rate > 1.2F * limit)
        rigid->rate = 100 * ceilf(wanted / 100);
    rigid->iterations = (int)clamp_float(affordable / rigid->rate, 1, MAX_ITERATIONS);
}
