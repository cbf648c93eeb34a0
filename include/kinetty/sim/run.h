/* One run of a scene: building it, stepping it, and keeping or restoring its state. */
#ifndef KINETTY_SIM_RUN_H
#define KINETTY_SIM_RUN_H

#include "kinetty/world/scene.h"

/* All that is needed to start a run. What it points to must outlive the run. */
struct run_request {
    const struct scene *scene;
    size_t preset;
    bool preset_named;
    struct param_values params;
    uint64_t seed;
    struct scene_input input;
    struct slab slab;
    const struct checkpoint *resume;
    double until;
    struct fixed_framing framing;
    bool on_screen;
    /* From a world's file or checkpoint. Whoever made the request closes it after its last run. */
    const struct scene *world;
    const char *world_path;
};

struct run {
    const struct scene *scene;
    struct scene_context context;
    void *state;
    /* Time is counted in steps from the last change of dt, so that rounding does not pile up. */
    uint64_t epoch_step;
    double epoch_time;
    uint64_t number; /* tells the runs of one screen apart */
    bool damaged;    /* by a cancelled step: the state is no longer that of context.step */
    /* In this process, in wall time, replays included. */
    uint64_t steps_taken;
    double stepping_seconds;

    struct readings readings; /* of the last run_measure */
    struct {
        bool is_current, was_canceled;
        double at, seconds;      /* when it ended, and how long it took */
        double stepping_seconds; /* the run's, then */
    } measured;
    char warning[MESSAGE_SIZE]; /* about the first metric to be critical */
};

/* When a run stops; a negative member sets no limit. */
struct run_end {
    double steps, time;
};

struct run_request run_request_for(const struct scene *scene, size_t preset, uint64_t seed);

/* From "scene", "scene:preset" or the path of a world. */
bool run_request_parse(const char *name, uint64_t seed, struct run_request *request,
                       struct error *error);

bool run_request_resume(const struct checkpoint *checkpoint, struct run_request *request,
                        struct error *error);

/* Once its parameters and seed are final: a world's metrics can follow from them. */
bool run_request_settle(struct run_request *request, struct error *error);

struct run *run_create(const struct run_request *request, struct pool *pool,
                       const struct reporter *reporter, struct error *error);
void run_destroy(struct run *run);

/* Drivers call run_advance. If the step is cancelled, the result is STEP_WAITING. */
enum step_result run_step(struct run *run, struct error *error);
enum step_result run_seek(struct run *run, int frames, struct error *error);
bool run_has_ended(const struct run *run, struct run_end end);

/* For a live parameter: a number or a choice that is known to be valid, or any value as text. */
void run_set_param(struct run *run, size_t row, double value);
bool run_parse_param(struct run *run, size_t row, const char *text, struct error *error);

void run_use_tool(struct run *run, const struct tool_event *event);

/* Seconds of wall time that a step stands for at speed 1. */
double run_step_seconds(const struct run *run);
uint64_t run_steps_in(const struct run *run, double seconds); /* at least 1 */

/* These fail, and write nothing, if the state is not finite. */
bool run_check_finite(struct run *run, struct error *error);
bool run_measure(struct run *run, struct error *error);
bool run_update_readings(struct run *run, struct error *error); /* unless they are current */
bool run_dataset(struct run *run, struct dataset *data, struct error *error); /* free it always */
bool run_save(struct run *run, const char *path, enum save_format format, struct error *error);
bool run_checkpoint(struct run *run, const char *path, struct error *error);

void run_draw(struct run *run, struct display_list *list);

/* The flow after one stage of the next step, which is not taken. False if it has no stages. */
bool run_draw_stage(struct run *run, int stage, struct display_list *list);

#endif
