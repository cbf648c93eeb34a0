#include "program.h"

#include "check.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void exec_shell(const char *script) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    execlp("sh", "sh", "-c", script, (char *)NULL);
    _exit(127);
}

struct outcome shell_run(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    const char *out = temporary_path("shell.out"), *err = temporary_path("shell.err");
    const char *script = formatted("exec </dev/null >%s 2>%s; unset TERM COLORTERM NO_COLOR; "
                                   "export LC_ALL=C KINETTY='%s'; "
                                   "kinetty() { \"$KINETTY\" \"$@\"; }; %s",
                                   out, err, KINETTY_PROGRAM, command);
    const pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        enum { LIFE_SECONDS = 300 }; /* so that a hang fails its test */
        alarm(LIFE_SECONDS);
        exec_shell(script);
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_whole_file(out, NULL), read_whole_file(err, NULL)};
}

struct outcome shell_run_in_folder(const char *format, ...) {
    char command[4096], program[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    require(realpath(KINETTY_PROGRAM, program));
    return shell_run("KINETTY='%s'; cd %s || exit; %s", program, temporary_path("."), command);
}

double last_field(const char *lines, const char *name) {
    const char *key = formatted(" %s=", name), *last = NULL;
    for (const char *at = lines; (at = strstr(at, key)) != NULL; at++)
        last = at;
    assert_contains(lines, key);
    require(last);
    return strtod(last + strlen(key), NULL);
}

size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}
