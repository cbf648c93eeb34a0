/* What the files of the world's core share. */
#ifndef KINETTY_WORLD_INTERNAL_H
#define KINETTY_WORLD_INTERNAL_H

#include "kinetty/world/world.h"

#define WORLD_TEXT_RECORD "world.text"
enum { RECORD_NAME_SIZE = 64 };

/* parts.c: in the order in which they advance; ends with NULL. */
extern const struct world_part *const world_parts[];

/* bodies.c */
bool bodies_create(struct world *world, struct error *error);
/* Takes the live keys, and gives the bodies whose motion is prescribed their velocity. */
void bodies_begin_step(struct world *world, double dt);
void bodies_begin_substep(struct world *world);
void bodies_end_substep(struct world *world, float duration);
void bodies_visit(struct world *world, struct state_visitor *visitor);
bool bodies_restore(struct world *world, struct error *error);

/* shapes.c */
struct mesh_asset {
    const char *name; /* as the file gives it */
    const char *path; /* NULL if it came from no file */
    struct triangle_mesh mesh;
};

bool shapes_create(struct world *world, const struct world_patch *patch, struct error *error);
void shapes_visit_meshes(struct world *world, struct state_visitor *visitor);
/* NULL past the last. */
const struct mesh_asset *shapes_mesh(const struct world *world, size_t index);

/* dataset.c */
unsigned world_save_formats(const struct world_definition *definition);

/* framing.c */
void extent_create(struct world *world);
void extent_update(struct world *world);

/* tools.c */
extern const struct tool world_grab_tool;
void grab_begin_step(struct world *world);
void grab_visit(struct world *world, struct state_visitor *visitor);
void grab_restore(struct world *world);

/* stats.c: the metrics of a user's world, in the order in which world_measure reads them.
 * Without an arena it only counts. */
const struct metric *world_list_metrics(const struct world_model *model, size_t *count,
                                        struct arena *arena);
void world_measure(void *state, struct readings *readings);

#endif
