#include "kinetty/sim/stats.h"

#include "kinetty/base/path.h"
#include "stats_line.h"
#include "stats_log.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

const char *const stats_format_names[STATS_FORMAT_COUNT] = {"logfmt", "json", "csv"};

/* A last line that takes longer than this is not worth keeping a signal or a key waiting. */
static const double QUICK_SECONDS = 0.2;

/* A log can outlive a scene, so it gets a new header whenever the columns change. */
static bool write_line(struct stats_sink *sink, const struct sample *sample, char *text,
                       struct error *error) {
    char *line = text;
    if (sink->format == STATS_CSV) {
        stats_line_header(sample, text);
        if (!sink->header || strcmp(text, sink->header) != 0) {
            free(sink->header);
            sink->header = strdup(text);
            line += strlen(text);
        }
    }
    stats_line_format(sample, sink->format, line);
    return step_file_append(&sink->file, sample->run, text, strlen(text), error);
}

static bool is_due(const struct observer *observer, const struct run *run) {
    const uint64_t every = ((const struct stats *)observer)->def.every;
    const uint64_t usual = run->scene->plays_frames ? 1 : run_steps_in(run, 1);
    return run->context.step % (every > 0 ? every : usual) == 0;
}

static bool wants_line(const struct stats *stats, const struct stats_sink *sink,
                       const struct run *run, enum run_event event) {
    if (event == RUN_STEPPED)
        return true;
    if (step_file_holds(&sink->file, run))
        return false;
    if (event == RUN_BEGUN)
        return !sink->continues || is_due(&stats->observer, run);
    return event == RUN_ENDED || run->measured.is_current ||
           (run->measured.seconds < QUICK_SECONDS && !run->measured.was_canceled);
}

static bool write_sample(struct stats *stats, struct stats_sink *sink, struct run *run,
                         struct error *error) {
    if (!run_update_readings(run, error))
        return false;
    if (!run->measured.is_current)
        return true;
    struct sample sample = {.run = run, .timing = stats->def.timing};
    clock_gettime(CLOCK_REALTIME, &sample.taken);
    sample.step_seconds = (run->stepping_seconds - stats->stepping_seconds) /
                          fmax((double)(run->steps_taken - stats->steps_taken), 1);
    scratch_reset(&stats->memory);
    char *text = SCRATCH_NEW(&stats->memory, char, 2 * stats_line_size(run));
    return text ? write_line(sink, &sample, text, error) : error_fail(error, "out of memory");
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    struct stats *stats = (struct stats *)observer;
    for (struct stats_sink *sink = stats->sinks; sink < stats->sinks + stats->sink_count; sink++) {
        if (event == RUN_REWOUND)
            step_file_rewind(&sink->file, run);
        else if (event == RUN_OPENED ? !stats_log_prepare(sink, run, stats->def.resumption, error)
                                     : wants_line(stats, sink, run, event) &&
                                           !write_sample(stats, sink, run, error))
            return false;
    }
    stats->def.resumption = (struct resumption){0};
    stats->steps_taken = run->steps_taken;
    stats->stepping_seconds = run->stepping_seconds;
    return true;
}

struct stats stats_make(struct stats_def def) {
    return (struct stats){{is_due, observe}, def};
}

struct step_file *stats_add_sink(struct stats *stats, const char *path, enum stats_format format,
                                 int (*must_end)(void), struct error *error) {
    assert(stats->sink_count < STATS_MAX_SINKS);
    struct stats_sink *sink = &stats->sinks[stats->sink_count++];
    *sink = (struct stats_sink){step_file_make("log", must_end), format};
    return step_file_open(&sink->file, path, error) ? &sink->file : NULL;
}

void stats_close(struct stats *stats) {
    for (size_t i = 0; i < stats->sink_count; i++) {
        step_file_close(&stats->sinks[i].file);
        free(stats->sinks[i].header);
    }
    scratch_free(&stats->memory);
    stats->sink_count = 0;
}

enum stats_format stats_format_of(const char *path) {
    const char *ending = path_extension(path);
    if (strcasecmp(ending, ".csv") == 0)
        return STATS_CSV;
    return strncasecmp(ending, ".json", strlen(".json")) == 0 ? STATS_JSON : STATS_LOGFMT;
}
