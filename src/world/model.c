#include "kinetty/world/model.h"

#include "binder.h"
#include "names.h"

#include "kinetty/world/scene.h"

#include <string.h>

const struct node *world_file_parse(const struct world_file *file, struct arena *arena,
                                    struct error *error) {
    const struct node *root = document_parse(file->path, file->text, file->size, arena, error);
    const struct node *version = node_find(root, "version");
    double number = WORLD_VERSION;
    if (root && root->kind != NODE_MAPPING)
        document_fail(error, file->path, root->line,
                      "a world is a list of keys with values, as in 'room: [2, 1, 1]'");
    else if (version && (!text_to_number(version->text, &number) || number != WORLD_VERSION))
        document_fail(error, file->path, version->line,
                      "it is of version %.20s, and this kinetty reads version %d", version->text,
                      WORLD_VERSION);
    else
        return root;
    return NULL;
}

static bool read_definition(struct world_model *model, struct param_table params, uint64_t seed,
                            struct arena *arena, struct error *error) {
    static const char *const OTHER_KEYS[] = {"version", "params", "let", NULL};
    *model->binder = (struct binder){model->path, {params, &model->values, 0, seed}, arena, error};
    model->definition = (struct world_definition){0};
    return binder_read_variables(model->binder, node_find(model->root, "let")) &&
           binder_read(model->binder, &world_keys, model->root, OTHER_KEYS, &model->definition);
}

static bool check_sources(const struct world_model *model, struct error *error) {
    const struct world_definition *world = &model->definition;
    for (size_t i = 0; i < world->sources.count; i++) {
        const struct source_definition *source = &world->sources.items[i];
        if (source->emits == EMITS_WATER ? !world->water : !world->air)
            return world_model_fail(model, source, error, "this source needs %s; add '%s: {}'",
                                    source->emits == EMITS_WATER ? "water" : "air",
                                    source->emits == EMITS_WATER ? "water" : "air");
    }
    return true;
}

static bool check_probes(const struct world_model *model, struct error *error) {
    const struct world_definition *world = &model->definition;
    for (size_t i = 0; i < world->probes.count; i++) {
        const struct probe_definition *probe = &world->probes.items[i];
        if (!world->water && !world->air)
            return world_model_fail(model, probe, error,
                                    "a probe measures water or air, and this world has neither");
        const vec3 at = probe->at,
                   inside = vec3_clamp(at, world->origin, vec3_add(world->origin, world->room));
        if (vec3_distance(at, inside) > 1e-4F * vec3_length(world->room))
            return world_model_fail(model, probe, error,
                                    "this probe is at [%g, %g, %g], outside the room", at.x, at.y,
                                    at.z);
    }
    return true;
}

bool world_model_read(struct world_model *model, const char *path, const struct node *root,
                      struct param_table params, struct param_values *values, uint64_t seed,
                      struct arena *arena, struct error *error) {
    *model = (struct world_model){path, root, .values = *values};
    model->binder = ARENA_NEW(arena, struct binder, 1);
    struct camera_definition *camera = ARENA_NEW(arena, struct camera_definition, 1);
    if (!arena_check(arena, error) || !read_definition(model, params, seed, arena, error))
        return false;
    /* The file's dt may follow from its parameters, and other keys from dt. */
    if (node_find(root, "dt"))
        param_suggest(params, values, PARAM_DT, model->definition.dt);
    const bool stale = (model->binder->used & ((dependencies)1 << PARAM_DT)) &&
                       values->value[PARAM_DT] != model->values.value[PARAM_DT];
    model->values = *values;
    if (stale && !read_definition(model, params, seed, arena, error))
        return false;
    keys_set_defaults(&camera_keys, camera);
    if (!model->definition.camera)
        model->definition.camera = camera;
    return check_sources(model, error) && check_probes(model, error) &&
           names_resolve(model, arena, error);
}

bool world_model_update(struct world_model *model, const struct param_values *values, double time) {
    struct binder *binder = model->binder;
    dependencies changed = time != binder->inputs.time ? DEPENDS_ON_TIME : 0;
    for (size_t row = 0; row < binder->inputs.params.count; row++)
        if (!param_equal(binder->inputs.params, values, &model->values, row))
            changed |= (dependencies)1 << row;
    if (changed & ~DEPENDS_ON_TIME)
        model->values = *values;
    binder->inputs.time = time;
    if (changed & binder->used)
        binder_update(binder, changed);
    return (changed & binder->used) != 0;
}

bool world_model_follows_time(const struct world_model *model, const void *member, size_t size) {
    for (const struct value_binding *binding = model->binder->first; binding;
         binding = binding->next)
        if ((uintptr_t)binding->target - (uintptr_t)member < size &&
            (binding->uses & DEPENDS_ON_TIME))
            return true;
    return false;
}

void world_model_mark_live(const struct world_model *model, const void *items, size_t count,
                           size_t item_size, size_t offset, size_t size, bool *marks) {
    for (const struct value_binding *binding = model->binder->first; binding;
         binding = binding->next) {
        const size_t place = (uintptr_t)binding->target - (uintptr_t)items;
        if (place < count * item_size && place % item_size - offset < size)
            marks[place / item_size] = true;
    }
}
