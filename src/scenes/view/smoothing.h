/* Smoothing lengths for points that come without them, from how many neighbours are near. */
#ifndef KINETTY_SCENES_VIEW_SMOOTHING_H
#define KINETTY_SCENES_VIEW_SMOOTHING_H

#include "kinetty/render/column_map.h"

/* A cubic spline's standard deviation along one axis, over the radius of its support. */
#define SPLINE_WIDTH 0.274F

/* Gives each blob the width of a cubic spline that reaches about 48 neighbours. It reorders them,
 * so that those near in space are near in the list. False if memory runs out. */
bool smoothing_by_neighbors(struct blob *blobs, size_t count);

#endif
