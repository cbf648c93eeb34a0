/* Every scene, in the order of the keys 1 to 9, and then those that have no key. */
#ifndef KINETTY_SCENES_REGISTRY_H
#define KINETTY_SCENES_REGISTRY_H

#include "kinetty/world/model.h"
#include "kinetty/world/scene.h"

/* The files of the presets that are worlds, as "cloth/flag.yaml". The last has no path. */
extern const struct world_file preset_worlds[];

size_t registry_count(void);
const struct scene *registry_at(size_t index);
size_t registry_index_of(const struct scene *scene);

/* The scenes that need no file: they come first. */
size_t registry_simulation_count(void);

/* NULL or -1 with a usage error that names the nearest. */
const struct scene *registry_find(const char *name, struct error *error);
int scene_find_preset(const struct scene *scene, const char *name, struct error *error);

/* The table's initial values with the preset's settings over them. */
struct param_values scene_preset_values(const struct scene *scene, size_t preset);

bool scene_has_metric(const struct scene *scene, size_t preset, size_t metric);

#endif
