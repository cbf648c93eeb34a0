#include "request.h"

#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"

#include <unistd.h>

static bool apply_settings(const struct options *options, struct run_request *request,
                           struct error *error) {
    const struct param_table table = request->scene->params;
    for (size_t i = 0; i < options->setting_count; i++) {
        const struct setting setting = options->settings[i];
        if (setting.from_config && request->resume)
            continue;
        if (!param_assign(table, &request->params, setting.assignment, error) &&
            !setting.from_config) {
            error_prefix(error, "%s", request->scene->name);
            return false;
        }
    }
    return true;
}

bool request_attach_input(const struct options *options, struct run_request *request,
                          struct error *error) {
    const struct scene *scene = request->scene;
    const bool loads = options->given[OPTION_LOAD];
    request->input =
        (struct scene_input){.paths = loads ? &options->text[OPTION_LOAD] : options->files,
                             .count = loads ? 1 : options->file_count,
                             .options = {options->text[OPTION_COLUMNS],
                                         options->text[OPTION_FORMAT], options->text[OPTION_SPLIT]},
                             .follow = options->given[OPTION_FOLLOW],
                             .has_start = options->given[OPTION_START],
                             .start = options->start};
    if (options->file_count > 0 && !scene->plays_frames && options->given[OPTION_STATS] &&
        name_list_find(NAME_LIST(stats_format_names, STATS_FORMAT_COUNT), options->files[0]) >= 0)
        return error_usage(error, "unexpected '%s'; write --stats=%s", options->files[0],
                           options->files[0]);
    if (options->file_count > 0 && (loads || !scene->plays_frames))
        return error_usage(error,
                           "unexpected '%.100s'; write SCENE:PRESET, --load FILE or view FILE",
                           options->files[0]);
    if (loads && !scene->loads_files)
        return error_usage(error, "%s cannot --load a file", scene->name);
    if (scene->plays_frames && request->input.count == 0)
        return error_usage(error, "%s needs a file, or - for standard input", scene->name);
    for (enum option_id id = OPTION_COLUMNS; id <= OPTION_SPLIT; id++)
        if (options->given[id] && request->input.count == 0)
            return error_usage(error, "--%s describes a file; add --load FILE",
                               option_table[id].name);
    static const enum option_id view_only[] = {OPTION_FOLLOW, OPTION_START, OPTION_WHERE};
    for (size_t i = 0; i < COUNT_OF(view_only); i++)
        if (options->given[view_only[i]] && !scene->plays_frames)
            return error_usage(error, "--%s works only in 'kinetty view FILE'",
                               option_table[view_only[i]].name);
    if (options->given[OPTION_CHECKPOINT] && scene->plays_frames)
        return error_usage(error, "%s simulates nothing, so it keeps no --checkpoint", scene->name);
    return true;
}

static bool attach_cuts(const struct options *options, struct run_request *request,
                        struct error *error) {
    const struct scene *scene = request->scene;
    request->slab = options->slab;
    if (options->given[OPTION_SLAB] && !scene->takes_slab)
        return error_usage(error, "--slab cuts a file in view, or a grid, and not %s", scene->name);
    const int row = options->given[OPTION_WHERE] ? param_find(scene->params, "where", error) : 0;
    return !options->given[OPTION_WHERE] ||
           (row >= 0 &&
            param_set(scene->params, &request->params, (size_t)row, options->where, error));
}

static void apply_options(const struct options *options, struct run_request *request) {
    request->until = fmax(options->end.time, 0);
    request->framing = options->framing;
}

bool request_named(const struct options *options, struct run_request *request,
                   struct error *error) {
    const char *name = options->text[OPTION_SCENE];
    if (run_request_parse(name ? name : registry_at(0)->name, options->seed, request, error)) {
        apply_options(options, request);
        return apply_settings(options, request, error) && run_request_settle(request, error);
    }
    if (name && !world_scene_is_file(name) && access(name, F_OK) == 0)
        error_set(error, ERROR_USAGE,
                  "'%.200s' is a file and no scene; put view or --load before it", name);
    return false;
}

static void apply_config(const struct options *options, struct run_request *request) {
    apply_options(options, request);
    for (size_t i = 0; i < options->setting_count; i++)
        if (options->settings[i].from_config)
            param_assign(request->scene->params, &request->params, options->settings[i].assignment,
                         &(struct error){0});
}

struct run_request request_default(const struct options *options, const struct scene *scene,
                                   size_t preset) {
    struct run_request request = run_request_for(scene, preset, options->seed);
    apply_config(options, &request);
    return request;
}

bool request_by_name(const struct options *options, const char *name, struct run_request *request,
                     struct error *error) {
    if (!run_request_parse(name, options->seed, request, error))
        return false;
    apply_config(options, request);
    if (run_request_settle(request, error))
        return true;
    world_scene_close(request->world);
    return false;
}

static bool check_resumed_scene(const struct options *options, const struct run_request *resumed,
                                struct error *error) {
    struct run_request named;
    if (!options->given[OPTION_SCENE])
        return true;
    if (world_scene_is_file(options->text[OPTION_SCENE]))
        return resumed->world ||
               error_usage(error, "the checkpoint holds %s, not a world; leave the file's name out",
                           resumed->scene->name);
    if (!run_request_parse(options->text[OPTION_SCENE], 0, &named, error))
        return false;
    return (named.scene == resumed->scene &&
            (!named.preset_named || named.preset == resumed->preset)) ||
           error_usage(error, "the checkpoint holds %s:%s, not %s; leave the scene's name out",
                       resumed->scene->name, resumed->scene->presets[resumed->preset].name,
                       options->text[OPTION_SCENE]);
}

static bool request_resumed(const struct options *options, struct run_request *request,
                            struct resumption *resumption, struct error *error) {
    if (!run_request_resume(resumption->checkpoint, request, error)) {
        error_prefix(error, "%s", options->text[OPTION_RESUME]);
        return false;
    }
    const struct param_values stored = request->params;
    if (!check_resumed_scene(options, request, error) || !apply_settings(options, request, error))
        return false;
    if (options->given[OPTION_SEED] && options->seed != request->seed)
        return error_usage(error, "a resumed run keeps its seed; leave --seed out");
    const struct param_table table = request->scene->params;
    for (size_t i = 0; i < table.count; i++) {
        const bool changed = !param_equal(table, &request->params, &stored, i);
        if (changed && !table.rows[i].live)
            return error_usage(error, "%s cannot change in a resumed run; only live parameters can",
                               table.rows[i].name);
        resumption->changed |= changed;
    }
    apply_options(options, request);
    return true;
}

bool request_first(const struct options *options, struct run_request *request,
                   struct checkpoint **resumed, struct resumption *resumption,
                   struct error *error) {
    if (!options->given[OPTION_RESUME])
        return request_named(options, request, error) &&
               request_attach_input(options, request, error) &&
               attach_cuts(options, request, error);
    if (options->given[OPTION_LOAD])
        return error_usage(error, "--resume holds the whole state; leave --load out");
    const char *path = options->text[OPTION_RESUME], *kept = options->text[OPTION_CHECKPOINT];
    resumption->checkpoint = *resumed = checkpoint_open(path, error);
    resumption->in_place = kept && output_same_file(path, kept);
    return *resumed && request_resumed(options, request, resumption, error) &&
           request_attach_input(options, request, error) && attach_cuts(options, request, error);
}

void request_inherit(struct run_request *request, const struct run_request *old) {
    const struct param_table table = request->scene->params, old_table = old->scene->params;
    request->seed = old->seed;
    for (size_t i = 0; i < old_table.count; i++) {
        struct error unfit;
        char text[PARAM_TEXT_SIZE];
        const int row = param_find(table, old_table.rows[i].name, &unfit);
        param_format_row(old_table, &old->params, i, text);
        if (row >= 0 && old->params.set_by_user[i])
            param_set(table, &request->params, (size_t)row, text, &unfit);
    }
}
