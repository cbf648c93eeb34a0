#include "curses_screen.h"

#include "kinetty/base/text.h"
#include "kinetty/term/environment.h"
#include "pairs.h"
#include "sgr_merge.h"
#include "terminfo.h"

#include <curses.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>

/* term.h turns every capability's long name into a macro. */
#undef columns

struct curses_screen {
    SCREEN *screen;
    FILE *spool;
    bool own_entry;
    struct cell_grid drawn;
    uint16_t *pair_of_cell;
    byte_array update;
    struct pairs pairs;
};

/* ncurses draws blanks for what the locale cannot encode. Numbers keep the C locale. */
static bool choose_utf8_locale(void) {
    static const char *const names[] = {"", "C.UTF-8", "en_US.UTF-8", "UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (setlocale(LC_CTYPE, names[i]) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0)
            return true;
    return false;
}

static FILE *open_spool(void) {
#ifdef MFD_CLOEXEC
    const int file = memfd_create("kinetty-screen", MFD_CLOEXEC);
    if (file >= 0)
        return fdopen(file, "w+");
#endif
    return tmpfile();
}

/* Moves what ncurses has written into screen->update. */
static void collect(struct curses_screen *screen) {
    const int file = fileno(screen->spool);
    fflush(screen->spool);
    const off_t size = lseek(file, 0, SEEK_CUR);
    screen->update.count = 0;
    char *room = size > 0 ? bytes_reserve(&screen->update, (size_t)size) : NULL;
    if (room && pread(file, room, (size_t)size, 0) == size)
        screen->update.count = (size_t)size;
    lseek(file, 0, SEEK_SET);
}

/* Without the delays, such as $<5>, that only tputs understands. */
static void append_capability(char *sequence, const char *name) {
    const char *value = tigetstr(name);
    for (const char *at = value; at && *at; at++) {
        if (at[0] == '$' && at[1] == '<' && strchr(at, '>'))
            at = strchr(at, '>');
        else
            text_append(sequence, CURSES_SEQUENCE_SIZE, "%c", *at);
    }
}

/* Sets $TERMINFO to an entry, which it frees, and returns the old value for restore_terminfo. */
static char *override_terminfo(char *entry) {
    const char *users = getenv("TERMINFO");
    char *kept = users ? strdup(users) : NULL;
    if (entry)
        setenv("TERMINFO", entry, 1);
    free(entry);
    return kept;
}

static void restore_terminfo(char *kept) {
    if (kept)
        setenv("TERMINFO", kept, 1);
    else
        unsetenv("TERMINFO");
    free(kept);
}

static bool load_entry(const char *name, int file) {
    int status = 0;
    if (!name || setupterm(name, file, &status) != OK)
        return false;
    const char *move_cursor = tigetstr("cup");
    if (move_cursor && text_starts_with(move_cursor, "\033["))
        return true;
    del_curterm(cur_term);
    return false;
}

static bool load_fallback_entry(int file) {
    char *kept = override_terminfo(terminfo_fallback());
    const bool loaded = load_entry(TERMINFO_OWN_NAME, file);
    restore_terminfo(kept);
    return loaded;
}

static void read_facts(const char *name, struct curses_facts *facts) {
    const int colors = tigetstr("setaf") ? tigetnum("colors") : 0;
    facts->listed_colors = colors > 256    ? COLORS_TRUE
                           : colors == 256 ? COLORS_256
                           : colors >= 16  ? COLORS_16
                           : colors >= 8   ? COLORS_8
                                           : COLORS_NONE;
    facts->modern = !text_starts_with(name, "linux") && (tigetstr("kmous") || colors >= 256);
    append_capability(facts->enter, "smcup");
    append_capability(facts->enter, "civis");
    append_capability(facts->leave, "sgr0");
    /* GNU screen and mosh have no alternate screen, whatever terminfo says. */
    append_capability(facts->leave, "clear");
    append_capability(facts->leave, "rmcup");
    append_capability(facts->leave, "cnorm");
}

static bool start(struct curses_screen *screen, struct curses_facts *facts, struct error *error) {
    /* use_env(FALSE) would leave an entry that lists no size, such as linux, without any. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    const char *name = getenv("TERM");
    if (!load_entry(name, fileno(screen->spool)) && !load_fallback_entry(fileno(screen->spool)))
        return error_fail(error, "terminfo does not know this TERM; try TERM=xterm-256color");
    read_facts(name ? name : "", facts);
    char *kept = override_terminfo(terminfo_with_all_colors());
    del_curterm(cur_term);
    screen->screen = newterm(TERMINFO_OWN_NAME, screen->spool, screen->spool);
    restore_terminfo(kept);
    screen->own_entry = screen->screen != NULL;
    if (!screen->screen)
        screen->screen = newterm(name, screen->spool, screen->spool);
    if (!screen->screen)
        return error_fail(error, "ncurses cannot drive this terminal; use --stats or --frame");

    const bool colored = start_color() == OK && use_default_colors() == OK;
    const enum color_depth indexed =
        facts->listed_colors == COLORS_TRUE ? COLORS_8 : facts->listed_colors;
    facts->most_colors = !colored ? COLORS_NONE : screen->own_entry ? COLORS_TRUE : indexed;
    screen->pairs.count = min_int(COLOR_PAIRS, PAIRS_MAX);
    nonl();
    typeahead(-1);
    idcok(stdscr, FALSE);
    leaveok(stdscr, TRUE);
    return true;
}

struct curses_screen *curses_screen_open(struct curses_facts *facts, struct error *error) {
    enum { A_SEXTANT = 0x1fb00 };
    *facts = (struct curses_facts){.unicode = choose_utf8_locale()};
    facts->sextants = facts->unicode && wcwidth(A_SEXTANT) == 1;
    struct curses_screen *screen = calloc(1, sizeof *screen);
    if (screen)
        screen->spool = open_spool();
    if (!screen || !screen->spool)
        error_set(error, ERROR_FAILURE, "cannot set up the screen: %s", strerror(errno));
    else if (start(screen, facts, error))
        return screen;
    curses_screen_close(screen);
    return NULL;
}

void curses_screen_close(struct curses_screen *screen) {
    if (!screen)
        return;
    if (screen->screen) {
        endwin();
        delscreen(screen->screen);
    }
    if (screen->spool)
        fclose(screen->spool);
    cell_grid_free(&screen->drawn);
    ARRAY_FREE(&screen->update);
    free(screen->pair_of_cell);
    free(screen);
}

bool curses_screen_reset(struct curses_screen *screen, int columns, int rows) {
    free(screen->pair_of_cell);
    screen->pair_of_cell = calloc((size_t)columns * (size_t)rows, sizeof *screen->pair_of_cell);
    if (!screen->pair_of_cell || !cell_grid_reset(&screen->drawn, columns, rows) ||
        resize_term(rows, columns) != OK)
        return false;
    erase();
    refresh();
    collect(screen); /* its own start-up is not wanted: see curses_facts.enter */
    clearok(curscr, TRUE);
    return true;
}

static void draw_cell(struct curses_screen *screen, struct cell cell, int column, int row) {
    int pair = pairs_find(&screen->pairs, cell.foreground, cell.background);
    if (pair < 0) /* a huge screen: make do with a plain cell's pair, which is likely to exist */
        pair = max_int(pairs_find(&screen->pairs, CELL_DEFAULT, cell.background), 0);
    screen->pair_of_cell[(size_t)row * (size_t)screen->drawn.columns + (size_t)column] =
        (uint16_t)pair;
    cchar_t character;
    setcchar(&character, (const wchar_t[]){(wchar_t)cell.glyph, 0}, A_NORMAL, (short)pair, NULL);
    mvadd_wchnstr(row, column, &character, 1);
}

void curses_screen_update(struct curses_screen *screen, const struct cell_grid *grid,
                          byte_array *out) {
    pairs_begin_frame(&screen->pairs, screen->pair_of_cell,
                      (size_t)grid->columns * (size_t)grid->rows);
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const struct cell cell = *cell_grid_at(grid, column, row);
            struct cell *drawn = cell_grid_at(&screen->drawn, column, row);
            if (!cell_equal(cell, *drawn))
                draw_cell(screen, cell, column, row);
            *drawn = cell;
        }
    }
    refresh();
    collect(screen);
    if (screen->own_entry)
        sgr_merge(&screen->update, out);
    else
        bytes_append(out, screen->update.items, screen->update.count);
}
