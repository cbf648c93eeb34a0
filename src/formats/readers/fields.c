#include "fields.h"

#include "number.h"

#include <stdio.h>
#include <string.h>

enum { END_OF_FILE_MARK = 0x1a }; /* DOS wrote one */

size_t space_at(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r' && *text != '\n') ||
        *text == END_OF_FILE_MARK)
        return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

const char *skip_spaces(const char *text) {
    for (size_t size; (size = space_at(text)) > 0;)
        text += size;
    return text;
}

bool line_is_blank(const char *line) {
    return *skip_spaces(line) == '\0';
}

static char *skip_padding(char *text, char separator) {
    for (size_t size; (size = space_at(text)) > 0 && (separator != '\t' || *text != '\t');)
        text += size;
    return text;
}

/* Moves the quoted text to the front, and returns what follows the closing quote. */
static char *unquote(char *field, char **end, struct fields *fields) {
    char *in = field + 1, *out = field;
    for (; *in && (*in != '"' || in[1] == '"'); in++) {
        in += *in == '"';
        *out++ = *in;
    }
    fields->quote_is_open |= *in == '\0';
    *end = out;
    return *in ? in + 1 : in;
}

static bool is_plain(char c, char separator) {
    return (signed char)c > '#' && c != separator;
}

/* Ends the field that begins here, and returns the start of the next, or NULL. */
static char *cut_field(char *field, char separator, struct fields *fields) {
    char *end = field, *at = *field == '"' ? unquote(field, &end, fields) : field;
    char *out = end;
    for (;;) {
        char *run = at;
        while (is_plain(*at, separator))
            at++;
        if (out != run)
            memmove(out, run, (size_t)(at - run));
        out += at - run;
        end = at > run ? out : end;
        const size_t space = space_at(at);
        if (*at == '\0' || *at == separator || (space && separator == BY_SPACES))
            break;
        if (space && at[space] == '#' && space_at(at + space + 1)) {
            at += strlen(at);
            break;
        }
        for (size_t i = 0; i < max_size(space, 1); i++)
            *out++ = *at++;
        end = space ? end : out;
    }
    char *next = *at ? at + max_size(space_at(at), 1) : NULL;
    *end = '\0';
    return next;
}

void fields_split(char *line, char separator, struct fields *fields) {
    fields->count = 0;
    fields->quote_is_open = false;
    for (size_t index = 0; line; index++) {
        char *field = skip_padding(line, separator);
        const bool is_comment = index > 0 && *field == '#' && space_at(field + 1);
        if (*field == '\0' || (is_comment && separator == BY_SPACES))
            return;
        const bool quoted = *field == '"';
        line = cut_field(field, separator, fields);
        if (index < MAX_FIELDS)
            fields->text[index] = quoted ? skip_padding(field, separator) : field;
        if (*field || (quoted && separator == BY_SPACES))
            fields->count = min_size(index, MAX_FIELDS) + 1;
    }
}

size_t fields_leading_numbers(const struct fields *fields) {
    size_t count = 0;
    while (count < min_size(fields->count, MAX_FIELDS) && is_number(fields->text[count]))
        count++;
    return count;
}

const struct fields *split_copy(struct split_copy *copy, const char *line, char separator) {
    snprintf(copy->line, sizeof copy->line, "%s", line);
    fields_split(copy->line, separator, &copy->fields);
    copy->fields.count = min_size(copy->fields.count, MAX_FIELDS);
    return &copy->fields;
}
