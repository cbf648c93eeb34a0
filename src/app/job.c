#include "job.h"

#include "kinetty/term/signals.h"
#include "kinetty/world/world_scene.h"
#include "request.h"

#include <string.h>

struct named_file {
    enum option_id option;
    const char *path;
};

/* An output may replace the file that a run starts from only with its like: --save a table or a
 * world that was loaded, and --checkpoint one that was resumed. */
static bool may_be_same(enum option_id first, enum option_id second) {
    return (first == OPTION_SAVE && (second == OPTION_LOAD || second == OPTION_SCENE)) ||
           (first == OPTION_CHECKPOINT && second == OPTION_RESUME);
}

static bool check_distinct_files(const struct job *job, struct error *error) {
    static const enum option_id others[] = {OPTION_CHECKPOINT, OPTION_LOG,    OPTION_RECORD,
                                            OPTION_LOAD,       OPTION_RESUME, OPTION_SCENE};
    const struct options *options = job->options;
    struct named_file files[OPTIONS_MAX_SAVES + COUNT_OF(others)];
    size_t count = 0;
    for (size_t i = 0; i < options->save_count; i++)
        if (strcmp(options->saves[i], "-") != 0)
            files[count++] = (struct named_file){OPTION_SAVE, options->saves[i]};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (options->text[others[i]] && (others[i] != OPTION_SCENE || job->request.world_path))
            files[count++] = (struct named_file){others[i], options->text[others[i]]};
    for (size_t i = 0; i < count; i++) {
        const char *name = option_table[files[i].option].name;
        for (size_t j = i + 1; j < count; j++)
            if (!may_be_same(files[i].option, files[j].option) &&
                output_same_file(files[i].path, files[j].path))
                return error_usage(error, "--%s and --%s need two different files", name,
                                   option_table[files[j].option].name);
        for (size_t j = 0; j < options->file_count; j++)
            if (output_same_file(files[i].path, options->files[j]))
                return error_usage(error, "--%s would replace %.200s; name another file", name,
                                   options->files[j]);
    }
    return true;
}

static bool prepare_savers(struct job *job, struct error *error) {
    const struct options *options = job->options;
    bool takes_pictures = false;
    for (size_t i = 0; i < options->save_count; i++) {
        struct saver *saver = &job->savers[job->saver_count++];
        if (!saver_prepare(saver, options, i, job->request.scene, error))
            return false;
        saver->resumption = job->resumption;
        observers_add(&job->outputs, &saver->observer);
        checkpointer_follow(&job->checkpointer, &saver->file);
        takes_pictures |= saver_takes_pictures(saver);
        if (strcmp(saver->path, "-") != 0)
            continue;
        if (job->standard_output || options->given[OPTION_STATS] || options->given[OPTION_FRAME])
            return error_usage(error, "--save - needs standard output to itself; for the metrics "
                                      "use --log FILE");
        job->standard_output = &saver->file;
    }
    if (options->given[OPTION_SAVE_EVERY] && options->save_count == 0)
        return error_usage(error, "--save-every needs a --save FILE");
    return takes_pictures || !options->given[OPTION_AS_CELLS] ||
           error_usage(error, "--as-cells needs a picture or a film to --save");
}

static bool prepare_stats(struct job *job, struct error *error) {
    const struct options *options = job->options;
    const char *log = options->text[OPTION_LOG];
    const enum stats_format format = (enum stats_format)options->choice[OPTION_STATS];
    job->stats = stats_make((struct stats_def){(uint64_t)options->every,
                                               options->given[OPTION_TIMING], job->resumption});
    observers_add(&job->outputs, &job->stats.observer);
    if (options->given[OPTION_STATS]) {
        job->standard_output = stats_add_sink(&job->stats, NULL, format, signals_ending, error);
        if (!job->standard_output)
            return false;
    }
    if (!log)
        return true;
    const struct step_file *file = stats_add_sink(
        &job->stats, log, options->given[OPTION_STATS] ? format : stats_format_of(log),
        signals_ending, error);
    if (file)
        checkpointer_follow(&job->checkpointer, file);
    return file != NULL;
}

static int thread_count(const struct options *options) {
    const double cores = ceil(options_cpu_share(options));
    if (options->given[OPTION_THREADS])
        return (int)options->threads;
    return cores > 0 ? min_int((int)cores, pool_default_threads()) : pool_default_threads();
}

bool job_prepare(struct job *job, const struct options *options, struct error *error) {
    const char *checkpoint = options->text[OPTION_CHECKPOINT];
    *job = (struct job){.options = options};
    if (!request_first(options, &job->request, &job->resumed, &job->resumption, error))
        return false;
    if (options->given[OPTION_PLOT] &&
        !plot_choice_parse(options->text[OPTION_PLOT], job->request.scene, job->request.preset,
                           &job->plot, error))
        return false;
    job->checkpointer = checkpointer_make(checkpoint, job->resumption.in_place);
    if (!simd_choose((enum simd_set)options->choice[OPTION_SIMD], error) ||
        !check_distinct_files(job, error) || !prepare_savers(job, error) ||
        (checkpoint && !output_check(checkpoint, error)) || !prepare_stats(job, error))
        return false;
    job->pool = pool_create(thread_count(options), error);
    return job->pool != NULL;
}

void job_release(struct job *job) {
    for (size_t i = 0; i < job->saver_count; i++)
        saver_release(&job->savers[i]);
    pool_destroy(job->pool);
    stats_close(&job->stats);
    world_scene_close(job->request.world);
    checkpoint_close(job->resumed);
}

bool job_saves_state(const struct job *job) {
    return job->saver_count > 0 || job->options->given[OPTION_CHECKPOINT];
}
