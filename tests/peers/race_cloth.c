/* A flag in a vacuum falls about its pole. Bullet gets the scene's own masses and links, and its
 * result is written back into the scene, so that one function measures both strains. */
#include "adapters.h"
#include "race.h"

#include "kinetty/sim/run.h"
#include "kinetty/world/mass_spring_parts.h"
#include "support/bench.h"

#include <stdio.h>

enum { FRAMES = 120, OUR_LAPS = 3, MAX_ITERATIONS = 100 };

static const double LOOSE_STRAIN = 0.05;

struct effort {
    int substeps, iterations;
};

static struct run *start_scene(struct pool *pool) {
    return bench_scene("cloth:flag",
                       "columns=64 rows=64 substeps=10 wind=0 air=0 self_collision=off strength=0",
                       pool);
}

/* Bullet has no stiffness. A thread is as stiff as can be; the iterations of a soft link together
 * take out what the spring would in that time (Mueller et al. 2007). */
static float correction_of(const struct cloth *cloth, int32_t link, float dt, int iterations) {
    const struct mass_spring *network = cloth->network;
    if (link < cloth_thread_end(cloth))
        return 1;
    const float grip = network->links.stiffness[link] * dt * dt * 2 / network->masses.mass[0];
    return 1 - powf(1 / (1 + grip), 1 / (float)iterations);
}

static struct bullet_cloth *copy_to_bullet(const struct world *world, struct effort effort) {
    const struct cloth *cloth = world_cloth(world, 0);
    const struct mass_spring *network = cloth->network;
    struct bullet_mass *masses = RACE_NEW(struct bullet_mass, network->masses.capacity);
    struct bullet_link *links = RACE_NEW(struct bullet_link, network->links.capacity);
    struct bullet_plan plan = {masses,
                               links,
                               .mass_count = network->masses.end,
                               .gravity = -world->gravity.z,
                               .dt = scene_float(world->context, PARAM_DT),
                               .substeps = effort.substeps,
                               .iterations = effort.iterations};
    for (int32_t i = 0; i < network->masses.end; i++)
        masses[i] =
            (struct bullet_mass){{network->masses.x[i], network->masses.y[i], network->masses.z[i]},
                                 network->masses.mass[i],
                                 network->masses.inverse_mass[i] == 0};
    for (int32_t i = 0; i < network->links.end; i++)
        if (spring_exists(network, i))
            links[plan.link_count++] = (struct bullet_link){
                network->links.a[i], network->links.b[i],
                correction_of(cloth, i, plan.dt / (float)plan.substeps, plan.iterations)};
    return bullet_create(&plan);
}

static void copy_from_bullet(const struct bullet_cloth *bullet, struct network_masses *masses) {
    for (int32_t i = 0; i < masses->end; i++) {
        float place[3];
        bullet_read(bullet, i, place);
        masses->x[i] = place[0];
        masses->y[i] = place[1];
        masses->z[i] = place[2];
    }
}

/* Means over the frames. Without an effort, the scene steps itself. */
static struct lap run_lap(struct pool *pool, const struct effort *effort) {
    struct run *run = start_scene(pool);
    struct cloth *cloth = world_cloth(run->state, 0);
    struct bullet_cloth *bullet = effort ? copy_to_bullet(run->state, *effort) : NULL;
    struct lap lap = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (bullet) {
            lap.seconds += race_time_once(bullet_step, bullet) / FRAMES;
            copy_from_bullet(bullet, &cloth->network->masses);
        } else {
            lap.seconds += race_time_once(bench_step, run) / FRAMES;
        }
        lap.error += cloth_strain(cloth).mean / FRAMES;
    }
    run_destroy(run);
    return lap;
}

/* Bullet gets its fastest mix of sub-steps and iterations that keeps the bound. */
static bool race_within(struct pool *pool, const char *work, struct lap ours, double bound) {
    static const int substeps[] = {10, 5, 3, 2, 1};
    struct race race = {work, "Bullet", "mean strain", bound, ours, {INFINITY, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(substeps); i++) {
        struct effort effort = {substeps[i], 0};
        struct lap lap = {0, INFINITY};
        while (lap.error > bound && lap.seconds < race.theirs.seconds &&
               effort.iterations < MAX_ITERATIONS) {
            effort.iterations += 1 + effort.iterations / 4;
            lap = run_lap(pool, &effort);
        }
        if (lap.error <= bound && lap.seconds < race.theirs.seconds) {
            race.theirs = lap;
            snprintf(race.peer, sizeof race.peer, "Bullet %s, sub-steps x iterations %dx%d",
                     bullet_version(), effort.substeps, effort.iterations);
        }
    }
    return race_report(&race);
}

bool race_cloth(struct pool *pool) {
    struct lap ours = {INFINITY};
    for (int i = 0; i < OUR_LAPS; i++) {
        const struct lap lap = run_lap(pool, NULL);
        ours = (struct lap){fmin(ours.seconds, lap.seconds), lap.error};
    }
    bool accurate = race_within(pool, "Cloth frame, 64x64, equal strain", ours, ours.error);
    accurate &= race_within(pool, "Cloth frame, 64x64, loose strain", ours, LOOSE_STRAIN);
    return accurate;
}
