#include "kinetty/sim/stats.h"

#include "kinetty/base/clock.h"
#include "stats_line.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const char *const stats_format_names[STATS_FORMAT_COUNT] = {"logfmt", "json", "csv"};

static bool send_line(struct stats_sink *sink, const char *line, struct error *error) {
    for (size_t left = strlen(line); left > 0 && !sink->closed;) {
        const ssize_t written = write(sink->file, line, left);
        if (written >= 0) {
            line += written;
            left -= (size_t)written;
        } else if (errno == EPIPE) {
            sink->closed = true;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = sink->file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return error_fail(error, "cannot write %.300s: %s", sink->name, strerror(errno));
        }
    }
    return true;
}

/* A log can outlive a scene, so it gets a new header whenever the columns change. */
static bool send_header(struct stats_sink *sink, const char *header, struct error *error) {
    if (sink->header && strcmp(header, sink->header) == 0)
        return true;
    free(sink->header);
    sink->header = strdup(header);
    return send_line(sink, header, error);
}

static bool write_sample(struct stats *stats, struct run *run, struct error *error) {
    if (stats->sink_count == 0)
        return true;
    if (!run_measure(run, error))
        return false;
    if (pool_cancelled(run->context.pool))
        return true;
    struct sample sample = {.run = run, .timing = stats->timing};
    clock_gettime(CLOCK_REALTIME, &sample.taken);
    sample.step_seconds = stats->timed_seconds / fmax((double)stats->timed_steps, 1);
    stats->sampled = true;
    stats->timed_steps = 0;
    stats->timed_seconds = 0;
    scratch_reset(&stats->memory);
    char *line = SCRATCH_NEW(&stats->memory, char, stats_line_size(run));
    if (!line)
        return error_fail(error, "out of memory");
    for (struct stats_sink *sink = stats->sinks; sink < stats->sinks + stats->sink_count; sink++)
        if ((sink->format == STATS_CSV &&
             !send_header(sink, stats_line_header(&sample, line), error)) ||
            !send_line(sink, stats_line_format(&sample, sink->format, line), error))
            return false;
    return true;
}

static struct stats_sink *add_sink(struct stats *stats, struct stats_sink sink) {
    assert(stats->sink_count < STATS_MAX_SINKS);
    stats->sinks[stats->sink_count] = sink;
    return &stats->sinks[stats->sink_count++];
}

void stats_add_standard_output(struct stats *stats, enum stats_format format) {
    add_sink(stats, (struct stats_sink){
                        .file = STDOUT_FILENO, .name = "standard output", .format = format});
}

static void recall_last_header(struct stats_sink *sink) {
    static const char start[] = "scene,preset,";
    FILE *log = lseek(sink->file, 0, SEEK_END) > 0 ? fopen(sink->name, "r") : NULL;
    char *line = NULL;
    for (size_t size = 0; log && getline(&line, &size, log) > 0;) {
        if (strncmp(line, start, strlen(start)) == 0) {
            free(sink->header);
            sink->header = strdup(line);
        }
    }
    free(line);
    if (log)
        fclose(log);
}

bool stats_add_log(struct stats *stats, const char *path, enum stats_format format,
                   struct error *error) {
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return error_fail(error, "cannot write %.300s: %s", path, strerror(errno));
    struct stats_sink *sink =
        add_sink(stats, (struct stats_sink){.file = file, .name = path, .format = format});
    if (format == STATS_CSV)
        recall_last_header(sink);
    return true;
}

void stats_close(struct stats *stats) {
    for (size_t i = 0; i < stats->sink_count; i++) {
        if (stats->sinks[i].file != STDOUT_FILENO)
            close(stats->sinks[i].file);
        free(stats->sinks[i].header);
    }
    scratch_free(&stats->memory);
    stats->sink_count = 0;
}

enum stats_format stats_format_of(const char *path) {
    const char *ending = strrchr(path, '.');
    if (ending && strcasecmp(ending, ".csv") == 0)
        return STATS_CSV;
    return ending && strncasecmp(ending, ".json", strlen(".json")) == 0 ? STATS_JSON : STATS_LOGFMT;
}

bool stats_begin(struct stats *stats, struct run *run, struct error *error) {
    stats->timed_steps = 0;
    stats->timed_seconds = 0;
    return write_sample(stats, run, error);
}

static uint64_t steps_between_samples(const struct stats *stats, const struct run *run) {
    if (stats->every > 0)
        return stats->every;
    if (run->scene->plays_frames)
        return 1;
    return (uint64_t)fmin(fmax(round(1 / run_step_seconds(run)), 1), 1e15);
}

enum step_result stats_step(struct stats *stats, struct run *run, struct error *error) {
    const double start = clock_now();
    const enum step_result result = run_step(run, error);
    if (result != STEP_DONE)
        return result;
    stats->timed_seconds += clock_now() - start;
    stats->timed_steps++;
    stats->sampled = false;
    const bool due = run->context.step % steps_between_samples(stats, run) == 0;
    return !due || write_sample(stats, run, error) ? STEP_DONE : STEP_FAILED;
}

bool stats_end(struct stats *stats, struct run *run, struct error *error) {
    return stats->sampled || write_sample(stats, run, error);
}
