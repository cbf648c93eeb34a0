#include "job.h"

#include "kinetty/formats/png.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/term/environment.h"
#include "still.h"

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

static bool attach_input(const struct options *options, struct run_request *request,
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

bool job_request(const struct options *options, struct run_request *request, struct error *error) {
    const char *name = options->text[OPTION_SCENE];
    if (run_request_parse(name ? name : registry_at(0)->name, options->seed, request, error))
        return apply_settings(options, request, error);
    if (name && access(name, F_OK) == 0)
        error_set(error, ERROR_USAGE,
                  "'%.200s' is a file and no scene; put view or --load before it", name);
    return false;
}

struct run_request job_default_request(const struct options *options, const struct scene *scene,
                                       size_t preset) {
    struct run_request request = run_request_for(scene, preset, options->seed);
    for (size_t i = 0; i < options->setting_count; i++)
        if (options->settings[i].from_config)
            param_assign(scene->params, &request.params, options->settings[i].assignment,
                         &(struct error){0});
    return request;
}

static bool check_resumed_scene(const struct options *options, const struct run_request *resumed,
                                struct error *error) {
    struct run_request named;
    if (!options->given[OPTION_SCENE])
        return true;
    if (!run_request_parse(options->text[OPTION_SCENE], 0, &named, error))
        return false;
    return (named.scene == resumed->scene &&
            (!named.preset_named || named.preset == resumed->preset)) ||
           error_usage(error, "the checkpoint holds %s:%s, not %s; leave the scene's name out",
                       resumed->scene->name, resumed->scene->presets[resumed->preset].name,
                       options->text[OPTION_SCENE]);
}

static bool request_resumed(struct job *job, struct error *error) {
    const struct options *options = job->options;
    struct run_request *request = &job->request;
    if (options->given[OPTION_LOAD])
        return error_usage(error, "--resume holds the whole state; leave --load out");
    job->resumed = checkpoint_open(options->text[OPTION_RESUME], error);
    if (!job->resumed)
        return false;
    if (!run_request_resume(job->resumed, request, error)) {
        error_prefix(error, "%s", options->text[OPTION_RESUME]);
        return false;
    }
    const struct param_values stored = request->params;
    if (!check_resumed_scene(options, request, error) || !apply_settings(options, request, error))
        return false;
    if (options->given[OPTION_SEED] && options->seed != request->seed)
        return error_usage(error, "a resumed run keeps its seed; leave --seed out");
    for (size_t i = 0; i < request->scene->params.count; i++)
        if (!request->scene->params.rows[i].live &&
            !param_equal(request->scene->params, &request->params, &stored, i))
            return error_usage(error, "%s cannot change in a resumed run; only live parameters can",
                               request->scene->params.rows[i].name);
    return true;
}

/* An output may replace the file that a run starts from only with its like: --save a table that
 * was loaded, and --checkpoint one that was resumed. */
static bool check_distinct_files(const struct options *options, struct error *error) {
    static const struct {
        const char *name;
        enum option_id id, may_replace;
    } files[] = {
        {"save", OPTION_SAVE, OPTION_LOAD}, {"checkpoint", OPTION_CHECKPOINT, OPTION_RESUME},
        {"log", OPTION_LOG, OPTION_LOG},    {"record", OPTION_RECORD, OPTION_RECORD},
        {"load", OPTION_LOAD, OPTION_LOAD}, {"resume", OPTION_RESUME, OPTION_RESUME},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        for (size_t j = i + 1; j < COUNT_OF(files); j++) {
            const char *first = options->text[files[i].id], *second = options->text[files[j].id];
            if (first && second && files[i].may_replace != files[j].id &&
                output_same_file(first, second))
                return error_usage(error, "--%s and --%s need two different files", files[i].name,
                                   files[j].name);
        }
        for (size_t j = 0; j < options->file_count && options->text[files[i].id]; j++)
            if (output_same_file(options->text[files[i].id], options->files[j]))
                return error_usage(error, "--%s would replace %.200s; name another file",
                                   files[i].name, options->files[j]);
    }
    return true;
}

static bool check_outputs(struct job *job, struct error *error) {
    const char *save = job->options->text[OPTION_SAVE];
    const char *checkpoint = job->checkpoint;
    const unsigned formats = job->request.scene->save_formats | 1U << SAVE_PNG;
    if (!check_distinct_files(job->options, error))
        return false;
    if (save && !(save_format_of(save, formats, &job->save_format, error) &&
                  (job->save_format != SAVE_PNG || image_png_supported(error)) &&
                  output_check(save, error)))
        return false;
    return !checkpoint || output_check(checkpoint, error);
}

static bool open_stats(struct job *job, struct error *error) {
    const struct options *options = job->options;
    const char *log = options->text[OPTION_LOG];
    const enum stats_format format = (enum stats_format)options->choice[OPTION_STATS];
    job->stats.every = (uint64_t)options->every;
    job->stats.timing = options->given[OPTION_TIMING];
    if (options->given[OPTION_STATS])
        stats_add_standard_output(&job->stats, format);
    return !log ||
           stats_add_log(&job->stats, log,
                         options->given[OPTION_STATS] ? format : stats_format_of(log), error);
}

bool job_prepare(struct job *job, const struct options *options, struct error *error) {
    *job = (struct job){.options = options, .checkpoint = options->text[OPTION_CHECKPOINT]};
    const bool requested = options->given[OPTION_RESUME]
                               ? request_resumed(job, error)
                               : job_request(options, &job->request, error);
    if (!requested || !attach_input(options, &job->request, error) ||
        !attach_cuts(options, &job->request, error) ||
        !simd_choose((enum simd_set)options->choice[OPTION_SIMD], error) ||
        !check_outputs(job, error) || !open_stats(job, error))
        return false;
    job->pool = pool_create(
        options->given[OPTION_THREADS] ? (int)options->threads : pool_default_threads(), error);
    return job->pool != NULL;
}

void job_release(struct job *job) {
    pool_destroy(job->pool);
    stats_close(&job->stats);
    checkpoint_close(job->resumed);
}

struct camera job_camera(const struct options *options, const struct preset *preset) {
    struct camera camera = {.yaw = preset->view.yaw, .pitch = preset->view.pitch, .zoom = 1};
    if (options->given[OPTION_CAMERA])
        camera = options->camera;
    camera.orthographic = options->given[OPTION_ORTHO] || preset->view.orthographic;
    return camera;
}

struct style job_style(const struct options *options, const struct scene *scene,
                       struct terminal_look look) {
    const int glyphs = options->choice[OPTION_GLYPHS], colors = options->choice[OPTION_COLOR];
    const int background = options->choice[OPTION_BACKGROUND];
    if (background != OPTION_AUTO)
        look.background = background == BACKGROUND_LIGHT ? 0xffffff : 0;
    return (struct style){
        .glyphs =
            glyphs == OPTION_AUTO ? environment_glyphs(scene->best_glyphs) : (enum glyph_set)glyphs,
        .colors = colors == OPTION_AUTO ? look.colors : (enum color_depth)colors,
        .palette = (enum palette)options->choice[OPTION_PALETTE],
        .background = look.background,
        .cell_aspect = options->given[OPTION_ASPECT] ? (float)options->aspect : look.cell_aspect,
    };
}

bool job_finish(struct job *job, struct run *run, struct camera camera, struct error *error) {
    const char *save = job->options->text[OPTION_SAVE];
    const char *checkpoint = job->checkpoint;
    if (checkpoint && !run_checkpoint(run, checkpoint, error))
        return false;
    if (!stats_end(&job->stats, run, error))
        return false;
    if (save && job->save_format == SAVE_PNG)
        return still_save_png(job->options, run, camera, error);
    return !save || run_save(run, save, job->save_format, error);
}
