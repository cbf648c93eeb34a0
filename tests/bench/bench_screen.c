/* The whole program on a throttled pty: how soon keys answer, and what each default scene costs.
 * An argument keeps the rows of one part: "link", "pixels" or "scenes". */
#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"
#include "support/key_latency.h"

#include <stdio.h>
#include <string.h>

static const double ROUND_TRIP = 0.1, PROMPT_SECONDS = 0.25;
static const char REMOTE[] = "SSH_CONNECTION=remote COLORTERM=truecolor";

static const char *verdict(bool met) {
    return met ? "met" : "MISSED";
}

static double frame_rate(struct screen *screen, double seconds) {
    const size_t before = screen_counts(screen).frames;
    screen_run_for(screen, seconds);
    return (double)(screen_counts(screen).frames - before) / seconds;
}

static void measure_link(const char *scene, double kbit, double target) {
    struct screen *screen =
        screen_start((struct screen_setup){scene, REMOTE, .kbit = kbit, .round_trip = ROUND_TRIP});
    screen_run_for(screen, 3);
    const double frames = frame_rate(screen, 2), key = key_latency_median(screen),
                 start = clock_now();
    screen_type(screen, "q");
    screen_wait_for_status(screen);
    const double quit = clock_now() - start;
    printf("| %s, %.0f kbit/s | %.0f | %.0f | %.0f | %.0f ms, 12 frames, 1 s: %s |\n", scene, kbit,
           key * 1000, frames, quit * 1000, target * 1000,
           verdict(key <= target && frames >= 12 && quit <= 1));
    screen_close(screen);
}

/* Paused, each press starts the full-size image anew, so the link is always full of it. */
static void measure_pixels(const char *model, const char *protocol) {
    struct screen *screen = screen_start((struct screen_setup){
        "cloth --glyphs pixels", REMOTE, .kbit = 1000, .round_trip = ROUND_TRIP, .model = model});
    screen_run_for(screen, 2);
    const double moving = key_latency_median(screen);
    screen_type(screen, " ");
    const double paused = key_latency_median_after(screen, 0.5);
    printf("| %s | %.0f | %.0f | 250 ms: %s |\n", protocol, moving * 1000, paused * 1000,
           verdict(fmax(moving, paused) <= PROMPT_SECONDS));
    screen_quit(screen);
}

static void measure_recovery(void) {
    struct screen *screen = screen_start(
        (struct screen_setup){"smoke", REMOTE, .kbit = 20000, .round_trip = ROUND_TRIP});
    screen_run_for(screen, 4);
    screen_set_kbit(screen, 1000);
    const double dropped = clock_now();
    double recovered = dropped;
    while (clock_now() < dropped + 4) {
        screen_run_for(screen, 0.26);
        if (key_latency(screen) > PROMPT_SECONDS)
            recovered = clock_now();
    }
    printf("\nAfter a drop from 20 to 1 Mbit/s, keys answer within 250 ms again after %.1f s (2 s: "
           "%s).\n",
           recovered - dropped, verdict(recovered - dropped <= 2));
    screen_quit(screen);
}

static void measure_scene(const char *scene) {
    const double started = clock_now(), seconds = 3;
    struct screen *screen = screen_start((struct screen_setup){scene, "COLORTERM=truecolor"});
    screen_wait_for(screen, "time ");
    screen_wait_without(screen, "starting");
    const double first = clock_now() - started;
    screen_run_for(screen, 3);
    double processor = screen_processor_seconds(screen);
    const double frames = frame_rate(screen, seconds);
    const double busy = (screen_processor_seconds(screen) - processor) / seconds;
    const bool keeps_pace =
        !strstr(screen_text(screen), "(at ") && !strstr(screen_text(screen), "slow link");
    const double megabytes = screen_megabytes(screen);

    screen_type(screen, " ");
    screen_wait_for_silence(screen, 0.5);
    const size_t bytes = screen_counts(screen).bytes;
    processor = screen_processor_seconds(screen);
    screen_run_for(screen, 1);
    const double idle = screen_processor_seconds(screen) - processor;
    const size_t idle_bytes = screen_counts(screen).bytes - bytes;
    printf("| %s | %.0f | %.0f | %.2f | %.0f | %.0f%%, %zu | %s |\n", scene, first * 1000, frames,
           busy, megabytes, idle * 100, idle_bytes,
           verdict(first <= 0.3 && frames >= 29.5 && keeps_pace && busy <= 1 && megabytes <= 200 &&
                   idle < 0.01 && idle_bytes == 0));
    screen_quit(screen);
}

int main(int count, char **words) {
    const char *only = count > 1 && words[1][0] != '-' ? words[1] : NULL;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!only || strcmp(only, "scenes") == 0) {
        printf("\n| On the screen, 120x40, 24-bit | First picture, ms | Frames a second | Cores | "
               "MB | "
               "Paused: core, bytes | 300 ms, 30 frames at full pace, 1 core, 200 MB |\n"
               "|---|---|---|---|---|---|---|\n");
        for (size_t i = 0; i < registry_simulation_count(); i++)
            measure_scene(registry_at(i)->name);
        static const char *const PRESETS[] = {
            "smoke:tunnel",     "smoke:cylinder", "water:wheel",    "waves:float",  "waves:settle",
            "cloth:trampoline", "rigid:tower",    "rigid:pendulum", "rigid:racket", "rigid:bridge"};
        for (size_t i = 0; i < COUNT_OF(PRESETS); i++)
            measure_scene(PRESETS[i]);
    }
    if (!only || strcmp(only, "link") == 0) {
        printf("\n| Slow link, 120x40, 100 ms round trip | Key to screen, median ms | Frames a "
               "second | "
               "q to prompt, ms | Target |\n|---|---|---|---|---|\n");
        measure_link("smoke", 256, 0.25);
        measure_link("smoke", 1000, 0.2);
        measure_recovery();
    }
    if (!only || strcmp(only, "pixels") == 0) {
        printf("\n| cloth in pixels, 120x40, 1 Mbit/s, 100 ms round trip | Key to screen while "
               "moving, median ms | While a paused image arrives | Target |\n|---|---|---|---|\n");
        measure_pixels("kitty", "kitty protocol");
        measure_pixels("Windows Terminal", "sixel");
    }
    return 0;
}
