/* The manuals against the tables. With the argument "write", which `make manual` gives, it first
 * fills in the generated parts of kinetty-scenes(7) and kinetty(5). */
#include "app/options.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/definition.h"
#include "support/check.h"
#include "support/files.h"

#include <string.h>

static const char SCENES_PAGE[] = "man/kinetty-scenes.7";
static const char BEGIN[] = ".\\\" begin generated ", END[] = ".\\\" end generated\n";

static void print_item(FILE *out, const char *name, const char *help) {
    fprintf(out, ".It Cm %s\n\\&%s\n", name, help);
}

static void print_params(FILE *out, const struct scene *scene) {
    const struct param_values values = scene_preset_values(scene, 0);
    fprintf(out, ".Ss Parameters of %s\n.Bl -tag -width 16n -compact\n", scene->name);
    for (size_t i = 0; i < scene->params.count; i++) {
        const struct param *param = &scene->params.rows[i];
        char value[PARAM_TEXT_SIZE], range[PARAM_TEXT_SIZE];
        param_format_row(scene->params, &values, i, value);
        param_format_range(param, range);
        print_item(out, param->name, param->help);
        fprintf(out, "(%s; %s%s)\n", value, range, param->live ? "; live" : "");
    }
}

static void print_tables(FILE *out, const struct scene *scene) {
    fprintf(out, ".Ss Presets of %s\n.Bl -tag -width 16n -compact\n", scene->name);
    for (size_t i = 0; i < scene->preset_count; i++)
        print_item(out, scene->presets[i].name, scene->presets[i].help);
    fputs(".El\n", out);
    print_params(out, scene);
    fprintf(out, ".El\n.Ss Metrics of %s\n.Bl -tag -width 16n -compact\n", scene->name);
    for (size_t i = 0; i < scene->metric_count; i++) {
        const struct metric *metric = &scene->metrics[i];
        print_item(out, metric->name, metric->help);
        if (metric->unit)
            fprintf(out, "(%s)\n", metric->unit);
        if (metric->preset)
            fprintf(out, "(in %s only)\n", metric->preset);
    }
    if (scene->tool_count > 0)
        fprintf(out, ".El\n.Ss Tools of %s\n.Bl -tag -width 16n -compact\n", scene->name);
    for (size_t i = 0; i < scene->tool_count; i++)
        print_item(out, scene->tools[i].name, scene->tools[i].help);
    fputs(".El\n", out);
}

static void print_scene(FILE *out, const char *name) {
    struct error error;
    const struct scene *scene = registry_find(name, &error);
    require_done(scene, &error);
    print_tables(out, scene);
}

static const char *default_of(const struct key *key) {
    const vec3 v = key->vector;
    if (key->required)
        return "required";
    if (key->table || key->type == KEY_TEXT || key->type == KEY_COLOR)
        return key->text;
    if (key->type == KEY_SWITCH)
        return key->initial != 0 ? "on" : "off";
    if (key->choices)
        return key->initial >= 0 ? key->choices[(int)key->initial] : NULL;
    if (vec3_length(v) > 0)
        return formatted("[%g, %g, %g]", v.x, v.y, v.z);
    return key->initial >= key->low && key->initial <= key->high ? formatted("%g", key->initial)
                                                                 : NULL;
}

static void print_key(FILE *out, const struct key *key) {
    char choices[MESSAGE_SIZE] = "", facts[MESSAGE_SIZE] = "";
    for (const char *const *word = key->choices; word && *word; word++)
        text_append(choices, sizeof choices, "%s%s", *choices ? "|" : "", *word);
    const char *each = key->type == KEY_VECTOR ? "[x, y, z]" : NULL;
    const char *const parts[] = {
        key->type == KEY_LIST ? formatted("a list, each item with the keys of %s", key->table->name)
        : key->type == KEY_RECORD ? formatted("the keys of %s", key->table->name)
        : key->length
            ? formatted("a list of %zu%s%s", key->length, each ? " " : "", each ? each : "")
            : each,
        choices, key->unit,
        default_of(key) ? formatted("%s%s", key->required ? "" : "default ", default_of(key))
                        : NULL,
        key->live ? "live" : NULL};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i] && *parts[i])
            text_append(facts, sizeof facts, "%s%s", *facts ? "; " : "", parts[i]);
    print_item(out, key->name, key->help);
    if (*facts)
        fprintf(out, "(%s)\n", facts);
}

/* Breadth first, and each table once, however many use it. */
static void print_keys(FILE *out, const char *name) {
    enum { MAX_TABLES = 64 };
    const struct key_table *tables[MAX_TABLES] = {&world_keys, &param_keys};
    assert_string_equal(name, "keys");
    for (size_t next = 0, count = 2; next < count; next++) {
        const struct key_table *table = tables[next];
        fprintf(out, ".Ss Keys of %s\n.Bl -tag -width 16n -compact\n", table->name);
        for (const struct key *key = table->keys; key < table->keys + table->count; key++) {
            size_t known = 0;
            while (known < count && tables[known] != key->table)
                known++;
            require(count < MAX_TABLES);
            if (key->table && known == count)
                tables[count++] = key->table;
            if (key->type == KEY_GROUP)
                fprintf(out, ".It ...\nthe keys of %s\n", key->table->name);
            else
                print_key(out, key);
        }
        fputs(".El\n", out);
    }
}

static const struct page {
    const char *path;
    void (*print)(FILE *out, const char *part);
} PAGES[] = {{SCENES_PAGE, print_scene}, {"man/kinetty.5", print_keys}};

static const char *regenerated(const struct page *page) {
    const char *rest = read_whole_file(page->path, NULL);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out && rest);
    for (const char *name; (name = strstr(rest, BEGIN));) {
        name += strlen(BEGIN);
        const int length = (int)strcspn(name, "\n");
        fprintf(out, "%.*s\n", (int)(name - rest) + length, rest);
        page->print(out, formatted("%.*s", length, name));
        rest = strstr(name, END);
        require(rest);
    }
    fputs(rest, out);
    fclose(out);
    const char *kept = formatted("%s", text);
    free(text);
    return kept;
}

TEST(the_pages_have_the_present_tables) {
    for (size_t i = 0; i < registry_count(); i++)
        assert_contains(read_whole_file(SCENES_PAGE, NULL),
                        formatted("%s%s\n", BEGIN, registry_at(i)->name));
    for (const struct page *page = PAGES; page < PAGES + COUNT_OF(PAGES); page++)
        if (strcmp(read_whole_file(page->path, NULL), regenerated(page)) != 0)
            fail_msg("%s is out of date: run make manual", page->path);
}

TEST(the_commands_page_has_every_option_with_its_choices) {
    const char *page = read_whole_file("man/kinetty.1", NULL);
    require(page);
    for (const struct option_row *row = option_table; row < option_table + OPTION_COUNT; row++) {
        char item[256] = ".It Fl ";
        if (row->letter)
            text_append(item, sizeof item, "%c , ", row->letter);
        text_append(item, sizeof item, "-%s%s", row->name, row->optional ? " Ns Op = Ns" : "");
        if (row->choices.count > 0)
            text_append(item, sizeof item, " Cm%s", row->or_auto ? " auto |" : "");
        for (size_t i = 0; i < row->choices.count; i++)
            text_append(item, sizeof item, "%s %s", i ? " |" : "", name_list_at(row->choices, i));
        assert_contains(
            page, formatted("%s%s", item, row->argument && !row->choices.count ? " Ar " : "\n"));
    }
}

static bool write_page(const struct page *page) {
    const char *text = regenerated(page);
    FILE *file = fopen(page->path, "w");
    const bool written = file && fputs(text, file) >= 0;
    return file && fclose(file) == 0 && written;
}

int main(int count, char **words) {
    if (count > 1 && strcmp(words[1], "write") == 0)
        return !write_page(&PAGES[0]) || !write_page(&PAGES[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pages_have_the_present_tables),
        cmocka_unit_test(the_commands_page_has_every_option_with_its_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
