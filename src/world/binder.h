/* Reads a document into structs by their key tables, and keeps the members that depend on live
 * parameters or on time up to date. */
#ifndef KINETTY_WORLD_BINDER_H
#define KINETTY_WORLD_BINDER_H

#include "expression.h"
#include "kinetty/world/keys.h"

enum { BINDER_MAX_ITEMS = 200000 }; /* in all lists together, with repeats written out */

/* One number that has to be worked out again. */
struct value_binding {
    void *target;
    enum key_type type;
    const struct key *key; /* NULL for a variable */
    const char *text;
    const struct variable *variables;
    dependencies uses;
    struct value_binding *next;
};

/* Set the first four members, and leave the rest zero. */
struct binder {
    const char *file;
    struct expression_inputs inputs;
    struct arena *arena;
    struct error *error;

    const struct variable *variables;
    struct value_binding *first, *last;
    dependencies used, used_at_start;
    const struct key *first_user[PARAM_MAX]; /* the first key whose whole value is the parameter */
    size_t item_count;
    bool initial_only;
};

/* Keys named in `others`, which ends with NULL or is NULL, are left to the caller. */
bool binder_read(struct binder *binder, const struct key_table *table, const struct node *mapping,
                 const char *const *others, void *record);

/* For the binder's two files. */
bool binder_read_value(struct binder *binder, const struct key *key, const struct node *node,
                       void *target);
bool binder_read_variables(struct binder *binder, const struct node *mapping);
size_t key_value_size(enum key_type type);

/* Works out again what depends on any of these. A value outside its key's range is clamped. */
void binder_update(const struct binder *binder, dependencies changed);

#endif
