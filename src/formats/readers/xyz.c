/* XYZ: frames of a count, a comment and rows "species x y z". In extended XYZ the comment's
 * key=value pairs name the columns and give the box and the time. */
#include "layout.h"
#include "number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { PLAIN_WIDTH = 4 };

static bool parse_count(const char *line, uint64_t *count) {
    struct split_copy copy;
    const struct fields *words = split_copy(&copy, line, BY_SPACES);
    /* Some programs write "12 atoms". */
    return (words->count == 1 || (words->count == 2 && strcasecmp(words->text[1], "atoms") == 0)) &&
           count_parse(words->text[0], count);
}

/* A table may also begin with its count, but its rows begin with no species. A species may be a
 * number, though: then the comment must not look like a row or a time. */
static bool recognises(const struct opening *opening) {
    uint64_t number = 0;
    struct split_copy copy;
    if (!parse_count(opening->line[0], &number))
        return false;
    if (number == 0 || strcasestr(opening->line[1], "Properties"))
        return true;
    const struct fields *comment = split_copy(&copy, opening->line[1], BY_SPACES);
    const size_t numbers = fields_leading_numbers(comment);
    const bool is_numeric = numbers > 0 && numbers == comment->count;
    const bool is_header = comment->count > 0 && role_of_name(comment->text[0]) <= ROLE_MASS;
    const struct fields *row = split_copy(&copy, opening->line[2], BY_SPACES);
    if (row->count == 0 || isalpha((unsigned char)*row->text[0]))
        return row->count > 0 || !is_numeric;
    return count_parse(row->text[0], &number) && row->count >= PLAIN_WIDTH && !is_header &&
           (!is_numeric || (row->count == PLAIN_WIDTH && numbers != PLAIN_WIDTH));
}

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

/* Takes the next key and its value, which is empty for a bare key. LAMMPS writes "Timestep: 10". */
static bool next_pair(char **text, char **key, char **value) {
    *key = *text + strspn(*text, " \t,");
    if (**key == '\0')
        return false;
    char *end = *key + strcspn(*key, " \t=:");
    char *sign = end + strspn(end, " \t");
    if (*sign == '=' || *sign == ':') {
        *value = sign + 1 + strspn(sign + 1, " \t");
        *text = cut_value(value);
    } else {
        *value = end;
        *text = sign;
    }
    *end = '\0';
    return true;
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

static void add_property(struct layout *layout, const char *name, char type, uint64_t width) {
    enum role role = role_of_property(name, width);
    if (role < ROLE_EXTRA && layout_find(layout, role) >= 0)
        role = ROLE_EXTRA;
    if (role == ROLE_EXTRA && type != 'R' && type != 'I')
        role = ROLE_SKIPPED;
    for (int i = 0; i < (int)width; i++) {
        char numbered[2 * DATASET_NAME_SIZE];
        snprintf(numbered, sizeof numbered, "%.26s[%d]", name, i + 1);
        layout_add(layout, role < ROLE_MASS ? (enum role)((int)role + i) : role,
                   width > 1 ? numbered : name);
    }
}

static bool parse_properties(char *text, struct layout *layout, const struct reading *reading) {
    struct fields parts;
    fields_split(text, ':', &parts);
    bool valid = parts.count % 3 == 0 && parts.count <= FIELD_LIMIT;
    layout->count = 0;
    for (size_t i = 0; valid && i < parts.count; i += 3) {
        uint64_t width = 0;
        const char type = (char)toupper((unsigned char)*parts.text[i + 1]);
        valid = type && strchr("SRIL", type) && count_parse(parts.text[i + 2], &width) &&
                width <= FIELD_LIMIT - layout->count;
        if (valid)
            add_property(layout, parts.text[i], type, width);
    }
    if (!valid)
        return reading_refuse(reading,
                              "Properties must be name:type:count, repeated, for at most "
                              "%d columns",
                              FIELD_LIMIT);
    return layout_find(layout, ROLE_X) >= 0 ||
           reading_refuse(reading, "Properties has no pos:R:3, so there are no positions");
}

static bool parse_comment(char *comment, struct layout *layout, const struct reading *reading) {
    struct dataset *table = reading->table;
    for (char *key, *value; next_pair(&comment, &key, &value);) {
        double numbers[9];
        const bool is_time = strcasecmp(key, "Time") == 0;
        if (strcasecmp(key, "Properties") == 0 && strchr(value, ':')) {
            if (!parse_properties(value, layout, reading))
                return false;
        } else if (strcasecmp(key, "Lattice") == 0 && parse_numbers(value, numbers, 9)) {
            memcpy(table->box.edge, numbers, sizeof table->box.edge);
            table->has_box = true;
        } else if (strcasecmp(key, "Origin") == 0 && parse_numbers(value, numbers, 3)) {
            memcpy(table->box.origin, numbers, sizeof table->box.origin);
        } else if ((is_time || (strcasecmp(key, "Timestep") == 0 && !table->has_time)) &&
                   parse_numbers(value, numbers, 1)) {
            table->time = numbers[0];
            table->has_time = true;
        }
    }
    return true;
}

/* Any columns after the position have no agreed meaning, so they go by number. */
static enum read_result plain_layout(struct layout *layout, const struct reading *reading) {
    const char *columns = reading->file->columns;
    layout->ragged = true;
    if (!layout_from_list(layout, columns ? columns : "species,x,y,z", reading->error))
        return READ_FAILED;
    const struct stream_mark first_row = stream_tell(reading->stream);
    char *line = NULL;
    const enum read_result result = stream_line(reading->stream, &line, reading->error);
    struct split_copy copy;
    const size_t width = result == READ_DONE ? split_copy(&copy, line, BY_SPACES)->count : 0;
    while (!columns && layout->count < width) {
        char name[DATASET_NAME_SIZE];
        snprintf(name, sizeof name, "column %zu", layout->count + 1);
        layout_add(layout, ROLE_EXTRA, name);
    }
    stream_seek(reading->stream, first_row);
    return result == READ_ENDED ? READ_DONE : result;
}

static enum read_result read_frame(struct reading *reading) {
    char *line = NULL;
    uint64_t count = 0;
    enum read_result result = reading_filled_line(reading, &line, "the count");
    if (result != READ_DONE)
        return result;
    if (!parse_count(line, &count))
        return reading_fail(reading,
                            "expected a frame's count of atoms, not '%.40s'; is the count "
                            "before it too small?",
                            line);
    result = reading_line(reading, &line, "the frame's comment line");
    if (result != READ_DONE)
        return result;
    struct layout layout = {.separator = BY_SPACES};
    if (!parse_comment(line, &layout, reading))
        return READ_FAILED;
    if (layout.count > 0)
        reading->table->format = "extended XYZ";
    if (count > 0 && (layout.count == 0 || reading->file->columns))
        result = plain_layout(&layout, reading);
    return result == READ_DONE ? layout_read_rows(&layout, count, reading) : result;
}

const struct particle_format xyz_format = {
    .name = "XYZ", .takes_columns = true, .recognises = recognises, .read = read_frame};
