#include "run_checkpoint.h"

#include "kinetty/base/text.h"
#include "kinetty/formats/dataset_records.h"
#include "kinetty/world/world_scene.h"

#include <string.h>

enum { NAME_SIZE = 512 };

/* Names, not numbers, stand for scenes, presets and choices, so that tables can grow. */
static const char SCENE_RECORD[] = "run.scene", SETTINGS_RECORD[] = "run.parameters",
                  SEED_RECORD[] = "run.seed", TITLE_RECORD[] = "run.title",
                  UNUSED_RECORD[] = "run.unused";

static void visit_progress(struct run *run, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "run.step", &run->context.step, 1);
    STATE_VISIT(visitor, "run.time", &run->context.time, 1);
    STATE_VISIT(visitor, "run.pace", &run->context.pace, 1);
    STATE_VISIT(visitor, "run.epoch_step", &run->epoch_step, 1);
    STATE_VISIT(visitor, "run.epoch_time", &run->epoch_time, 1);
    run->scene->visit(run->state, visitor);
}

/* What `create` made of a file that a resumed run no longer has. */
static void visit_presentation(struct run *run, struct state_visitor *visitor) {
    char unused[PARAM_LIST_SIZE] = " ";
    for (size_t i = 0; i < run->scene->params.count; i++)
        if (run->context.params.unused[i])
            text_append(unused, sizeof unused, "%s ", run->scene->params.rows[i].name);
    STATE_VISIT(visitor, TITLE_RECORD, (uint8_t *)run->context.title, strlen(run->context.title));
    STATE_VISIT(visitor, UNUSED_RECORD, (uint8_t *)unused, strlen(unused));
}

static void restore_presentation(struct run *run, const struct checkpoint *checkpoint) {
    struct error absent;
    char title[PARAM_TEXT_SIZE], unused[PARAM_LIST_SIZE];
    if (!checkpoint_read_text(checkpoint, TITLE_RECORD, title, sizeof title, &absent) ||
        !checkpoint_read_text(checkpoint, UNUSED_RECORD, unused, sizeof unused, &absent))
        return;
    text_sanitize(title);
    snprintf(run->context.title, sizeof run->context.title, "%s", title);
    for (size_t i = 0; i < run->scene->params.count; i++) {
        char word[NAME_SIZE];
        snprintf(word, sizeof word, " %s ", run->scene->params.rows[i].name);
        run->context.params.unused[i] = strstr(unused, word) != NULL;
    }
}

struct contents {
    struct run *run;
    const struct step_file *const *files;
    size_t file_count;
};

static void visit_everything(void *context, struct state_visitor *visitor) {
    const struct contents *contents = context;
    struct run *run = contents->run;
    const struct scene *scene = run->scene;
    char name[NAME_SIZE], settings[PARAM_LIST_SIZE];
    snprintf(name, sizeof name, "%s:%s", scene->name, scene->presets[run->context.preset].name);
    param_format_all(scene->params, &run->context.params, settings);
    STATE_VISIT(visitor, SCENE_RECORD, (uint8_t *)name, strlen(name));
    STATE_VISIT(visitor, SETTINGS_RECORD, (uint8_t *)settings, strlen(settings));
    STATE_VISIT(visitor, SEED_RECORD, &run->context.seed, 1);
    dataset_visit(&run->context.loaded, visitor);
    if (scene->visit_definition)
        scene->visit_definition(run->state, visitor);
    visit_progress(run, visitor);
    visit_presentation(run, visitor);
    for (size_t i = 0; i < contents->file_count; i++)
        step_file_visit_mark(contents->files[i], run, visitor);
}

bool run_checkpoint_with_marks(struct run *run, const char *path,
                               const struct step_file *const *files, size_t count,
                               struct error *error) {
    struct contents contents = {run, files, count};
    return checkpoint_write(path, visit_everything, &contents, error);
}

bool run_checkpoint(struct run *run, const char *path, struct error *error) {
    return run_check_finite(run, error) && run_checkpoint_with_marks(run, path, NULL, 0, error);
}

/* A checkpoint holds its world, and never sends us to a file. */
static bool request_stored(const struct checkpoint *checkpoint, const char *name, uint64_t seed,
                           struct run_request *request, struct error *error) {
    static const char prefix[] = WORLD_SCENE_NAME ":";
    if (!text_starts_with(name, prefix))
        return world_scene_is_file(name) ? error_fail(error, "the checkpoint names no scene")
                                         : run_request_parse(name, seed, request, error);
    const struct scene *world = world_scene_resume(checkpoint, name + strlen(prefix), error);
    if (!world)
        return false;
    *request = run_request_for(world, 0, seed);
    request->world = world;
    return true;
}

bool run_request_resume(const struct checkpoint *checkpoint, struct run_request *request,
                        struct error *error) {
    char name[NAME_SIZE], settings[PARAM_LIST_SIZE];
    uint64_t seed = 0;
    if (checkpoint_read_text(checkpoint, SCENE_RECORD, name, sizeof name, error) &&
        checkpoint_read_text(checkpoint, SETTINGS_RECORD, settings, sizeof settings, error) &&
        checkpoint_read(checkpoint, (struct state_field){SEED_RECORD, STATE_U64, &seed, 1},
                        error) &&
        request_stored(checkpoint, name, seed, request, error) &&
        param_assign_all(request->scene->params, &request->params, settings, error) &&
        run_request_settle(request, error)) {
        request->resume = checkpoint;
        return !request->scene->plays_frames ||
               error_fail(error, "%s keeps no checkpoints", request->scene->name);
    }
    error->kind = ERROR_FAILURE; /* the fault is the file's, not the command line's */
    return false;
}

struct restorer {
    struct state_visitor visitor;
    const struct checkpoint *checkpoint;
    struct error *error;
    bool failed;
};

static void restore_field(struct state_visitor *visitor, struct state_field field) {
    struct restorer *restorer = (struct restorer *)visitor;
    if (!restorer->failed)
        restorer->failed = !checkpoint_read(restorer->checkpoint, field, restorer->error);
}

bool run_restore(struct run *run, const struct checkpoint *checkpoint, struct error *error) {
    struct restorer restorer = {{restore_field}, checkpoint, error, false};
    visit_progress(run, &restorer.visitor);
    if (restorer.failed || (run->context.loaded.count == 0 &&
                            !dataset_restore(&run->context.loaded, checkpoint, error)))
        return false;
    restore_presentation(run, checkpoint);
    if (!isfinite(run->context.time + run->epoch_time) || !(run->context.pace > 0) ||
        run->epoch_step > run->context.step)
        return error_fail(error, "the checkpoint's time is not valid");
    /* If the user has changed dt, the old count of steps no longer gives the time. */
    const double steps = (double)(run->context.step - run->epoch_step);
    const double dt = scene_param(&run->context, PARAM_DT);
    if (run->epoch_time + steps * dt != run->context.time)
        run_set_param(run, PARAM_DT, dt);
    return run_check_finite(run, error) &&
           (!run->scene->restore || run->scene->restore(run->state, error));
}
