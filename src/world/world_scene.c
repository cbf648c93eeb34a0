#include "kinetty/world/world_scene.h"

#include "internal.h"
#include "kinetty/base/path.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { STEM_SIZE = 48 };

struct world_scene {
    struct scene scene;
    struct preset preset;
    struct world_file file;
    const struct node *root;
    struct tool tools[WORLD_MAX_TOOLS];
    struct world_scene *variant; /* the next with other metrics */
    struct arena arena;
};

bool world_scene_is_file(const char *path) {
    const char *dot = path_extension(path);
    return !strcasecmp(dot, ".yaml") || !strcasecmp(dot, ".yml") || !strcasecmp(dot, ".json");
}

static void describe_preset(struct preset *preset, const struct world_definition *definition,
                            struct arena *arena) {
    const struct camera_definition *camera = definition->camera;
    char about[MESSAGE_SIZE];
    snprintf(about, sizeof about, "%s", definition->about ? definition->about : "a world");
    for (char *end = about + strlen(about); end-- > about;)
        *end = !isspace((unsigned char)*end) ? *end : end[1] ? ' ' : '\0';
    text_sanitize(about);
    preset->help = arena_text(arena, about);
    preset->pace = definition->pace;
    preset->head_start = definition->head_start;
    preset->duration = definition->duration;
    preset->view = (struct preset_view){camera->yaw, camera->pitch, camera->orbit, camera->sway,
                                        camera->orthographic};
}

bool world_preset_read(struct preset *preset, const struct world_file *file,
                       struct param_table params, struct arena *arena, struct error *error) {
    struct arena work = {0};
    struct world_model model;
    struct param_values values = param_defaults(params);
    const struct param_values defaults = values;
    const struct node *root = world_file_parse(file, &work, error);
    bool read = root != NULL;
    char text[PARAM_TEXT_SIZE], settings[PARAM_LIST_SIZE] = "";
    for (size_t row = 0; read && row < params.count; row++)
        if (world_params_initial(root, params.rows[row].name, text))
            read = param_set(params, &values, row, text, error);
    read = read && world_model_read(&model, file->path, root, params, &values, 0, &work, error);
    for (size_t row = 0; read && row < params.count; row++) {
        param_format_row(params, &values, row, text);
        const char *quote = strchr(text, ' ') ? "'" : "";
        if (!param_equal(params, &values, &defaults, row))
            text_append(settings, sizeof settings, "%s%s=%s%s%s", *settings ? " " : "",
                        params.rows[row].name, quote, text, quote);
    }
    if (read) {
        describe_preset(preset, &model.definition, arena);
        preset->settings = arena_text(arena, settings);
        preset->world = file;
    }
    arena_free(&work);
    return read && arena_check(arena, error);
}

static size_t list_tools(const struct world_definition *definition, struct tool *tools) {
    bool can_grab = false;
    for (size_t i = 0; i < definition->bodies.count; i++)
        can_grab |= !definition->bodies.items[i].fixed;
    for (const struct world_part *const *part = world_parts; *part; part++)
        can_grab |= (*part)->pick && (*part)->is_in(definition);
    size_t count = 0;
    if (can_grab)
        tools[count++] = world_grab_tool;
    for (const struct world_part *const *part = world_parts; *part; part++)
        for (size_t i = 0; i < (*part)->tool_count && (*part)->is_in(definition); i++)
            if (count < WORLD_MAX_TOOLS &&
                (!(*part)->has_tool || (*part)->has_tool(definition, i)) &&
                name_list_find(NAME_LIST(tools, count), (*part)->tools[i].name) < 0)
                tools[count++] = (*part)->tools[i];
    return count;
}

/* The members of the scene that can follow from the parameters' values. */
static bool describe(struct world_scene *world, struct param_values values, uint64_t seed,
                     struct error *error) {
    struct scene *scene = &world->scene;
    struct arena work = {0};
    struct world_model model;
    const bool read = world_model_read(&model, world->file.path, world->root, scene->params,
                                       &values, seed, &work, error);
    if (read) {
        describe_preset(&world->preset, &model.definition, &world->arena);
        world->preset.world = &world->file;
        scene->presets = &world->preset;
        scene->summary = scene->about = world->preset.help;
        scene->save_formats = world_save_formats(&model.definition);
        scene->takes_slab = world_has_flow(&model.definition);
        scene->tools = world->tools;
        scene->tool_count = list_tools(&model.definition, world->tools);
        scene->metrics = world_list_metrics(&model, &scene->metric_count, &world->arena);
    }
    arena_free(&work);
    return read && arena_check(&world->arena, error);
}

static void *create(struct scene_context *context, struct error *error) {
    struct world *world = world_create(context, NULL, error);
    size_t count = 0;
    if (world)
        world_list_metrics(&world->model, &count, NULL);
    assert(!world || count == context->scene->metric_count); /* see world_scene_for */
    return world;
}

static struct world_scene *allocate(struct error *error) {
    struct world_scene *world = calloc(1, sizeof *world);
    if (!world)
        error_set(error, ERROR_FAILURE, "out of memory");
    else
        world->scene =
            (struct scene){WORLD_SCENE_NAME, .best_glyphs = GLYPHS_MIXED, .preset_count = 1,
                           .create = create, .measure = world_measure,    WORLD_SCENE_FUNCTIONS};
    return world;
}

/* It goes into stats lines unquoted. */
static const char *stem_of(const char *path, struct arena *arena) {
    const char *name = path_name(path);
    const char *end = world_scene_is_file(name) ? path_extension(name) : name + strlen(name);
    char stem[STEM_SIZE];
    snprintf(stem, sizeof stem, "%.*s", (int)(end - name), name);
    text_sanitize(stem);
    for (char *at = stem; *at; at++)
        if (!isalnum((unsigned char)*at) && !(*at & 0x80) && (at == stem || !strchr("-.", *at)))
            *at = '_';
    return arena_text(arena, *stem ? stem : WORLD_SCENE_NAME);
}

/* Takes over the scene, whose file has its text unless there has been an error. */
static const struct scene *finish(struct world_scene *world, const char *path,
                                  struct error *error) {
    struct arena *arena = &world->arena;
    world->file.path = arena_text(arena, path);
    world->preset.name = stem_of(path, arena);
    if (world->file.text && arena_check(arena, error))
        world->root = world_file_parse(&world->file, arena, error);
    if (world->root &&
        world_params_declare(path, world->root, &world->scene.params, arena, error) &&
        describe(world, param_defaults(world->scene.params), 0, error))
        return &world->scene;
    world_scene_close(&world->scene);
    return NULL;
}

const struct scene *world_scene_open(const char *path, struct error *error) {
    struct world_scene *world = allocate(error);
    if (world)
        world->file.text = document_read_text(path, &world->file.size, &world->arena, error);
    return world ? finish(world, path, error) : NULL;
}

const struct scene *world_scene_parse(const struct world_file *file, struct error *error) {
    struct world_scene *world = allocate(error);
    char *text = world ? ARENA_NEW(&world->arena, char, file->size + 1) : NULL;
    if (text)
        world->file = (struct world_file){NULL, memcpy(text, file->text, file->size), file->size};
    else if (world)
        arena_check(&world->arena, error);
    return world ? finish(world, file->path, error) : NULL;
}

const struct scene *world_scene_resume(const struct checkpoint *checkpoint, const char *stem,
                                       struct error *error) {
    struct world_scene *world = allocate(error);
    const size_t size = checkpoint_count(checkpoint, WORLD_TEXT_RECORD);
    char *text = world ? ARENA_NEW(&world->arena, char, size + 1) : NULL;
    if (world && arena_check(&world->arena, error) &&
        checkpoint_read(checkpoint, (struct state_field){WORLD_TEXT_RECORD, STATE_U8, text, size},
                        error))
        world->file = (struct world_file){NULL, text, size};
    return world ? finish(world, stem, error) : NULL;
}

static bool is_alike(const struct scene *a, const struct scene *b) {
    bool alike = a->metric_count == b->metric_count && a->tool_count == b->tool_count;
    for (size_t i = 0; alike && i < a->metric_count; i++)
        alike = strcmp(a->metrics[i].name, b->metrics[i].name) == 0;
    for (size_t i = 0; alike && i < a->tool_count; i++)
        alike = a->tools[i].name == b->tools[i].name;
    return alike;
}

const struct scene *world_scene_for(const struct scene *scene, const struct param_values *values,
                                    uint64_t seed, struct error *error) {
    if (scene->create != create)
        return scene;
    struct world_scene *first = (struct world_scene *)scene, *variant = allocate(error);
    if (!variant)
        return NULL;
    *variant = (struct world_scene){first->scene, first->preset, first->file, first->root};
    const bool described = describe(variant, *values, seed, error);
    struct world_scene *known = first;
    while (described && known && !is_alike(&known->scene, &variant->scene))
        known = known->variant;
    if (known) {
        arena_free(&variant->arena);
        free(variant);
        return described ? &known->scene : NULL;
    }
    variant->variant = first->variant;
    first->variant = variant;
    return &variant->scene;
}

void world_scene_close(const struct scene *scene) {
    if (!scene || scene->create != create)
        return;
    for (struct world_scene *world = (struct world_scene *)scene, *next; world; world = next) {
        next = world->variant;
        arena_free(&world->arena);
        free(world);
    }
}
