/* How soon a key shows through a real sshd, directly and in each multiplexer that is installed.
 * The server listens on loopback only, with keys of its own, for the length of this program. The
 * slow link lies between the ssh client and the terminal. An argument keeps the rows that hold it.
 */
#include "kinetty/base/clock.h"
#include "support/check.h"
#include "support/key_latency.h"
#include "support/program.h"

#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const double KBIT = 1000, ROUND_TRIP = 0.1, TARGET_SECONDS = 0.25;

/* In each command, $1 is a script that starts the program, $ssh logs in, and $here is our folder.
 */
static const struct setup {
    const char *name, *needs, *command;
} SETUPS[] = {
    {"directly", "ssh", "$1"},
    {"in tmux", "tmux", "tmux -f /dev/null -S $here/tmux new $1"},
    {"in tmux, behind a second ssh", "tmux", "tmux -f /dev/null -S $here/tmux new \"$ssh $1\""},
    {"in screen", "screen", "SCREENDIR=$here/screen screen -c /dev/null $1"},
    {"in zellij", "zellij",
     "ZELLIJ_SOCKET_DIR=$here/zellij zellij -c $here/zellij.kdl options --default-shell $1"},
};

static int free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int file = socket(AF_INET, SOCK_STREAM, 0);
    require(bind(file, (struct sockaddr *)&address, size) == 0 &&
            getsockname(file, (struct sockaddr *)&address, &size) == 0);
    close(file);
    return ntohs(address.sin_port);
}

static void stop_server(void) {
    shell_run("kill $(cat %s)", temporary_path("pid"));
}

/* Returns the command that logs in, or NULL. */
static const char *start_server(const char *here) {
    const int port = free_port();
    const struct outcome outcome = shell_run(
        "cd %s && ssh-keygen -q -t ed25519 -N '' -f key && PATH=$PATH:/usr/sbin && "
        "$(command -v sshd) -f /dev/null -h $PWD/key -o ListenAddress=127.0.0.1:%d "
        "-o AuthorizedKeysFile=$PWD/key.pub -o StrictModes=no -o PasswordAuthentication=no "
        "-o KbdInteractiveAuthentication=no -o PidFile=$PWD/pid && "
        "echo \"[127.0.0.1]:%d $(cat key.pub)\" > hosts",
        here, port, port);
    if (outcome.status != 0) {
        printf("\nNo rows for SSH, because sshd did not start: %s\n", outcome.err);
        return NULL;
    }
    atexit(stop_server);
    return formatted("ssh -t -F /dev/null -p %d -i %s/key -o IdentitiesOnly=yes "
                     "-o UserKnownHostsFile=%s/hosts 127.0.0.1",
                     port, here, here);
}

static void measure(const struct setup *setup, const char *here, const char *ssh) {
    if (shell_run("command -v %s", setup->needs).status != 0) {
        printf("| %s | %s is not installed | | |\n", setup->name, setup->needs);
        return;
    }
    const char *script = temporary_text(
        "login", formatted("export PATH='%s' LANG=C.UTF-8 HOME=%s; here=%s ssh='%s'\n"
                           "set -- $here/program; %s\n",
                           getenv("PATH"), here, here, ssh, setup->command));
    struct screen *screen = screen_start((struct screen_setup){
        .wrapper = formatted("%s sh %s", ssh, script), .kbit = KBIT, .round_trip = ROUND_TRIP});
    screen_wait_for(screen, "? help");
    screen_run_for(screen, 6);
    const size_t bytes = screen_counts(screen).bytes;
    const double start = clock_now(), key = key_latency_median(screen);
    printf("| %s | %.0f | %.0f | %.0f ms: %s |\n", setup->name, key * 1000,
           (double)(screen_counts(screen).bytes - bytes) / 125 / (clock_now() - start),
           TARGET_SECONDS * 1000, key <= TARGET_SECONDS ? "met" : "MISSED");
    screen_type(screen, "q");
    screen_wait_for_status(screen);
    screen_close(screen);
}

int main(int count, char **words) {
    const char *only = count > 1 && words[1][0] != '-' ? words[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *here = temporary_path("."), *ssh = start_server(here);
    if (!ssh)
        return 0;
    temporary_text("zellij.kdl", "show_startup_tips false\nshow_release_notes false\n"
                                 "session_serialization false\non_force_close \"quit\"\n");
    shell_run("printf '#!/bin/sh\\nLANG=C.UTF-8 exec %%s smoke\\n' \"$(realpath \"$KINETTY\")\" "
              "> %s/program && chmod +x %s/program",
              here, here);
    printf("\n| smoke through sshd, 120x40, 1 Mbit/s, 100 ms round trip | Key to screen, median ms "
           "| kbit/s | Target |\n|---|---|---|---|\n");
    for (size_t i = 0; i < COUNT_OF(SETUPS); i++)
        if (strstr(SETUPS[i].name, only))
            measure(&SETUPS[i], here, ssh);
    return 0;
}
