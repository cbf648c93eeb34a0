/* What the options ask for, checked and made ready before anything runs. Both drivers share it. */
#ifndef KINETTY_APP_JOB_H
#define KINETTY_APP_JOB_H

#include "options.h"

struct job {
    const struct options *options;
    struct run_request request;
    struct checkpoint *resumed;
    const char *checkpoint; /* to be kept, or NULL */
    enum save_format save_format;
    struct stats stats;
    struct pool *pool;
};

/* The scene, preset and parameters that the options name. */
bool job_request(const struct options *options, struct run_request *request, struct error *error);

/* A scene or preset that the user turns to later: the config files' settings still apply. */
struct run_request job_default_request(const struct options *options, const struct scene *scene,
                                       size_t preset);

/* Call job_release afterwards, whatever the result. */
bool job_prepare(struct job *job, const struct options *options, struct error *error);
void job_release(struct job *job);

/* The preset's camera, with --camera and --ortho over it. */
struct camera job_camera(const struct options *options, const struct preset *preset);

/* What the terminal, or the lack of one, suggests. */
struct terminal_look {
    enum color_depth colors;
    cell_color background;
    float cell_aspect;
};

/* That, with the options over it. */
struct style job_style(const struct options *options, const struct scene *scene,
                       struct terminal_look look);

/* Writes what is owed at the end of a run: the last sample, the checkpoint and --save. */
bool job_finish(struct job *job, struct run *run, struct camera camera, struct error *error);

#endif
