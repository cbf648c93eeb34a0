/* Defaults, and structs written back as nodes. */
#include "binder.h"
#include "kinetty/world/color_names.h"

#include <assert.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

union value {
    float single;
    double precise;
    int whole;
    bool on;
    vec3 vector;
    rgb color;
    const char *text;
};

size_t key_value_size(enum key_type type) {
    static const size_t SIZES[] = {
        [KEY_FLOAT] = sizeof(float), [KEY_DOUBLE] = sizeof(double), [KEY_INT] = sizeof(int),
        [KEY_SWITCH] = sizeof(bool), [KEY_VECTOR] = sizeof(vec3),   [KEY_COLOR] = sizeof(rgb),
        [KEY_TEXT] = sizeof(char *)};
    assert(type <= KEY_TEXT);
    return SIZES[type];
}

static union value default_of(const struct key *key) {
    const float initial = (float)key->initial;
    union value value = {.color = {NAN, NAN, NAN}};
    if (key->type == KEY_FLOAT)
        value.single = initial;
    else if (key->type == KEY_DOUBLE)
        value.precise = key->initial;
    else if (key->type == KEY_INT)
        value.whole = (int)key->initial;
    else if (key->type == KEY_SWITCH)
        value.on = key->initial != 0;
    else if (key->type == KEY_VECTOR)
        value.vector =
            vec3_length(key->vector) > 0 ? key->vector : (vec3){initial, initial, initial};
    else if (key->type == KEY_TEXT)
        value.text = key->text;
    else if (key->text)
        color_from_text(key->text, &value.color, &(struct error){0});
    return value;
}

void keys_set_defaults(const struct key_table *table, void *record) {
    for (const struct key *key = table->keys; key < table->keys + table->count; key++) {
        char *target = (char *)record + key->offset;
        if (key->type == KEY_GROUP)
            keys_set_defaults(key->table, target);
        if (key->table)
            continue;
        const union value value = default_of(key);
        const size_t size = key_value_size(key->type);
        for (size_t i = 0; i < max_size(key->length, 1); i++)
            memcpy(target + i * size, &value, size);
    }
}

/* In the fewest digits that read back as this float. */
static struct node *write_float(float number, struct arena *arena) {
    char text[NUMBER_TEXT_SIZE];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number + 0.0);
        if ((float)strtod(text, NULL) == number)
            break;
    }
    return node_scalar(arena, text);
}

static struct node *write_triple(float a, float b, float c, struct arena *arena) {
    struct node *node = node_collection(arena, NODE_SEQUENCE, true);
    node_append(arena, node, NULL, write_float(a, arena));
    node_append(arena, node, NULL, write_float(b, arena));
    node_append(arena, node, NULL, write_float(c, arena));
    return node;
}

static struct node *write_text(const char *text, struct arena *arena) {
    char *escaped = arena_pack(arena, 2 * strlen(text) + 1), *out = escaped;
    for (; escaped && *text; text++) {
        *out++ = *text;
        if (*text == '$')
            *out++ = '$';
    }
    return escaped ? node_scalar(arena, escaped) : NULL;
}

static struct node *write_value(const struct key *key, const char *source, struct arena *arena) {
    union value value;
    char text[NUMBER_TEXT_SIZE];
    memcpy(&value, source, key_value_size(key->type));
    switch (key->type) {
    case KEY_FLOAT:
        return write_float(value.single, arena);
    case KEY_SWITCH:
        return node_scalar(arena, value.on ? "true" : "false");
    case KEY_VECTOR:
        return write_triple(value.vector.x, value.vector.y, value.vector.z, arena);
    case KEY_COLOR:
        return color_name(value.color)
                   ? node_scalar(arena, color_name(value.color))
                   : write_triple(value.color.r, value.color.g, value.color.b, arena);
    case KEY_TEXT:
        return write_text(value.text ? value.text : "", arena);
    default:
        text_from_number(key->type == KEY_INT ? value.whole : value.precise, text);
        return node_scalar(arena, key->choices ? key->choices[value.whole] : text);
    }
}

static struct node *write_if_changed(const struct key *key, const char *source,
                                     struct arena *arena) {
    const union value initial = default_of(key);
    const size_t size = key_value_size(key->type);
    bool changed = key->required;
    for (size_t i = 0; i < max_size(key->length, 1); i++)
        changed |= memcmp(source + i * size, &initial, size) != 0;
    if (!changed || key->length == 0)
        return changed ? write_value(key, source, arena) : NULL;
    struct node *node = node_collection(arena, NODE_SEQUENCE, true);
    for (size_t i = 0; i < key->length; i++)
        node_append(arena, node, NULL, write_value(key, source + i * size, arena));
    return node;
}

static struct node *write_nested(const struct key *key, const char *source, struct arena *arena) {
    KEY_LIST_OF(const char) list = {NULL, 1};
    memcpy(&list, source, key->type == KEY_LIST ? sizeof list : sizeof list.items);
    if (!list.items || list.count == 0)
        return NULL;
    if (key->type == KEY_RECORD)
        return keys_write(key->table, list.items, arena);
    struct node *node = node_collection(arena, NODE_SEQUENCE, false);
    for (size_t i = 0; i < list.count; i++)
        node_append(arena, node, NULL,
                    keys_write(key->table, list.items + i * key->table->size, arena));
    return node;
}

static void write_keys(const struct key_table *table, const char *record, struct node *mapping,
                       struct arena *arena) {
    for (const struct key *key = table->keys; key < table->keys + table->count; key++) {
        const char *source = record + key->offset;
        if (key->type == KEY_GROUP) {
            write_keys(key->table, source, mapping, arena);
            continue;
        }
        const struct node *value =
            (key->table ? write_nested : write_if_changed)(key, source, arena);
        if (value)
            node_set(arena, mapping, key->name, value);
    }
}

struct node *keys_write(const struct key_table *table, const void *record, struct arena *arena) {
    struct node *mapping = node_collection(arena, NODE_MAPPING, true);
    write_keys(table, record, mapping, arena);
    return mapping;
}
