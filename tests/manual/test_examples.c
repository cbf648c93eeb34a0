/* Runs the commands of the README, the docs and the manuals on a terminal, each page in a folder
 * that holds only the example worlds. Whatever stays on the screen is sent q. `make test` cuts
 * every run to two steps, and `make validate` runs them as printed. */
#include "kinetty/base/text.h"
#include "support/check.h"
#include "support/program.h"
#include "support/pty_job.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A block with one of these needs a network, or is the command that runs this test. */
static const char *const LEFT_OUT[] = {"ssh ", "scp ", "https://", "make "};

static const char *without_roff(const char *text) {
    static const char *const ESCAPES[][2] = {
        {"\\e", "\\"}, {"\\-", "-"}, {"\\&", ""}, {"\\(aq", "'"}, {"\\(dq", "\""}};
    char *plain = (char *)formatted("%s", text), *end = plain;
    while (*text) {
        size_t i = 0;
        while (i < COUNT_OF(ESCAPES) && !text_starts_with(text, ESCAPES[i][0]))
            i++;
        end += sprintf(end, "%.1s", i < COUNT_OF(ESCAPES) ? ESCAPES[i][1] : text);
        text += i < COUNT_OF(ESCAPES) ? strlen(ESCAPES[i][0]) : 1;
    }
    return plain;
}

static bool calls_kinetty(const char *block) {
    return text_starts_with(block, "kinetty ") || strstr(block, "\nkinetty ") ||
           strstr(block, "| kinetty ") || strstr(block, "  'kinetty ") ||
           strstr(block, "exec kinetty ");
}

/* A block that begins with "# NAME.yaml" is that file. True if it was commands. */
static bool write_block(FILE *script, const char *block) {
    const int first_line = (int)strcspn(block, "\n");
    if (text_starts_with(block, "# ") && first_line > 5 &&
        text_starts_with(block + first_line - 5, ".yaml")) {
        fprintf(script, "cat > %.*s <<'END'\n%sEND\n", first_line - 2, block + 2, block);
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(LEFT_OUT); i++)
        if (strstr(block, LEFT_OUT[i]))
            return false;
    if (calls_kinetty(block))
        fprintf(script, "(\n%s)\n", block);
    return calls_kinetty(block);
}

static int write_blocks(FILE *script, const char *path) {
    const bool is_manual = text_starts_with(path, "man/");
    const char *const open = is_manual ? "\n.Bd -literal" : "\n```";
    const char *const close = is_manual ? "\n.Ed" : "\n```";
    const char *at = read_whole_file(path, NULL);
    int count = 0;
    require(at);
    while ((at = strstr(at, open))) {
        const char *start = strchr(at + 1, '\n');
        require(start);
        const char *end = strstr(start, close);
        require(end);
        const char *block = formatted("%.*s", (int)(end - start), start + 1);
        count += write_block(script, is_manual ? without_roff(block) : block);
        at = end + strlen(close);
    }
    return count;
}

static int run_on_terminal(const char *command) {
    enum { KEY_MILLISECONDS = 50 };
    struct pty_job job = pty_job_start(command, 80, 24);
    struct pollfd ended = {job.statuses, POLLIN};
    char shown[4096];
    while (poll(&ended, 1, KEY_MILLISECONDS) == 0) {
        bool is_active = false;
        while (read(job.master, shown, sizeof shown) > 0)
            is_active = true;
        if (is_active && write(job.master, "q", 1) < 0)
            continue; /* nothing has been reading the keys */
    }
    int status = 0;
    require(read(job.statuses, &status, sizeof status) == (ssize_t)sizeof status);
    job.program = 0;
    pty_job_end(&job);
    return status;
}

static int check_page(const char *path) {
    const char *folder = temporary_path(strrchr(formatted("/%s", path), '/') + 1);
    FILE *script = fopen(temporary_path("page.sh"), "w");
    require(script);
    const int count = write_blocks(script, path);
    fclose(script);
    /* It notes a failure itself, because a pipe would hide it. */
    const char *wrapper =
        temporary_text("kinetty", formatted("#!/bin/sh\n\"$KINETTY\" \"$@\" %s || "
                                            "echo \"FAILED with $?: kinetty $*\" >&2\n",
                                            validating() ? "" : "--steps 2"));
    const int status = run_on_terminal(
        formatted("export KINETTY=$(realpath '%s') PATH=%s:$PATH TERM=xterm SLURM_ARRAY_TASK_ID=3; "
                  "chmod +x %s; cp -R src/scenes/worlds/examples %s; cd %s && sh -e %s 2> %s",
                  KINETTY_PROGRAM, temporary_path(""), wrapper, folder, folder,
                  temporary_path("page.sh"), temporary_path("page.err")));
    const char *errors = read_whole_file(temporary_path("page.err"), NULL);
    require(errors);
    if (status != 0 || strstr(errors, "FAILED"))
        fail_msg("%s: status %d\n%s", path, status, errors);
    return count;
}

TEST(the_readme_and_the_docs_run) {
    assert_true(check_page("README.md") > 0);
    for (const char *const *path = matching_paths("docs/*.md"); *path; path++)
        check_page(*path);
}

TEST(the_manuals_run) {
    int count = 0;
    for (const char *const *path = matching_paths("man/*"); *path; path++)
        count += check_page(*path);
    assert_true(count > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_and_the_docs_run),
        cmocka_unit_test(the_manuals_run),
    };
    return sanitized() ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
