#include "xyz_comment.h"

#include "number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static const char PROPERTIES[] = "Properties";

/* Ends the value that begins here, and returns what follows it. */
static char *cut_value(char **value) {
    static const char openers[] = "\"'{[", closers[] = "\"'}]";
    char *at = *value;
    const char *opener = *at ? strchr(openers, *at) : NULL;
    if (opener) {
        const char closer = closers[opener - openers];
        *value = ++at;
        for (int depth = 1; *at && (*at != closer || --depth > 0); at++) {
            depth += *at == *opener && *at != closer;
            at += *at == '\\' && at[1];
        }
    } else {
        at += strcspn(at, " \t,");
    }
    if (*at)
        *at++ = '\0';
    return at;
}

/* Takes the next key and its value, which is empty for a bare key. LAMMPS writes "Timestep: 10";
 * but what follows a colon is no value if it is a pair itself. */
static bool next_pair(char **text, char **key, char **value) {
    *key = *text + strspn(*text, " \t,\"");
    if (**key == '\0')
        return false;
    char *end = *key + strcspn(*key, " \t=:\"");
    char *sign = end + (*end == '"');
    sign += strspn(sign, " \t");
    *value = *sign ? sign + 1 + strspn(sign + 1, " \t") : sign;
    if (*sign == '=' || (*sign == ':' && (*value)[strcspn(*value, " \t=")] != '=')) {
        *text = cut_value(value);
    } else {
        *text = *sign == ':' ? *value : sign;
        *value = end;
    }
    *end = '\0';
    return true;
}

/* "E:-1.5" in prose is not one. */
static bool is_list_of_properties(const char *key, const char *value) {
    const char *colon = strchr(value, ':');
    return strcasecmp(key, PROPERTIES) == 0 && colon && isalpha((unsigned char)colon[1]) &&
           colon[2] == ':';
}

bool xyz_has_properties(const char *comment) {
    char copy[HEAD_LINE_SIZE], *text = copy;
    snprintf(copy, sizeof copy, "%s", comment);
    for (char *key, *value; next_pair(&text, &key, &value);)
        if (is_list_of_properties(key, value))
            return true;
    return false;
}

static bool parse_numbers(char *text, double *numbers, size_t count) {
    for (char *c = text; (c = strpbrk(c, "[],")) != NULL;)
        *c = ' ';
    struct fields words;
    fields_split(text, BY_SPACES, &words);
    for (size_t i = 0; words.count == count && i < count; i++)
        if (!number_parse(words.text[i], '.', &numbers[i]) || !isfinite(numbers[i]))
            return false;
    return words.count == count;
}

static enum role role_of_property(const char *name, uint64_t width) {
    if (width == 3 && (strcasecmp(name, "pos") == 0 || strcasecmp(name, "positions") == 0))
        return ROLE_X;
    if (width == 3 && strncasecmp(name, "vel", 3) == 0)
        return ROLE_VX;
    const enum role role = width == 1 ? role_of_name(name) : ROLE_EXTRA;
    return role >= ROLE_MASS ? role : ROLE_EXTRA; /* "Z" is the atomic number */
}

static void add_property(struct layout *layout, char *name, uint64_t width) {
    percent_decode(name);
    enum role role = role_of_property(name, width);
    const int rival = role < ROLE_EXTRA ? layout_find(layout, role) : -1;
    /* ASE keeps its masses up to date, and passes on any other column as it was. */
    if (rival >= 0 && strcmp(name, "masses") == 0)
        layout->field[rival].role = ROLE_SKIPPED;
    else if (rival >= 0)
        role = role == ROLE_MASS && strcmp(name, "mass") == 0 ? ROLE_SKIPPED : ROLE_EXTRA;
    for (int i = 0; i < (int)width; i++) {
        char numbered[2 * DATASET_NAME_SIZE];
        snprintf(numbered, sizeof numbered, "%.56s[%d]", name, i + 1);
        layout_add(layout, role < ROLE_MASS ? (enum role)((int)role + i) : role,
                   width > 1 ? numbered : name);
    }
}

static bool parse_properties(char *text, struct layout *layout, const struct reading *reading) {
    struct fields parts;
    fields_split(text, ':', &parts);
    bool valid = parts.count % 3 == 0 && parts.count <= MAX_FIELDS;
    layout->count = 0;
    layout->is_percent_encoded = true;
    for (size_t i = 0; valid && i < parts.count; i += 3) {
        uint64_t width = 0;
        const char type = (char)toupper((unsigned char)*parts.text[i + 1]);
        valid = type && strchr("SRIL", type) && count_parse(parts.text[i + 2], &width) &&
                width <= MAX_FIELDS - layout->count;
        if (valid)
            add_property(layout, parts.text[i], width);
    }
    if (!valid)
        return reading_refuse(reading,
                              "Properties must be name:type:count, repeated, for at most "
                              "%d columns",
                              MAX_FIELDS);
    return layout_find(layout, ROLE_X) >= 0 ||
           reading_refuse(reading, "Properties has no pos:R:3, so there are no positions");
}

bool xyz_parse_comment(char *comment, struct layout *layout, const struct reading *reading) {
    struct dataset *data = reading->data;
    for (char *key, *value; next_pair(&comment, &key, &value);) {
        double numbers[9];
        const bool is_time = strcasecmp(key, "Time") == 0;
        if (is_list_of_properties(key, value)) {
            if (!parse_properties(value, layout, reading))
                return false;
        } else if (strcasecmp(key, "Lattice") == 0 && parse_numbers(value, numbers, 9)) {
            memcpy(data->box.edge, numbers, sizeof data->box.edge);
            data->has_box = true;
        } else if (strcasecmp(key, "Origin") == 0 && parse_numbers(value, numbers, 3)) {
            memcpy(data->box.origin, numbers, sizeof data->box.origin);
        } else if ((is_time || (strcasecmp(key, "Timestep") == 0 && !data->has_time)) &&
                   parse_numbers(value, numbers, 1)) {
            data->time = numbers[0];
            data->has_time = true;
        }
    }
    return true;
}
