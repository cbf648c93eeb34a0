#include "table_line.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_LINES_IN_A_VALUE = 10 };

/* A quote inside a value, as in 5" disc, opens nothing. */
static const char *open_quote(const char *line) {
    const char *opened = NULL, *closed = NULL;
    for (const char *quote = line; (quote = strchr(quote, '"')) != NULL; quote++) {
        const bool opens = quote == line || quote - 1 == closed || strchr(",;\t ", quote[-1]);
        closed = opened ? quote : closed;
        opened = !opened && opens ? quote : NULL;
    }
    return opened;
}

/* Makes an open quote two apostrophes, and says whether the line then is a row. */
static bool is_row_alone(const struct layout *layout, const char *line,
                         char plain[SPLIT_COPY_SIZE]) {
    const char *quote = open_quote(line);
    struct split_copy copy;
    if (quote)
        snprintf(plain, SPLIT_COPY_SIZE, "%.*s''%s", (int)(quote - line), line, quote + 1);
    return layout_fits(layout, split_copy(&copy, quote ? plain : line, layout->separator));
}

/* Leaves the stream after the line if so, and else anywhere. */
static bool has_stray_quote(struct stream *stream, const struct layout *layout,
                            struct table_line *line) {
    const struct stream_mark after = stream_tell(stream);
    char *next = NULL, plain[SPLIT_COPY_SIZE];
    if (!is_row_alone(layout, line->text, line->joined) || stream_line_is_open(stream))
        return false;
    const enum read_result result = stream_line(stream, &next, &(struct error){0});
    stream_seek(stream, after);
    return result == READ_DONE ? is_row_alone(layout, next, plain) : result == READ_ENDED;
}

enum read_result table_line_read(struct stream *stream, const struct layout *layout,
                                 struct table_line *line, struct error *error) {
    const struct stream_mark start = stream_tell(stream);
    enum read_result result = stream_line(stream, &line->text, error);
    if (result != READ_DONE || !open_quote(line->text) || *line->text == '#')
        return result;
    if (has_stray_quote(stream, layout, line)) {
        line->text = line->joined;
        return READ_DONE;
    }
    stream_seek(stream, start);
    result = stream_line(stream, &line->text, error);
    line->joined[0] = '\0';
    for (int i = 0; result == READ_DONE && i < MAX_LINES_IN_A_VALUE; i++) {
        text_append(line->joined, sizeof line->joined, "%s%s", i ? " " : "", line->text);
        if (!open_quote(line->joined) && strlen(line->joined) + 1 < sizeof line->joined) {
            line->text = line->joined;
            return READ_DONE;
        }
        result = stream_line(stream, &line->text, error);
    }
    if (result == READ_FAILED || result == READ_WAITING)
        return result;
    stream_seek(stream, start);
    return stream_line(stream, &line->text, error);
}

/* A spreadsheet's #N/A or #DIV/0!, a colour's #ff8000 and a name such as #1 begin like a comment.
 */
static bool is_value(const struct layout *layout, const char *text) {
    const size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (layout->count > 0 && layout->field[0].role == ROLE_COLOR && (digits == 3 || digits == 6))
        return strchr(",;|\t ", text[digits]) != NULL;
    if (layout->count > 0 && layout->field[0].role == ROLE_NAME && isdigit((unsigned char)*text))
        return true;
    return text_starts_with(text, "N/A") ||
           (length > 0 && (text[length] == '!' || text[length] == '?'));
}

const char *comment_text(const struct layout *layout, const char *line) {
    line = skip_spaces(line);
    line += line[0] == '"' && line[1] == '#' && line[2] == ' '; /* as a spreadsheet saves one */
    /* Backticks fence a table that was pasted from a chat or a wiki. */
    const size_t signs = line[0] == '/' && line[1] == '/' ? 2 : strspn(line, "#%`");
    return signs > 0 && !(*line == '#' && is_value(layout, line + 1)) ? line + signs : NULL;
}
