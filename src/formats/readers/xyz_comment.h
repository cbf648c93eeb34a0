/* The comment line of extended XYZ: pairs of key and value that name the columns and give the box
 * and the time. */
#ifndef KINETTY_FORMATS_READERS_XYZ_COMMENT_H
#define KINETTY_FORMATS_READERS_XYZ_COMMENT_H

#include "layout.h"

/* Whether the comment has Properties that name columns. */
bool xyz_has_properties(const char *comment);

/* Changes the comment. The layout stays empty without Properties. */
bool xyz_parse_comment(char *comment, struct layout *layout, const struct reading *reading);

#endif
