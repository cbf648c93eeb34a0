#include "kinetty/term/identity.h"

#include "kinetty/base/text.h"
#include "kinetty/term/input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sets a 24-bit colour and asks it back (DECRQSS). */
static const char DIRECT_COLOR_QUERY[] = "\033[48;2;1;2;3m\033P$qm\033\\\033[m";
/* Offers one pixel, which is checked and not shown. PuTTY and rxvt would print it. */
static const char KITTY_QUERY[] = "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\";
/* XTSMGRAPHICS, and then a query that is sure to be answered, to show when no refusal will come. */
static const char SIXEL_COLORS_QUERY[] = "\033[?1;1;0S\033[c";

/* "RRRR/GGGG/BBBB", with one to four digits each. */
static void learn_background(struct identity *identity, const char *text) {
    int channels[3];
    for (int i = 0; i < 3; i++) {
        const size_t digits = strspn(text, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (i < 2 && text[digits] != '/'))
            return;
        channels[i] = (int)min_size(strtoul(text, NULL, 16) * 255 / ((1U << 4 * digits) - 1), 255);
        text += digits + (i < 2);
    }
    identity->background = cell_color_make(channels[0], channels[1], channels[2]);
    identity->has_background = true;
}

static void learn_from_csi(struct identity *identity, const char *reply, int columns, int rows) {
    int numbers[INPUT_MAX_NUMBERS];
    input_read_numbers(reply, numbers);
    const char final = reply[strlen(reply) - 1];
    if (text_starts_with(reply, "[6;") && final == 't') {
        identity->cell = (struct pixel_size){numbers[2], numbers[1]};
        identity->tells_cell = numbers[2] > 0;
    } else if (text_starts_with(reply, "[4;") && final == 't' && !identity->tells_cell) {
        /* Rounding down drops the border and the scroll bar, which some count in. */
        identity->cell = (struct pixel_size){numbers[2] / columns, numbers[1] / rows};
    } else if (text_starts_with(reply, "[>") && final == 'c') {
        identity->has_model = true;
        identity->model = numbers[0];
        identity->firmware = numbers[1];
    } else if (text_starts_with(reply, "[?") && final == 'c') {
        identity->sixel_round_ended = identity->claims_sixel;
        identity->claims_sixel = strstr(reply, ";4;") || strstr(reply, ";4c");
    } else if (text_starts_with(reply, "[?1;") && final == 'S') {
        identity->sixel_colors = numbers[1] == 0 ? numbers[2] : -1;
    }
}

void identity_learn(struct identity *identity, const char *reply, int columns, int rows) {
    if (reply[0] == '[')
        learn_from_csi(identity, reply, columns, rows);
    else if (text_starts_with(reply, "]11;rgb") && strchr(reply, ':'))
        learn_background(identity, strchr(reply, ':') + 1);
    else if (text_starts_with(reply, "P>|"))
        snprintf(identity->name, sizeof identity->name, "%s", reply + strlen("P>|"));
    else if (text_starts_with(reply, "P1$r") && (strstr(reply, "1:2:3") || strstr(reply, "1;2;3")))
        identity->keeps_direct_color = true;
    else if (text_starts_with(reply, "_Gi=31;OK"))
        identity->takes_kitty_images = true;
}

static bool is_model(const struct identity *identity, int model, int firmware) {
    return identity->has_model && identity->model == model && identity->firmware == firmware;
}

enum multiplexer identity_multiplexer(const struct identity *identity) {
    if (identity->model == 'T' || text_starts_with(identity->name, "tmux"))
        return MULTIPLEXER_TMUX;
    if (identity->model == 'S')
        return MULTIPLEXER_SCREEN;
    if (text_starts_with(identity->name, "Zellij"))
        return MULTIPLEXER_ZELLIJ;
    /* Ghostty gives the same numbers as mosh, but also a name. */
    return is_model(identity, 1, 10) && !*identity->name ? MULTIPLEXER_MOSH : MULTIPLEXER_NONE;
}

void identity_further_queries(const struct identity *identity,
                              char queries[IDENTITY_QUERIES_SIZE]) {
    queries[0] = '\0';
    /* tmux 3.4 and 3.5 take DECRQSS for a sixel image, and claim sixels that they cannot show. */
    if (identity_multiplexer(identity) != MULTIPLEXER_NONE)
        return;
    /* Those that print strings, as Terminal.app does DECRQSS, give no name. */
    if (*identity->name)
        text_append(queries, IDENTITY_QUERIES_SIZE, "%s%s", DIRECT_COLOR_QUERY, KITTY_QUERY);
    if (identity->claims_sixel)
        text_append(queries, IDENTITY_QUERIES_SIZE, "%s", SIXEL_COLORS_QUERY);
}

/* zellij says black when it does not know. */
bool identity_knows_background(const struct identity *identity) {
    return identity->has_background &&
           (identity->background != 0 || identity_multiplexer(identity) != MULTIPLEXER_ZELLIJ);
}

enum color_depth identity_colors(const struct identity *identity, enum color_depth claimed) {
    enum { VTE_WITH_DIRECT_COLOR = 3600 };
    /* GNU screen passes COLORTERM on, but not the colours. */
    if (identity_multiplexer(identity) == MULTIPLEXER_SCREEN)
        return COLORS_256;
    const bool vte = (identity->model == 61 || identity->model == 65) &&
                     identity->firmware >= VTE_WITH_DIRECT_COLOR;
    const bool windows_terminal = is_model(identity, 0, 10);
    if (identity->keeps_direct_color || vte || windows_terminal)
        return COLORS_TRUE;
    /* Many emulators call themselves plain xterm, for which terminfo lists 8. */
    return identity->has_model && claimed < COLORS_256 ? COLORS_256 : claimed;
}

struct graphics identity_graphics(const struct identity *identity, struct pixel_size cell) {
    enum { USUAL_COLORS = 256, MIN_COLORS = 16 };
    const struct pixel_size usual_cell = {9, 18};
    if (identity->takes_kitty_images) /* it scales them to its cells */
        return (struct graphics){GRAPHICS_KITTY, cell.width > 0 ? cell : usual_cell};
    /* Windows Terminal has sixels, and does not tell its colours. */
    const int colors = identity->sixel_colors != 0 ? identity->sixel_colors : USUAL_COLORS;
    if (identity->sixel_round_ended && colors >= MIN_COLORS && cell.width > 0 &&
        identity_multiplexer(identity) == MULTIPLEXER_NONE)
        return (struct graphics){GRAPHICS_SIXEL, cell, colors};
    return (struct graphics){GRAPHICS_NONE};
}
