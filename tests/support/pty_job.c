#include "pty_job.h"

#include "check.h"
#include "program.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void ignore_job_signals(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGTTOU};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        signal(numbers[i], SIG_IGN);
}

static void become_program(const char *script, int slave) {
    setpgid(0, 0);
    tcsetpgrp(slave, getpid());
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (int file = 0; file <= STDERR_FILENO; file++)
        dup2(slave, file);
    exec_shell(script);
}

static void lead_session(const char *script, int slave, int statuses) {
    enum { LIFE_SECONDS = 1800 }; /* in case the test dies before it can end us */
    setsid();
    ioctl(slave, TIOCSCTTY, 0);
    ignore_job_signals();
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    alarm(LIFE_SECONDS);
    const int program = fork();
    if (program == 0)
        become_program(script, slave);
    for (int report = program; write(statuses, &report, sizeof report) > 0;)
        if (waitpid(program, &report, WUNTRACED) < 0)
            pause();
    _exit(0);
}

void pty_job_resize(const struct pty_job *job, int columns, int rows) {
    const struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    require(ioctl(job->master, TIOCSWINSZ, &size) == 0);
}

struct pty_job pty_job_start(const char *script, int columns, int rows) {
    struct pty_job job = {.master = posix_openpt(O_RDWR | O_NOCTTY)};
    int ends[2];
    require(job.master >= 0 && grantpt(job.master) == 0 && unlockpt(job.master) == 0);
    job.slave = open(ptsname(job.master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(job.slave >= 0 && pipe(ends) == 0);
    fcntl(job.master, F_SETFL, O_NONBLOCK);
    pty_job_resize(&job, columns, rows);
    job.leader = fork();
    require(job.leader >= 0);
    if (job.leader == 0) {
        close(job.master);
        close(ends[0]);
        lead_session(script, job.slave, ends[1]);
    }
    close(ends[1]);
    job.statuses = ends[0];
    require(read(job.statuses, &job.program, sizeof job.program) == (ssize_t)sizeof job.program);
    return job;
}

void pty_job_hang_up(struct pty_job *job) {
    close(job->master);
    job->master = -1;
}

void pty_job_end(struct pty_job *job) {
    if (job->program > 0)
        kill(job->program, SIGKILL);
    kill(job->leader, SIGKILL);
    waitpid(job->leader, NULL, 0);
    if (job->master >= 0)
        close(job->master);
    close(job->slave);
    close(job->statuses);
}
