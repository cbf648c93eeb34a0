#include "names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 40 };

/* How the definitions of all named things begin. */
struct named {
    const struct node *source;
    const char *name;
};

struct entry {
    const char *name;
    int index, line;
};

struct directory {
    struct entry *entries;
    size_t count;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct entry *)a)->name, ((const struct entry *)b)->name);
}

static bool is_valid(const char *name) {
    char shown[MAX_NAME_LENGTH + 1];
    snprintf(shown, sizeof shown, "%s", name);
    text_sanitize(shown);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at != '_' && *at != '-' && *at < 0x80)
            return false;
    return *name && *name != '-' && strcmp(shown, name) == 0;
}

static bool list_names(const struct world_model *model, const void *items, size_t count,
                       size_t size, struct directory *directory, struct arena *arena,
                       struct error *error) {
    struct entry *entries = ARENA_NEW(arena, struct entry, count);
    if (!arena_check(arena, error))
        return false;
    *directory = (struct directory){entries};
    for (size_t i = 0; i < count; i++) {
        struct named thing;
        memcpy(&thing, (const char *)items + i * size, sizeof thing);
        if (thing.name && !is_valid(thing.name))
            return world_model_fail(model, &thing, error,
                                    "the name '%.60s' heads columns of stats, so it may have only "
                                    "up to %d letters, digits, _ and -",
                                    thing.name, MAX_NAME_LENGTH);
        if (thing.name)
            entries[directory->count++] = (struct entry){thing.name, (int)i, thing.source->line};
    }
    qsort(entries, directory->count, sizeof *entries, compare_names);
    for (const struct entry *b = entries + 1; b < entries + directory->count; b++)
        if (compare_names(b - 1, b) == 0)
            return document_fail(error, model->path, max_int(b[-1].line, b->line),
                                 "the name '%s' is already taken on line %d%s", b->name,
                                 min_int(b[-1].line, b->line),
                                 b[-1].line == b->line ? "; with repeat, put $i in it" : "");
    return true;
}

static bool find_bodies(const struct world_model *model, struct directory bodies,
                        struct link_definition *link, struct error *error) {
    for (int end = 0; end < 2; end++) {
        const struct entry wanted = {link->between[end]};
        const struct entry *found =
            bsearch(&wanted, bodies.entries, bodies.count, sizeof wanted, compare_names);
        struct error cause = {.message = "no body has a name"};
        if (!found && bodies.count > 0)
            name_list_choose(NAME_LIST(bodies.entries, bodies.count), wanted.name, "body", &cause);
        if (!found)
            return world_model_fail(model, link, error, "between: %s", cause.message);
        link->body[end] = found->index;
        const struct body_definition *body = &model->definition.bodies.items[found->index];
        if (!body->solid || body->spare)
            return world_model_fail(model, link, error, "between: %s is %s, so it holds nothing",
                                    body->name, body->spare ? "spare" : "not solid");
    }
    return link->body[0] != link->body[1] ||
           world_model_fail(model, link, error, "a link cannot tie '%s' to itself",
                            link->between[0]);
}

#define ITEMS(list) (list).items, (list).count, sizeof *(list).items

bool names_resolve(struct world_model *model, struct arena *arena, struct error *error) {
    const struct world_definition *world = &model->definition;
    struct directory bodies, others;
    if (!list_names(model, ITEMS(world->bodies), &bodies, arena, error) ||
        !list_names(model, ITEMS(world->links), &others, arena, error) ||
        !list_names(model, ITEMS(world->probes), &others, arena, error))
        return false;
    for (size_t i = 0; i < world->links.count; i++)
        if (!find_bodies(model, bodies, &world->links.items[i], error))
            return false;
    return true;
}
