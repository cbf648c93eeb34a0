/* A gusty wind for a cloth. It is prescribed: the cloth does not disturb the air. */
#ifndef KINETTY_PHYSICS_CLOTH_WIND_H
#define KINETTY_PHYSICS_CLOTH_WIND_H

#include "kinetty/physics/cloth.h"

struct wind {
    vec3 direction; /* level, and of unit length */
    float speed;
    float gusts;     /* the size of its changes, as a fraction of the speed */
    float eddy_size; /* the wavelength of the swirls that it carries along */
    uint64_t seed;
};

/* Gives each quad the wind at its place at this time. */
void cloth_set_wind(struct cloth *cloth, struct wind wind, double time);

#endif
