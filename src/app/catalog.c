#include "catalog.h"

#include "kinetty/scenes/registry.h"

#include <glob.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_WORLDS = 1000 };

static PRINTF_LIKE(2, 3) const char *kept_text(struct menu *menu, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *kept = ARENA_NEW(&menu->text, char, strlen(text) + 1);
    return kept ? memcpy(kept, text, strlen(text) + 1) : "";
}

static void add(struct menu *menu, struct menu_item item, bool is_running) {
    if (ARRAY_PUSH(&menu->items, item) && is_running)
        menu->chosen = menu->items.count - 1;
}

static const char *file_of(const struct run_request *request) {
    return request->input.count > 0 ? request->input.paths[0] : request->world_path;
}

static void add_presets(struct menu *menu, size_t place, const struct run_request *running) {
    const struct scene *scene = registry_at(place);
    for (size_t i = 0; i < scene->preset_count; i++) {
        const struct preset *preset = &scene->presets[i];
        const char *section = i == 0 ? kept_text(menu, "%zu %s", place + 1, scene->name) : NULL;
        add(menu,
            (struct menu_item){preset->name, preset->help, section, scene->summary,
                               kept_text(menu, "%s:%s", scene->name, preset->name)},
            running->scene == scene && running->preset == i && !file_of(running));
    }
}

static void add_open_files(struct menu *menu, const struct playlist *playlist) {
    const char *section = "Open files";
    for (size_t i = 0; i < playlist->entries.count; i++) {
        const struct run_request *request = &playlist->entries.items[i].start.request;
        const struct scene *scene = request->scene;
        if (!file_of(request) && !request->world)
            continue;
        const struct preset *preset = &scene->presets[request->preset];
        const bool is_loaded = request->input.count > 0 && !scene->plays_frames;
        const char *help =
            is_loaded ? kept_text(menu, "loaded into %s", scene->name) : preset->help;
        add(menu,
            (struct menu_item){file_of(request) ? file_of(request) : preset->name, help, section,
                               "", .index = i},
            i == playlist->current);
        section = NULL;
    }
}

static void add_worlds(struct menu *menu) {
    glob_t found = {0};
    glob("*.yaml", 0, NULL, &found);
    glob("*.yml", GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < min_size(found.gl_pathc, MAX_WORLDS); i++) {
        const char *path = kept_text(menu, "%s", found.gl_pathv[i]);
        add(menu, (struct menu_item){path, "", i == 0 ? "Worlds in this folder" : NULL, "", path},
            false);
    }
    globfree(&found);
}

void catalog_fill(struct menu *menu, const struct playlist *playlist) {
    add_open_files(menu, playlist);
    for (size_t place = 0; place < registry_simulation_count(); place++)
        add_presets(menu, place, playlist_request(playlist));
    add_worlds(menu);
}

void catalog_open(const struct menu_item *item, struct playlist *playlist) {
    if (item->name)
        playlist_choose(playlist, item->name, false);
    else
        playlist_return_to(playlist, item->index);
}
