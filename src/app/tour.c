#include "tour.h"

#include "kinetty/base/clock.h"
#include "tour_order.h"

#include <time.h>
#include <unistd.h>

static const double FAILURE_SECONDS = 3; /* to read the message of a run that has failed */

static bool is_touring(const struct options *options) {
    return options->given[OPTION_TOUR] || options->given[OPTION_SCREENSAVER];
}

bool tour_plan(struct options *options, struct error *error) {
    bool *given = options->given;
    const bool names_run = given[OPTION_SCENE] || given[OPTION_RESUME] || given[OPTION_LOAD];
    options->shuffle_seed =
        given[OPTION_SEED] ? options->seed : (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid();
    if (names_run || (!given[OPTION_PLAYLIST] && !given[OPTION_SHUFFLE]))
        return !is_touring(options) || tour_order_check(options, error);
    given[OPTION_TOUR] = true;
    char *name = ARENA_NEW(&options->arena, char, TOUR_NAME_SIZE);
    if (!arena_check(&options->arena, error) || !tour_order_check(options, error))
        return false;
    tour_order_name(options, 0, 0, name);
    return options_apply(options, OPTION_SCENE, name, error);
}

struct tour tour_begin(const struct options *options, const struct run_request *first) {
    const int item = tour_order_find(options, first);
    struct tour tour = {.first_item = (size_t)max_int(item, 0), .next_stop = item >= 0};
    tour_postpone(&tour, options);
    return tour;
}

void tour_postpone(struct tour *tour, const struct options *options) {
    tour->due = clock_now() + options->tour_seconds;
}

double tour_update(struct tour *tour, struct playlist *playlist) {
    const struct options *options = playlist->options;
    if (!is_touring(options))
        return INFINITY;
    const struct run_request *request = playlist_request(playlist);
    const double duration = request->scene->presets[request->preset].duration, now = clock_now();
    if (playlist->status.phase == PHASE_FAILED || playlist->status.phase == PHASE_NOT_BUILT)
        tour->due = fmin(tour->due, now + FAILURE_SECONDS);
    if (now >= tour->due) {
        char name[TOUR_NAME_SIZE];
        tour_order_name(options, tour->first_item, tour->next_stop++, name);
        playlist_choose(playlist, name, true);
        tour_postpone(tour, options);
    } else if (duration > 0 && playlist->status.time >= duration && request->input.count == 0) {
        playlist_reseed(playlist);
    }
    return tour->due;
}
