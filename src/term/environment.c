#include "kinetty/term/environment.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { LARGEST_SIDE = 2000 };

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

struct window environment_window(int file) {
    struct winsize size = {0};
    if (ioctl(file, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (struct window){80, 24, USUAL_CELL_ASPECT};
    const float aspect = (float)size.ws_ypixel * (float)size.ws_col /
                         max_float((float)size.ws_xpixel * (float)size.ws_row, 1);
    /* Some SSH clients claim 640x480 pixels whatever the size. */
    const bool believable =
        aspect >= 1.4F && aspect <= 3 && !(size.ws_xpixel == 640 && size.ws_ypixel == 480);
    return (struct window){min_int(size.ws_col, LARGEST_SIDE), min_int(size.ws_row, LARGEST_SIDE),
                           believable ? aspect : USUAL_CELL_ASPECT};
}

bool environment_names_utf8(void) {
    const char *locale = *variable("LC_ALL")     ? variable("LC_ALL")
                         : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                                 : variable("LANG");
    return holds_any(locale, (const char *const[]){"UTF-8", "utf-8", "UTF8", "utf8", NULL});
}

enum glyph_set environment_glyphs(enum glyph_set best) {
    const char *terminal = variable("TERM");
    if (!environment_names_utf8() || strncmp(terminal, "vt1", 3) == 0 ||
        strncmp(terminal, "vt2", 3) == 0)
        return GLYPHS_ASCII;
    /* The console's font has half blocks, but neither quadrants nor braille. */
    return strcmp(terminal, "linux") == 0 ? GLYPHS_HALF : best;
}

bool environment_forbids_color(void) {
    return *variable("NO_COLOR") != '\0';
}

enum color_depth environment_colors(void) {
    static const char *const direct[] = {"direct",  "kitty",     "ghostty", "foot",
                                         "wezterm", "alacritty", "contour", NULL};
    const char *terminal = variable("TERM");
    if (environment_forbids_color() || !*terminal || strcmp(terminal, "dumb") == 0 ||
        (strncmp(terminal, "vt", 2) == 0 && strncmp(terminal, "vte", 3) != 0))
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

bool environment_is_remote(void) {
    return *variable("SSH_CONNECTION") != '\0';
}

bool environment_is_multiplexed(void) {
    return *variable("TMUX") || *variable("STY");
}
