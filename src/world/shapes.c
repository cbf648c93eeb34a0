/* Shapes from their definitions. Each mesh and each text is built once, however often it is used.
 */
#include "internal.h"

#include "kinetty/base/path.h"
#include "kinetty/formats/mesh_file.h"
#include "kinetty/geometry/airfoil.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_BUILT_SHAPES = 100 };

static const float NOTED_CAP_SHARE = 0.05F;

enum built_kind { BUILT_MESH, BUILT_TEXT, BUILT_WING };

struct built_shape {
    enum built_kind kind;
    struct mesh_asset asset;
    struct shape shape;
};

struct shape_store {
    struct built_shape items[MAX_BUILT_SHAPES];
    size_t count;
    struct world_patch patch;
};

bool shapes_create(struct world *world, const struct world_patch *patch, struct error *error) {
    world->shape_store = ARENA_NEW(&world->context->arena, struct shape_store, 1);
    if (world->shape_store && patch)
        world->shape_store->patch = *patch;
    return arena_check(&world->context->arena, error);
}

const struct mesh_asset *shapes_mesh(const struct world *world, size_t index) {
    const struct shape_store *store = world->shape_store;
    for (size_t i = 0; i < store->count; i++)
        if (store->items[i].kind == BUILT_MESH && index-- == 0)
            return &store->items[i].asset;
    return NULL;
}

struct mesh_records {
    char vertices[RECORD_NAME_SIZE], triangles[RECORD_NAME_SIZE];
};

static struct mesh_records records_of(size_t index) {
    struct mesh_records names;
    snprintf(names.vertices, sizeof names.vertices, "world.mesh%zu.vertices", index);
    snprintf(names.triangles, sizeof names.triangles, "world.mesh%zu.triangles", index);
    return names;
}

void shapes_visit_meshes(struct world *world, struct state_visitor *visitor) {
    const struct shape_store *store = world->shape_store;
    for (size_t i = 0; i < store->count; i++) {
        const struct triangle_mesh *mesh = &store->items[i].asset.mesh;
        const struct mesh_records names = records_of(i);
        if (store->items[i].kind != BUILT_MESH)
            continue;
        STATE_VISIT(visitor, names.vertices, mesh->vertices, mesh->vertex_count);
        STATE_VISIT(visitor, names.triangles, (uint32_t *)mesh->triangles,
                    3 * mesh->triangle_count);
    }
}

static bool read_stored_mesh(struct world *world, struct triangle_mesh *mesh, struct error *error) {
    const struct checkpoint *checkpoint = world->context->resumed;
    struct arena *arena = &world->context->arena;
    const struct mesh_records names = records_of(world->shape_store->count);
    mesh->vertex_count = checkpoint_count(checkpoint, names.vertices) / 3;
    mesh->triangle_count = checkpoint_count(checkpoint, names.triangles) / 3;
    mesh->vertices = ARENA_NEW(arena, vec3, mesh->vertex_count);
    mesh->triangles = ARENA_NEW(arena, struct triangle, mesh->triangle_count);
    const struct state_field vertices = {names.vertices, STATE_F32, mesh->vertices,
                                         3 * mesh->vertex_count};
    const struct state_field triangles = {names.triangles, STATE_U32, mesh->triangles,
                                          3 * mesh->triangle_count};
    if (!arena_check(arena, error) || !checkpoint_read(checkpoint, vertices, error) ||
        !checkpoint_read(checkpoint, triangles, error))
        return false;
    bool valid = mesh->triangle_count > 0 && state_field_is_finite(vertices);
    for (size_t i = 0; i < triangles.count; i++)
        valid &= mesh->triangles[i / 3].corner[i % 3] < mesh->vertex_count;
    return valid || error_fail(error, "the checkpoint's copy of this mesh is damaged");
}

static bool read_mesh(struct world *world, struct mesh_asset *asset, struct error *error) {
    const struct world_patch *patch = &world->shape_store->patch;
    if (world->context->resumed && !world->migrating)
        return read_stored_mesh(world, &asset->mesh, error);
    if (patch->mesh && strcmp(patch->mesh_name, asset->name) == 0) {
        asset->mesh = *patch->mesh;
        return true;
    }
    char path[PATH_MAX];
    path_beside(world->model.path, asset->name, path, sizeof path);
    /* A pipe or a device might never end. */
    struct stat status;
    if (stat(path, &status) != 0)
        return error_fail(error, "cannot read the mesh %.200s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_fail(error, "the mesh %.200s is no plain file", path);
    asset->path = arena_text(&world->context->arena, path);
    return mesh_file_read(path, world->context->reporter, &asset->mesh, &world->context->arena,
                          error);
}

static bool build(struct world *world, const struct shape_definition *definition,
                  struct built_shape *built, struct error *error) {
    struct scene_context *context = world->context;
    struct triangle_mesh *mesh = &built->asset.mesh;
    if (built->kind == BUILT_TEXT)
        return shape_from_text(&built->shape, definition->text, context->pool, &context->arena,
                               error);
    return (built->kind == BUILT_MESH
                ? read_mesh(world, &built->asset, error)
                : airfoil_mesh(mesh, (int)definition->wing[0], definition->wing[1], &context->arena,
                               error)) &&
           shape_from_mesh(&built->shape, mesh, context->pool, &context->arena, error);
}

static bool build_once(struct world *world, const struct shape_definition *definition,
                       struct shape *shape, struct error *error) {
    char wing[RECORD_NAME_SIZE];
    snprintf(wing, sizeof wing, "%g %g", definition->wing[0], definition->wing[1]);
    const enum built_kind kind = definition->mesh   ? BUILT_MESH
                                 : definition->text ? BUILT_TEXT
                                                    : BUILT_WING;
    const char *name = definition->mesh   ? definition->mesh
                       : definition->text ? definition->text
                                          : wing;
    struct shape_store *store = world->shape_store;
    struct scene_context *context = world->context;
    struct built_shape *built = store->items;
    while (built < store->items + store->count &&
           (built->kind != kind || strcmp(built->asset.name, name) != 0))
        built++;
    if (built == store->items + MAX_BUILT_SHAPES)
        return error_fail(error,
                          "the world has more than the limit of %d different meshes and texts",
                          MAX_BUILT_SHAPES);
    if (built == store->items + store->count) {
        *built = (struct built_shape){kind, {arena_text(&context->arena, name)}};
        if (!arena_check(&context->arena, error) || !build(world, definition, built, error))
            return false;
        store->count++;
        if (built->asset.path && shape_capped_share(&built->shape) > NOTED_CAP_SHARE)
            report_note(context->reporter,
                        "the mesh %.200s is open, and is taken as a closed solid; a cup needs "
                        "walls with two sides",
                        name);
    }
    *shape = built->shape;
    return true;
}

bool world_shape(struct world *world, const struct shape_definition *definition,
                 const struct node *source, struct shape *shape, struct error *error) {
    const bool is_built = definition->text || definition->mesh || !isnan(definition->wing[0]);
    struct error cause;
    if (is_built && !build_once(world, definition, shape, &cause))
        return document_fail(error, world->model.path, source->line, "%s", cause.message);
    if (!isnan(definition->sphere))
        *shape = shape_sphere(definition->sphere);
    else if (!isnan(definition->box.x))
        *shape = shape_box(definition->box);
    else if (!isnan(definition->cylinder[0]))
        *shape = shape_cylinder(definition->cylinder[0], definition->cylinder[1]);
    else if (!is_built)
        *shape = shape_capsule(definition->capsule[0], definition->capsule[1]);
    const vec3 fit = definition->fit, half = shape->half_size;
    *shape = shape_scaled(
        shape, isnan(fit.x) ? definition->scale
                            : fminf(fit.x / half.x, fminf(fit.y / half.y, fit.z / half.z)) / 2);
    const float size = vec3_length(shape->half_size);
    return (size > 1e-7F && size < 1e7F) ||
           document_fail(error, world->model.path, source->line,
                         "this shape is %g m across, which is out of range; change its scale",
                         2 * size);
}
