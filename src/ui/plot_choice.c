#include "kinetty/scenes/registry.h"
#include "kinetty/ui/plot.h"

#include <string.h>

bool plot_choice_parse(const char *names, const struct scene *scene, size_t preset,
                       struct plot_choice *choice, struct error *error) {
    *choice = (struct plot_choice){0};
    do {
        char name[PARAM_TEXT_SIZE];
        names += strspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(names, ","), names);
        names += strcspn(names, ",");
        const int row =
            name_list_choose(NAME_LIST(scene->metrics, scene->metric_count), name, "metric", error);
        if (row < 0)
            return false;
        if (!scene_has_metric(scene, preset, (size_t)row))
            return error_usage(error, "%s:%s does not measure %s", scene->name,
                               scene->presets[preset].name, name);
        if (choice->count == PLOT_MAX_METRICS)
            return error_usage(error, "--plot takes at most %d metrics", PLOT_MAX_METRICS);
        choice->metrics[choice->count++] = (size_t)row;
    } while (*names++);
    return true;
}

enum { PASSES = 3 };

static int pass_of(const struct metric *metric) {
    return metric_is_subject(metric) ? 0 : metric->headline ? 1 : 2;
}

/* The places go through the table once for each pass. */
struct plot_choice plot_choice_next(struct plot_choice choice, const struct scene *scene,
                                    size_t preset, int direction) {
    const int count = (int)scene->metric_count;
    int place = direction > 0 ? -1 : PASSES * count;
    if (choice.count > 0)
        place = (int)choice.metrics[0] + count * pass_of(&scene->metrics[choice.metrics[0]]);
    for (place += direction; place >= 0 && place < PASSES * count; place += direction) {
        const size_t row = (size_t)(place % count);
        if (scene_has_metric(scene, preset, row) && pass_of(&scene->metrics[row]) == place / count)
            return (struct plot_choice){{row}, 1};
    }
    return (struct plot_choice){0};
}

struct plot_choice plot_choice_carry(struct plot_choice choice, const struct scene *from,
                                     const struct scene *scene, size_t preset) {
    struct plot_choice carried = {0};
    for (size_t i = 0; i < choice.count; i++) {
        const int row = name_list_find(NAME_LIST(scene->metrics, scene->metric_count),
                                       from->metrics[choice.metrics[i]].name);
        if (row >= 0 && scene_has_metric(scene, preset, (size_t)row))
            carried.metrics[carried.count++] = (size_t)row;
    }
    return choice.count > 0 && carried.count == 0 ? plot_choice_next(carried, scene, preset, 1)
                                                  : carried;
}
