/* The `params` of a world file, as a table of parameters. */
#include "binder.h"
#include "kinetty/world/model.h"

#include <ctype.h>
#include <string.h>

struct param_definition {
    double min, max;
    const char *unit, *help;
    bool whole;
};

static const struct key PARAM_KEYS[] = {
    {KEY(struct param_definition, min), "the least that it may be", NULL, KEY_ANY_IF_GIVEN},
    {KEY(struct param_definition, max), "the most that it may be", NULL, KEY_ANY_IF_GIVEN},
    {KEY(struct param_definition, unit), "shown beside it"},
    {KEY(struct param_definition, help), "shown in the panel and by --list"},
    {KEY(struct param_definition, whole), "it takes only whole numbers"},
};

const struct key_table param_keys = {"parameter", KEY_ROWS(struct param_definition, PARAM_KEYS)};

static const struct param DT = {"dt", "the simulated time of one step", "s", 0.01, 1e-9, 1e6};

static void value_text(const struct node *declaration, char text[PARAM_TEXT_SIZE]) {
    const struct node *value =
        declaration->kind == NODE_MAPPING ? node_find(declaration, "value") : declaration;
    snprintf(text, PARAM_TEXT_SIZE, "%s", value ? value->text : "");
    for (const struct node_item *item = value ? value->first : NULL; item; item = item->next)
        text_append(text, PARAM_TEXT_SIZE, "%s%s", item == value->first ? "" : ",",
                    item->value->text);
}

bool world_params_initial(const struct node *root, const char *name, char text[PARAM_TEXT_SIZE]) {
    const struct node *declaration = node_find(node_find(root, "params"), name);
    if (declaration)
        value_text(declaration, text);
    return declaration != NULL;
}

static const char *shown_text(struct arena *arena, const char *text) {
    char shown[MESSAGE_SIZE];
    snprintf(shown, sizeof shown, "%s", text ? text : "");
    text_sanitize(shown);
    return text ? arena_text(arena, shown) : NULL;
}

/* Takes the text as the row's initial value, if its type and range allow it. */
static bool set_initial(struct param *row, const char *text, struct error *error) {
    struct param_values values = {0};
    if (!param_set((struct param_table){row, 1}, &values, 0, text, error))
        return false;
    row->initial = values.value[0];
    return true;
}

static bool uses_name(const char *text) {
    const char *dollar = strchr(text, '$');
    return dollar && isalpha((unsigned char)dollar[1]);
}

static bool choose_type(struct binder *binder, const struct node *value, struct param *row) {
    static const char *const SWITCH_WORDS[] = {"off", "on", "false", "true", "no", "yes"};
    char text[PARAM_TEXT_SIZE];
    double number;
    dependencies uses = 0;
    struct error cause;
    value_text(value, text);
    if (strlen(value->text) >= sizeof text)
        return document_fail(binder->error, binder->file, value->line,
                             "%s is longer than the limit of %d bytes", row->name,
                             PARAM_TEXT_SIZE - 1);
    if (value->kind == NODE_SEQUENCE)
        row->length = 3;
    else if (name_list_find(NAME_LIST(SWITCH_WORDS, COUNT_OF(SWITCH_WORDS)), text) >= 0)
        row->choices = param_off_on;
    else if (expression_evaluate(text, &binder->inputs, NULL, &number, &uses, &cause) && !uses)
        text_from_number(number, text);
    else if (uses_name(text))
        return document_fail(binder->error, binder->file, value->line,
                             "the parameter %s cannot follow another; put it under let", row->name);
    else if (!isnan(row->initial))
        return document_fail(binder->error, binder->file, value->line,
                             "%s has a range, so its value must be a plain number", row->name);
    if (!row->choices && !text_to_number(text, &number))
        row->text = arena_text(binder->arena, text);
    return arena_check(binder->arena, binder->error) &&
           (set_initial(row, text, &cause) ||
            document_fail(binder->error, binder->file, value->line, "%s", cause.message));
}

static bool declare(struct binder *binder, const struct node_item *item, struct param *row) {
    static const char *const OTHER_KEYS[] = {"value", NULL};
    static const char *const RESERVED[] = {"time", "pi"};
    const struct node *value = item->value;
    const char *name = item->key->text;
    struct param_definition keys = {NAN, NAN};
    if (!expression_is_name(name) || name_list_find(NAME_LIST(RESERVED, 2), name) >= 0)
        return document_fail(binder->error, binder->file, item->key->line,
                             "'%.60s' cannot name a parameter; use letters, digits and _, and "
                             "neither time nor pi",
                             name);
    if (value->kind == NODE_MAPPING) {
        if (!binder_read(binder, &param_keys, value, OTHER_KEYS, &keys))
            return false;
        value = node_find(value, "value");
    }
    if (!value || value->kind == NODE_MAPPING)
        return document_fail(binder->error, binder->file, item->key->line, "%s needs a value",
                             name);
    *row = (struct param){name,
                          shown_text(binder->arena, keys.help),
                          shown_text(binder->arena, keys.unit),
                          isnan(keys.min) && isnan(keys.max) ? NAN : 0, /* whether it has a range */
                          isnan(keys.min) ? -KEY_LARGEST : keys.min,
                          isnan(keys.max) ? KEY_LARGEST : keys.max,
                          .whole = keys.whole};
    return choose_type(binder, value, row);
}

static void inherit(struct param *row, const struct key *key) {
    row->help = row->help ? row->help : key ? key->help : "a parameter of this world";
    if (!key)
        return;
    row->unit = row->unit ? row->unit : key->unit;
    if (key->choices && param_type_of(row) == PARAM_TEXT) {
        row->choices = key->choices;
        set_initial(row, row->text, &(struct error){0}); /* the key has already taken it */
        row->text = NULL;
    } else if (key->type != KEY_SWITCH && key->type != KEY_TEXT && key->type != KEY_COLOR) {
        row->low = fmax(row->low, key->low);
        row->high = fmin(row->high, key->high);
        row->whole |= key->type == KEY_INT;
    }
}

static bool declare_all(struct binder *binder, const struct node *params, struct param *rows,
                        size_t *count) {
    if (params && params->kind != NODE_MAPPING && (*params->text || params->count))
        return document_fail(binder->error, binder->file, params->line,
                             "params: expected names with values, as in {angle: 30}");
    for (const struct node_item *item = params ? params->first : NULL; item; item = item->next) {
        const char *name = item->key->text;
        if (name_list_find(NAME_LIST(rows, *count), name) >= 0)
            return document_fail(binder->error, binder->file, item->key->line,
                                 strcmp(name, DT.name) == 0
                                     ? "%s is a parameter already; give it as a key of its own"
                                     : "the parameter %s is given twice",
                                 name);
        if (*count == PARAM_MAX)
            return document_fail(binder->error, binder->file, item->key->line,
                                 "it has more than the limit of %d parameters", PARAM_MAX - 1);
        if (!declare(binder, item, &rows[(*count)++]))
            return false;
    }
    return true;
}

bool world_params_declare(const char *path, const struct node *root, struct param_table *table,
                          struct arena *arena, struct error *error) {
    struct param *rows = ARENA_NEW(arena, struct param, PARAM_MAX);
    struct binder binder = {path, .arena = arena, .error = error};
    if (!arena_check(arena, error))
        return false;
    rows[0] = DT;
    *table = (struct param_table){rows, 1};
    if (!declare_all(&binder, node_find(root, "params"), rows, &table->count))
        return false;

    struct arena trial = {0};
    struct world_model model;
    struct param_values values = param_defaults(*table);
    const bool read = world_model_read(&model, path, root, *table, &values, 0, &trial, error);
    for (size_t i = 0; read && i < table->count; i++) {
        inherit(&rows[i], model.binder->first_user[i]);
        rows[i].live = !(model.binder->used_at_start >> i & 1);
    }
    rows[0].initial = values.value[0];
    arena_free(&trial);
    return read;
}
