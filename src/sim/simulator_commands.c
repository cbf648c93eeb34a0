#include "simulator.h"

#include <unistd.h>

static bool save(struct run *run, struct error *error) {
    const unsigned formats = run->scene->save_formats;
    const bool as_world =
        formats >> SAVE_WORLD & 1 && run->scene->presets[run->context.preset].world;
    const bool as_checkpoint = !as_world && !run->scene->plays_frames;
    const enum save_format format = as_world ? SAVE_WORLD : SAVE_CSV;
    char path[2 * PARAM_TEXT_SIZE];
    int number = 0;
    do
        snprintf(path, sizeof path, "%s-%d%s", run->scene->name, ++number,
                 as_checkpoint ? ".ckpt" : save_format_endings[format]);
    while (access(path, F_OK) == 0);
    if (!(as_checkpoint ? run_checkpoint(run, path, error) : run_save(run, path, format, error)))
        return false;
    report_note(run->context.reporter, "saved %s; open it with kinetty %s%s", path,
                as_world        ? ""
                : as_checkpoint ? "--resume "
                                : "view ",
                path);
    return true;
}

static enum step_result go_back(struct simulator *sim, const struct command *command,
                                struct error *error) {
    struct timeline *timeline = &sim->present->timeline;
    struct run *run = sim->present->run;
    timeline_release_tool(timeline, run);
    const bool moved =
        command->kind == COMMAND_REWIND
            ? timeline_rewind(timeline, run, run_steps_in(run, command->seconds), error)
        : command->kind == COMMAND_UNDO ? timeline_undo(timeline, run, error)
                                        : timeline_return_to_built(timeline, run, error);
    if (!moved)
        return STEP_ENDED;
    sim->status.rewind_count++;
    return observers_notify(&sim->observers, run, RUN_REWOUND, &sim->status.error) ? STEP_DONE
                                                                                   : STEP_FAILED;
}

static void move_slab(struct run *run, int axis, int steps) {
    struct scene_context *context = &run->context;
    char text[SLAB_TEXT_SIZE];
    context->slab = slab_moved(context->slab, &context->slab_room, axis, steps);
    run->measured.is_current = false;
    slab_format(context->slab, text);
    report_note(context->reporter, "%s%s", slab_cuts(context->slab) ? "--slab " : "no slab",
                slab_cuts(context->slab) ? text : "");
}

static enum step_result apply(struct simulator *sim, const struct command *command,
                              struct error *refusal) {
    struct cached_run *present = sim->present;
    struct run *run = present->run;
    const bool running = sim->status.phase == PHASE_RUNNING;
    switch (command->kind) {
    case COMMAND_SEEK:
        return running ? run_seek(run, command->frames, &sim->status.error) : STEP_ENDED;
    case COMMAND_EDIT:
        return running && timeline_edit(&present->timeline, run, &command->edit, refusal)
                   ? STEP_DONE
                   : STEP_ENDED;
    case COMMAND_SLAB:
        move_slab(run, command->slab.axis, command->slab.steps);
        sim->undrawn = sim->unmeasured = true;
        return STEP_ENDED;
    case COMMAND_PLOT:
        sim->plot = command->plot;
        for (size_t i = 0; i < sim->plot.count; i++)
            trace_follow(&present->trace, run->scene, sim->plot.metrics[i]);
        sim->undrawn = true;
        return STEP_ENDED;
    case COMMAND_SAVE:
        save(run, refusal);
        return STEP_ENDED;
    default:
        if (!run->scene->plays_frames)
            return go_back(sim, command, refusal);
        const int frames = (int)fmin((double)run_steps_in(run, command->seconds), INT32_MAX);
        return command->kind == COMMAND_REWIND && running
                   ? run_seek(run, -frames, &sim->status.error)
                   : STEP_ENDED;
    }
}

enum step_result simulator_apply_command(struct simulator *sim, const struct command *command) {
    struct error refusal = {0};
    const enum step_result result = apply(sim, command, &refusal);
    if (refusal.kind != ERROR_NONE)
        report_note(&sim->reporter, "%s", refusal.message);
    return result;
}
