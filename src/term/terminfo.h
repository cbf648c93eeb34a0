/* ncurses knows only the colours that terminfo lists, and the entries for 24-bit colour are seldom
 * installed. So we compile our own: the current entry, with every depth of colour added.
 * Colour numbers below 256 are then xterm's, and the rest are 0xRRGGBB. See term(5). */
#ifndef KINETTY_TERM_TERMINFO_H
#define KINETTY_TERM_TERMINFO_H

#include "kinetty/base/common.h"

#define TERMINFO_OWN_NAME "kinetty"

/* A value for $TERMINFO, made from the entry that setupterm has loaded. The caller frees it. */
char *terminfo_with_all_colors(void);

/* The same for a TERM that this host does not know: the least of an xterm with 256 colours. */
char *terminfo_fallback(void);

#endif
