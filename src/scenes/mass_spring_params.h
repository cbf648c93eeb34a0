/* The rows with which the parameters of both `cloth` and `springs` begin. */
#ifndef KINETTY_SCENES_MASS_SPRING_PARAMS_H
#define KINETTY_SCENES_MASS_SPRING_PARAMS_H

#include "kinetty/world/mass_spring_parts.h"

/* clang-format off */
#define MASS_SPRING_PARAMS(friction)                                                              \
    {"dt", "time step", "s", 1.0 / 60, 1e-4, 5, .live = true},                                    \
    {"method", "explicit blows up when dt is too long; xpbd holds", .initial = METHOD_XPBD,       \
     .choices = mass_spring_method_names, .live = true},                                          \
    {"substeps", "sub-steps in a step", NULL, 30, 1, 1000, .whole = true, .live = true},          \
    {"gravity", "acceleration of a free fall", "m/s^2", 9.81, 0, 100, .live = true},              \
    {"friction", "Coulomb friction at every contact", NULL, friction, 0, 2, .live = true}
/* clang-format on */

#endif
