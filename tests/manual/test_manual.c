/* The manuals against the tables. With the argument "write", which `make manual` gives, it first
 * fills in the generated parts of kinetty-scenes(7). */
#include "app/options.h"
#include "kinetty/scenes/registry.h"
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

/* The page with fresh generated parts; the caller frees it. */
static char *regenerated(const char *page) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out && page);
    for (size_t i = 0; i < registry_count(); i++) {
        const char *marker = formatted("%s%s\n", BEGIN, registry_at(i)->name);
        assert_contains(page, marker);
        const char *begin = strstr(page, marker);
        require(begin);
        fprintf(out, "%.*s%s", (int)(begin - page), page, marker);
        print_tables(out, registry_at(i));
        page = strstr(begin, END);
        require(page);
    }
    fputs(page, out);
    fclose(out);
    return text;
}

TEST(the_scenes_page_has_the_present_tables) {
    const char *page = read_whole_file(SCENES_PAGE, NULL);
    char *expected = regenerated(page);
    const bool same = strcmp(page, expected) == 0;
    free(expected);
    if (!same)
        fail_msg("%s is out of date: run make manual", SCENES_PAGE);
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

static bool write_scenes_page(void) {
    char *text = regenerated(read_whole_file(SCENES_PAGE, NULL));
    FILE *file = fopen(SCENES_PAGE, "w");
    const bool written = file && fputs(text, file) >= 0;
    free(text);
    return file && fclose(file) == 0 && written;
}

int main(int count, char **words) {
    if (count > 1 && strcmp(words[1], "write") == 0)
        return !write_scenes_page();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenes_page_has_the_present_tables),
        cmocka_unit_test(the_commands_page_has_every_option_with_its_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
