#include "small.h"

#include "check.h"
#include "files.h"
#include "kinetty/base/text.h"

#include <string.h>

static const struct {
    const char *scene, *options;
} SIZES[] = {
    {"galaxy", "-s bodies=60"},
    {"boids", "-s boids=60"},
    {"smoke", "-s nx=7 -s ny=7 -s nz=8 -s tracers=20"},
    {"fire", "-s nx=7 -s ny=7 -s nz=8 -s tracers=20"},
    {"water", "-s particles=100"},
    {"waves", "-s cells=12"},
    {"cloth", "-s columns=6 -s rows=5"},
    {"springs", "-s capacity=125"},
    {"rigid", "-s dominoes=3 -s floors=2"},
};

const char *small_options(const char *scene) {
    const int row = name_list_find(NAME_LIST(SIZES, COUNT_OF(SIZES)), scene);
    require(row >= 0);
    return SIZES[row].options;
}

const char *small_settings(const char *scene) {
    const char *settings = "";
    for (const char *at = small_options(scene); (at = strstr(at, "-s ")) != NULL; at += 3)
        settings = formatted("%s%.*s ", settings, (int)strcspn(at + 3, " "), at + 3);
    return settings;
}
