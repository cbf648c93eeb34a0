/* Numbers, words, vectors and colours. */
#include "binder.h"
#include "kinetty/world/color_names.h"

#include <string.h>
#include <strings.h>

enum { MAX_TEXT_SIZE = 1024, MAX_VARIABLES = 200, VECTOR_LENGTH = 3 };

static bool refuse(struct binder *binder, const struct key *key, const struct node *node,
                   const char *cause) {
    return document_fail(binder->error, binder->file, node->line, "%s: %s", key->name, cause);
}

static size_t choice_count(const struct key *key) {
    return param_choice_count(&(struct param){.choices = key->choices});
}

/* The words of a switch are those of YAML 1.1. */
static bool is_switch_word(const char *text, double *value) {
    static const char *const WORDS[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *value = (double)(i % 2);
        if (strcasecmp(text, WORDS[i]) == 0)
            return true;
    }
    return false;
}

static bool evaluate(const struct value_binding *binding, const struct expression_inputs *inputs,
                     double *value, dependencies *uses, struct error *error) {
    const struct key *key = binding->key;
    if (binding->type == KEY_SWITCH && is_switch_word(binding->text, value))
        return true;
    if (!key || !key->choices)
        return expression_evaluate(binding->text, inputs, binding->variables, value, uses, error);
    char word[PARAM_TEXT_SIZE];
    if (!expression_interpolate(binding->text, inputs, binding->variables, word, sizeof word, uses,
                                error))
        return false;
    *value =
        name_list_choose_any_case(NAME_LIST(key->choices, choice_count(key)), word, "word", error);
    return *value >= 0;
}

static void store(const struct value_binding *binding, double value) {
    if (binding->type == KEY_DOUBLE)
        *(double *)binding->target = value;
    else if (binding->type == KEY_INT)
        *(int *)binding->target = (int)value;
    else if (binding->type == KEY_SWITCH)
        *(bool *)binding->target = value != 0;
    else
        *(float *)binding->target = (float)value;
}

static bool has_range(const struct value_binding *binding) {
    return binding->key && !binding->key->choices && binding->type != KEY_SWITCH;
}

void binder_update(const struct binder *binder, dependencies changed) {
    for (const struct value_binding *binding = binder->first; binding; binding = binding->next) {
        double value;
        dependencies uses = 0;
        struct error ignored;
        if (!(binding->uses & changed) ||
            !evaluate(binding, &binder->inputs, &value, &uses, &ignored) || isnan(value))
            continue;
        store(binding, has_range(binding) ? fmin(fmax(value, binding->key->low), binding->key->high)
                                          : value);
    }
}

static bool keep_binding(struct binder *binder, struct value_binding binding) {
    struct value_binding *kept = arena_pack(binder->arena, sizeof *kept);
    if (!kept)
        return arena_check(binder->arena, binder->error);
    *kept = binding;
    *(binder->last ? &binder->last->next : &binder->first) = kept;
    binder->last = kept;
    return true;
}

static bool note_uses(struct binder *binder, const struct key *key, const struct node *node,
                      dependencies uses) {
    const int row = expression_bare_param(node->text, binder->inputs.params, binder->variables);
    if (row >= 0 && !binder->first_user[row] && key->help)
        binder->first_user[row] = key;
    binder->used |= uses;
    if (key->live && !binder->initial_only)
        return true;
    binder->used_at_start |= uses;
    return !(uses & DEPENDS_ON_TIME) ||
           refuse(binder, key, node, "it is read only at the start, so it cannot follow $time");
}

static bool check_range(struct binder *binder, const struct value_binding *binding,
                        const struct node *node, double value) {
    const struct key *key = binding->key;
    const bool whole = binding->type == KEY_INT;
    if (!has_range(binding) ||
        (value >= key->low && value <= key->high && (!whole || value == floor(value))))
        return true;
    return document_fail(binder->error, binder->file, node->line,
                         "%s must be a %snumber from %g to %g, not %g%s%.60s%s", key->name,
                         whole ? "whole " : "", key->low, key->high, value,
                         binding->uses ? " (" : "", binding->uses ? node->text : "",
                         binding->uses ? ")" : "");
}

static bool read_number(struct binder *binder, const struct key *key, const struct node *node,
                        enum key_type type, void *target) {
    struct value_binding binding = {target, type, key, node->text, binder->variables};
    struct error cause;
    double value;
    if (node->kind != NODE_SCALAR)
        return refuse(binder, key, node, "expected one value, and no list");
    if (!*node->text)
        return refuse(binder, key, node, "its value is missing");
    if (!evaluate(&binding, &binder->inputs, &value, &binding.uses, &cause))
        return refuse(binder, key, node, cause.message);
    if (!check_range(binder, &binding, node, value) || !note_uses(binder, key, node, binding.uses))
        return false;
    store(&binding, value);
    return !binding.uses || !key->live || binder->initial_only || keep_binding(binder, binding);
}

bool binder_read_variables(struct binder *binder, const struct node *mapping) {
    if (mapping && (mapping->kind != NODE_MAPPING || mapping->count > MAX_VARIABLES))
        return document_fail(binder->error, binder->file, mapping->line,
                             "let: expected up to %d names and values, as in {name: value}",
                             MAX_VARIABLES);
    for (const struct node_item *item = mapping ? mapping->first : NULL; item; item = item->next) {
        struct variable *variable = arena_pack(binder->arena, sizeof *variable);
        struct error cause = {.message = "a name has only letters, digits and _"};
        if (!variable)
            return arena_check(binder->arena, binder->error);
        *variable = (struct variable){item->key->text, .previous = binder->variables};
        if (!expression_is_name(variable->name) ||
            !expression_evaluate(item->value->text, &binder->inputs, binder->variables,
                                 &variable->value, &variable->uses, &cause))
            return document_fail(binder->error, binder->file, item->key->line, "%.60s: %s",
                                 variable->name, cause.message);
        if (variable->uses &&
            !keep_binding(binder, (struct value_binding){&variable->value, KEY_DOUBLE, NULL,
                                                         item->value->text, binder->variables,
                                                         variable->uses}))
            return false;
        binder->variables = variable;
    }
    return true;
}

static bool read_text(struct binder *binder, const struct key *key, const struct node *node,
                      const char **target) {
    char text[MAX_TEXT_SIZE];
    dependencies uses = 0;
    struct error cause;
    if (node->kind != NODE_SCALAR)
        return refuse(binder, key, node, "expected a text, and no list");
    if (!expression_interpolate(node->text, &binder->inputs, binder->variables, text, sizeof text,
                                &uses, &cause))
        return refuse(binder, key, node, cause.message);
    *target = strcmp(text, node->text) == 0 ? node->text : arena_text(binder->arena, text);
    return arena_check(binder->arena, binder->error) && note_uses(binder, key, node, uses);
}

static bool has_length(struct binder *binder, const struct key *key, const struct node *node,
                       size_t length) {
    return (node->kind == NODE_SEQUENCE && node->count == length) ||
           document_fail(binder->error, binder->file, node->line,
                         "%s: expected a list of %zu values in [ ], with commas between, not %zu",
                         key->name, length, node->kind == NODE_SEQUENCE ? node->count : 1);
}

static bool read_vector(struct binder *binder, const struct key *key, const struct node *node,
                        float *const parts[VECTOR_LENGTH]) {
    const struct expression_inputs *inputs = &binder->inputs;
    const int row = expression_bare_param(node->text, inputs->params, binder->variables);
    if (row >= 0 && param_type_of(&inputs->params.rows[row]) == PARAM_VECTOR) {
        struct key at_start = *key;
        at_start.live = false;
        at_start.help = NULL;
        for (size_t i = 0; i < VECTOR_LENGTH; i++) {
            const struct value_binding part = {parts[i], KEY_FLOAT, key};
            const double value = param_vector(inputs->values, row)[i];
            if (!check_range(binder, &part, node, value))
                return false;
            store(&part, value);
        }
        return note_uses(binder, &at_start, node, (dependencies)1 << row);
    }
    if (!has_length(binder, key, node, VECTOR_LENGTH))
        return false;
    size_t i = 0;
    for (const struct node_item *item = node->first; item && i < VECTOR_LENGTH; item = item->next)
        if (!read_number(binder, key, item->value, KEY_FLOAT, parts[i++]))
            return false;
    return true;
}

static bool read_color(struct binder *binder, const struct key *key, const struct node *node,
                       rgb *color) {
    static const struct key CHANNELS = {"color", .high = 10, .live = true};
    static const struct key HUE = {"color", .low = -KEY_LARGEST, .high = KEY_LARGEST};
    if (node->kind != NODE_SCALAR)
        return read_vector(binder, &CHANNELS, node, (float *[]){&color->r, &color->g, &color->b});
    if (!*node->text)
        return refuse(binder, key, node, "its value is missing; put a colour with # in quotes");
    if (strncmp(node->text, "hue(", strlen("hue(")) == 0) {
        struct node degrees = *node;
        float hue = 0;
        degrees.text += strlen("hue");
        const bool read = read_number(binder, &HUE, &degrees, KEY_FLOAT, &hue);
        *color = rgb_from_hue(hue / 360 - floorf(hue / 360));
        return read;
    }
    const char *text = "";
    struct error cause;
    return read_text(binder, key, node, &text) &&
           (color_from_text(text, color, &cause) || refuse(binder, key, node, cause.message));
}

static bool read_one(struct binder *binder, const struct key *key, const struct node *node,
                     void *target) {
    if (key->type == KEY_VECTOR) {
        vec3 *vector = target;
        return read_vector(binder, key, node, (float *[]){&vector->x, &vector->y, &vector->z});
    }
    if (key->type == KEY_COLOR)
        return read_color(binder, key, node, target);
    return key->type == KEY_TEXT ? read_text(binder, key, node, target)
                                 : read_number(binder, key, node, key->type, target);
}

bool binder_read_value(struct binder *binder, const struct key *key, const struct node *node,
                       void *target) {
    if (key->length == 0)
        return read_one(binder, key, node, target);
    if (!has_length(binder, key, node, key->length))
        return false;
    char *at = target;
    for (const struct node_item *item = node->first; item; item = item->next) {
        if (!read_one(binder, key, item->value, at))
            return false;
        at += key_value_size(key->type);
    }
    return true;
}
