/* World files as scenes and presets. */
#ifndef KINETTY_WORLD_WORLD_SCENE_H
#define KINETTY_WORLD_WORLD_SCENE_H

#include "kinetty/world/scene.h"

/* The name of every scene that a user's file gives. Its one preset is called after the file. */
#define WORLD_SCENE_NAME "world"

/* By its ending: .yaml, .yml or .json. */
bool world_scene_is_file(const char *path);

/* These give NULL on an error. The scene must outlive its runs. */
const struct scene *world_scene_open(const char *path, struct error *error);
const struct scene *world_scene_parse(const struct world_file *file, struct error *error);
/* `stem` is the preset's name. */
const struct scene *world_scene_resume(const struct checkpoint *checkpoint, const char *stem,
                                       struct error *error);

/* Which things have stats can follow from parameters, so a run needs the scene that suits its own.
 * That is mostly the same one, and else it is closed with it. Any other scene is given back. */
const struct scene *world_scene_for(const struct scene *scene, const struct param_values *values,
                                    uint64_t seed, struct error *error);

/* Takes NULL, and ignores a scene that no file gave. */
void world_scene_close(const struct scene *scene);

/* Fills in a preset of a scene with this table from its file. What it points to is in the arena. */
bool world_preset_read(struct preset *preset, const struct world_file *file,
                       struct param_table params, struct arena *arena, struct error *error);

#endif
