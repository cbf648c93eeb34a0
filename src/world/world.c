/* Building a world, and its step. */
#include "internal.h"

#include "kinetty/world/air.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this a part's wish is a sign of a runaway, which it has to deal with itself. */
enum { MAX_SUBSTEPS = 10000 };

static bool read_stored_text(struct world *world, struct world_file *file, struct error *error) {
    struct scene_context *context = world->context;
    const size_t size = checkpoint_count(context->resumed, WORLD_TEXT_RECORD);
    if (size == 0) {
        world->migrating = context->resumed;
        return true;
    }
    char *text = ARENA_NEW(&context->arena, char, size + 1);
    *file = (struct world_file){file->path, text, size};
    return arena_check(&context->arena, error) &&
           checkpoint_read(context->resumed,
                           (struct state_field){WORLD_TEXT_RECORD, STATE_U8, text, size}, error);
}

/* Written out again, so that a checkpoint holds the world as it ran. */
static bool apply_patch(struct world_file *file, const char *patch, struct arena *arena,
                        struct error *error) {
    const struct node *root = world_file_parse(file, arena, error);
    const struct node *changes =
        root ? document_parse(file->path, patch, strlen(patch), arena, error) : NULL;
    if (!changes)
        return false;
    struct node *patched = node_copy(arena, root);
    for (const struct node_item *item = changes->first; item; item = item->next)
        node_set(arena, patched, item->key->text, item->value);
    char *text = NULL;
    FILE *out = arena_check(arena, error) ? open_memstream(&text, &file->size) : NULL;
    if (out)
        document_write(patched, out);
    file->text = out && fclose(out) == 0 ? arena_text(arena, text) : NULL;
    free(text);
    return file->text || error_fail(error, "out of memory");
}

static bool read_model(struct world *world, const struct world_patch *patch, struct error *error) {
    struct scene_context *context = world->context;
    const struct scene *scene = context->scene;
    assert(scene->presets[context->preset].world);
    struct world_file file = *scene->presets[context->preset].world;
    if (context->resumed && !read_stored_text(world, &file, error))
        return false;
    const bool patched = patch && patch->text && (!context->resumed || world->migrating);
    if (patched && !apply_patch(&file, patch->text, &context->arena, error))
        return false;
    const struct node *root = world_file_parse(&file, &context->arena, error);
    if (!root || !world_model_read(&world->model, file.path, root, scene->params, &context->params,
                                   context->seed, &context->arena, error))
        return false;
    for (size_t row = PARAM_DT + 1; row < scene->params.count; row++)
        context->params.unused[row] =
            !node_find(node_find(root, "params"), scene->params.rows[row].name);
    world->text = file.text;
    world->text_size = file.size;
    world->definition = &world->model.definition;
    context->pace = world->definition->pace;
    return true;
}

/* A flat flow brings every source into its plane. */
static bool reaches_room(const struct world *world, const struct source_definition *source,
                         const struct shape *shape) {
    const bool in_air = source->emits != EMITS_WATER;
    struct transform place = world_placement(&source->shape);
    if (in_air && world->definition->air->flat)
        place.origin.y = world->room.low.y;
    const vec3 half = vec3_multiply(shape->half_size, source->stretch);
    const struct bounds bounds =
        in_air && shape->kind == SHAPE_SPHERE
            ? (struct bounds){vec3_sub(place.origin, half), vec3_add(place.origin, half)}
            : shape_bounds(shape, &place);
    const vec3 inside =
        vec3_sub(vec3_min(bounds.high, world->room.high), vec3_max(bounds.low, world->room.low));
    return (inside.x > 0 && inside.y > 0 && inside.z > 0) ||
           world_model_follows_time(&world->model, &source->shape, sizeof source->shape);
}

/* Where parameters size the room, a small one may leave a source out through no fault of the file.
 * A live one may have moved it out before a checkpoint. */
static bool check_sources(struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    for (size_t i = 0; i < definition->sources.count && !world->context->resumed; i++) {
        const struct source_definition *source = &definition->sources.items[i];
        struct shape shape;
        if (!world_shape(world, &source->shape, source->source, &shape, error))
            return false;
        if (reaches_room(world, source, &shape))
            continue;
        if (!node_find(world->model.root, "params"))
            return world_fail(world, source, error,
                              "this source is outside the room; at is the place of its centre");
        report_note(world->context->reporter,
                    "the source on line %d is outside the room, and gives nothing",
                    source->source->line);
        break;
    }
    return true;
}

static bool create_parts(struct world *world, struct error *error) {
    for (const struct world_part *const *part = world_parts; *part; part++) {
        if (!(*part)->is_in(world->definition))
            continue;
        void *state = (*part)->create(world, error);
        if (!state)
            return false;
        assert(world->part_count < WORLD_MAX_PARTS);
        world->parts[world->part_count].part = *part;
        world->parts[world->part_count++].state = state;
    }
    return true;
}

struct world *world_create(struct scene_context *context, const struct world_patch *patch,
                           struct error *error) {
    struct world *world = ARENA_NEW(&context->arena, struct world, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    world->context = context;
    if (!read_model(world, patch, error))
        return NULL;
    const struct world_definition *definition = world->definition;
    world->gravity = definition->gravity;
    world->has_room = !isnan(definition->room.x);
    world->room = world->has_room ? (struct bounds){definition->origin,
                                                    vec3_add(definition->origin, definition->room)}
                                  : bounds_infinite();
    if (!shapes_create(world, patch, error) || !bodies_create(world, error))
        return NULL;
    if (!create_parts(world, error) || !check_sources(world, error))
        return NULL;
    extent_create(world);
    return world;
}

void *world_scene_create(struct scene_context *context, struct error *error) {
    return world_create(context, NULL, error);
}

const struct world_definition *world_refresh(struct world *world) {
    world_model_update(&world->model, &world->context->params, world->context->time);
    return world->definition;
}

bool world_has_flow(const struct world_definition *definition) {
    for (const struct world_part *const *part = world_parts; *part; part++)
        if ((*part)->describe_flow && (*part)->is_in(definition))
            return true;
    return false;
}

void *world_part_state(const struct world *world, const struct world_part *part) {
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part == part)
            return world->parts[i].state;
    return NULL;
}

/* Equal ones for all the time that is left, so that no sliver comes last. */
static int count_substeps(struct world *world, double left, int most) {
    float longest = INFINITY;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->longest_substep)
            longest =
                min_float(world->parts[i].part->longest_substep(world->parts[i].state), longest);
    const double count = fmax(ceil(left / longest * (1 - 1e-6)), 1);
    if (count > most && !world->said_too_long) {
        report_note(
            world->context->reporter,
            "dt=%g needs more than %d sub-steps, so the results are wrong; use at most %.1g",
            scene_param(world->context, PARAM_DT), MAX_SUBSTEPS, 0.25 * MAX_SUBSTEPS * longest);
        world->said_too_long = true;
    }
    return (int)fmin(count, most);
}

static void add_fluid_forces(struct world *world, float factor) {
    for (size_t i = 0; i < world->bodies.count; i++)
        world->fluid_force[i] =
            vec3_add_scaled(world->fluid_force[i], world->bodies.items[i].impulse.linear, factor);
}

static bool advance(struct world *world, float duration, float dt, struct error *error) {
    bodies_begin_substep(world);
    for (size_t i = 0; i < world->part_count; i++) {
        const struct world_part *part = world->parts[i].part;
        if (part->advance && !part->advance(world->parts[i].state, duration, error))
            return false;
        if (part->is_fluid && !(i + 1 < world->part_count && world->parts[i + 1].part->is_fluid))
            add_fluid_forces(world, 1 / dt);
    }
    bodies_end_substep(world, duration);
    return true;
}

enum step_result world_step(void *state, struct error *error) {
    struct world *world = state;
    const struct scene_context *context = world->context;
    const double dt = scene_param(context, PARAM_DT);
    world->time = context->time;
    bodies_begin_step(world, dt);
    grab_begin_step(world);
    world->gravity = world->definition->gravity;
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->begin_step &&
            !world->parts[i].part->begin_step(world->parts[i].state, error))
            return STEP_FAILED;
    double left = dt;
    for (int done = 0, count = 0; count != 1 && !pool_canceled(context->pool); done++) {
        count = count_substeps(world, left, MAX_SUBSTEPS - done);
        const double duration = left / count;
        if (!advance(world, (float)duration, (float)dt, error))
            return STEP_FAILED;
        left -= duration;
        world->time += duration;
    }
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->end_step)
            world->parts[i].part->end_step(world->parts[i].state);
    extent_update(world);
    return STEP_DONE;
}
