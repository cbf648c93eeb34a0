/* Looking into a liquid's samples. Points and lengths here are in lattice units: sample (i, j, k)
 * lies at (i, j, k). Any point is safe. */
#ifndef KINETTY_RENDER_LIQUID_FIELD_H
#define KINETTY_RENDER_LIQUID_FIELD_H

#include "kinetty/render/liquid.h"

/* Trilinear. `values` is one of the liquid's arrays. */
float liquid_sample(const struct liquid_lattice *lattice, const float *values, vec3 point);

/* Of unit length, pointing out of the liquid, and continuous from cell to cell. */
vec3 liquid_normal(const struct liquid *liquid, vec3 point);

/* A box outside which there is no liquid; false if there is none at all. */
bool liquid_bounds(const struct liquid *liquid, vec3 *low, vec3 *high);

/* How far along the ray, between `from` and `to`, it is first inside; infinite if it never is. */
float liquid_entry(const struct liquid *liquid, struct ray ray, float from, float to);

/* Roughly how far a ray that starts inside stays so, up to `limit`. */
float liquid_thickness(const struct liquid *liquid, struct ray ray, float limit);

#endif
