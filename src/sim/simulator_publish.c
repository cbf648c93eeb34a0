#include "simulator.h"

#include "kinetty/base/clock.h"

#include <string.h>

static const double NOTE_BURST_SECONDS = 2;

static void publish(struct simulator *sim, bool with_picture) {
    struct mailbox *mailbox = sim->mailbox;
    struct runner_status *status = &sim->status;
    const struct cached_run *present = sim->present;
    if (present) {
        const struct run *run = present->run;
        status->params = run->context.params;
        status->slab = run->context.slab;
        status->step = run->context.step;
        status->framing = run->context.framing;
        status->time = run->context.time;
        status->has_edits = present->timeline.applied > 0;
        status->oldest_number = run_cache_oldest_number(present);
        status->has_built = timeline_has_built(&present->timeline, run);
        memcpy(status->title, run->context.title, sizeof status->title);
        memcpy(status->warning, run->warning, sizeof status->warning);
    }
    pthread_mutex_lock(&mailbox->lock);
    mailbox->status = *status;
    mailbox->steps_are_short = sim->steps_are_short;
    mailbox->can_recover = present && timeline_can_restore(&present->timeline);
    mailbox->is_irreplaceable = present && cached_run_is_irreplaceable(present);
    mailbox->status_is_new = true;
    if (with_picture) {
        struct picture_slot *drawn = mailbox->drawing;
        mailbox->drawing = mailbox->middle;
        mailbox->middle = drawn;
        mailbox->middle_is_new = true;
    }
    pthread_mutex_unlock(&mailbox->lock);
    mailbox->setup.wake();
}

void simulator_publish(struct simulator *sim) {
    publish(sim, false);
}

void simulator_publish_picture(struct simulator *sim) {
    struct picture_slot *slot = sim->mailbox->drawing;
    const struct cached_run *present = sim->present;
    if (sim->stages_shown > 0 &&
        !run_draw_stage(present->run, sim->stages_shown - 1, &slot->list)) {
        sim->stages_shown = 0;
        if (present->run->damaged)
            return;
        report_note(&sim->reporter, "there are no stages to show here");
    }
    if (sim->stages_shown == 0)
        run_draw(present->run, &slot->list);
    trace_fill_plot(&present->trace, run_cache_previous_trace(present), present->run->scene,
                    sim->plot, &slot->plot);
    slot->start_count = sim->status.start_count;
    publish(sim, true);
}

void simulator_publish_readings(struct simulator *sim) {
    struct readings_slot *slot = &sim->mailbox->posted_readings;
    const struct readings from = sim->present->run->readings;
    const size_t count = sim->present->run->scene->metric_count;
    pthread_mutex_lock(&sim->mailbox->lock);
    scratch_reset(&slot->memory);
    slot->readings = (struct readings){SCRATCH_NEW(&slot->memory, double, count),
                                       SCRATCH_NEW(&slot->memory, enum health, count)};
    slot->start_count = 0;
    if (slot->readings.value && slot->readings.health) {
        memcpy(slot->readings.value, from.value, count * sizeof *from.value);
        memcpy(slot->readings.health, from.health, count * sizeof *from.health);
        slot->start_count = sim->status.start_count;
    }
    pthread_mutex_unlock(&sim->mailbox->lock);
}

static void take_note(void *listener, const char *text) {
    struct simulator *sim = listener;
    /* Notes come in bursts, and each would hide the one before. */
    if (clock_now() > sim->burst_end)
        sim->status.note[0] = '\0';
    sim->burst_end = clock_now() + NOTE_BURST_SECONDS;
    text_append(sim->status.note, sizeof sim->status.note, "%s%s", *sim->status.note ? "; " : "",
                text);
    sim->status.note_count++;
    publish(sim, false);
}

static bool take_progress(void *listener, const char *activity, double fraction) {
    struct simulator *sim = listener;
    char text[sizeof sim->status.progress];
    snprintf(text, sizeof text, "%.60s %.0f%%", activity, 100 * fraction);
    text_sanitize(text);
    if (sim->status.phase == PHASE_BUILDING && strcmp(text, sim->status.progress) != 0) {
        memcpy(sim->status.progress, text, sizeof text);
        publish(sim, false);
    }
    return !pool_canceled(sim->mailbox->setup.pool);
}

struct reporter simulator_reporter(struct simulator *sim) {
    return (struct reporter){take_note, take_progress, sim};
}
