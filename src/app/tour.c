#include "tour.h"

#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"

void tour_postpone(struct tour *tour, const struct options *options) {
    tour->due = clock_now() + options->tour_seconds;
}

static void move_on(struct tour *tour, struct playlist *playlist) {
    const size_t count = registry_simulation_count();
    const size_t first = registry_index_of(playlist->entries.items[0].start.request.scene);
    const size_t place = registry_index_of(playlist_request(playlist)->scene);
    const size_t next = place + 1 < count ? place + 1 : 0;
    tour->round += place < count && next == (first < count ? first : 0);
    const struct scene *scene = registry_at(next);
    char name[2 * PARAM_TEXT_SIZE];
    snprintf(name, sizeof name, "%s:%s", scene->name,
             scene->presets[tour->round % scene->preset_count].name);
    playlist_choose(playlist, name, true);
}

double tour_update(struct tour *tour, struct playlist *playlist) {
    const struct options *options = playlist->options;
    if (!options->given[OPTION_TOUR] && !options->given[OPTION_SCREENSAVER])
        return INFINITY;
    const struct run_request *request = playlist_request(playlist);
    const double duration = request->scene->presets[request->preset].duration;
    if (clock_now() >= tour->due) {
        move_on(tour, playlist);
        tour_postpone(tour, options);
    } else if (duration > 0 && playlist->status.time >= duration && request->input.count == 0) {
        playlist_reseed(playlist);
    }
    return tour->due;
}
