#include "kinetty/sim/run.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/path.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/world/world_scene.h"
#include "run_checkpoint.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Reading the whole state costs a fair part of a cheap step. */
enum { STEPS_BETWEEN_FINITE_CHECKS = 8 };

struct run_request run_request_for(const struct scene *scene, size_t preset, uint64_t seed) {
    return (struct run_request){.scene = scene,
                                .preset = preset,
                                .params = scene_preset_values(scene, preset),
                                .seed = seed};
}

bool run_request_parse(const char *name, uint64_t seed, struct run_request *request,
                       struct error *error) {
    if (world_scene_is_file(name)) {
        const struct scene *world = world_scene_open(name, error);
        if (!world)
            return false;
        *request = run_request_for(world, 0, seed);
        request->world = world;
        request->world_path = name;
        return true;
    }
    char scene_name[PARAM_TEXT_SIZE];
    const char *colon = strchr(name, ':');
    snprintf(scene_name, sizeof scene_name, "%.*s", (int)strcspn(name, ":"), name);
    const struct scene *scene = registry_find(scene_name, error);
    if (!scene)
        return false;
    const int preset = colon ? scene_find_preset(scene, colon + 1, error) : 0;
    if (preset < 0)
        return false;
    *request = run_request_for(scene, (size_t)preset, seed);
    request->preset_named = colon != NULL;
    return true;
}

bool run_request_settle(struct run_request *request, struct error *error) {
    const struct scene *scene =
        request->world ? world_scene_for(request->world, &request->params, request->seed, error)
                       : request->scene;
    if (scene)
        request->scene = scene;
    return scene != NULL;
}

static void name_after_input(struct run *run) {
    struct scene_context *context = &run->context;
    if (context->input.count == 0 || run->scene->plays_frames)
        return;
    const char *path = context->input.paths[0];
    snprintf(context->title, sizeof context->title, "%s",
             strcmp(path, "-") == 0 ? "standard input" : path_name(path));
    text_sanitize(context->title);
}

struct run *run_create(const struct run_request *request, struct pool *pool,
                       const struct reporter *reporter, struct error *error) {
    struct run *run = calloc(1, sizeof *run);
    if (!run) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    simd_flush_denormals();
    run->scene = request->scene;
    run->context = (struct scene_context){.scene = request->scene,
                                          .preset = request->preset,
                                          .preset_named = request->preset_named,
                                          .params = request->params,
                                          .seed = request->seed,
                                          .pace = request->scene->presets[request->preset].pace,
                                          .input = request->input,
                                          .slab = request->slab,
                                          .framing = request->framing,
                                          .until = request->until,
                                          .resumed = request->resume,
                                          .on_screen = request->on_screen,
                                          .pool = pool,
                                          .reporter = reporter};
    name_after_input(run);
    run->readings.value = ARENA_NEW(&run->context.arena, double, run->scene->metric_count);
    run->readings.health = ARENA_NEW(&run->context.arena, enum health, run->scene->metric_count);
    if (arena_check(&run->context.arena, error))
        run->state = run->scene->create(&run->context, error);
    run->context.resumed = NULL;
    for (size_t column = COLUMN_X; column <= COLUMN_VZ; column++)
        dataset_remove_column(&run->context.loaded, column);
    if (run->state && (!request->resume || run_restore(run, request->resume, error)) &&
        run_check_finite(run, error))
        return run;
    run_destroy(run);
    return NULL;
}

void run_destroy(struct run *run) {
    if (!run)
        return;
    if (run->state && run->scene->destroy)
        run->scene->destroy(run->state);
    dataset_free(&run->context.loaded);
    arena_free(&run->context.arena);
    free(run);
}

enum step_result run_step(struct run *run, struct error *error) {
    struct scene_context *context = &run->context;
    assert(!run->damaged);
    const double start = clock_now();
    const enum step_result result = run->scene->step(run->state, error);
    run->damaged = pool_canceled(context->pool);
    if (run->damaged || result != STEP_DONE)
        return run->damaged ? STEP_WAITING : result;
    run->stepping_seconds += clock_now() - start;
    run->steps_taken++;
    run->measured.is_current = false;
    context->step++;
    if (!run->scene->plays_frames)
        context->time = run->epoch_time +
                        (double)(context->step - run->epoch_step) * scene_param(context, PARAM_DT);
    const bool check = context->step % STEPS_BETWEEN_FINITE_CHECKS == 0;
    return !check || run_check_finite(run, error) ? STEP_DONE : STEP_FAILED;
}

enum step_result run_seek(struct run *run, int frames, struct error *error) {
    run->measured.is_current = false;
    return run->scene->seek ? run->scene->seek(run->state, frames, error) : STEP_ENDED;
}

bool run_has_ended(const struct run *run, struct run_end end) {
    /* A millionth of a step allows for the rounding in 3 * 0.1. */
    const double slack = run->scene->plays_frames ? 0 : 1e-6 * scene_param(&run->context, PARAM_DT);
    return (end.steps >= 0 && (double)run->context.step >= end.steps) ||
           (end.time >= 0 && run->context.time >= end.time - slack);
}

void run_set_param(struct run *run, size_t row, double value) {
    if (row == PARAM_DT) {
        run->epoch_step = run->context.step;
        run->epoch_time = run->context.time;
    }
    run->measured.is_current = false;
    run->context.params.value[row] = value;
    run->context.params.set_by_user[row] = true;
}

bool run_parse_param(struct run *run, size_t row, const char *text, struct error *error) {
    if (!param_set(run->scene->params, &run->context.params, row, text, error))
        return false;
    run_set_param(run, row, run->context.params.value[row]);
    return true;
}

void run_use_tool(struct run *run, const struct tool_event *event) {
    assert(event->tool < run->scene->tool_count);
    const bool down = run->scene->tools[event->tool].held && event->phase != TOOL_RELEASE;
    run->measured.is_current = false;
    run->context.held = (struct held_tool){down, *event};
    if (run->scene->use_tool)
        run->scene->use_tool(run->state, event);
}

double run_step_seconds(const struct run *run) {
    return scene_param(&run->context, PARAM_DT) / run->context.pace;
}

uint64_t run_steps_in(const struct run *run, double seconds) {
    return (uint64_t)fmin(fmax(round(seconds / run_step_seconds(run)), 1), 1e15);
}

static bool diverged(const struct run *run, const char *what, struct error *error) {
    return error_fail(error,
                      "the simulation diverged by step %" PRIu64
                      ": %s is no longer finite; try a smaller dt",
                      run->context.step, what);
}

struct finite_check {
    struct state_visitor visitor;
    char culprit[PARAM_TEXT_SIZE];
};

static void check_field(struct state_visitor *visitor, struct state_field field) {
    struct finite_check *check = (struct finite_check *)visitor;
    if (!*check->culprit && !state_field_is_finite(field))
        snprintf(check->culprit, sizeof check->culprit, "%s", field.name);
}

bool run_check_finite(struct run *run, struct error *error) {
    struct finite_check check = {.visitor = {check_field}};
    run->scene->visit(run->state, &check.visitor);
    return !*check.culprit || diverged(run, check.culprit, error);
}

static void warn_once(struct run *run, size_t row) {
    const struct metric *metric = &run->scene->metrics[row];
    assert(metric->remedy);
    if (*run->warning)
        return;
    snprintf(run->warning, sizeof run->warning,
             "this run is no longer accurate: %s is %.3g at step %" PRIu64 "; %s", metric->name,
             run->readings.value[row], run->context.step, metric->remedy);
    report_note(run->context.reporter, "%s", run->warning);
}

bool run_measure(struct run *run, struct error *error) {
    const struct scene *scene = run->scene;
    struct readings *readings = &run->readings;
    const double start = clock_now();
    run->measured.is_current = false;
    if (!run_check_finite(run, error))
        return false;
    memset(readings->value, 0, scene->metric_count * sizeof *readings->value);
    memset(readings->health, 0, scene->metric_count * sizeof *readings->health);
    scene->measure(run->state, readings);
    run->measured.at = clock_now();
    run->measured.seconds = run->measured.at - start;
    run->measured.stepping_seconds = run->stepping_seconds;
    run->measured.was_canceled = pool_canceled(run->context.pool);
    for (size_t i = 0; i < scene->metric_count && !run->measured.was_canceled; i++) {
        if (!scene_has_metric(scene, run->context.preset, i))
            continue;
        if (!isfinite(readings->value[i]))
            return diverged(run, scene->metrics[i].name, error);
        if (readings->health[i] == HEALTH_CRITICAL)
            warn_once(run, i);
    }
    run->measured.is_current = !run->measured.was_canceled;
    return true;
}

bool run_update_readings(struct run *run, struct error *error) {
    return run->measured.is_current || run_measure(run, error);
}

static float to_picture(double length, const struct display_list *list) {
    return (float)fmin(fmax(length / list->units.length, -1e12), 1e12);
}

void run_draw(struct run *run, struct display_list *list) {
    const struct fixed_framing fixed = run->context.framing;
    display_list_clear(list);
    run->scene->draw(run->state, list);
    const dvec origin = list->units.origin;
    if (fixed.has_center)
        list->framing.center = (vec3){to_picture(fixed.center[0] - origin.x, list),
                                      to_picture(fixed.center[1] - origin.y, list),
                                      to_picture(fixed.center[2] - origin.z, list)};
    if (fixed.width > 0) {
        const float radius = max_float(to_picture(fixed.width / 2, list), 1e-12F);
        list->framing = (struct framing){
            list->framing.center, {radius, radius, radius}, true, list->framing.y_is_up};
    }
}

bool run_dataset(struct run *run, struct dataset *data, struct error *error) {
    *data = (struct dataset){0};
    if (!run_check_finite(run, error) || !run->scene->to_dataset(run->state, data, error) ||
        !dataset_copy_columns(data, &run->context.loaded, error))
        return false;
    data->has_time = true;
    data->time = run->context.time;
    return true;
}

struct save_job {
    struct dataset data;
    enum save_format format;
    struct run *run;
    const char *path;
};

static bool write_state(void *context, FILE *out, struct error *error) {
    (void)error;
    const struct save_job *job = context;
    sink_write(&job->data, job->format, out);
    return true;
}

static bool write_world(void *context, FILE *out, struct error *error) {
    const struct save_job *job = context;
    return job->run->scene->save_world(job->run->state, job->path, out, error);
}

bool run_save(struct run *run, const char *path, enum save_format format, struct error *error) {
    if (!(run->scene->save_formats >> format & 1))
        return error_fail(error, "%s cannot be saved as %s", run->scene->name,
                          save_format_endings[format]);
    struct save_job job = {.format = format, .run = run, .path = path};
    if (format == SAVE_WORLD)
        return run_check_finite(run, error) && output_write(path, write_world, &job, error);
    const bool saved =
        run_dataset(run, &job.data, error) && output_write(path, write_state, &job, error);
    dataset_free(&job.data);
    return saved;
}
