#include "kinetty/term/environment.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { LARGEST_SIDE = 2000, MIN_CELL_WIDTH = 3, MAX_CELL_WIDTH = 128 };

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool holds_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strstr(text, *words))
            return true;
    return false;
}

struct window window_with_cell(struct window window, struct pixel_size cell) {
    if (cell.width >= MIN_CELL_WIDTH && cell.width <= MAX_CELL_WIDTH && cell.height >= cell.width &&
        cell.height <= 3 * cell.width)
        return (struct window){window.columns, window.rows, (float)cell.height / (float)cell.width,
                               cell};
    return window;
}

struct window environment_window(int file) {
    struct winsize size = {0};
    if (ioctl(file, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (struct window){80, 24, USUAL_CELL_ASPECT};
    const struct window window = {min_int(size.ws_col, LARGEST_SIDE),
                                  min_int(size.ws_row, LARGEST_SIDE), USUAL_CELL_ASPECT};
    /* Some SSH clients claim 640x480 pixels whatever the size. */
    if (size.ws_xpixel == 640 && size.ws_ypixel == 480)
        return window;
    return window_with_cell(
        window, (struct pixel_size){size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row});
}

/* Whether the locale's name says UTF-8, even if this host lacks that locale. */
static bool locale_names_utf8(void) {
    const char *locale = *variable("LC_ALL")     ? variable("LC_ALL")
                         : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                                 : variable("LANG");
    return holds_any(locale, (const char *const[]){"UTF-8", "utf-8", "UTF8", "utf8", NULL});
}

enum glyph_set environment_glyphs(enum glyph_set best) {
    const char *terminal = variable("TERM");
    /* The Linux console's usual fonts have no half blocks, quadrants or braille. */
    const bool plain = text_starts_with(terminal, "vt1") || text_starts_with(terminal, "vt2") ||
                       text_starts_with(terminal, "linux");
    return plain || !locale_names_utf8() ? GLYPHS_ASCII : best;
}

bool environment_forbids_color(void) {
    return *variable("NO_COLOR") != '\0';
}

enum color_depth environment_colors(void) {
    static const char *const direct[] = {"direct",  "kitty",     "ghostty", "foot",
                                         "wezterm", "alacritty", "contour", NULL};
    const char *terminal = variable("TERM");
    if (environment_forbids_color() || !*terminal || strcmp(terminal, "dumb") == 0 ||
        (text_starts_with(terminal, "vt") && !text_starts_with(terminal, "vte")))
        return COLORS_NONE;
    /* GNU screen passes COLORTERM on, but not the colours. */
    const bool claims_direct =
        holds_any(variable("COLORTERM"), (const char *const[]){"truecolor", "24bit", NULL});
    if ((claims_direct && !*variable("STY")) || holds_any(terminal, direct))
        return COLORS_TRUE;
    if (strstr(terminal, "256color"))
        return COLORS_256;
    return strstr(terminal, "16color") ? COLORS_16 : COLORS_8;
}

cell_color environment_background(void) {
    const char *background = strrchr(variable("COLORFGBG"), ';');
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0)
               ? 0xffffff
               : 0;
}

bool environment_names_background(void) {
    const char *background = strrchr(variable("COLORFGBG"), ';');
    return background && isdigit((unsigned char)background[1]);
}

bool environment_is_remote(void) {
    return *variable("SSH_CONNECTION") || *variable("SSH_CLIENT") || *variable("SSH_TTY");
}
