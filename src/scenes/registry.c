#include "kinetty/scenes/registry.h"

#include "kinetty/world/world_scene.h"

#include <assert.h>
#include <string.h>

extern const struct scene galaxy_scene, boids_scene, smoke_scene, fire_scene, water_scene,
    waves_scene, cloth_scene, springs_scene, rigid_scene, view_scene;

/* In the order of their keys. Those that play frames come last and have none. */
static const struct scene *const SCENES[] = {
    &galaxy_scene, &boids_scene, &smoke_scene,   &fire_scene,  &water_scene,
    &waves_scene,  &cloth_scene, &springs_scene, &rigid_scene, &view_scene,
};

enum { SCENE_COUNT = COUNT_OF(SCENES) };

enum { MAX_PRESETS = 12 };

/* The scenes with their presets filled in from the world files, each when it is first asked for. */
static struct {
    pthread_mutex_t lock;
    struct arena arena;
    struct scene scenes[SCENE_COUNT];
    struct preset presets[SCENE_COUNT][MAX_PRESETS];
} filled = {PTHREAD_MUTEX_INITIALIZER};

static void fill_preset(const struct scene *scene, struct preset *preset) {
    char path[PARAM_TEXT_SIZE];
    struct error error;
    snprintf(path, sizeof path, "%s/%s.yaml", scene->name, preset->name);
    for (const struct world_file *file = preset_worlds; file->path; file++) {
        if (strcmp(file->path, path) != 0)
            continue;
        const bool is_valid = world_preset_read(preset, file, scene->params, &filled.arena, &error);
        assert(is_valid && "to see the mistake, run the preset's file: kinetty "
                           "src/scenes/worlds/SCENE/PRESET.yaml");
        (void)is_valid;
    }
    assert(preset->help);
}

static void fill_scene(size_t index) {
    struct scene *scene = &filled.scenes[index];
    *scene = *SCENES[index];
    assert(scene->preset_count <= MAX_PRESETS);
    scene->presets =
        memcpy(filled.presets[index], scene->presets, scene->preset_count * sizeof *scene->presets);
    for (size_t i = 0; i < scene->preset_count; i++)
        fill_preset(scene, &filled.presets[index][i]);
}

size_t registry_count(void) {
    return SCENE_COUNT;
}

const struct scene *registry_at(size_t index) {
    assert(index < SCENE_COUNT);
    pthread_mutex_lock(&filled.lock);
    if (!filled.scenes[index].name)
        fill_scene(index);
    pthread_mutex_unlock(&filled.lock);
    return &filled.scenes[index];
}

size_t registry_index_of(const struct scene *scene) {
    size_t index = 0;
    while (index < SCENE_COUNT && &filled.scenes[index] != scene)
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
    return index < 0 ? NULL : registry_at((size_t)index);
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
    const char *name = scene->presets[preset].name;
    for (const char *word = only; word && *word; word += strcspn(word, " "), word += *word == ' ')
        if (strcspn(word, " ") == strlen(name) && strncmp(word, name, strlen(name)) == 0)
            return true;
    return !only;
}
