/* A YAML document as a tree, read and written by libyaml. Nodes belong to an arena, and an alias
 * shares the node of its anchor. */
#ifndef KINETTY_FORMATS_DOCUMENT_H
#define KINETTY_FORMATS_DOCUMENT_H

#include "kinetty/base/memory.h"

#include <stdio.h>

enum {
    DOCUMENT_MAX_BYTES = 32000000,
    DOCUMENT_MAX_DEPTH = 16,
    DOCUMENT_MAX_NODES = 4000000, /* with every alias written out */
    DOCUMENT_MAX_ANCHORS = 1000,
};

enum node_kind { NODE_SCALAR, NODE_SEQUENCE, NODE_MAPPING };

struct node {
    enum node_kind kind;
    int line;         /* from 1; 0 for a node that was not read */
    bool flow;        /* it is written on one line, in brackets or braces */
    const char *text; /* of a scalar */
    size_t size;      /* the nodes that it stands for, itself included */
    struct node_item *first, *last;
    size_t count;
};

struct node_item {
    const struct node *key; /* a scalar; NULL in a sequence */
    const struct node *value;
    struct node_item *next;
};

/* The whole file, with a terminator. NULL on an error, which names the file. */
char *document_read_text(const char *path, size_t *size, struct arena *arena, struct error *error);

/* NULL on an error, which begins "NAME:LINE: ". */
const struct node *document_parse(const char *name, const char *text, size_t size,
                                  struct arena *arena, struct error *error);

void document_write(const struct node *root, FILE *out);

/* The value of a key in a mapping, or NULL. */
const struct node *node_find(const struct node *mapping, const char *key);

/* These give NULL, and accept it, once the arena has failed; check the arena at the end. */
struct node *node_scalar(struct arena *arena, const char *text);
struct node *node_collection(struct arena *arena, enum node_kind kind, bool flow);
/* A collection with the same items, which can be changed. */
struct node *node_copy(struct arena *arena, const struct node *collection);
void node_append(struct arena *arena, struct node *collection, const struct node *key,
                 const struct node *value);
/* Replaces a key's value, or adds the key at the end. */
void node_set(struct arena *arena, struct node *mapping, const char *key, const struct node *value);

/* A failure whose message begins "NAME:LINE: ". Always false. */
bool document_fail(struct error *error, const char *name, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
