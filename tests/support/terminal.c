#include "terminal.h"

#include "check.h"
#include "files.h"
#include "image_decoder.h"
#include "kinetty/base/array.h"
#include "kinetty/base/clock.h"
#include "kinetty/base/text.h"
#include "pty_job.h"
#include "terminal_models.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vterm.h>

enum { PACKET_SIZE = 512, MAX_PACKETS = 8192, NO_STATUS = -2 };

static const double PATIENCE_SECONDS = 40; /* generous: sanitizers on a busy machine are slow */
static const char FRAME_END[] = "\033[?2026l";

struct wire {
    struct packet {
        double arrives;
        size_t size;
        char bytes[PACKET_SIZE];
    } packets[MAX_PACKETS];
    size_t first, count;
};

struct screen {
    struct screen_setup setup;
    struct pty_job job;
    struct termios shell_mode;
    VTerm *vterm;
    VTermScreen *cells;
    bool cursor_hidden, alternate, mouse;
    struct wire down, up;
    double wire_free, last_delivery;
    struct screen_counts counts;
    const struct terminal_model *model;
    struct image_decoder *images; /* or NULL */
    ARRAY(char) unit;             /* the character or the control sequence that is arriving */
    int status;
    char *text;
};

static void put(struct wire *wire, double arrives, const char *bytes, size_t size) {
    require(wire->count < MAX_PACKETS && size <= PACKET_SIZE);
    struct packet *packet = &wire->packets[(wire->first + wire->count++) % MAX_PACKETS];
    packet->arrives = arrives;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
}

static double next_arrival(const struct wire *wire) {
    return wire->count > 0 ? wire->packets[wire->first].arrives : INFINITY;
}

static const struct packet *take(struct wire *wire) {
    const struct packet *packet = &wire->packets[wire->first];
    wire->first = (wire->first + 1) % MAX_PACKETS;
    wire->count--;
    return packet;
}

static void send_up(struct screen *screen, const char *bytes, size_t size) {
    put(&screen->up, clock_now() + screen->setup.round_trip / 2, bytes, size);
}

void screen_type(struct screen *screen, const char *bytes) {
    send_up(screen, bytes, strlen(bytes));
}

/* The model answers in libvterm's place. */
static void ignore_reply(const char *bytes, size_t size, void *user) {
    (void)bytes, (void)size, (void)user;
}

static int on_property(VTermProp property, VTermValue *value, void *user) {
    struct screen *screen = user;
    if (property == VTERM_PROP_CURSORVISIBLE)
        screen->cursor_hidden = !value->boolean;
    else if (property == VTERM_PROP_ALTSCREEN)
        screen->alternate = value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        screen->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static int on_damage(VTermRect area, void *user) {
    const struct screen *screen = user;
    if (screen->images)
        image_decoder_erase(screen->images, (struct cell_box){area.start_col, area.start_row,
                                                              area.end_col - area.start_col,
                                                              area.end_row - area.start_row});
    return 1;
}

struct screen *screen_start(struct screen_setup setup) {
    static const VTermScreenCallbacks callbacks = {.damage = on_damage, .settermprop = on_property};
    struct screen *screen = calloc(1, sizeof *screen);
    require(screen);
    setup.columns = setup.columns ? setup.columns : 120;
    setup.rows = setup.rows ? setup.rows : 40;
    screen->setup = setup;
    screen->model = terminal_model_named(setup.model);
    screen->status = NO_STATUS;
    if (screen->model->image_cell.width > 0)
        screen->images = image_decoder_create(setup.columns, setup.rows, screen->model->image_cell);
    screen->vterm = vterm_new(setup.rows, setup.columns);
    vterm_set_utf8(screen->vterm, 1);
    vterm_output_set_callback(screen->vterm, ignore_reply, NULL);
    screen->cells = vterm_obtain_screen(screen->vterm);
    vterm_screen_set_callbacks(screen->cells, &callbacks, screen);
    vterm_screen_enable_altscreen(screen->cells, !screen->model->has_one_screen);
    vterm_screen_reset(screen->cells, 1);
    char program[PATH_MAX];
    require(realpath(KINETTY_PROGRAM, program));
    /* The program waits for a line, so that the shell's mode can be noted first. */
    screen->job = pty_job_start(
        formatted("read -r _; unset COLORTERM COLORFGBG NO_COLOR LC_ALL LC_CTYPE TMUX STY "
                  "SSH_CONNECTION SSH_CLIENT SSH_TTY; export TERM=xterm-256color LANG=C.UTF-8 "
                  "XDG_CONFIG_HOME=%s; cd %s; "
                  "exec env %s %s %s %s",
                  temporary_path("config"), setup.folder ? setup.folder : ".",
                  setup.environment ? setup.environment : "", setup.wrapper ? setup.wrapper : "",
                  program, setup.arguments ? setup.arguments : ""),
        setup.columns, setup.rows);
    require(tcgetattr(screen->job.slave, &screen->shell_mode) == 0);
    require(write(screen->job.master, "\n", 1) == 1);
    return screen;
}

void screen_close(struct screen *screen) {
    pty_job_end(&screen->job);
    vterm_free(screen->vterm);
    image_decoder_destroy(screen->images);
    ARRAY_FREE(&screen->unit);
    free(screen->text);
    free(screen);
}

static bool is_whole_unit(const char *unit, size_t size) {
    enum { CANCEL = 0x18 };
    const unsigned char first = (unsigned char)unit[0], last = (unsigned char)unit[size - 1];
    if (first != '\033')
        return last < 0x80 || size == 1U + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    if (size == 1 || last == CANCEL)
        return size > 1;
    if (strchr("]P_", unit[1]))
        return last == '\a' || (last == '\\' && unit[size - 2] == '\033');
    return unit[1] == '[' ? size > 2 && last >= '@' : last >= '0';
}

static void take_string(struct screen *screen, const char *string) {
    const bool query = strstr(string, "$q") == string + 2 || strstr(string, ",a=q,");
    if (screen->model->shows_strings || (!query && !screen->images))
        fail_msg("%s would show ESC %.20s", screen->model->name, string + 1);
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(screen->vterm), &cursor);
    if (!query)
        image_decoder_take(screen->images, string, cursor.col, cursor.row);
}

/* libvterm 0.1 garbles a character that is split between two writes, and knows no APC string. */
static void take_unit(struct screen *screen, const char *unit, size_t size) {
    const bool sequence = unit[0] == '\033';
    if (!sequence || (unit[1] != 'P' && unit[1] != '_'))
        vterm_input_write(screen->vterm, unit, size);
    else
        take_string(screen, unit);
    if (!sequence || unit[size - 1] == 'm')
        return;
    screen->counts.frames += strcmp(unit, FRAME_END) == 0;
    const char *reply = terminal_model_reply(screen->model, unit);
    if (reply && !screen->setup.mute)
        screen_type(screen, reply);
}

static void deliver(struct screen *screen, const struct packet *packet) {
    require(ARRAY_RESERVE(&screen->unit, screen->unit.count + packet->size + 1));
    char *unit = screen->unit.items;
    for (size_t i = 0; i < packet->size; i++) {
        unit[screen->unit.count++] = packet->bytes[i];
        if (!is_whole_unit(unit, screen->unit.count))
            continue;
        unit[screen->unit.count] = '\0';
        take_unit(screen, unit, screen->unit.count);
        screen->unit.count = 0;
    }
    screen->counts.bytes += packet->size;
    screen->last_delivery = clock_now();
}

static void take_output(struct screen *screen) {
    char bytes[PACKET_SIZE];
    for (ssize_t size; screen->down.count < MAX_PACKETS &&
                       (size = read(screen->job.master, bytes, sizeof bytes)) > 0;) {
        const double seconds = screen->setup.kbit > 0 ? (double)size / 125 / screen->setup.kbit : 0;
        screen->wire_free = fmax(screen->wire_free, clock_now()) + seconds;
        put(&screen->down, screen->wire_free + screen->setup.round_trip / 2, bytes, (size_t)size);
    }
}

static void take_status(struct screen *screen) {
    int status = 0;
    require(read(screen->job.statuses, &status, sizeof status) == (ssize_t)sizeof status);
    screen->status = WIFSTOPPED(status)  ? SCREEN_STOPPED
                     : WIFEXITED(status) ? WEXITSTATUS(status)
                                         : 128 + WTERMSIG(status);
    if (screen->status != SCREEN_STOPPED)
        screen->job.program = 0;
}

static void turn(struct screen *screen, double until) {
    struct pollfd files[] = {{.fd = screen->job.master, .events = POLLIN},
                             {.fd = screen->job.statuses, .events = POLLIN}};
    until = fmin(until, fmin(next_arrival(&screen->up), next_arrival(&screen->down)));
    poll(files, COUNT_OF(files), (int)ceil(fmax(until - clock_now(), 0) * 1000));
    if (files[1].revents)
        take_status(screen);
    take_output(screen);
    const double now = clock_now();
    while (next_arrival(&screen->down) <= now)
        deliver(screen, take(&screen->down));
    while (next_arrival(&screen->up) <= clock_now()) {
        const struct packet *packet = &screen->up.packets[screen->up.first];
        if (screen->job.master >= 0 && write(screen->job.master, packet->bytes, packet->size) < 0)
            break; /* the pty is full: try again at the next turn */
        take(&screen->up);
    }
}

void screen_run_for(struct screen *screen, double seconds) {
    const double until = clock_now() + seconds;
    do
        turn(screen, until);
    while (clock_now() < until);
}

static void keep_waiting(struct screen *screen, double since, const char *what) {
    const bool has_crashed = screen->status == 128 + SIGSEGV || screen->status == 128 + SIGABRT;
    if (clock_now() > since + (has_crashed ? 2 : PATIENCE_SECONDS)) {
        fputs(screen_text(screen), stderr);
        fail_msg("gave up waiting for %s (status %d)", what, screen->status);
    }
    turn(screen, clock_now() + 0.02);
}

void screen_wait_for(struct screen *screen, const char *text) {
    for (const double since = clock_now(); !strstr(screen_text(screen), text);)
        keep_waiting(screen, since, text);
}

void screen_wait_without(struct screen *screen, const char *text) {
    for (const double since = clock_now(); strstr(screen_text(screen), text);)
        keep_waiting(screen, since, "text to go");
}

void screen_wait_for_silence(struct screen *screen, double seconds) {
    for (const double since = clock_now();
         screen->down.count > 0 || clock_now() < fmax(since, screen->last_delivery) + seconds;)
        keep_waiting(screen, since, "silence");
}

int screen_wait_for_status(struct screen *screen) {
    for (const double since = clock_now(); screen->status == NO_STATUS || screen->down.count > 0;)
        keep_waiting(screen, since, "the program to stop or end");
    turn(screen, 0);
    const int status = screen->status;
    screen->status = NO_STATUS;
    return status;
}

void screen_mouse(struct screen *screen, enum mouse_action action, enum mouse_button button,
                  int column, int row) {
    const int code = action == MOUSE_WHEEL_UP     ? 64
                     : action == MOUSE_WHEEL_DOWN ? 65
                                                  : (int)button + (action == MOUSE_DRAG ? 32 : 0);
    screen_type(screen, formatted("\033[<%d;%d;%d%c", code, column + 1, row + 1,
                                  action == MOUSE_RELEASE ? 'm' : 'M'));
}

void screen_resize(struct screen *screen, int columns, int rows) {
    screen->setup.columns = columns;
    screen->setup.rows = rows;
    vterm_set_size(screen->vterm, rows, columns);
    pty_job_resize(&screen->job, columns, rows);
}

void screen_signal(struct screen *screen, int number) {
    require(screen->job.program > 0 && kill(screen->job.program, number) == 0);
}

void screen_set_kbit(struct screen *screen, double kbit) {
    screen->setup.kbit = kbit;
}

void screen_hang_up(struct screen *screen) {
    pty_job_hang_up(&screen->job);
}

static int color_number(VTermColor color) {
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color))
        return -1;
    if (VTERM_COLOR_IS_INDEXED(&color))
        return color.indexed.idx;
    return SCREEN_RGB | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

struct screen_cell screen_cell(const struct screen *screen, int column, int row) {
    VTermScreenCell cell;
    require(vterm_screen_get_cell(screen->cells, (VTermPos){row, column}, &cell));
    const bool blank = cell.chars[0] == 0 || cell.chars[0] == ' ';
    return (struct screen_cell){blank ? ' ' : cell.chars[0], blank ? -1 : color_number(cell.fg),
                                color_number(cell.bg)};
}

const char *screen_text(struct screen *screen) {
    const int columns = screen->setup.columns, rows = screen->setup.rows;
    free(screen->text);
    char *end = screen->text = malloc((size_t)rows * (4 * (size_t)columns + 1) + 1);
    require(end);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            end += text_encode_utf8(screen_cell(screen, column, row).glyph, end);
        *end++ = '\n';
    }
    *end = '\0';
    return screen->text;
}

struct screen_counts screen_counts(const struct screen *screen) {
    return screen->counts;
}

const struct image_decoder *screen_images(const struct screen *screen) {
    require(screen->images);
    return screen->images;
}

bool screen_reports_mouse(const struct screen *screen) {
    return screen->mouse;
}

uint64_t screen_fingerprint(const struct screen *screen, int columns, int rows) {
    uint64_t hash = 0;
    for (int i = 0; i < columns * rows; i++) {
        const struct screen_cell cell = screen_cell(screen, i % columns, i / columns);
        const uint32_t parts[] = {cell.glyph, (uint32_t)cell.foreground, (uint32_t)cell.background};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            hash = (hash ^ parts[part]) * 0x100000001b3U;
    }
    return hash;
}

/* Fields count from 1, as in proc(5). */
static double process_field(const struct screen *screen, int field) {
    char line[1024] = "";
    FILE *file = fopen(formatted("/proc/%d/stat", (int)screen->job.program), "r");
    if (!file)
        return 0;
    const char *at = fgets(line, sizeof line, file);
    fclose(file);
    for (int i = 1; at && i < field; i++)
        at = strchr(at + 1, ' ');
    return at ? strtod(at, NULL) : 0;
}

double screen_processor_seconds(const struct screen *screen) {
    enum { USER_TICKS = 14, SYSTEM_TICKS = 15 };
    return (process_field(screen, USER_TICKS) + process_field(screen, SYSTEM_TICKS)) /
           (double)sysconf(_SC_CLK_TCK);
}

double screen_megabytes(const struct screen *screen) {
    enum { RESIDENT_PAGES = 24 };
    return process_field(screen, RESIDENT_PAGES) * (double)sysconf(_SC_PAGESIZE) / 1e6;
}

void screen_assert_restored(struct screen *screen) {
    screen_run_for(screen, screen->setup.round_trip + 0.02); /* for any late reply to arrive */
    assert_false(screen->cursor_hidden);
    assert_false(screen->alternate);
    assert_false(screen->mouse);
    struct termios mode;
    require(tcgetattr(screen->job.slave, &mode) == 0);
    assert_int_equal(mode.c_lflag, screen->shell_mode.c_lflag);
    assert_int_equal(mode.c_iflag, screen->shell_mode.c_iflag);
    assert_int_equal(mode.c_oflag, screen->shell_mode.c_oflag);

    char line[256] = "";
    require(write(screen->job.master, "\n", 1) == 1);
    require(read(screen->job.slave, line, sizeof line - 1) > 0);
    assert_string_equal(line, "\n");
}

void screen_quit(struct screen *screen) {
    screen_type(screen, "q");
    const int status = screen_wait_for_status(screen);
    if (status != 0)
        fail_msg("status %d:\n%s", status, screen_text(screen));
    screen_assert_restored(screen);
    screen_close(screen);
}
