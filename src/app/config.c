#include "config.h"

#include "kinetty/scenes/registry.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_CONFIG = 1 << 16 };

static const char BLANKS[] = " \t";

static char *trimmed(char *text) {
    text += strspn(text, BLANKS);
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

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

static void remove_blanks(char *text) {
    char *out = text;
    for (; *text; text++)
        if (!strchr(BLANKS, *text))
            *out++ = *text;
    *out = '\0';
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
    return param_assign(nearest->params, &(struct param_values){0}, assignment, error);
}

static bool apply_line(char *line, struct options *options, struct error *error) {
    cut_comment(line);
    char *name = trimmed(line);
    if (!*name)
        return true;
    name += strspn(name, "-");
    char *name_end = name + strcspn(name, " \t=");
    char *value = name_end + strspn(name_end, BLANKS);
    value = *value ? unquoted(trimmed(value + (*value == '='))) : NULL;
    *name_end = '\0';

    const int id = options_find(name, error);
    if (id < 0)
        return false;
    if (id == OPTION_CONFIG)
        return error_usage(error, "a config file cannot name another");
    if (id == OPTION_SET && value)
        remove_blanks(value);
    if (!options_apply(options, (enum option_id)id, value, error))
        return false;
    if (id == OPTION_SCENE && value)
        return run_request_parse(value, 0, &(struct run_request){0}, error);
    if (id != OPTION_SET || !value)
        return true;
    options->settings[options->setting_count - 1].from_config = true;
    return check_setting(value, error);
}

/* Windows writes UTF-16 behind a byte-order mark. Returns the new size; `text` has room. */
static size_t decode_utf16(const uint8_t *bytes, size_t size, char *text) {
    const size_t high = bytes[0] == 0xff;
    size_t length = 0;
    for (size_t i = 2; i + 1 < size; i += 2)
        length +=
            text_encode_utf8((uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high], text + length);
    return length;
}

static char *read_text(const char *path, struct arena *arena, struct error *error) {
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, LARGEST_CONFIG + 1);
    char *decoded = ARENA_NEW(arena, char, 2 * (size_t)LARGEST_CONFIG);
    if (!arena_check(arena, error))
        return NULL;
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, LARGEST_CONFIG + 1, file) : 0;
    const int failure = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (failure) {
        error_set(error, ERROR_FAILURE, "cannot read %.300s: %s", path, strerror(failure));
        return NULL;
    }
    const bool too_long = size > LARGEST_CONFIG;
    char *text = (char *)bytes;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0) {
        size = decode_utf16(bytes, size, decoded);
        text = decoded;
    }
    if (too_long || strlen(text) != size) {
        error_set(error, ERROR_USAGE, "%.300s is no config file, which is text of at most 64 kB",
                  path);
        return NULL;
    }
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool config_read(const char *path, struct options *options, struct error *error) {
    char *line = read_text(path, &options->arena, error);
    if (!line)
        return false;
    for (int number = 1; *line; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!apply_line(line, options, error)) {
            error_prefix(error, "%s, line %d", path, number);
            return false;
        }
        line = next;
    }
    return true;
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
