#include "tty.h"

#include "kinetty/base/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum {
    CRASH_STACK_SIZE = 1 << 16,
    CRASH_WAIT_MS = 100,
    CRASH_QUIET_WAITS = 3,
    CRASH_MAX_WAITS = 40
};

static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static struct {
    int file;
    struct termios saved;
    const char *exit_sequence;
    _Atomic(const char *) crash_prefix;
    atomic_bool raw, crashed;
    bool gone;
    byte_array backlog;
    size_t sent;
    struct sigaction earlier[COUNT_OF(FAULTS)];
} tty = {.file = -1};

static bool wait_for(short event) {
    return poll(&(struct pollfd){.fd = tty.file, .events = event}, 1, CRASH_WAIT_MS) > 0;
}

static void write_waiting(const char *text) {
    for (ssize_t count = 1; count > 0 && text && *text && wait_for(POLLOUT); text += count)
        count = write(tty.file, text, strlen(text));
}

/* Only calls that are safe in a handler. */
static void restore_terminal(void) {
    write_waiting("\030"); /* CAN abandons a sequence that was cut short */
    write_waiting(atomic_load(&tty.crash_prefix));
    write_waiting(tty.exit_sequence);
    /* Replies that are still on their way must not reach the shell. */
    char replies[256];
    for (int quiet = 0, waits = 0; quiet < CRASH_QUIET_WAITS && waits < CRASH_MAX_WAITS; waits++)
        quiet = wait_for(POLLIN) && read(tty.file, replies, sizeof replies) > 0 ? 0 : quiet + 1;
    tcsetattr(tty.file, TCSANOW, &tty.saved);
}

static void restore_fault_handlers(void) {
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        sigaction(FAULTS[i], &tty.earlier[i], NULL);
}

static void on_fault(int number) {
    if (atomic_exchange(&tty.crashed, true))
        for (;;) /* the thread that crashed first will end the process */
            pause();
    if (atomic_load(&tty.raw))
        restore_terminal();
    restore_fault_handlers();
    raise(number);
}

static void catch_faults(void) {
    static char stack[CRASH_STACK_SIZE];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        sigaction(FAULTS[i], &action, &tty.earlier[i]);
}

bool tty_open(const char *exit_sequence, struct error *error) {
    /* Opened anew, so that O_NONBLOCK is ours alone and never the shell's. */
    const int flags = O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC;
    const char *name = ttyname(STDOUT_FILENO);
    tty.file = name ? open(name, flags) : -1;
    if (tty.file < 0)
        tty.file = open("/dev/tty", flags);
    if (tty.file < 0)
        tty.file = dup(STDOUT_FILENO);
    if (tty.file < 0 || tcgetattr(tty.file, &tty.saved) != 0)
        return error_fail(error, "cannot open the terminal: %s; use --stats or --frame",
                          strerror(errno));
    tty.exit_sequence = exit_sequence;
    catch_faults();
    return true;
}

void tty_close(void) {
    if (tty.exit_sequence)
        restore_fault_handlers();
    if (tty.file >= 0)
        close(tty.file);
    tty.file = -1;
    tty.exit_sequence = NULL;
    ARRAY_FREE(&tty.backlog);
}

void tty_set_crash_prefix(const char *sequence) {
    atomic_store(&tty.crash_prefix, sequence);
}

int tty_file(void) {
    return tty.file;
}

void tty_enter_raw_mode(void) {
    /* In the background this stops us until `fg`; only then is the mode ours to remember. */
    tcdrain(tty.file);
    if (!atomic_load(&tty.raw))
        tcgetattr(tty.file, &tty.saved);
    struct termios raw = tty.saved;
    cfmakeraw(&raw);
    atomic_store(&tty.raw, true);
    tcsetattr(tty.file, TCSANOW, &raw);
}

void tty_restore_mode(void) {
    tcsetattr(tty.file, TCSANOW, &tty.saved);
    atomic_store(&tty.raw, false);
}

bool tty_is_gone(void) {
    return tty.gone;
}

/* While another thread's crash is being cleaned up, leave the terminal to it. */
static bool is_usable(void) {
    while (atomic_load(&tty.crashed))
        pause();
    return !tty.gone;
}

static bool is_transient(int failure) {
    return failure == EAGAIN || failure == EINTR;
}

void tty_flush(void) {
    while (tty.sent < tty.backlog.count && is_usable()) {
        const ssize_t count =
            write(tty.file, tty.backlog.items + tty.sent, tty.backlog.count - tty.sent);
        if (count < 0 && is_transient(errno))
            return;
        tty.gone = count < 0;
        tty.sent += count > 0 ? (size_t)count : 0;
    }
    tty.backlog.count = tty.sent = 0;
}

void tty_send(const char *bytes, size_t size) {
    bytes_append(&tty.backlog, bytes, size);
    tty_flush();
}

bool tty_has_backlog(void) {
    return tty.backlog.count > 0;
}

size_t tty_read(uint8_t *bytes, size_t size) {
    if (!is_usable() || poll(&(struct pollfd){.fd = tty.file, .events = POLLIN}, 1, 0) <= 0)
        return 0;
    const ssize_t count = read(tty.file, bytes, size);
    tty.gone = count == 0 || (count < 0 && !is_transient(errno));
    return count > 0 ? (size_t)count : 0;
}
