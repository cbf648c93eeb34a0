/* --screensaver on a pty: its share of a core, and how smoothly it moves, in each scene.
 * Arguments name the scenes or presets to measure instead. */
#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"
#include "support/files.h"
#include "support/terminal.h"

#include <stdio.h>

/* The kernel counts processor time in hundredths of a second, at both ends of the measurement. */
static const double SECONDS = 4, TICK_ERROR = 0.02, TARGET_CORES = 0.25, TARGET_FRAMES = 12;

static void measure(const char *scene) {
    struct screen *screen = screen_start(
        (struct screen_setup){formatted("%s --screensaver", scene), "COLORTERM=truecolor"});
    screen_run_for(screen, 1.5);
    const double start = clock_now(), processor = screen_processor_seconds(screen);
    const size_t before = screen_counts(screen).frames;
    screen_run_for(screen, SECONDS);
    const double seconds = clock_now() - start, used = screen_processor_seconds(screen) - processor;
    const double frames = (double)(screen_counts(screen).frames - before) / seconds;
    const bool met = used <= TARGET_CORES * seconds + TICK_ERROR && frames >= TARGET_FRAMES;
    printf("| %s | %.2f | %.0f | %s |\n", scene, used / seconds, frames, met ? "met" : "MISSED");
    screen_quit(screen);
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("\n| --screensaver, 120x40, 24-bit | Cores | Frames a second | %g cores, %g frames |\n"
           "|---|---|---|---|\n",
           TARGET_CORES, TARGET_FRAMES);
    const bool named = count > 1 && words[1][0] != '-';
    for (int i = 1; named && i < count; i++)
        measure(words[i]);
    for (size_t i = 0; !named && i < registry_simulation_count(); i++)
        measure(registry_at(i)->name);
    return 0;
}
