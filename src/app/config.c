#include "config.h"

#include "kinetty/base/path.h"
#include "kinetty/base/text.h"
#include "kinetty/formats/stream.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_CONFIG = 1 << 16 };

static const char BLANKS[] = " \t";

static void cut_comment(char *line) {
    char quote = '\0';
    for (char *at = line; *at; at++) {
        if (*at == '#' && !quote && (at == line || strchr(BLANKS, at[-1]))) {
            *at = '\0';
            return;
        }
        if (*at == quote)
            quote = '\0';
        else if (!quote && (*at == '"' || *at == '\''))
            quote = *at;
    }
}

static char *unquoted(char *text) {
    const size_t length = strlen(text);
    if (length < 2 || !strchr("\"'", text[0]) || text[length - 1] != text[0])
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* From `name = "some words"` to `name=some words`. */
static void tighten_assignment(char *text) {
    char *equals = strchr(text, '=');
    if (!equals)
        return;
    *equals = '\0';
    const char *name = text_trim(text, BLANKS), *value = unquoted(text_trim(equals + 1, BLANKS));
    const size_t length = strlen(name);
    memmove(text, name, length + 1);
    text[length] = '=';
    memmove(text + length + 1, value, strlen(value) + 1);
}

/* One file serves every scene, so a setting is right if any scene takes it. */
static bool check_setting(const char *assignment, struct error *error) {
    char name[PARAM_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    const struct scene *nearest = registry_at(0);
    for (size_t i = registry_count(); i-- > 0;) {
        const struct param_table table = registry_at(i)->params;
        struct param_values values;
        if (param_assign(table, &values, assignment, error))
            return true;
        if (param_find(table, name, error) >= 0)
            nearest = registry_at(i);
    }
    param_assign(nearest->params, &(struct param_values){0}, assignment, error);
    if (param_find(nearest->params, name, &(struct error){0}) >= 0)
        text_append(error->message, sizeof error->message, " (in %s; no scene takes it)",
                    nearest->name);
    return false;
}

/* A file to read is looked for beside the config file first, and then where we are. */
static char *beside_config(const char *config, char *name, struct arena *arena) {
    const size_t size = strlen(config) + strlen(name) + 1;
    char *path = ARENA_NEW(arena, char, size);
    if (path)
        path_beside(config, name, path, size);
    return path && *name && access(path, F_OK) == 0 ? path : name;
}

static bool apply_line(const char *config, char *line, struct options *options,
                       struct error *error) {
    cut_comment(line);
    char *name = text_trim(line, BLANKS);
    if (!*name)
        return true;
    name += strspn(name, "-");
    char *name_end = name + strcspn(name, " \t=");
    char *value = name_end + strspn(name_end, BLANKS);
    value = *value ? unquoted(text_trim(value + (*value == '='), BLANKS)) : NULL;
    *name_end = '\0';

    const int id = options_find(name, error);
    if (id < 0)
        return false;
    if (id == OPTION_CONFIG)
        return error_usage(error, "a config file cannot name another");
    if (id == OPTION_SET && value)
        tighten_assignment(value);
    if (value && (id == OPTION_LOAD || (id == OPTION_SCENE && world_scene_is_file(value))))
        value = beside_config(config, value, &options->arena);
    if (!options_apply(options, (enum option_id)id, value, error))
        return false;
    for (size_t i = 0; id == OPTION_PLAYLIST && i < options->playlist_count; i++)
        if (world_scene_is_file(options->playlist[i]))
            options->playlist[i] = beside_config(config, options->playlist[i], &options->arena);
    if (id == OPTION_SCENE && value && !world_scene_is_file(value))
        return run_request_parse(value, 0, &(struct run_request){0}, error);
    if (id != OPTION_SET || !value)
        return true;
    options->settings[options->setting_count - 1].from_config = true;
    return check_setting(value, error);
}

/* Options point into their lines, so those are kept. */
static bool apply_lines(const char *config, struct stream *stream, struct options *options,
                        struct error *error) {
    for (;;) {
        char *line = NULL;
        const enum read_result result = stream_line(stream, &line, error);
        if (result != READ_DONE)
            return result == READ_ENDED;
        if (stream_tell(stream).offset > LARGEST_CONFIG)
            return error_usage(error, "a config file is text of at most 64 kB");
        char *kept = ARENA_NEW(&options->arena, char, strlen(line) + 1);
        if (!arena_check(&options->arena, error) ||
            !apply_line(config, memcpy(kept, line, strlen(line) + 1), options, error))
            return false;
    }
}

bool config_read(const char *path, struct options *options, struct error *error) {
    struct stream *stream = stream_open(path, NULL, error);
    if (!stream)
        return false;
    const bool applied = apply_lines(path, stream, options, error);
    if (!applied)
        error_prefix(error, "%s, line %llu", path, (unsigned long long)stream_tell(stream).line);
    stream_close(stream);
    return applied;
}

bool config_read_users(struct options *options, struct error *error) {
    const char *folder = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    char path[PATH_MAX] = "";
    if (folder && *folder)
        snprintf(path, sizeof path, "%s/kinetty/config", folder);
    else if (home && *home)
        snprintf(path, sizeof path, "%s/.config/kinetty/config", home);
    return access(path, F_OK) != 0 || config_read(path, options, error);
}
