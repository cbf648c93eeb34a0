/* One run of a scene: building it, stepping it, and keeping or restoring its state. */
#ifndef KINETTY_SIM_RUN_H
#define KINETTY_SIM_RUN_H

#include "kinetty/scenes/scene.h"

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
    bool on_screen;
};

struct run {
    const struct scene *scene;
    struct scene_context context;
    void *state;
    /* Time is counted in steps from the last change of dt, so that rounding does not pile up. */
    uint64_t epoch_step;
    double epoch_time;
    struct readings readings; /* of the last run_measure */
    bool warned;              /* that a metric is critical */
};

/* When a run stops; a negative member sets no limit. */
struct run_end {
    double steps, time;
};

struct run_request run_request_for(const struct scene *scene, size_t preset, uint64_t seed);

/* From "scene" or "scene:preset". */
bool run_request_parse(const char *name, uint64_t seed, struct run_request *request,
                       struct error *error);

bool run_request_resume(const struct checkpoint *checkpoint, struct run_request *request,
                        struct error *error);

struct run *run_create(const struct run_request *request, struct pool *pool,
                       const struct reporter *reporter, struct error *error);
void run_destroy(struct run *run);

enum step_result run_step(struct run *run, struct error *error);
enum step_result run_seek(struct run *run, int frames, struct error *error);
bool run_has_ended(const struct run *run, struct run_end end);

/* For a live parameter: a number or a choice that is known to be valid, or any value as text. */
void run_set_param(struct run *run, size_t row, double value);
bool run_parse_param(struct run *run, size_t row, const char *text, struct error *error);

void run_use_tool(struct run *run, const struct tool_event *event);

/* Seconds of wall time that a step stands for at speed 1. */
double run_step_seconds(const struct run *run);

/* These fail, and write nothing, if the state is not finite. */
bool run_check_finite(struct run *run, struct error *error);
bool run_measure(struct run *run, struct error *error);
bool run_dataset(struct run *run, struct dataset *data, struct error *error); /* free it always */
bool run_save(struct run *run, const char *path, enum save_format format, struct error *error);
bool run_checkpoint(struct run *run, const char *path, struct error *error);

void run_draw(struct run *run, struct display_list *list);

#endif
