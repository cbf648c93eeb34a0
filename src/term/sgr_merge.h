/* ncurses sets both colours whenever one changes, each in a sequence of its own. This keeps the
 * changes that matter, as one sequence. It knows only the colours that terminfo.c writes. */
#ifndef KINETTY_TERM_SGR_MERGE_H
#define KINETTY_TERM_SGR_MERGE_H

#include "kinetty/base/bytes.h"

/* Appends one update's bytes, which begin and end in the terminal's own colours. */
void sgr_merge(const byte_array *update, byte_array *out);

#endif
