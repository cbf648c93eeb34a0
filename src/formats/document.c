#include "kinetty/formats/document.h"

#include <stdarg.h>
#include <string.h>
#include <yaml.h>

const struct node *node_find(const struct node *mapping, const char *key) {
    if (mapping && mapping->kind == NODE_MAPPING)
        for (const struct node_item *item = mapping->first; item; item = item->next)
            if (strcmp(item->key->text, key) == 0)
                return item->value;
    return NULL;
}

struct node *node_collection(struct arena *arena, enum node_kind kind, bool flow) {
    struct node *node = arena_pack(arena, sizeof *node);
    if (node)
        *node = (struct node){.kind = kind, .flow = flow, .text = "", .size = 1};
    return node;
}

struct node *node_scalar(struct arena *arena, const char *text) {
    const char *copy = arena_text(arena, text);
    struct node *node = copy ? node_collection(arena, NODE_SCALAR, true) : NULL;
    if (node)
        node->text = copy;
    return node;
}

void node_append(struct arena *arena, struct node *collection, const struct node *key,
                 const struct node *value) {
    struct node_item *item = arena_pack(arena, sizeof *item);
    if (!item || !collection || !value || (collection->kind == NODE_MAPPING && !key))
        return;
    *item = (struct node_item){key, value};
    *(collection->last ? &collection->last->next : &collection->first) = item;
    collection->last = item;
    collection->count++;
    collection->size += value->size;
}

struct node *node_copy(struct arena *arena, const struct node *collection) {
    struct node *copy = node_collection(arena, collection->kind, collection->flow);
    for (const struct node_item *item = collection->first; item; item = item->next)
        node_append(arena, copy, item->key, item->value);
    if (copy)
        copy->line = collection->line;
    return copy;
}

void node_set(struct arena *arena, struct node *mapping, const char *key,
              const struct node *value) {
    for (struct node_item *item = mapping && value ? mapping->first : NULL; item;
         item = item->next) {
        if (strcmp(item->key->text, key) == 0) {
            item->value = value;
            return;
        }
    }
    node_append(arena, mapping, node_scalar(arena, key), value);
}

bool document_fail(struct error *error, const char *name, int line, const char *format, ...) {
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return error_fail(error, "%.200s:%d: %s", name, line, cause);
}

/* A failed event leaves the emitter failed, and the caller checks the stream. */
static void emit_node(yaml_emitter_t *emitter, const struct node *node) {
    yaml_event_t event;
    if (node->kind == NODE_SCALAR) {
        if (yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)node->text, -1, 1,
                                         1, YAML_ANY_SCALAR_STYLE))
            yaml_emitter_emit(emitter, &event);
        return;
    }
    if (node->kind == NODE_MAPPING)
        yaml_mapping_start_event_initialize(
            &event, NULL, NULL, 1, node->flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    else
        yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                             node->flow ? YAML_FLOW_SEQUENCE_STYLE
                                                        : YAML_BLOCK_SEQUENCE_STYLE);
    yaml_emitter_emit(emitter, &event);
    for (const struct node_item *item = node->first; item; item = item->next) {
        if (item->key)
            emit_node(emitter, item->key);
        emit_node(emitter, item->value);
    }
    (node->kind == NODE_MAPPING ? yaml_mapping_end_event_initialize
                                : yaml_sequence_end_event_initialize)(&event);
    yaml_emitter_emit(emitter, &event);
}

void document_write(const struct node *root, FILE *out) {
    yaml_emitter_t emitter;
    yaml_event_t event;
    if (!yaml_emitter_initialize(&emitter))
        return;
    yaml_emitter_set_output_file(&emitter, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1); /* one thing to a line, however long */
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    yaml_emitter_emit(&emitter, &event);
    yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1);
    yaml_emitter_emit(&emitter, &event);
    emit_node(&emitter, root);
    yaml_document_end_event_initialize(&event, 1);
    yaml_emitter_emit(&emitter, &event);
    yaml_stream_end_event_initialize(&event);
    yaml_emitter_emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
}
