/* Runs a command on a new pty as a shell would: as the foreground job of a session that outlives
 * it, because a process group with no parent in its session cannot be stopped. */
#ifndef KINETTY_TESTS_PTY_JOB_H
#define KINETTY_TESTS_PTY_JOB_H

#include <sys/types.h>

struct pty_job {
    int master, slave;
    int statuses; /* a pipe that gives an int from waitpid at each stop and at the end */
    pid_t leader, program;
};

struct pty_job pty_job_start(const char *script, int columns, int rows);
void pty_job_resize(const struct pty_job *job, int columns, int rows);
void pty_job_hang_up(struct pty_job *job);
void pty_job_end(struct pty_job *job);

#endif
