#include "kinetty/physics/kepler.h"

/* A rounder orbit has no pericentre to speak of: the present position stands in for it. */
static const double CIRCULAR = 1e-10;

static double semi_latus_rectum(const struct kepler_orbit *orbit) {
    return orbit->pericenter * (1 + orbit->eccentricity);
}

struct kepler_orbit kepler_orbit_of(double mu, dvec position, dvec velocity) {
    const dvec spin = dvec_cross(position, velocity);
    const dvec apse =
        dvec_sub(dvec_scale(dvec_cross(velocity, spin), 1 / mu), dvec_normalize(position));
    const double eccentricity = dvec_length(apse);
    const dvec to_pericenter = dvec_normalize(eccentricity > CIRCULAR ? apse : position);
    return (struct kepler_orbit){mu, dvec_dot(spin, spin) / mu / (1 + eccentricity), eccentricity,
                                 to_pericenter, dvec_cross(dvec_normalize(spin), to_pericenter)};
}

static dvec in_plane(const struct kepler_orbit *orbit, double along, double ahead) {
    return dvec_add_scaled(dvec_scale(orbit->to_pericenter, along), orbit->ahead, ahead);
}

dvec kepler_position(const struct kepler_orbit *orbit, double anomaly) {
    const double distance = semi_latus_rectum(orbit) / (1 + orbit->eccentricity * cos(anomaly));
    return in_plane(orbit, distance * cos(anomaly), distance * sin(anomaly));
}

dvec kepler_velocity(const struct kepler_orbit *orbit, double anomaly) {
    const double speed = sqrt(orbit->mu / semi_latus_rectum(orbit));
    return in_plane(orbit, -speed * sin(anomaly), speed * (orbit->eccentricity + cos(anomaly)));
}

double kepler_anomaly_of(const struct kepler_orbit *orbit, dvec position) {
    return atan2(dvec_dot(position, orbit->ahead), dvec_dot(position, orbit->to_pericenter));
}

double kepler_anomaly_inbound(const struct kepler_orbit *orbit, double distance) {
    const double cosine = (semi_latus_rectum(orbit) / distance - 1) / orbit->eccentricity;
    return -acos(fmin(fmax(cosine, -1), 1)); /* fmax also drops a circle's 0 / 0 */
}
