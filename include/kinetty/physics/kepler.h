/* The conic on which one body moves about another. `mu` is G times the sum of their masses, and an
 * anomaly is the true one: the angle from the pericentre, in radians. */
#ifndef KINETTY_PHYSICS_KEPLER_H
#define KINETTY_PHYSICS_KEPLER_H

#include "kinetty/base/dvec.h"

struct kepler_orbit {
    double mu, pericenter, eccentricity;
    dvec to_pericenter, ahead; /* of unit length; `ahead` is the motion at the pericentre */
};

/* From one body's position and velocity relative to the other. */
struct kepler_orbit kepler_orbit_of(double mu, dvec position, dvec velocity);

dvec kepler_position(const struct kepler_orbit *orbit, double anomaly);
dvec kepler_velocity(const struct kepler_orbit *orbit, double anomaly);
double kepler_anomaly_of(const struct kepler_orbit *orbit, dvec position);

/* Where the orbit comes in through this distance, or is nearest to doing so. */
double kepler_anomaly_inbound(const struct kepler_orbit *orbit, double distance);

#endif
