#include "kinetty/scenes/registry.h"

#include <assert.h>
#include <string.h>

extern const struct scene galaxy_scene, boids_scene, smoke_scene, fire_scene, water_scene,
    waves_scene, cloth_scene, springs_scene, view_scene;

/* In the order of their keys. Those that play frames come last and have none. */
static const struct scene *const SCENES[] = {
    &galaxy_scene, &boids_scene, &smoke_scene,   &fire_scene, &water_scene,
    &waves_scene,  &cloth_scene, &springs_scene, &view_scene,
};

enum { SCENE_COUNT = COUNT_OF(SCENES) };

size_t registry_count(void) {
    return SCENE_COUNT;
}

const struct scene *registry_at(size_t index) {
    assert(index < SCENE_COUNT);
    return SCENES[index];
}

size_t registry_index_of(const struct scene *scene) {
    size_t index = 0;
    while (registry_at(index) != scene)
        index++;
    return index;
}

size_t registry_simulation_count(void) {
    size_t count = 0;
    while (count < SCENE_COUNT && !SCENES[count]->plays_frames)
        count++;
    return count;
}

const struct scene *registry_find(const char *name, struct error *error) {
    const char *names[SCENE_COUNT];
    for (size_t i = 0; i < SCENE_COUNT; i++)
        names[i] = SCENES[i]->name;
    const int index = name_list_choose(NAME_LIST(names, SCENE_COUNT), name, "scene", error);
    return index < 0 ? NULL : SCENES[index];
}

int scene_find_preset(const struct scene *scene, const char *name, struct error *error) {
    return name_list_choose(NAME_LIST(scene->presets, scene->preset_count), name, "preset", error);
}

struct param_values scene_preset_values(const struct scene *scene, size_t preset) {
    struct param_values values = param_defaults(scene->params);
    const char *settings = scene->presets[preset].settings;
    struct error error;
    const bool valid = param_assign_all(scene->params, &values, settings ? settings : "", &error);
    assert(valid && "a preset's settings must pass its scene's table");
    (void)valid;
    memset(values.set_by_user, 0, sizeof values.set_by_user);
    return values;
}

bool scene_has_metric(const struct scene *scene, size_t preset, size_t metric) {
    const char *only = scene->metrics[metric].preset;
    return !only || strcmp(only, scene->presets[preset].name) == 0;
}
