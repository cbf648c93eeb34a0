/* What cloths and point masses share: the rules of a step, and the pointer's work on a network. */
#ifndef KINETTY_WORLD_MASS_SPRING_SHARED_H
#define KINETTY_WORLD_MASS_SPRING_SHARED_H

#include "keys.h"

/* How many of the engine's sub-steps make a whole step. */
int solver_substeps(const struct world *world, const struct solver_definition *solver);

/* For a sub-step of the world; the caller adds bodies, contacts and the grip. */
struct mass_spring_rules solver_rules(const struct world *world,
                                      const struct solver_definition *solver, float duration);

/* Offers each mass as `first_id` plus its slot. */
void network_pick(const struct mass_spring *network, const struct world_part *part,
                  int32_t first_id, const struct tool_event *event, struct pick *best);

/* The mass under the pointer, else the nearest within `reach` of it, else NO_SLOT. */
int32_t network_mass_at(const struct mass_spring *network, const struct tool_event *event,
                        float reach);

/* Follows the world's grab of this mass, or of NO_SLOT, and takes the free ones within `patch` of
 * it along. What is let go keeps its speed, which is a throw. */
void network_follow_grab(struct mass_spring *network, struct mass_grip *grip,
                         const struct world *world, int32_t mass, float patch);

void network_visit_grip(struct mass_grip *grip, struct state_visitor *visitor);
bool network_check_grip(const struct mass_spring *network, const struct mass_grip *grip,
                        struct error *error);

/* Breaks the links before slot `end` that the pointer is on, or has crossed since the ray `last`,
 * at any depth. */
void network_cut(struct mass_spring *network, const struct tool_event *event, struct ray last,
                 int32_t end);

/* How near a link is to breaking; one that cannot break is red at `full_strain`. */
rgb network_strain_color(const struct mass_spring *network, int32_t link, float full_strain);

void network_set_row(const struct mass_spring *network, int32_t mass, struct dataset *data,
                     size_t row);

#endif
