#include "stats_log.h"

#include "kinetty/base/text.h"

#include "stats_line.h"

#include <string.h>

static bool is_header(const char *line) {
    return text_starts_with(line, "scene,preset,");
}

enum tail { TAIL_OF_THIS_STEP, TAIL_OF_LATER_STEPS, TAIL_OF_OTHER_RUNS };

/* Whose the lines are, from here to the end. */
static enum tail read_tail(FILE *log, const struct run *run, enum stats_format format) {
    char start[STATS_START_SIZE], *line = NULL;
    const size_t length = strlen(stats_line_start(run, format, start));
    enum tail tail = TAIL_OF_THIS_STEP;
    uint64_t earliest = run->context.step;
    size_t size = 0;
    for (ssize_t read; tail != TAIL_OF_OTHER_RUNS && (read = getline(&line, &size, log)) > 0;) {
        if (is_header(line) || line[read - 1] != '\n')
            continue;
        const bool ours = strncmp(line, start, length) == 0;
        const uint64_t step = ours ? strtoull(line + length, NULL, 10) : 0;
        if (!ours || step < earliest)
            tail = TAIL_OF_OTHER_RUNS;
        else if (step > run->context.step)
            tail = TAIL_OF_LATER_STEPS;
        earliest = step + 1;
    }
    free(line);
    return tail;
}

static bool cut_repeats(struct stats_sink *sink, FILE *log, const struct run *run,
                        struct resumption resumption, struct error *error) {
    struct step_mark mark;
    if (!step_file_find_mark(&sink->file, resumption.checkpoint, &mark) ||
        fseeko(log, (off_t)mark.size, SEEK_SET) != 0)
        return true;
    const enum tail tail = read_tail(log, run, sink->format);
    const bool branches = resumption.changed && !resumption.in_place;
    if (tail == TAIL_OF_OTHER_RUNS || (tail == TAIL_OF_LATER_STEPS && branches))
        return true;
    sink->continues = mark.size > 0;
    return step_file_resume(&sink->file, run, mark,
                            tail == TAIL_OF_LATER_STEPS && !resumption.in_place, error);
}

static void recall_header(struct stats_sink *sink, FILE *log) {
    char *line = NULL;
    rewind(log);
    for (size_t size = 0; getline(&line, &size, log) > 0;) {
        if (is_header(line)) {
            free(sink->header);
            sink->header = strdup(line);
        }
    }
    free(line);
}

bool stats_log_prepare(struct stats_sink *sink, const struct run *run, struct resumption resumption,
                       struct error *error) {
    step_file_begin_run(&sink->file);
    sink->continues = false;
    FILE *log = sink->file.is_regular ? fopen(sink->file.name, "r") : NULL;
    if (!log)
        return true;
    const bool cut = cut_repeats(sink, log, run, resumption, error);
    fflush(log); /* what it has read ahead may be gone */
    if (sink->format == STATS_CSV && !sink->header)
        recall_header(sink, log);
    const bool unfinished = fseeko(log, -1, SEEK_END) == 0 && getc(log) != '\n';
    fclose(log);
    if (!cut || !unfinished)
        return cut;
    const bool ended = step_file_append(&sink->file, run, "\n", 1, error);
    step_file_begin_run(&sink->file);
    return ended;
}
