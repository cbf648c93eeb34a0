#include "terminal_state.h"

#include "kinetty/base/clock.h"

#include <math.h>

const struct terminal_facts *terminal_facts(const struct terminal *terminal) {
    return &terminal->facts;
}

void terminal_set_cap(struct terminal *terminal, double kbit) {
    terminal->flow.cap = kbit > 0 ? kbit * FLOW_BYTES_PER_KBIT : INFINITY;
    terminal->flow.cap_allows_at = 0;
    terminal_update_facts(terminal);
}

static enum color_depth shown_colors(const struct terminal *terminal) {
    const enum color_depth listed = terminal->curses.listed_colors, named = environment_colors();
    if (listed == COLORS_NONE)
        return COLORS_NONE;
    return identity_colors(&terminal->identity, named > listed ? named : listed);
}

static bool look_alike(const struct terminal_facts *a, const struct terminal_facts *b) {
    return a->cell_aspect == b->cell_aspect && a->background == b->background &&
           a->background_unknown == b->background_unknown && a->colors == b->colors &&
           a->link_hidden == b->link_hidden && a->pixels == b->pixels;
}

void terminal_update_facts(struct terminal *terminal) {
    const struct identity *identity = &terminal->identity;
    struct terminal_facts *facts = &terminal->facts;
    struct flow *flow = &terminal->flow;
    const struct terminal_facts before = *facts;
    const double now = clock_now();
    const struct window window = window_with_cell(terminal->window, identity->cell);
    facts->columns = window.columns;
    facts->rows = window.rows;
    facts->cell_aspect = window.cell_aspect;
    const bool told = identity_knows_background(identity);
    facts->background = told ? identity->background : environment_background();
    facts->background_unknown = !told && !environment_names_background() &&
                                (terminal->asked_further || flow_has_settled(flow, now));
    facts->colors = shown_colors(terminal);
    facts->most_colors = terminal->curses.most_colors;
    facts->unicode = terminal->curses.unicode;
    facts->sextants = terminal->curses.sextants;
    /* A recording holds text alone. */
    terminal->images.graphics =
        terminal->records ? (struct graphics){0} : identity_graphics(identity, window.cell);
    facts->pixels = terminal->images.graphics.protocol != GRAPHICS_NONE;

    flow->multiplexed = identity_multiplexer(identity) != MULTIPLEXER_NONE;
    facts->link_hidden = flow_link_is_hidden(flow, now);
    const double cap = facts->link_hidden ? FLOW_BLIND_CAP : flow->cap;
    facts->cap_kbit = isinf(cap) ? 0 : cap / FLOW_BYTES_PER_KBIT;
    facts->round_trip = flow->answers ? flow->round_trip : -1;
    facts->changes += !look_alike(&before, facts);
}
