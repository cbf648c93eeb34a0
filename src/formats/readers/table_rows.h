/* The rows of a table, below its head: one frame, or many that are split. */
#ifndef KINETTY_FORMATS_READERS_TABLE_ROWS_H
#define KINETTY_FORMATS_READERS_TABLE_ROWS_H

#include "table_head.h"

enum table_split { SPLIT_NONE, SPLIT_BY_BLANK, SPLIT_BY_COLUMN };

/* What a source keeps of a table. */
struct table_memory {
    struct table_head head;
    size_t assumed_width; /* if the layout follows from it; else 0 */
    enum table_split split;
    size_t key; /* the field that tells frames apart */
    int time;   /* the field that gives a frame its time, or -1 */
    struct dataset_name first_key;
};

/* By --split, or for a series that kinetty saved. The layout must be final. */
bool table_choose_split(struct table_memory *table, const struct reading *reading);

/* From where the stream stands to the end of the frame. */
enum read_result table_read_rows(struct table_memory *table, const struct reading *reading);

#endif
