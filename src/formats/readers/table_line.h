/* The lines of a table, and which of them are comments. */
#ifndef KINETTY_FORMATS_READERS_TABLE_LINE_H
#define KINETTY_FORMATS_READERS_TABLE_LINE_H

#include "layout.h"

struct table_line {
    char *text; /* as from stream_line */
    char joined[SPLIT_COPY_SIZE];
};

/* Like stream_line, but a quoted value may hold line ends, which become spaces. A quote between two
 * whole rows of the layout opens nothing: it is a ditto mark, or the like. */
enum read_result table_line_read(struct stream *stream, const struct layout *layout,
                                 struct table_line *line, struct error *error);

/* The text after the comment sign, or NULL if the line is no comment in a table of this layout. */
const char *comment_text(const struct layout *layout, const char *line);

#endif
