/* A gusty wind for a sheet. It is prescribed: the cloth does not disturb the air. */
#ifndef KINETTY_PHYSICS_SHEET_WIND_H
#define KINETTY_PHYSICS_SHEET_WIND_H

#include "kinetty/physics/sheet.h"

struct wind {
    vec3 direction; /* level, and of unit length */
    float speed;
    float gusts;     /* the size of its changes, as a fraction of the speed */
    float eddy_size; /* the wavelength of the swirls that it carries along */
    uint64_t seed;
};

/* Gives each quad the wind at its place at this time. */
void sheet_set_wind(struct sheet *sheet, struct wind wind, double time);

#endif
