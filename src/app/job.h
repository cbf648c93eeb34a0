/* What the options ask for, checked and made ready before anything runs. Both drivers share it. */
#ifndef KINETTY_APP_JOB_H
#define KINETTY_APP_JOB_H

#include "kinetty/sim/checkpointer.h"
#include "kinetty/ui/plot.h"
#include "saver.h"

struct job {
    const struct options *options;
    struct run_request request;
    struct checkpoint *resumed;
    struct resumption resumption;
    struct plot_choice plot;
    struct pool *pool;

    struct checkpointer checkpointer; /* with --checkpoint */
    struct saver savers[OPTIONS_MAX_SAVES];
    size_t saver_count;
    struct stats stats;
    struct observers outputs;          /* the savers and the stats */
    struct step_file *standard_output; /* if lines or frames go there */
};

/* Call job_release afterwards, whatever the result. The job must not move. */
bool job_prepare(struct job *job, const struct options *options, struct error *error);
void job_release(struct job *job);

/* Whether the state at the end goes to a file. */
bool job_saves_state(const struct job *job);

#endif
