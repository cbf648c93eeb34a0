/* The observer that writes samples of a run's metrics, one whole line at a time. */
#ifndef KINETTY_SIM_STATS_H
#define KINETTY_SIM_STATS_H

#include "kinetty/sim/advance.h"
#include "kinetty/sim/step_file.h"

enum stats_format { STATS_LOGFMT, STATS_JSON, STATS_CSV, STATS_FORMAT_COUNT };
enum { STATS_MAX_SINKS = 2 };

extern const char *const stats_format_names[STATS_FORMAT_COUNT];

struct stats_sink {
    struct step_file file;
    enum stats_format format;
    bool continues; /* the lines of the run before it was resumed */
    char *header;   /* the CSV header in force, or NULL */
};

struct stats_def {
    uint64_t every; /* 0 for about a line a second at speed 1 */
    bool timing;
    struct resumption resumption; /* of the first run */
};

struct stats {
    struct observer observer;
    struct stats_def def;
    struct stats_sink sinks[STATS_MAX_SINKS];
    size_t sink_count;
    struct scratch memory; /* for the line */
    uint64_t steps_taken;  /* the run's, at the last line */
    double stepping_seconds;
};

struct stats stats_make(struct stats_def def);

/* Appends to the file, or with NULL writes to standard output. Returns NULL on an error. */
struct step_file *stats_add_sink(struct stats *stats, const char *path, enum stats_format format,
                                 int (*must_end)(void), struct error *error);
void stats_close(struct stats *stats);

/* JSON or CSV if the name's ending says so, else logfmt. */
enum stats_format stats_format_of(const char *path);

#endif
