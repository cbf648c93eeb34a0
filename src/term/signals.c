#include "kinetty/term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { SIGNAL_LIMIT = 64, GRACE_MICROSECONDS = 250000 };

static const int ENDINGS[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,  SIGUSR1,
                              SIGUSR2, SIGALRM, SIGXCPU, SIGVTALRM};

static atomic_bool arrived[SIGNAL_LIMIT];
static atomic_int ending;
static void (*_Atomic overdue_call)(void *);
static void *_Atomic overdue_argument;
static int wake_pipe[2] = {-1, -1};

void signals_wake(void) {
    const int saved = errno;
    const ssize_t written = write(wake_pipe[1], "", 1);
    (void)written; /* a full pipe is awake already */
    errno = saved;
}

static void on_alarm(int number) {
    (void)number;
    void (*const call)(void *) = overdue_call;
    if (call)
        call(overdue_argument);
}

static void take_ending(int number) {
    int none = 0;
    if (!atomic_compare_exchange_strong(&ending, &none, number)) {
        on_alarm(number);
    } else if (overdue_call) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART},
                  NULL);
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = GRACE_MICROSECONDS}, NULL);
    }
}

void signals_when_overdue(void (*call)(void *), void *argument) {
    if (call)
        overdue_argument = argument;
    overdue_call = call;
    if (ending) /* it came before there was anything to call */
        on_alarm(ending);
}

void signals_inject(int number) {
    atomic_store(&arrived[number], true);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (number == ENDINGS[i])
            take_ending(number);
    signals_wake();
}

static void catch_signal(int number) {
    struct sigaction action = {.sa_handler = signals_inject, .sa_flags = SA_RESTART}, before;
    sigemptyset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

bool signals_catch_endings(struct error *error) {
    if (wake_pipe[0] >= 0)
        return true;
    if (pipe(wake_pipe) != 0)
        return error_fail(error, "cannot make a pipe: %s", strerror(errno));
    for (int end = 0; end < 2; end++) {
        fcntl(wake_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(wake_pipe[end], F_SETFD, FD_CLOEXEC);
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        catch_signal(ENDINGS[i]);
    return true;
}

bool signals_catch_terminal(struct error *error) {
    if (!signals_catch_endings(error))
        return false;
    catch_signal(SIGWINCH);
    catch_signal(SIGTSTP);
    catch_signal(SIGCONT);
    return true;
}

int signals_file(void) {
    return wake_pipe[0];
}

void signals_drain(void) {
    char bytes[256];
    while (read(wake_pipe[0], bytes, sizeof bytes) == (ssize_t)sizeof bytes) {
    }
}

bool signals_take(int number) {
    return atomic_exchange(&arrived[number], false);
}

int signals_ending(void) {
    return ending;
}

void signals_default_action(int number) {
    struct sigaction action = {.sa_handler = SIG_DFL}, before;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, &before);
    /* A stop goes to the whole job, as the terminal's own Ctrl-Z does: else `make run` or the other
     * end of a pipe would keep the shell waiting. */
    if (number == SIGTSTP)
        kill(0, number);
    else
        raise(number);
    sigaction(number, &before, NULL);
}
