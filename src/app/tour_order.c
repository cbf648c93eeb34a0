#include "tour_order.h"

#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"
#include "request.h"

#include <string.h>

/* These wait for the user, or hardly move. */
static const char *const NOT_TOURED[] = {"springs:classic", "springs:empty", "waves:settle"};

static size_t item_count(const struct options *options) {
    return options->playlist_count > 0 ? options->playlist_count : registry_simulation_count();
}

static const char *item_at(const struct options *options, size_t item) {
    return options->playlist_count > 0 ? options->playlist[item] : registry_at(item)->name;
}

static void shuffle(uint64_t seed, size_t round, size_t *order, size_t count) {
    struct random random = random_stream(seed, round, 0);
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(&random, i + 1);
        order[i] = other < i ? order[other] : i;
        order[other] = i;
    }
}

/* A round never begins with the item that ended the one before. */
static size_t shuffled_item(uint64_t seed, size_t count, size_t stop) {
    const size_t round = count > 2 ? stop / count : 0, place = stop % count;
    size_t order[OPTIONS_MAX_PLAYLIST] = {0}, before[OPTIONS_MAX_PLAYLIST] = {0};
    shuffle(seed, round, order, count);
    shuffle(seed, round - 1, before, count);
    const bool repeats = round > 0 && order[0] == before[count - 1];
    return order[repeats && place < 2 ? 1 - place : place];
}

static bool name_preset(const struct scene *scene, size_t preset, char name[TOUR_NAME_SIZE]) {
    snprintf(name, TOUR_NAME_SIZE, "%s:%s", scene->name, scene->presets[preset].name);
    return name_list_find(NAME_LIST(NOT_TOURED, COUNT_OF(NOT_TOURED)), name) < 0;
}

static void name_visit(const struct scene *scene, size_t visit, char name[TOUR_NAME_SIZE]) {
    size_t toured = 0;
    for (size_t preset = 0; preset < scene->preset_count; preset++)
        toured += name_preset(scene, preset, name);
    size_t left = visit % max_size(toured, 1);
    for (size_t preset = 0; preset < scene->preset_count; preset++)
        if (name_preset(scene, preset, name) && left-- == 0)
            return;
}

void tour_order_name(const struct options *options, size_t first, size_t stop,
                     char name[TOUR_NAME_SIZE]) {
    const bool shuffled = options->given[OPTION_SHUFFLE];
    const size_t count = item_count(options);
    const size_t item =
        shuffled ? shuffled_item(options->shuffle_seed, count, stop) : (first + stop) % count;
    const struct scene *scene = registry_find(item_at(options, item), &(struct error){0});
    struct random random = random_stream(options->shuffle_seed, 0, item + 1);
    if (scene)
        name_visit(scene, stop / count + (shuffled ? random_below(&random, UINT16_MAX) : 0), name);
    else
        snprintf(name, TOUR_NAME_SIZE, "%s", item_at(options, item));
}

int tour_order_find(const struct options *options, const struct run_request *request) {
    char name[TOUR_NAME_SIZE];
    name_preset(request->scene, request->preset, name);
    for (size_t i = 0; i < item_count(options); i++) {
        const char *item = item_at(options, i);
        if (request->world_path
                ? strcmp(item, request->world_path) == 0
                : strcmp(item, name) == 0 || strcmp(item, request->scene->name) == 0)
            return (int)i;
    }
    return -1;
}

bool tour_order_check(const struct options *options, struct error *error) {
    for (size_t i = 0; i < options->playlist_count; i++) {
        struct run_request request;
        if (!request_by_name(options, options->playlist[i], &request, error)) {
            error_prefix(error, "--playlist");
            return false;
        }
        const bool needs_files = request.scene->plays_frames;
        world_scene_close(request.world);
        if (needs_files)
            return error_usage(error, "--playlist takes scenes, presets and world files, not %s",
                               options->playlist[i]);
    }
    return true;
}
