#include "completion.h"

#include "kinetty/base/text.h"
#include "kinetty/formats/source.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"
#include "options.h"

#include <glob.h>
#include <string.h>

enum { WORD_SIZE = 256 };

struct typed {
    char word[WORD_SIZE];           /* the one to finish */
    const struct option_row *owner; /* the option before it, if that waits for a value */
    const struct scene *scene;      /* NULL until one is named */
};

static const struct option_row *option_spelled(const char *word, size_t length) {
    for (const struct option_row *row = option_table; row < option_table + OPTION_COUNT; row++) {
        const bool as_letter = length == 2 && word[0] == '-' && word[1] == row->letter;
        if (as_letter || (length == strlen(row->name) + 2 && text_starts_with(word, "--") &&
                          strncmp(word + 2, row->name, length - 2) == 0))
            return row;
    }
    return NULL;
}

static void pass_word(struct typed *typed) {
    const struct option_row *row = option_spelled(typed->word, strlen(typed->word));
    if (!typed->scene && (!typed->owner || typed->owner == &option_table[OPTION_SCENE])) {
        struct run_request request;
        if (!world_scene_is_file(typed->word))
            typed->word[strcspn(typed->word, ":")] = '\0';
        if (run_request_parse(typed->word, 1, &request, &(struct error){0}))
            typed->scene = request.scene;
    }
    typed->owner = !typed->owner && row && row->argument && !row->optional ? row : NULL;
}

static struct typed read_line(const char *line) {
    struct typed typed = {0};
    for (;;) {
        line += strspn(line, " \t");
        const size_t length = strcspn(line, " \t");
        snprintf(typed.word, sizeof typed.word, "%.*s", (int)length, line);
        line += length;
        if (!*line)
            return typed;
        pass_word(&typed);
    }
}

static void offer(const struct typed *typed, const char *help, const char *const parts[4]) {
    char word[2 * WORD_SIZE] = "";
    for (int i = 0; i < 4 && parts[i]; i++)
        text_append(word, sizeof word, "%s", parts[i]);
    if (text_starts_with(word, typed->word))
        printf("%s\t%s\n", word, help);
}

#define OFFER(typed, help, ...) offer(typed, help, (const char *const[4]){__VA_ARGS__})

static void offer_options(const struct typed *typed) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        OFFER(typed, option_table[i].help, "--", option_table[i].name);
}

static void offer_worlds(const struct typed *typed, const char *lead) {
    char pattern[WORD_SIZE + 1];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s*", typed->word + strlen(lead));
    if (glob(pattern, GLOB_MARK, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        char clean[WORD_SIZE];
        snprintf(clean, sizeof clean, "%s", path);
        text_sanitize(clean);
        if (strcmp(clean, path) == 0 && world_scene_is_file(path))
            OFFER(typed, "a world", lead, path);
    }
    globfree(&found);
}

static void offer_scenes(const struct typed *typed, const char *lead) {
    offer_worlds(typed, lead);
    for (size_t i = 0; i < registry_count(); i++) {
        const struct scene *scene = registry_at(i);
        OFFER(typed, scene->summary, lead, scene->name);
        for (size_t j = 0; j < scene->preset_count && strchr(typed->word + strlen(lead), ':'); j++)
            OFFER(typed, scene->presets[j].help, lead, scene->name, ":", scene->presets[j].name);
    }
}

static void offer_params(const struct typed *typed, const char *lead) {
    const struct param_table table = (typed->scene ? typed->scene : registry_at(0))->params;
    const bool has_name = strchr(typed->word + strlen(lead), '=');
    for (const struct param *param = table.rows; param < table.rows + table.count; param++) {
        if (!has_name)
            OFFER(typed, param->help, lead, param->name, "=");
        const char *const *words = param->choices ? param->choices : param->suggestions;
        for (size_t i = 0; has_name && words && words[i]; i++)
            OFFER(typed, param->help, lead, param->name, "=", words[i]);
    }
}

static void offer_metrics(const struct typed *typed, const char *lead) {
    const struct scene *scene = typed->scene ? typed->scene : registry_at(0);
    for (size_t i = 0; i < scene->metric_count; i++)
        OFFER(typed, scene->metrics[i].help, lead, scene->metrics[i].name);
}

/* `lead` is "--option=" if the value is joined to it, and else empty. */
static void offer_values(const struct typed *typed, const struct option_row *row,
                         const char *lead) {
    const char *comma = strrchr(typed->word, ',');
    char listed[WORD_SIZE]; /* with the items that a list has already */
    snprintf(listed, sizeof listed, "%.*s",
             comma ? (int)(comma + 1 - typed->word) : (int)strlen(lead), typed->word);
    if (row == &option_table[OPTION_SET])
        offer_params(typed, lead);
    else if (row == &option_table[OPTION_PLOT])
        offer_metrics(typed, listed);
    else if (row == &option_table[OPTION_PLAYLIST])
        offer_scenes(typed, listed);
    else if (row == &option_table[OPTION_START])
        OFFER(typed, row->help, lead, "last");
    else if (row == &option_table[OPTION_SPLIT])
        OFFER(typed, row->help, lead, "blank");
    else if (row == &option_table[OPTION_SCENE])
        offer_scenes(typed, lead);
    else if (row->argument && strcmp(row->argument, "FILE") == 0)
        puts("*");
    if (row->or_auto)
        OFFER(typed, row->help, lead, "auto");
    const struct name_list names =
        row == &option_table[OPTION_FORMAT] ? source_format_names() : row->choices;
    for (size_t i = 0; i < names.count; i++)
        OFFER(typed, row->help, lead, name_list_at(names, i));
}

void completion_print(const char *line) {
    const struct typed typed = read_line(line);
    const size_t name_length = strcspn(typed.word, "=");
    const struct option_row *joined =
        typed.word[name_length] ? option_spelled(typed.word, name_length) : NULL;
    if (typed.owner) {
        offer_values(&typed, typed.owner, "");
    } else if (joined) {
        char lead[WORD_SIZE];
        snprintf(lead, sizeof lead, "%.*s", (int)name_length + 1, typed.word);
        offer_values(&typed, joined, lead);
    } else if (*typed.word == '-' || (typed.scene && !typed.scene->plays_frames)) {
        offer_options(&typed);
    } else if (typed.scene) {
        puts("*");
    } else {
        offer_scenes(&typed, "");
    }
    world_scene_close(typed.scene);
}
