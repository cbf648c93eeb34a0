/* Writes a world as a file that runs by itself: its document with the present parameters, and with
 * its bodies and links as they are now. Fluids and cloths start again as they were defined. */
#include "internal.h"

#include "kinetty/base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void write_params(const struct world *world, struct node *root, struct arena *arena) {
    const struct scene_context *context = world->context;
    const struct param_table table = context->scene->params;
    const struct node *declared = node_find(root, "params");
    struct node *params = declared && declared->count ? node_copy(arena, declared) : NULL;
    char text[PARAM_TEXT_SIZE];
    for (size_t row = 0; row < table.count; row++) {
        const struct node *old = node_find(params, table.rows[row].name);
        param_format_row(table, &context->params, row, text);
        if (row == PARAM_DT && scene_param(context, PARAM_DT) != world->definition->dt)
            node_set(arena, root, "dt", node_scalar(arena, text));
        if (!old)
            continue;
        struct node *value = node_scalar(arena, text);
        if (param_type_of(&table.rows[row]) == PARAM_VECTOR) {
            value = node_collection(arena, NODE_SEQUENCE, true);
            for (char *rest = text, *part; (part = strsep(&rest, ","));)
                node_append(arena, value, NULL, node_scalar(arena, part));
        }
        struct node *declaration = old->kind == NODE_MAPPING ? node_copy(arena, old) : NULL;
        node_set(arena, declaration, "value", value);
        node_set(arena, params, table.rows[row].name, declaration ? declaration : value);
    }
    if (params)
        node_set(arena, root, "params", params);
    text_from_number(context->pace, text);
    if (context->pace != world->definition->pace)
        node_set(arena, root, "pace", node_scalar(arena, text));
}

static bool capture_bodies(const struct world *world, struct world_definition *now,
                           struct arena *arena) {
    struct body_definition *bodies = ARENA_NEW(arena, struct body_definition, now->bodies.count);
    bool *on_path = ARENA_NEW(arena, bool, now->bodies.count);
    if (arena->failed)
        return false;
    world_model_mark_live(&world->model, now->bodies.items, now->bodies.count, sizeof *bodies,
                          offsetof(struct body_definition, shape), sizeof bodies->shape, on_path);
    for (size_t i = 0; i < now->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        struct body_definition *keys = &bodies[i];
        *keys = now->bodies.items[i];
        if (keys->fixed &&
            (on_path[i] || vec3_length(keys->velocity) + vec3_length(keys->spin) == 0))
            continue;
        keys->source = NULL;
        keys->shape.at = body->transform.origin;
        keys->shape.rotate = vec3_add(transform_euler(&body->transform), (vec3){0, 0, 0});
        if (keys->fixed)
            continue;
        keys->color = world_body_color(world, i);
        keys->spare = body->absent;
        keys->velocity = body->velocity;
        keys->spin = transform_local_vector(&body->transform, body->spin);
    }
    now->bodies.items = bodies;
    return true;
}

static bool capture_links(const struct world *world, struct world_definition *now,
                          struct arena *arena) {
    const struct world_definition *start = world->definition;
    now->links.items = ARENA_NEW(arena, struct link_definition, start->links.count);
    now->links.count = 0;
    for (size_t i = 0; now->links.items && i < start->links.count; i++) {
        struct link_definition keys = start->links.items[i];
        const struct transform *frame = &world->bodies.items[keys.body[0]].transform;
        const struct transform first = world_placement(&start->bodies.items[keys.body[0]].shape);
        keys.source = NULL;
        keys.until -= (float)world->context->time;
        if (keys.kind == LINK_BALL || keys.kind == LINK_HINGE) {
            keys.at = transform_point(frame, world->links[i].anchor[0]);
            keys.axis = transform_vector(frame, transform_local_vector(&first, keys.axis));
        } else {
            keys.length = world->links[i].length;
        }
        if (!world->links[i].broken && keys.until >= 0)
            now->links.items[now->links.count++] = keys;
    }
    return now->links.items != NULL;
}

static const struct node *source_of(const void *items, size_t index, size_t size) {
    return *(const struct node *const *)((const char *)items + index * size);
}

/* An item keeps its own line, repeats and expressions included, if all that it made still have it.
 */
static struct node *write_list(const struct key_table *table, const void *items, size_t count,
                               const void *originals, size_t original_count, struct arena *arena) {
    struct node *list = node_collection(arena, NODE_SEQUENCE, count == 0);
    for (size_t i = 0, end = 0, original = 0; i < count; i = end) {
        const struct node *source = source_of(items, i, table->size);
        for (end = i + 1; source && end < count && source_of(items, end, table->size) == source;)
            end++;
        size_t made = 0;
        while (source && original < original_count &&
               source_of(originals, original, table->size) != source)
            original++;
        for (; source && original < original_count &&
               source_of(originals, original, table->size) == source;
             original++)
            made++;
        if (made == end - i)
            node_append(arena, list, NULL, source);
        for (size_t n = i; made != end - i && n < end; n++)
            node_append(arena, list, NULL,
                        keys_write(table, (const char *)items + n * table->size, arena));
    }
    return list;
}

static void write_state(const struct world *world, struct node *root, struct arena *arena) {
    const struct world_definition *start = world->definition;
    struct world_definition now = *start;
    bool changed = world->context->step > 0;
    if (!capture_bodies(world, &now, arena) || !capture_links(world, &now, arena))
        return;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->capture)
            changed |= world->parts[i].part->capture(world->parts[i].state, &now, arena);
    if (changed && now.bodies.count + start->bodies.count > 0)
        node_set(arena, root, "bodies",
                 write_list(&body_keys, now.bodies.items, now.bodies.count, start->bodies.items,
                            start->bodies.count, arena));
    if (changed && now.links.count + start->links.count > 0)
        node_set(arena, root, "links",
                 write_list(&link_keys, now.links.items, now.links.count, start->links.items,
                            start->links.count, arena));
}

static const struct node *rename_mesh(const struct node *node, const char *from, const char *to,
                                      struct arena *arena) {
    struct node *copy = node->count ? node_copy(arena, node) : NULL;
    for (struct node_item *item = copy ? copy->first : NULL; item; item = item->next) {
        const bool names_it = item->key && strcmp(item->key->text, "mesh") == 0 &&
                              strcmp(item->value->text, from) == 0;
        const struct node *name = names_it ? node_scalar(arena, to) : NULL;
        item->value = name ? name : rename_mesh(item->value, from, to, arena);
    }
    return copy ? copy : node;
}

static bool write_obj(void *context, FILE *out, struct error *error) {
    (void)error;
    const struct triangle_mesh *mesh = context;
    for (const vec3 *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        fprintf(out, "v %.9g %.9g %.9g\n", v->x, v->y, v->z);
    for (const struct triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count;
         t++)
        fprintf(out, "f %u %u %u\n", t->corner[0] + 1, t->corner[1] + 1, t->corner[2] + 1);
    return true;
}

/* A mesh that the new file would not find gets its full path; one without a file is written. */
static bool relocate_mesh(const struct mesh_asset *asset, size_t index, const char *path,
                          const struct node **root, struct arena *arena, struct error *error) {
    char place[PATH_MAX];
    path_beside(path, asset->name, place, sizeof place);
    if (asset->path && output_same_file(asset->path, place))
        return true;
    const bool found = asset->path && realpath(asset->path, place);
    if (!found) {
        struct triangle_mesh mesh = asset->mesh;
        snprintf(place, sizeof place, "%.*s-mesh%zu.obj", (int)(path_extension(path) - path), path,
                 index + 1);
        if (!output_write(place, write_obj, &mesh, error))
            return false;
    }
    *root = rename_mesh(*root, asset->name, found ? place : path_name(place), arena);
    return true;
}

bool world_save(void *state, const char *path, FILE *out, struct error *error) {
    struct world *world = state;
    struct arena arena = {0};
    world_refresh(world);
    struct node *copy = node_copy(&arena, world->model.root);
    if (copy) {
        copy->flow = false;
        write_params(world, copy, &arena);
        write_state(world, copy, &arena);
    }
    const struct node *root = copy;
    bool saved = arena_check(&arena, error) && root;
    const struct mesh_asset *asset;
    for (size_t i = 0; saved && (asset = shapes_mesh(world, i)); i++)
        saved = relocate_mesh(asset, i, path, &root, &arena, error) && arena_check(&arena, error);
    if (saved)
        document_write(root, out);
    arena_free(&arena);
    return saved;
}
