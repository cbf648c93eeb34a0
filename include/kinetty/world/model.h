/* A world file, read: its document, its parameters, and the definition that they give. Reading
 * opens no other file and builds no engine. */
#ifndef KINETTY_WORLD_MODEL_H
#define KINETTY_WORLD_MODEL_H

#include "kinetty/base/param.h"
#include "kinetty/world/definition.h"

enum { WORLD_VERSION = 1 };

struct world_file {
    const char *path; /* for errors, and to find its meshes */
    const char *text;
    size_t size;
};

/* Everything in it belongs to the arena that read it. */
struct world_model {
    const char *path;
    const struct node *root;
    struct world_definition definition;
    struct binder *binder;
    struct param_values values; /* as the definition last saw them */
};

/* The document, which is known to be a mapping of a version that we can read. */
const struct node *world_file_parse(const struct world_file *file, struct arena *arena,
                                    struct error *error);

/* The table that the file's `params` declare, with dt first. A parameter takes the help and the
 * range that it lacks from the key that it stands for, and is live if all its keys are. */
bool world_params_declare(const char *path, const struct node *root, struct param_table *table,
                          struct arena *arena, struct error *error);

/* The value that the file gives a parameter, as param_set reads it. False if it declares none. */
bool world_params_initial(const struct node *root, const char *name, char text[PARAM_TEXT_SIZE]);

/* Reads the definition at time 0. Unless the user set dt, it takes the file's. The model must not
 * move afterwards. */
bool world_model_read(struct world_model *model, const char *path, const struct node *root,
                      struct param_table params, struct param_values *values, uint64_t seed,
                      struct arena *arena, struct error *error);

/* Brings the live members of the definition up to date. False if none can have changed. */
bool world_model_update(struct world_model *model, const struct param_values *values, double time);

/* Whether any of these bytes of the definition depend on $time. */
bool world_model_follows_time(const struct world_model *model, const void *member, size_t size);

/* Sets marks[i] if any bytes from `offset` to `offset + size` of item i of an array can change. */
void world_model_mark_live(const struct world_model *model, const void *items, size_t count,
                           size_t item_size, size_t offset, size_t size, bool *marks);

/* An error at the line of a record's `source`. Always false. */
#define world_model_fail(model, record, error, ...) \
    (document_fail(error, (model)->path, (record)->source->line, __VA_ARGS__), error_false())

#endif
