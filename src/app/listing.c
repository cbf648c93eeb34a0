#include "listing.h"

#include "kinetty/scenes/registry.h"
#include "options.h"

static void print_option(const struct option_row *row) {
    char usage[PARAM_TEXT_SIZE] = "", choices[PARAM_TEXT_SIZE];
    if (row->letter)
        text_append(usage, sizeof usage, "-%c, ", row->letter);
    text_append(usage, sizeof usage, "--%s", row->name);
    if (row->argument)
        text_append(usage, sizeof usage, row->optional ? "[=%s]" : " %s", row->argument);
    option_format_choices(row, '|', choices, sizeof choices);
    if (row->heading)
        printf("\n%s:\n", row->heading);
    printf("  %-25s %s%s%s\n", usage, row->help, *choices ? ": " : "", choices);
}

void listing_help(void) {
    printf("Usage: kinetty [SCENE[:PRESET]] [OPTION]...\n"
           "       kinetty WORLD.yaml [OPTION]...\n"
           "       kinetty view FILE... [OPTION]...\n"
           "Real 3D physics, live in a terminal. Arrows turn it, ? shows the keys, q quits.\n"
           "\nScenes:");
    for (size_t i = 0; i < registry_simulation_count(); i++)
        printf(" %s", registry_at(i)->name);
    printf("\n");
    for (size_t i = 0; i < OPTION_COUNT; i++)
        print_option(&option_table[i]);
    printf("\nThe manual: man kinetty, man kinetty-scenes, man 5 kinetty\n");
}

static void print_presets(const struct scene *scene) {
    for (size_t i = 0; i < scene->preset_count; i++) {
        char name[PARAM_TEXT_SIZE];
        snprintf(name, sizeof name, "%s:%s", scene->name, scene->presets[i].name);
        printf("  %-20s %s\n", name, scene->presets[i].help);
    }
}

void listing_version(void) {
    printf("kinetty %s\nOptional libraries: %clibpng %clibarchive %cHDF5\n", KINETTY_VERSION,
           KINETTY_HAS_PNG ? '+' : '-', KINETTY_HAS_ARCHIVE ? '+' : '-',
           KINETTY_HAS_HDF5 ? '+' : '-');
}

void listing_scenes(void) {
    for (size_t i = 0; i < registry_count(); i++) {
        printf("%s%-22s %s\n", i ? "\n" : "", registry_at(i)->name, registry_at(i)->summary);
        print_presets(registry_at(i));
    }
}

static void print_param(struct param_table table, const struct param_values *values, size_t row) {
    const struct param *param = &table.rows[row];
    char assignment[2 * PARAM_TEXT_SIZE], text[PARAM_TEXT_SIZE];
    param_format_row(table, values, row, text);
    snprintf(assignment, sizeof assignment, "%s=%s", param->name, text);
    param_format_range(param, text);
    printf("  %-26s %s (%s%s)\n", assignment, param->help, text, param->live ? "; live" : "");
}

static void print_metric(const struct metric *metric) {
    printf("  %-20s %s", metric->name, metric->help);
    if (metric->unit)
        printf(" (%s)", metric->unit);
    if (metric->preset)
        printf(", in %s only", metric->preset);
    printf("\n");
}

void listing_scene(const struct run_request *request) {
    const struct scene *scene = request->scene;
    printf("%s: %s\n\nPresets:\n", scene->name, scene->summary);
    print_presets(scene);
    printf("\nParameters of %s:%s, for --set:\n", scene->name,
           scene->presets[request->preset].name);
    for (size_t i = 0; i < scene->params.count; i++)
        print_param(scene->params, &request->params, i);
    printf("\nMetrics, after scene preset step time:\n");
    for (size_t i = 0; i < scene->metric_count; i++)
        print_metric(&scene->metrics[i]);
    if (scene->tool_count > 0)
        printf("\nTools:\n");
    for (size_t i = 0; i < scene->tool_count; i++)
        printf("  %-20s %s\n", scene->tools[i].name, scene->tools[i].help);
}
