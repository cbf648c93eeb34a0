#include "stats_line.h"

#include "kinetty/scenes/registry.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { VALUE_SIZE = 48, FIELD_OVERHEAD = VALUE_SIZE + 8, OTHER_FIELDS = 6 };

struct line_buffer {
    char *start, *end;
    enum stats_format format;
    bool is_header;
};

static void put(struct line_buffer *line, const char *text) {
    line->end = stpcpy(line->end, text);
}

/* A world's names come from its user. Whatever a format would have to quote becomes '_', so that
 * a name is the same in all three, and is never a formula to a spreadsheet. */
static void put_name(struct line_buffer *line, const char *name) {
    for (const char *at = name; *at; at++) {
        const unsigned char c = (unsigned char)*at;
        const bool plain = isalnum(c) || c >= 0x80 || c == '.' || (at > name && strchr("+-:", c));
        *line->end++ = (char)(plain ? c : '_');
    }
}

static void put_field(struct line_buffer *line, const char *name, const char *value, bool is_word) {
    const bool json = line->format == STATS_JSON, first = line->end == line->start;
    put(line, json ? (first ? "{\"" : ",\"") : first ? "" : line->format == STATS_CSV ? "," : " ");
    if (line->format != STATS_CSV || line->is_header)
        put_name(line, name);
    if (line->is_header)
        return;
    put(line, json ? (is_word ? "\":\"" : "\":") : line->format == STATS_CSV ? "" : "=");
    (is_word ? put_name : put)(line, value);
    put(line, json && is_word ? "\"" : "");
}

static void put_number(struct line_buffer *line, const char *name, double value) {
    char text[VALUE_SIZE] = "";
    if (!line->is_header)
        snprintf(text, sizeof text, "%.12g", value == 0 ? 0 : value);
    put_field(line, name, text, false);
}

static void put_timing(struct line_buffer *line, const struct sample *sample) {
    char text[VALUE_SIZE];
    struct tm utc;
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&sample->taken.tv_sec, &utc));
    text_append(text, sizeof text, ".%03ldZ", sample->taken.tv_nsec / 1000000);
    put_field(line, "ts", text, true);
    snprintf(text, sizeof text, "%.6g", sample->step_seconds * 1000);
    put_field(line, "step_ms", text, false);
}

static void put_metrics(struct line_buffer *line, const struct run *run, size_t first, size_t end) {
    const struct scene *scene = run->scene;
    for (size_t i = first; i < end; i++)
        if (scene_has_metric(scene, run->context.preset, i))
            put_number(line, scene->metrics[i].name, run->readings.value[i]);
}

static void put_start(struct line_buffer *line, const struct run *run) {
    put_field(line, "scene", run->scene->name, true);
    put_field(line, "preset", run->scene->presets[run->context.preset].name, true);
    put_field(line, "step", "", false);
}

const char *stats_line_start(const struct run *run, enum stats_format format,
                             char start[STATS_START_SIZE]) {
    assert(strlen(run->scene->presets[run->context.preset].name) < STATS_START_SIZE / 2);
    put_start(&(struct line_buffer){start, start, format, false}, run);
    return start;
}

static const char *put_sample(struct line_buffer line, const struct sample *sample) {
    const struct run *run = sample->run;
    char step[VALUE_SIZE];
    snprintf(step, sizeof step, "%" PRIu64, run->context.step);
    put_start(&line, run);
    put(&line, line.is_header ? "" : step);
    put_number(&line, "time", run->context.time);
    const size_t count = run->scene->metric_count,
                 before = count - run->scene->metrics_after_timing;
    put_metrics(&line, run, 0, before);
    if (sample->timing)
        put_timing(&line, sample);
    put_metrics(&line, run, before, count);
    put(&line, line.format == STATS_JSON ? "}\n" : "\n");
    return line.start;
}

size_t stats_line_size(const struct run *run) {
    const struct scene *scene = run->scene;
    size_t size = strlen(scene->name) + strlen(scene->presets[run->context.preset].name) +
                  2 * (size_t)OTHER_FIELDS * FIELD_OVERHEAD;
    for (size_t i = 0; i < scene->metric_count; i++)
        size += strlen(scene->metrics[i].name) + FIELD_OVERHEAD;
    return size;
}

const char *stats_line_format(const struct sample *sample, enum stats_format format, char *line) {
    return put_sample((struct line_buffer){line, line, format, false}, sample);
}

const char *stats_line_header(const struct sample *sample, char *line) {
    return put_sample((struct line_buffer){line, line, STATS_CSV, true}, sample);
}
