/* Mappings and lists. */
#include "binder.h"

#include <assert.h>
#include <string.h>

enum { MAX_KEYS = 96, INDEX_COUNT = 3 };

static const char *const ITEM_KEYS[] = {"repeat", "if", "let", NULL};
static const char *const INDEX_NAMES[INDEX_COUNT] = {"i", "j", "k"};

struct list {
    char *items;
    size_t count;
};

struct key_names {
    const char *names[MAX_KEYS];
    size_t count;
};

static void list_names(const struct key_table *table, struct key_names *names) {
    for (const struct key *key = table->keys; key < table->keys + table->count; key++) {
        assert(names->count < MAX_KEYS);
        if (key->type == KEY_GROUP)
            list_names(key->table, names);
        else
            names->names[names->count++] = key->name;
    }
}

static bool check_names(struct binder *binder, const struct key_table *table,
                        const struct node *mapping, const char *const *others) {
    struct key_names known = {.count = 0};
    bool seen[MAX_KEYS] = {false};
    list_names(table, &known);
    for (; others && *others; others++) {
        assert(known.count < MAX_KEYS);
        known.names[known.count++] = *others;
    }
    for (const struct node_item *item = mapping->first; item; item = item->next) {
        struct error cause;
        const char *name = item->key->text;
        const int index =
            name_list_choose(NAME_LIST(known.names, known.count), name, "key", &cause);
        if (index < 0 && !*item->value->text && item->value->kind == NODE_SCALAR && mapping->flow)
            return document_fail(binder->error, binder->file, item->key->line,
                                 "%s: '%.60s' is no key with a value; write 'key: value', and put "
                                 "a value that holds a comma in quotes",
                                 table->name, name);
        if (index < 0)
            return document_fail(binder->error, binder->file, item->key->line, "%s: %s",
                                 table->name, cause.message);
        if (seen[index])
            return document_fail(binder->error, binder->file, item->key->line,
                                 "%s: the key '%s' is given twice", table->name, name);
        seen[index] = true;
    }
    return true;
}

static bool is_empty(const struct node *node) {
    return node->kind == NODE_SCALAR &&
           (!*node->text || strcmp(node->text, "~") == 0 || strcmp(node->text, "null") == 0);
}

static const struct node *as_mapping(struct binder *binder, const struct key_table *table,
                                     const struct node *node) {
    if (node->kind == NODE_MAPPING)
        return node;
    struct node *mapping = node_collection(binder->arena, NODE_MAPPING, false);
    for (size_t i = 0; table->has_shorthand && mapping && !mapping->count && i < table->count; i++)
        if ((table->keys[i].type == KEY_VECTOR) == (node->kind == NODE_SEQUENCE))
            node_set(binder->arena, mapping, table->keys[i].name, node);
    if (!mapping || !arena_check(binder->arena, binder->error))
        return NULL;
    mapping->line = node->line;
    if (mapping->count || is_empty(node))
        return mapping;
    document_fail(binder->error, binder->file, node->line,
                  "%s: expected keys and values, as in {key: value}", table->name);
    return NULL;
}

static bool read_record(struct binder *binder, const struct key_table *table,
                        const struct node *mapping, const char *const *others, void *record) {
    *(const struct node **)record = mapping;
    return binder_read(binder, table, mapping, others, record);
}

static bool read_counts(struct binder *binder, const struct node *item, int counts[INDEX_COUNT],
                        size_t *dimensions) {
    static const struct key REPEAT = {"repeat", .type = KEY_INT, .high = BINDER_MAX_ITEMS};
    const struct node *repeat = node_find(item, "repeat");
    counts[0] = counts[1] = counts[2] = 1;
    *dimensions = !repeat ? 0 : repeat->kind == NODE_SEQUENCE ? repeat->count : 1;
    if (*dimensions > INDEX_COUNT)
        return document_fail(binder->error, binder->file, repeat->line,
                             "repeat takes at most %d numbers", INDEX_COUNT);
    struct key key = REPEAT;
    key.length = repeat && repeat->kind == NODE_SEQUENCE ? *dimensions : 0;
    return !repeat || binder_read_value(binder, &key, repeat, counts);
}

static bool define_indices(struct binder *binder, const int counts[INDEX_COUNT], size_t dimensions,
                           int number) {
    for (size_t axis = 0; axis < dimensions; axis++) {
        struct variable *index = arena_pack(binder->arena, sizeof *index);
        if (!index)
            return arena_check(binder->arena, binder->error);
        *index = (struct variable){INDEX_NAMES[axis], number % counts[axis], 0, binder->variables};
        binder->variables = index;
        number /= counts[axis];
    }
    return true;
}

static bool read_item(struct binder *binder, const struct key_table *table, const struct node *node,
                      struct list *list) {
    static const struct key IF = {"if", .type = KEY_SWITCH};
    const struct node *mapping = as_mapping(binder, table, node), *test = node_find(node, "if");
    const struct variable *outer = binder->variables;
    int counts[INDEX_COUNT];
    size_t dimensions;
    if (!mapping || !read_counts(binder, mapping, counts, &dimensions) ||
        !check_names(binder, table, mapping, ITEM_KEYS))
        return false;
    for (int number = 0; number < (double)counts[0] * counts[1] * counts[2]; number++) {
        bool wanted = true;
        if (!define_indices(binder, counts, dimensions, number) ||
            !binder_read_variables(binder, node_find(mapping, "let")) ||
            (test && !binder_read_value(binder, &IF, test, &wanted)) ||
            (wanted && !read_record(binder, table, mapping, ITEM_KEYS,
                                    list->items + table->size * list->count++)))
            return false;
        binder->variables = outer;
    }
    return true;
}

static bool read_list(struct binder *binder, const struct key_table *table, const struct node *node,
                      void *target) {
    struct node_item only = {.value = node};
    const struct node_item *first = node->kind == NODE_SEQUENCE ? node->first
                                    : is_empty(node)            ? NULL
                                                                : &only;
    const size_t before = binder->item_count;
    for (const struct node_item *item = first; item; item = item->next) {
        int counts[INDEX_COUNT];
        size_t dimensions;
        if (!read_counts(binder, item->value, counts, &dimensions))
            return false;
        const double count = (double)counts[0] * counts[1] * counts[2];
        if ((double)binder->item_count + count > BINDER_MAX_ITEMS)
            return document_fail(binder->error, binder->file, item->value->line,
                                 "the world has more than the limit of %d things",
                                 BINDER_MAX_ITEMS);
        binder->item_count += (size_t)count;
    }
    struct list list = {arena_pack(binder->arena, (binder->item_count - before) * table->size)};
    if (!list.items)
        return arena_check(binder->arena, binder->error);
    for (const struct node_item *item = first; item; item = item->next)
        if (!read_item(binder, table, item->value, &list))
            return false;
    memcpy(target, &list, sizeof list);
    return true;
}

static bool read_nested(struct binder *binder, const struct key *key, const struct node *node,
                        void *target) {
    if (key->type == KEY_LIST)
        return read_list(binder, key->table, node, target);
    const struct node *mapping = as_mapping(binder, key->table, node);
    void *record = arena_pack(binder->arena, key->table->size);
    memcpy(target, &record, sizeof record);
    return mapping && (record ? read_record(binder, key->table, mapping, NULL, record)
                              : arena_check(binder->arena, binder->error));
}

static bool read_keys(struct binder *binder, const struct key_table *table,
                      const struct node *mapping, void *record) {
    for (const struct key *key = table->keys; key < table->keys + table->count; key++) {
        void *target = (char *)record + key->offset;
        const struct node *node = node_find(mapping, key->name);
        const bool outer = binder->initial_only;
        bool read = true;
        binder->initial_only |= key->is_initial_only && key->is_initial_only(record);
        if (key->type == KEY_GROUP) {
            read = read_keys(binder, key->table, mapping, target);
        } else if (node) {
            read = key->table ? read_nested(binder, key, node, target)
                              : binder_read_value(binder, key, node, target);
        } else if (key->required) {
            read = document_fail(binder->error, binder->file, mapping->line,
                                 "%s: the key '%s' is missing", table->name, key->name);
        }
        binder->initial_only = outer;
        if (!read)
            return false;
    }
    struct error cause;
    if (!table->check || table->check(record, &cause))
        return true;
    document_fail(binder->error, binder->file, mapping->line, "%s", cause.message);
    binder->error->kind = cause.kind;
    return false;
}

bool binder_read(struct binder *binder, const struct key_table *table, const struct node *mapping,
                 const char *const *others, void *record) {
    assert(mapping->kind == NODE_MAPPING);
    keys_set_defaults(table, record);
    return (others == ITEM_KEYS || check_names(binder, table, mapping, others)) &&
           read_keys(binder, table, mapping, record);
}
