/* Builds the tree from libyaml's events, so that the limits act before the damage is done. */
#include "kinetty/base/text.h"
#include "kinetty/formats/document.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <yaml.h>

struct anchor {
    const char *name;
    const struct node *node;
};

struct parser {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *name, *text;
    size_t size;
    struct arena *arena;
    struct error *error;
    struct anchor anchors[DOCUMENT_MAX_ANCHORS];
    size_t anchor_count;
    int bare_color; /* a line */
};

char *document_read_text(const char *path, size_t *size, struct arena *arena, struct error *error) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) {
        error_set(error, ERROR_FAILURE, "cannot read %.200s: %s", path, strerror(errno));
        if (file)
            fclose(file);
        return NULL;
    }
    const size_t room = S_ISREG(status.st_mode)
                            ? min_size((size_t)status.st_size, DOCUMENT_MAX_BYTES)
                            : DOCUMENT_MAX_BYTES;
    char *text = ARENA_NEW(arena, char, room + 2);
    *size = text ? fread(text, 1, room + 1, file) : 0;
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause)
        error_set(error, ERROR_FAILURE, "cannot read %.200s: %s", path, strerror(cause));
    else if (*size > DOCUMENT_MAX_BYTES)
        error_set(error, ERROR_FAILURE, "%.200s is longer than the limit of %d MB", path,
                  DOCUMENT_MAX_BYTES / 1000000);
    else if (arena_check(arena, error))
        return text;
    return NULL;
}

static int event_line(const struct parser *parser) {
    return (int)parser->event.start_mark.line + 1;
}

/* Whether three or six hexadecimal digits are all of a value. */
static bool is_hex_color(const char *text, const char *end) {
    const char *after = text;
    while (after < end && isxdigit((unsigned char)*after))
        after++;
    const ptrdiff_t digits = after - text;
    while (after < end && *after == ' ')
        after++;
    return (digits == 3 || digits == 6) && (after == end || strchr(",}#\r\n", *after));
}

/* The first line on which a colour such as #ff8800 follows a key without quotes; else INT_MAX. */
static int find_bare_color(const char *text, const char *end) {
    char before = '\n'; /* the last that is no space, or the # of a comment */
    for (int line = 1; text < end; line += *text++ == '\n') {
        if (*text == '#' && before == ':' && is_hex_color(text + 1, end))
            return line;
        if (*text == '\n' || (*text != ' ' && before != '#'))
            before = *text == '#' && (before == '\'' || before == '"') ? before : *text;
    }
    return INT_MAX;
}

static bool report_bare_color(const struct parser *parser) {
    return document_fail(parser->error, parser->name, parser->bare_color,
                         "# begins a comment in YAML; put the colour in quotes, as in '#ff8800'");
}

static bool report_syntax(const struct parser *parser) {
    const yaml_parser_t *yaml = &parser->yaml;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR) {
        int line = 1;
        for (size_t i = 0; i < yaml->problem_offset; i++)
            line += parser->text[i] == '\n';
        return document_fail(parser->error, parser->name, line, "%s; save it as UTF-8 text",
                             problem);
    }
    const int line = (int)yaml->problem_mark.line + 1, begun = (int)yaml->context_mark.line + 1;
    if (yaml->buffer.pointer && *yaml->buffer.pointer == '\t')
        return document_fail(parser->error, parser->name, line,
                             "YAML allows no tab here; indent with spaces");
    if (memmem(parser->text, parser->size, "\xc2\xa0", 2))
        return document_fail(parser->error, parser->name, line,
                             "%s; the file has no-break spaces, which YAML takes for letters",
                             problem);
    if (parser->bare_color <= line)
        return report_bare_color(parser);
    if (yaml->context && begun != line)
        return document_fail(parser->error, parser->name, line, "%s %s that begins on line %d",
                             problem, yaml->context, begun);
    return document_fail(parser->error, parser->name, line, "%s", problem);
}

static bool next_event(struct parser *parser) {
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) || report_syntax(parser);
}

static bool follow_alias(const struct parser *parser, const struct node **node) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    for (size_t i = parser->anchor_count; i-- > 0;) {
        if (strcmp(parser->anchors[i].name, name) == 0) {
            *node = parser->anchors[i].node;
            return true;
        }
    }
    return document_fail(parser->error, parser->name, event_line(parser),
                         "*%.60s refers to no anchor that is complete before it", name);
}

/* The key "<<" brings in the keys of other mappings, unless the mapping has its own. */
static bool merge(struct parser *parser, struct node *mapping, const struct node *other) {
    enum { MAX_MERGED_KEYS = 100 };
    if (other->kind == NODE_SCALAR || mapping->count + other->count > MAX_MERGED_KEYS)
        return document_fail(parser->error, parser->name, mapping->line,
                             "<< takes mappings, of at most %d keys in all", MAX_MERGED_KEYS);
    for (const struct node_item *item = other->first; item; item = item->next) {
        if (!item->key && item->value->kind == NODE_SEQUENCE)
            return document_fail(parser->error, parser->name, mapping->line,
                                 "<< takes mappings, and no list of lists");
        if (!item->key && !merge(parser, mapping, item->value))
            return false;
        if (item->key && !node_find(mapping, item->key->text))
            node_append(parser->arena, mapping, item->key, item->value);
    }
    return true;
}

static bool parse_node(struct parser *parser, int depth, const struct node **result);

static bool parse_items(struct parser *parser, int depth, struct node *node) {
    const struct node *merged = NULL;
    while (next_event(parser)) {
        if (parser->event.type == YAML_SEQUENCE_END_EVENT ||
            parser->event.type == YAML_MAPPING_END_EVENT)
            return !merged || merge(parser, node, merged);
        const struct node *key = NULL, *value = NULL;
        if (node->kind == NODE_MAPPING && !(parse_node(parser, depth, &key) && next_event(parser)))
            return false;
        if (key && key->kind != NODE_SCALAR)
            return document_fail(parser->error, parser->name, key->line, "a key must be a word");
        if (!parse_node(parser, depth, &value) || !value)
            return false;
        if (key && key->line == parser->bare_color && value->kind == NODE_SCALAR && !*value->text)
            return report_bare_color(parser);
        if (key && !merged && strcmp(key->text, "<<") == 0)
            merged = value;
        else
            node_append(parser->arena, node, key, value);
        if (node->size > DOCUMENT_MAX_NODES)
            return document_fail(parser->error, parser->name, event_line(parser),
                                 "it holds more than the limit of %d values, counting aliases",
                                 DOCUMENT_MAX_NODES);
    }
    return false;
}

static bool parse_node(struct parser *parser, int depth, const struct node **result) {
    const yaml_event_t *event = &parser->event;
    const int line = event_line(parser);
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(parser, result);
    if (depth > DOCUMENT_MAX_DEPTH)
        return document_fail(parser->error, parser->name, line,
                             "it is nested deeper than the limit of %d", DOCUMENT_MAX_DEPTH);
    const yaml_char_t *label;
    struct node *node;
    if (event->type == YAML_SCALAR_EVENT) {
        label = event->data.scalar.anchor;
        node = node_scalar(parser->arena, (const char *)event->data.scalar.value);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        label = event->data.sequence_start.anchor;
        node = node_collection(parser->arena, NODE_SEQUENCE,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    } else {
        label = event->data.mapping_start.anchor;
        node = node_collection(parser->arena, NODE_MAPPING,
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    }
    const char *anchor = label ? arena_text(parser->arena, (const char *)label) : NULL;
    if (!node)
        return arena_check(parser->arena, parser->error);
    node->line = line;
    *result = node;
    if (node->kind != NODE_SCALAR && !parse_items(parser, depth + 1, node))
        return false;
    if (anchor && parser->anchor_count == DOCUMENT_MAX_ANCHORS)
        return document_fail(parser->error, parser->name, line,
                             "it has more than the limit of %d anchors", DOCUMENT_MAX_ANCHORS);
    if (anchor)
        parser->anchors[parser->anchor_count++] = (struct anchor){anchor, node};
    return arena_check(parser->arena, parser->error);
}

static bool parse_stream(struct parser *parser, const struct node **root) {
    while (next_event(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return *root || document_fail(parser->error, parser->name, 1, "the file is empty");
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const struct node *node = NULL;
        if (!next_event(parser) || !parse_node(parser, 0, &node) || !node)
            return false;
        if (node->kind == NODE_SCALAR && !*node->text)
            continue;
        if (*root)
            return document_fail(parser->error, parser->name, node->line,
                                 "a second document begins here; remove the --- before it");
        *root = node;
    }
    return false;
}

const struct node *document_parse(const char *name, const char *text, size_t size,
                                  struct arena *arena, struct error *error) {
    struct parser parser = {
        .name = name, .text = text, .size = size, .arena = arena, .error = error};
    parser.bare_color = find_bare_color(text, text + size);
    const struct node *root = NULL;
    if (!yaml_parser_initialize(&parser.yaml)) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text, size);
    const bool parsed = parse_stream(&parser, &root);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    return parsed ? root : NULL;
}
