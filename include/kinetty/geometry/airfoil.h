/* Wings of the NACA four-digit series (Jacobs, Ward and Pinkerton 1933). */
#ifndef KINETTY_GEOMETRY_AIRFOIL_H
#define KINETTY_GEOMETRY_AIRFOIL_H

#include "kinetty/base/memory.h"
#include "kinetty/geometry/triangle_mesh.h"

/* A closed, straight wing with a chord of 1 along x, its nose at the low end and its span along y.
 * The digits are the camber in hundredths, its place in tenths, and the thickness in hundredths. */
bool airfoil_mesh(struct triangle_mesh *mesh, int digits, float span, struct arena *arena,
                  struct error *error);

#endif
