#ifndef KINETTY_WORLD_AIR_INTERNAL_H
#define KINETTY_WORLD_AIR_INTERNAL_H

#include "kinetty/base/random.h"
#include "kinetty/world/air.h"

enum { SPARK_CAPACITY = 256 };

/* Kelvins above the surroundings: of fuel as it is let in, unless its source says otherwise. */
#define AIR_FUEL_HEAT 900.0F

static inline float air_height(const struct air *air) {
    return air->gas.setup.grid.spacing * (float)air->gas.setup.grid.size[GRID_Z];
}

static inline float air_density(const struct air *air) {
    return isnan(air->keys->density) ? 1.2F : air->keys->density;
}

/* Random numbers for this sub-step. */
static inline struct random air_random(const struct air *air, uint64_t item) {
    return random_stream(air->context->seed, air->context->step, item + (air->substep << 32));
}

/* One for each of the world's sources; NULL on an error. */
struct air_source *air_sources_create(struct air *air, struct error *error);
void air_sources_emit(struct air *air, struct air_source *sources, float dt);

/* Starts tracers at random in a puff, as many as keep `share` of them alive. */
void air_seed(struct air *air, const struct gas_puff *puff, float share, float dt);

/* Sparks start where the flame is hot, ride on the gas, and cool as they go. */
void sparks_step(struct air *air, float dt);
void sparks_draw(const struct air *air, struct display_list *list);

/* Fails if the bodies leave the wind no way through. */
bool air_check_open(const struct air *air, struct error *error);

/* Tells the user, once, if the forces on the bodies are not to be trusted. */
void air_note_limits(struct air *air);

#endif
