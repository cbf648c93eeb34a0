#include "peers/adapters.h"
#include "peers/race.h"

#include <rebound.h>
#include <rebound_internal.h>

struct rebound {
    struct reb_simulation *simulation;
};

struct rebound *rebound_create(size_t count, double *const place[3], const double *mass) {
    struct rebound *rebound = RACE_NEW(struct rebound, 1);
    rebound->simulation = reb_simulation_create();
    for (size_t i = 0; i < count; i++) {
        const struct reb_particle particle = {
            .x = place[0][i], .y = place[1][i], .z = place[2][i], .m = mass[i]};
        reb_simulation_add(rebound->simulation, particle);
    }
    return rebound;
}

void rebound_accelerate(void *state) {
    const struct rebound *rebound = state;
    reb_simulation_update_acceleration(rebound->simulation);
}

void rebound_read(const struct rebound *rebound, double *const acceleration[3]) {
    for (size_t i = 0; i < rebound->simulation->N; i++) {
        const struct reb_particle *particle = &rebound->simulation->particles[i];
        acceleration[0][i] = particle->ax;
        acceleration[1][i] = particle->ay;
        acceleration[2][i] = particle->az;
    }
}

const char *rebound_version(void) {
    return reb_version_str;
}
