/* Runs the real program, as a script would. */
#ifndef KINETTY_TESTS_PROGRAM_H
#define KINETTY_TESTS_PROGRAM_H

#include "files.h"

struct outcome {
    int status; /* as a shell gives it: 128 + N for signal N */
    const char *out, *err;
};

/* A command for sh, in which `kinetty` is the program under test and $KINETTY is its path. There
 * is no terminal and no TERM, and the locale is C. */
struct outcome shell_run(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same in the folder of temporary_path. */
struct outcome shell_run_in_folder(const char *format, ...) PRINTF_LIKE(1, 2);

/* For a child process. Signals go back to their defaults: under nohup or in the background the
 * tests inherit ignored ones, which the program would rightly go on ignoring. */
_Noreturn void exec_shell(const char *script);

/* The value of a field in the last of some logfmt lines. */
double last_field(const char *lines, const char *name);

size_t count_lines(const char *text);

#endif
