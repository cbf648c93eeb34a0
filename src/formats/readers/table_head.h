/* The top of a table: finding its header, separator, decimal mark and first row among titles and
 * comments. */
#ifndef KINETTY_FORMATS_READERS_TABLE_HEAD_H
#define KINETTY_FORMATS_READERS_TABLE_HEAD_H

#include "table_line.h"

struct table_head {
    struct layout layout; /* has fields only if there is a header with x and y */
    bool has_rows;
    struct stream_mark first_row, below_header;
    size_t width;            /* of the first row */
    size_t margin;           /* columns at the left that are empty in every row */
    size_t title_count;      /* lines above it that are not comments */
    bool has_unknown_header; /* the last of those has as many fields as the row */
    uint64_t skipped_line;   /* one without numbers below the header, as of units; or 0 */
    uint64_t numbered_line;  /* a header that only numbers the columns; or 0 */
    bool has_row_names;
    bool mark_is_guessed;            /* every number with a mark looks like 1,234 */
    char doubled[DATASET_NAME_SIZE]; /* a name that the header has twice */
};

/* Whether the line names columns x and y. `doubled` gets a name that it has twice. */
bool table_parse_header(const char *line, char separator, struct layout *layout,
                        char doubled[DATASET_NAME_SIZE]);

/* Reads ahead, and leaves the stream anywhere. */
enum read_result table_head_find(struct stream *stream, struct table_head *head,
                                 struct error *error);

#endif
