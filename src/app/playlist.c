#include "playlist.h"

#include "downsize.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"
#include "look.h"
#include "request.h"

#include <string.h>

static struct playlist_entry *present(const struct playlist *playlist) {
    return &playlist->entries.items[playlist->current];
}

static void refuse(struct playlist *playlist, const char *reason) {
    message_say(playlist->message, true, "%s", reason);
}

/* It stays until a key is pressed, as the user may be looking at an editor. */
static void refuse_until_key(struct playlist *playlist, const char *reason) {
    refuse(playlist, reason);
    playlist->message->expires = INFINITY;
}

static void send_start(struct playlist *playlist, bool forgets_present) {
    struct run_start *start = &present(playlist)->start;
    start->request.on_screen = true;
    start->forgets_present = forgets_present;
    for (size_t i = 0; i < playlist->worlds.count; i++) {
        struct opened_world *world = &playlist->worlds.items[i];
        if (world->scene == start->request.world && world->last_number < start->number)
            *world = (struct opened_world){world->scene, start->entry, start->number};
    }
    runner_start(playlist->runner, start);
    playlist->status = (struct runner_status){.start_count = ++playlist->start_count,
                                              .params = start->request.params};
    playlist->has_edits = playlist->has_built = playlist->falls_back = false;
    playlist->viewpoint->framed = false;
    playlist->message->text[0] = '\0';
}

static bool add_entry(struct playlist *playlist, const struct run_request *request) {
    const struct preset *preset = &request->scene->presets[request->preset];
    const size_t index = playlist->entries.count;
    struct playlist_entry entry = {
        .start = {*request, index, ++playlist->newest_number,
                  .keeps_checkpoint = index == 0 && playlist->options->given[OPTION_CHECKPOINT]},
        .viewpoint = look_viewpoint(playlist->options, preset),
        .watch = world_watch_make(request->world_path)};
    downsize(&entry.start.request, options_cpu_share(playlist->options));
    return ARRAY_PUSH(&playlist->entries, entry);
}

bool playlist_begin(struct playlist *playlist, const struct run_request *first,
                    struct error *error) {
    if (!add_entry(playlist, first))
        return error_fail(error, "out of memory");
    *playlist->viewpoint = present(playlist)->viewpoint;
    send_start(playlist, false);
    return true;
}

void playlist_free(struct playlist *playlist) {
    for (size_t i = 0; i < playlist->worlds.count; i++)
        world_scene_close(playlist->worlds.items[i].scene);
    ARRAY_FREE(&playlist->worlds);
    ARRAY_FREE(&playlist->entries);
    arena_free(&playlist->paths);
}

static bool can_read_again(struct playlist *playlist, const struct run_request *request) {
    for (size_t i = 0; i < request->input.count; i++) {
        if (strcmp(request->input.paths[i], "-") == 0) {
            refuse(playlist, "standard input cannot be read a second time");
            return false;
        }
    }
    return true;
}

/* A stray key must not put another scene into the file. A picture may be of any. */
static bool can_leave(struct playlist *playlist) {
    if (playlist->is_bound)
        refuse(playlist, "--save keeps you in this scene; q writes the file");
    return !playlist->is_bound;
}

static void turn_to(struct playlist *playlist, size_t entry, bool forgets_present) {
    present(playlist)->viewpoint = *playlist->viewpoint;
    present(playlist)->left_at = playlist->start_count;
    playlist->current = entry;
    *playlist->viewpoint = present(playlist)->viewpoint;
    send_start(playlist, forgets_present);
}

/* The present run stays aside, in case the new one is refused or the user takes it back. */
static void replace(struct playlist *playlist, struct run_request request) {
    struct playlist_entry *entry = present(playlist);
    struct error error;
    if (!can_read_again(playlist, &request))
        return;
    if (!run_request_settle(&request, &error)) {
        refuse(playlist, error.message);
        return;
    }
    if (playlist->status.phase == PHASE_RUNNING || playlist->status.phase == PHASE_FAILED)
        entry->replaced = entry->start;
    entry->start.request = request;
    entry->start.number = ++playlist->newest_number;
    send_start(playlist, false);
    playlist->falls_back = entry->replaced.number > 0;
}

static void take_back_restart(struct playlist *playlist) {
    struct playlist_entry *entry = present(playlist);
    entry->start = entry->replaced;
    entry->replaced.number = 0;
    send_start(playlist, false);
}

/* A rewind takes live parameters back too, and a restart must not bring them in again. */
static void follow_rewind(struct playlist *playlist) {
    struct run_request *request = playlist_request(playlist);
    const struct param_values *values = &playlist->status.params;
    for (size_t row = 0; row < request->scene->params.count; row++) {
        if (request->scene->params.rows[row].live && request->params.set_by_user[row]) {
            request->params.value[row] = values->value[row];
            request->params.compound[row] = values->compound[row];
            request->params.set_by_user[row] = values->set_by_user[row];
        }
    }
    playlist->has_edits = playlist->has_built = false;
}

/* Each save of a world's file opens it anew, with all its meshes. */
static void close_old_worlds(struct playlist *playlist) {
    const struct scene *undone_to = present(playlist)->replaced.request.world;
    size_t kept = 0;
    for (size_t i = 0; i < playlist->worlds.count; i++) {
        const struct opened_world world = playlist->worlds.items[i];
        if (world.entry == playlist->current && world.last_number > 0 &&
            world.last_number < playlist->status.oldest_number && world.scene != undone_to)
            world_scene_close(world.scene);
        else
            playlist->worlds.items[kept++] = world;
    }
    playlist->worlds.count = kept;
}

bool playlist_poll(struct playlist *playlist) {
    struct runner_status *status = &playlist->status;
    const uint64_t notes = status->note_count, rewinds = status->rewind_count;
    if (!runner_poll(playlist->runner, status))
        return false;
    if (status->note_count != notes)
        message_say(playlist->message, *status->warning && strstr(status->note, status->warning),
                    "%s", status->note);
    if (status->rewind_count != rewinds)
        follow_rewind(playlist);
    close_old_worlds(playlist);
    playlist->has_edits |= status->has_edits;
    playlist->has_built |= status->has_built;
    if (status->phase == PHASE_NOT_BUILT && playlist->falls_back) {
        const struct error refusal = status->error;
        take_back_restart(playlist);
        refuse_until_key(playlist, refusal.message);
    }
    return true;
}

static bool open_request(struct playlist *playlist, const char *name, struct run_request *request) {
    struct error error;
    bool opened = request_by_name(playlist->options, name, request, &error);
    if (opened && request->world &&
        !ARRAY_PUSH(&playlist->worlds, (struct opened_world){request->world})) {
        world_scene_close(request->world);
        opened = error_fail(&error, "out of memory");
    }
    if (!opened)
        refuse_until_key(playlist, error.message);
    return opened;
}

double playlist_watch(struct playlist *playlist) {
    struct world_watch *watch = &present(playlist)->watch;
    struct run_request edited;
    if (world_watch_changed(watch) && open_request(playlist, watch->path, &edited)) {
        request_inherit(&edited, playlist_request(playlist));
        replace(playlist, edited);
    }
    return watch->due;
}

/* The entry for a preset, or with SIZE_MAX the one that was seen last. SIZE_MAX if there is none.
 */
static size_t find_entry(const struct playlist *playlist, const struct scene *scene, size_t preset,
                         bool plain) {
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < playlist->entries.count; i++) {
        const struct playlist_entry *entry = &playlist->entries.items[i];
        const struct run_request *request = &entry->start.request;
        if (request->scene != scene || (plain && request->input.count > 0))
            continue;
        if (request->preset == preset)
            return i;
        if (preset == SIZE_MAX &&
            (found == SIZE_MAX || entry->left_at > playlist->entries.items[found].left_at))
            found = i;
    }
    return found;
}

static void visit(struct playlist *playlist, size_t entry, const struct run_request *request,
                  bool fresh) {
    if (entry == SIZE_MAX) {
        if (!can_read_again(playlist, request) || !add_entry(playlist, request))
            return;
        entry = playlist->entries.count - 1;
    } else if (fresh) {
        playlist->entries.items[entry].start.request.seed++;
    }
    if (entry != playlist->current)
        turn_to(playlist, entry, fresh);
}

void playlist_choose_scene(struct playlist *playlist, size_t scene) {
    const struct run_request request = request_default(playlist->options, registry_at(scene), 0);
    if (request.scene != playlist_request(playlist)->scene && can_leave(playlist))
        visit(playlist, find_entry(playlist, request.scene, SIZE_MAX, false), &request, false);
}

/* The scenes that have keys come first, and then the entries of worlds and of `view`. */
void playlist_next_scene(struct playlist *playlist, int direction) {
    const size_t keyed = registry_simulation_count(), count = keyed + playlist->entries.count;
    size_t place = registry_index_of(playlist_request(playlist)->scene);
    place = place < keyed ? place : keyed + playlist->current;
    do
        place = (place + (direction > 0 ? 1 : count - 1)) % count;
    while (place >= keyed &&
           registry_index_of(playlist->entries.items[place - keyed].start.request.scene) < keyed);
    if (place < keyed)
        playlist_choose_scene(playlist, place);
    else
        playlist_return_to(playlist, place - keyed);
}

void playlist_next_preset(struct playlist *playlist, int direction) {
    const struct run_request *request = playlist_request(playlist);
    const struct scene *scene = request->scene;
    const size_t count = scene->preset_count, before = playlist->current;
    if (count == 1)
        message_say(playlist->message, false, "a world has no presets; m lists the scenes");
    if (count == 1 || !can_leave(playlist))
        return;
    struct run_request next = request_default(
        playlist->options, scene, (request->preset + (direction > 0 ? 1 : count - 1)) % count);
    if (scene->plays_frames)
        next.input = request->input;
    visit(playlist, find_entry(playlist, scene, next.preset, false), &next, false);
    if (playlist->current != before &&
        (scene->plays_frames || playlist_request(playlist)->input.count == 0))
        message_say(playlist->message, false, "%s", scene->presets[next.preset].help);
}

static size_t find_world(const struct playlist *playlist, const char *path) {
    for (size_t i = 0; i < playlist->entries.count; i++) {
        const char *known = playlist->entries.items[i].watch.path;
        if (known && output_same_file(known, path))
            return i;
    }
    return SIZE_MAX;
}

void playlist_choose(struct playlist *playlist, const char *name, bool fresh) {
    struct run_request request = {0};
    if (!can_leave(playlist))
        return;
    size_t entry = world_scene_is_file(name) ? find_world(playlist, name) : SIZE_MAX;
    if (entry == SIZE_MAX && world_scene_is_file(name)) {
        char *path = ARENA_NEW(&playlist->paths, char, strlen(name) + 1);
        if (!path || !open_request(playlist, memcpy(path, name, strlen(name) + 1), &request))
            return;
    } else if (entry == SIZE_MAX) {
        if (!open_request(playlist, name, &request))
            return;
        entry = find_entry(playlist, request.scene, request.preset, !fresh);
    }
    visit(playlist, entry, &request, fresh);
}

void playlist_return_to(struct playlist *playlist, size_t entry) {
    if (entry != playlist->current && can_leave(playlist))
        turn_to(playlist, entry, false);
}

void playlist_restart(struct playlist *playlist, bool from_scratch) {
    if (from_scratch || !playlist->has_built) {
        replace(playlist, *playlist_request(playlist));
        return;
    }
    runner_send(playlist->runner, (struct command){.kind = COMMAND_RETURN_TO_BUILT});
    message_say(playlist->message, false, "back to what you built; R starts from scratch");
}

void playlist_reseed(struct playlist *playlist) {
    struct run_request request = *playlist_request(playlist);
    request.seed++;
    request.resume = NULL;
    replace(playlist, request);
}

void playlist_undo(struct playlist *playlist) {
    if (playlist->has_edits || present(playlist)->replaced.number == 0) {
        runner_send(playlist->runner, (struct command){.kind = COMMAND_UNDO});
        return;
    }
    take_back_restart(playlist);
    message_say(playlist->message, false, "back in the run before the restart");
}

void playlist_set_param(struct playlist *playlist, size_t row, const struct param_values *values) {
    struct run_request request = *playlist_request(playlist);
    const struct param_table table = request.scene->params;
    const enum run_phase phase = playlist->status.phase;
    struct edit edit = {EDIT_PARAM, .param.row = row};
    param_format_row(table, values, row, edit.param.text);
    param_set(table, &request.params, row, edit.param.text, &(struct error){0});
    if (table.rows[row].live && (phase == PHASE_RUNNING || phase == PHASE_BUILDING)) {
        *playlist_request(playlist) = request;
        playlist->status.params = *values;
        playlist->has_edits = true;
        runner_send(playlist->runner, (struct command){COMMAND_EDIT, .edit = edit});
        return;
    }
    if (!table.rows[row].live)
        request.resume = NULL; /* the stored state no longer fits */
    replace(playlist, request);
}

void playlist_use_tool(struct playlist *playlist, struct tool_event event) {
    playlist->has_edits = true;
    playlist->has_built |= playlist_request(playlist)->scene->tools[event.tool].builds;
    runner_send(playlist->runner,
                (struct command){COMMAND_EDIT, .edit = {EDIT_TOOL, .tool = event}});
}
