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
static bool keep_better_file(struct checkpointer *checkpointer, const struct run *run,
                             struct error *error) {
    const struct reporter *reporter = run->context.reporter;
    if (!checkpointer->owns_file) {
        checkpointer->kept_foreign = output_has_content(checkpointer->path);
        return output_back_up(checkpointer->path, BACKUP_LINK, reporter, error);
    }
    if (checkpointer->run_number == run->number || checkpointer->step <= run->context.step ||
        checkpointer->step < checkpointer->kept_step)
        return true;
    checkpointer->kept_step = checkpointer->step;
    return output_back_up(checkpointer->path,
                          checkpointer->kept_foreign ? BACKUP_SECOND : BACKUP_LINK, reporter,
                          error);
}

static bool keep(struct checkpointer *checkpointer, struct run *run, struct error *error) {
    if (!run_check_finite(run, error) || !keep_better_file(checkpointer, run, error) ||
        !run_checkpoint_with_marks(run, checkpointer->path, checkpointer->files,
                                   checkpointer->file_count, error))
        return false;
    checkpointer->owns_file = true;
    checkpointer->run_number = run->number;
    checkpointer->step = run->context.step;
    return true;
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    struct checkpointer *checkpointer = (struct checkpointer *)observer;
    /* After a rewind the other files are cut first, and the next step brings this one in line. */
    checkpointer->due = 0;
    if (event == RUN_OPENED || event == RUN_REWOUND)
        return true;
    const bool kept = keep(checkpointer, run, error);
    checkpointer->due = clock_now() + CHECKPOINT_SECONDS;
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
