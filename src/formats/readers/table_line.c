#include "table_line.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_LINES_IN_A_VALUE = 10 };

/* A quote inside a value, as in 5" disc, opens nothing. */
static bool ends_in_quotes(const char *line) {
    bool inside = false;
    const char *closed = NULL;
    for (const char *quote = line; (quote = strchr(quote, '"')) != NULL; quote++) {
        const bool opens = quote == line || quote - 1 == closed || strchr(",;\t ", quote[-1]);
        closed = inside ? quote : closed;
        inside = !inside && opens;
    }
    return inside;
}

enum read_result table_line_read(struct stream *stream, struct table_line *line,
                                 struct error *error) {
    const struct stream_mark start = stream_tell(stream);
    enum read_result result = stream_line(stream, &line->text, error);
    if (result != READ_DONE || !ends_in_quotes(line->text) || *line->text == '#')
        return result;
    line->joined[0] = '\0';
    for (int i = 0; result == READ_DONE && i < MAX_LINES_IN_A_VALUE; i++) {
        text_append(line->joined, sizeof line->joined, "%s%s", i ? " " : "", line->text);
        if (!ends_in_quotes(line->joined) && strlen(line->joined) + 1 < sizeof line->joined) {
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
    return strncmp(text, "N/A", strlen("N/A")) == 0 ||
           (length > 0 && (text[length] == '!' || text[length] == '?'));
}

const char *comment_text(const struct layout *layout, const char *line) {
    line = skip_spaces(line);
    line += line[0] == '"' && line[1] == '#' && line[2] == ' '; /* as a spreadsheet saves one */
    /* Backticks fence a table that was pasted from a chat or a wiki. */
    const size_t signs = line[0] == '/' && line[1] == '/' ? 2 : strspn(line, "#%`");
    return signs > 0 && !(*line == '#' && is_value(layout, line + 1)) ? line + signs : NULL;
}
