/* The names of bodies, links and probes. */
#ifndef KINETTY_WORLD_NAMES_H
#define KINETTY_WORLD_NAMES_H

#include "kinetty/world/model.h"

/* Checks that each can head a column and is not given twice, and finds the bodies of each link. */
bool names_resolve(struct world_model *model, struct arena *arena, struct error *error);

#endif
