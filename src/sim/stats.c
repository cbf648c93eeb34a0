#include "kinetty/sim/stats.h"

#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

const char *const stats_format_names[STATS_FORMAT_COUNT] = {"logfmt", "json", "csv"};

enum { VALUE_SIZE = 48, OTHER_FIELDS = 6 };

/* Names and words come from the scenes' tables alone, so nothing needs escaping. */
struct sample {
    size_t count;
    struct field {
        const char *name;
        char value[VALUE_SIZE];
        bool is_word;
    } fields[METRIC_MAX + OTHER_FIELDS];
};

static char *add_field(struct sample *sample, const char *name, bool is_word) {
    struct field *field = &sample->fields[sample->count++];
    *field = (struct field){.name = name, .is_word = is_word};
    return field->value;
}

static void add_number(struct sample *sample, const char *name, double value) {
    snprintf(add_field(sample, name, false), VALUE_SIZE, "%.12g", value == 0 ? 0 : value);
}

static void add_timing(struct sample *sample, const struct stats *stats) {
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    char *stamp = add_field(sample, "ts", true);
    strftime(stamp, VALUE_SIZE, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    text_append(stamp, VALUE_SIZE, ".%03ldZ", now.tv_nsec / 1000000);
    const double mean = stats->timed_steps ? stats->timed_seconds / (double)stats->timed_steps : 0;
    snprintf(add_field(sample, "step_ms", false), VALUE_SIZE, "%.6g", mean * 1000);
}

static void format_line(const struct sample *sample, enum stats_format format, char *line) {
    for (size_t i = 0; i < sample->count; i++) {
        const struct field *field = &sample->fields[i];
        const char *quote = field->is_word ? "\"" : "";
        if (format == STATS_LOGFMT)
            text_append(line, STATS_LINE_SIZE, "%s%s=%s", i ? " " : "", field->name, field->value);
        else if (format == STATS_JSON)
            text_append(line, STATS_LINE_SIZE, "%s\"%s\":%s%s%s", i ? "," : "{", field->name, quote,
                        field->value, quote);
        else
            text_append(line, STATS_LINE_SIZE, "%s%s", i ? "," : "", field->value);
    }
    text_append(line, STATS_LINE_SIZE, "%s\n", format == STATS_JSON ? "}" : "");
}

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
static bool send_header(struct stats_sink *sink, const struct sample *sample, struct error *error) {
    char header[STATS_LINE_SIZE] = "";
    for (size_t i = 0; i < sample->count; i++)
        text_append(header, sizeof header, "%s%c", sample->fields[i].name,
                    i + 1 < sample->count ? ',' : '\n');
    if (strcmp(header, sink->header) == 0)
        return true;
    memcpy(sink->header, header, sizeof header);
    return send_line(sink, header, error);
}

static bool write_sample(struct stats *stats, struct run *run, struct error *error) {
    struct readings readings;
    if (stats->sink_count == 0)
        return true;
    if (!run_measure(run, &readings, error))
        return false;
    if (pool_cancelled(run->context.pool))
        return true;
    const struct scene *scene = run->scene;
    struct sample sample = {0};
    snprintf(add_field(&sample, "scene", true), VALUE_SIZE, "%s", scene->name);
    snprintf(add_field(&sample, "preset", true), VALUE_SIZE, "%s",
             scene->presets[run->context.preset].name);
    snprintf(add_field(&sample, "step", false), VALUE_SIZE, "%" PRIu64, run->context.step);
    add_number(&sample, "time", run->context.time);
    for (size_t i = 0; i < scene->metric_count; i++)
        if (scene_has_metric(scene, run->context.preset, i))
            add_number(&sample, scene->metrics[i].name, readings.value[i]);
    if (stats->timing)
        add_timing(&sample, stats);
    stats->sampled = true;
    stats->timed_steps = 0;
    stats->timed_seconds = 0;

    for (struct stats_sink *sink = stats->sinks; sink < stats->sinks + stats->sink_count; sink++) {
        char line[STATS_LINE_SIZE] = "";
        format_line(&sample, sink->format, line);
        if ((sink->format == STATS_CSV && !send_header(sink, &sample, error)) ||
            !send_line(sink, line, error))
            return false;
    }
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
    char line[STATS_LINE_SIZE];
    while (log && fgets(line, sizeof line, log))
        if (strncmp(line, start, strlen(start)) == 0)
            memcpy(sink->header, line, sizeof line);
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
    for (size_t i = 0; i < stats->sink_count; i++)
        if (stats->sinks[i].file != STDOUT_FILENO)
            close(stats->sinks[i].file);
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
