#include "kinetty/sim/checkpointer.h"

#include "kinetty/base/clock.h"
#include "run_checkpoint.h"

#include <assert.h>

static const double CHECKPOINT_SECONDS = 60;

static bool is_due(const struct observer *observer, const struct run *run) {
    (void)run;
    return clock_now() >= ((const struct checkpointer *)observer)->due;
}

/* Neither a command that lacks --resume nor a key that restarts may cost hours of work. */
static bool keep_better_file(struct checkpointer *keeper, const struct run *run,
                             struct error *error) {
    const struct reporter *reporter = run->context.reporter;
    if (!keeper->owns_file) {
        keeper->kept_foreign = output_has_content(keeper->path);
        return output_back_up(keeper->path, BACKUP_LINK, reporter, error);
    }
    if (keeper->run_number == run->number || keeper->step <= run->context.step ||
        keeper->step < keeper->kept_step)
        return true;
    keeper->kept_step = keeper->step;
    return output_back_up(keeper->path, keeper->kept_foreign ? BACKUP_SECOND : BACKUP_LINK,
                          reporter, error);
}

static bool keep(struct checkpointer *keeper, struct run *run, struct error *error) {
    if (!run_check_finite(run, error) || !keep_better_file(keeper, run, error) ||
        !run_checkpoint_with_marks(run, keeper->path, keeper->files, keeper->file_count, error))
        return false;
    keeper->owns_file = true;
    keeper->run_number = run->number;
    keeper->step = run->context.step;
    return true;
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    struct checkpointer *keeper = (struct checkpointer *)observer;
    /* After a rewind the other files are cut first, and the next step brings this one in line. */
    keeper->due = 0;
    if (event == RUN_OPENED || event == RUN_REWOUND)
        return true;
    const bool kept = keep(keeper, run, error);
    keeper->due = clock_now() + CHECKPOINT_SECONDS;
    if (kept || !run->context.on_screen || event == RUN_ENDED || event == RUN_INTERRUPTED)
        return kept;
    /* Whoever watches can free some space, and the run is still there. */
    report_note(run->context.reporter, "%s", error->message);
    return true;
}

struct checkpointer checkpointer_make(const char *path, bool is_resumed_file) {
    return (struct checkpointer){{is_due, observe}, path, .owns_file = is_resumed_file};
}

void checkpointer_follow(struct checkpointer *checkpointer, const struct step_file *file) {
    assert(checkpointer->file_count < COUNT_OF(checkpointer->files));
    checkpointer->files[checkpointer->file_count++] = file;
}
