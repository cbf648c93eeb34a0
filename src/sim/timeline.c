#include "kinetty/sim/timeline.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/machine.h"
#include "snapshot.h"

#include <string.h>

enum { MAX_SNAPSHOTS = 256 };

/* Steps take this many times as long as snapshots do, unless the replay would then be too long for
 * a program that was asked to end. */
static const double STEPPING_PER_COPY = 50, MIN_REPLAY_SECONDS = 0.03, MAX_REPLAY_SECONDS = 0.4;

static size_t room_for(const struct timeline *timeline, size_t bytes) {
    return min_size(bytes / max_size(timeline->state_size, 1), MAX_SNAPSHOTS);
}

/* The one that leaves the smallest gap for its age, so that the recent past is the cheapest to
 * reach. The first stays for as long as there is another. */
static size_t least_useful(const struct timeline *timeline, uint64_t now) {
    struct snapshot *const *all = timeline->snapshots.items;
    const size_t count = timeline->snapshots.count;
    size_t chosen = count - 1;
    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        const uint64_t next = i + 1 < count ? all[i + 1]->step : now;
        const double gap = (double)(next - all[i - 1]->step) / (double)(now - all[i]->step + 1);
        if (!all[i]->pinned && gap < least) {
            least = gap;
            chosen = i;
        }
    }
    return chosen;
}

static struct snapshot *detach(struct timeline *timeline, size_t index) {
    struct snapshot **all = timeline->snapshots.items, *snapshot = all[index];
    for (timeline->snapshots.count--; index < timeline->snapshots.count; index++)
        all[index] = all[index + 1];
    return snapshot;
}

void timeline_trim(struct timeline *timeline, size_t bytes) {
    while (timeline->snapshots.count > max_size(room_for(timeline, bytes), 3)) {
        const uint64_t newest = timeline->snapshots.items[timeline->snapshots.count - 1]->step;
        free(detach(timeline, least_useful(timeline, newest)));
    }
}

static void take_snapshot(struct timeline *timeline, struct run *run, bool pinned) {
    const double start = clock_now();
    const size_t size = timeline->state_size = snapshot_size(run);
    size_t room = room_for(timeline, timeline->budget);
    if (room == 0 && timeline->keeps_one)
        room = timeline_can_restore(timeline) || 3 * (double)size < machine_memory_bytes();
    timeline->stepping_due = INFINITY;
    if (room == 0 || !ARRAY_RESERVE(&timeline->snapshots, room))
        return;
    for (size_t i = 0; pinned && i < timeline->snapshots.count; i++)
        timeline->snapshots.items[i]->pinned = false;
    struct snapshot *old = timeline->snapshots.count < room
                               ? NULL
                               : detach(timeline, least_useful(timeline, run->context.step));
    struct snapshot *snapshot = realloc(old, size);
    if (!snapshot) {
        free(old);
        return;
    }
    snapshot_take(snapshot, size, run);
    snapshot->edits = timeline->applied;
    snapshot->pinned = pinned;
    timeline->snapshots.items[timeline->snapshots.count++] = snapshot;
    const double stepping = fmax(STEPPING_PER_COPY * (clock_now() - start), MIN_REPLAY_SECONDS);
    timeline->stepping_due = run->stepping_seconds +
                             (timeline->keeps_one ? fmin(stepping, MAX_REPLAY_SECONDS) : stepping);
}

/* Between gestures if it can be, so that undoing one finds the snapshot still valid. */
static bool snapshot_is_due(const struct timeline *timeline, const struct run *run) {
    const double delay = run->context.held.down ? MAX_REPLAY_SECONDS : 0;
    return run->stepping_seconds >= timeline->stepping_due + delay;
}

static bool apply(struct run *run, const struct edit *edit, struct error *error) {
    if (edit->kind == EDIT_PARAM)
        return run_parse_param(run, edit->param.row, edit->param.text, error);
    if (edit->tool.tool >= run->scene->tool_count)
        return error_fail(error, "%s has no such tool", run->scene->name);
    run_use_tool(run, &edit->tool);
    return true;
}

/* The journal's entries up to `end` that belong to the present step. */
static void repeat_edits(struct timeline *timeline, struct run *run, size_t end) {
    const struct journal_entry *journal = timeline->journal.items;
    while (timeline->applied < end && journal[timeline->applied].step == run->context.step)
        apply(run, &journal[timeline->applied++].edit, &(struct error){0});
}

static bool is_due(const struct observer *observer, const struct run *run) {
    const struct timeline *timeline = (const struct timeline *)observer;
    return snapshot_is_due(timeline, run) || timeline->applied < timeline->journal.count;
}

static bool observe(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error) {
    (void)error;
    struct timeline *timeline = (struct timeline *)observer;
    if (run->scene->plays_frames)
        timeline->stepping_due = INFINITY;
    if ((event == RUN_OPENED || event == RUN_STEPPED) && snapshot_is_due(timeline, run))
        take_snapshot(timeline, run, false);
    if (event == RUN_STEPPED)
        repeat_edits(timeline, run, timeline->journal.count);
    return true;
}

struct timeline timeline_make(size_t budget, bool keeps_one) {
    return (struct timeline){{is_due, observe}, budget, keeps_one};
}

void timeline_free(struct timeline *timeline) {
    for (size_t i = 0; i < timeline->snapshots.count; i++)
        free(timeline->snapshots.items[i]);
    ARRAY_FREE(&timeline->snapshots);
    ARRAY_FREE(&timeline->journal);
}

static bool builds(const struct run *run, const struct edit *edit) {
    return edit->kind == EDIT_TOOL && run->scene->tools[edit->tool.tool].builds;
}

static bool record(struct timeline *timeline, struct run *run, const struct edit *edit,
                   struct error *error) {
    if (!ARRAY_RESERVE(&timeline->journal, timeline->journal.count + 1))
        return error_fail(error, "out of memory");
    if (!apply(run, edit, error))
        return false;
    timeline->journal.items[timeline->journal.count++] =
        (struct journal_entry){run->context.step, *edit};
    timeline->applied++;
    if (builds(run, edit) && edit->tool.phase == TOOL_RELEASE)
        take_snapshot(timeline, run, true);
    return true;
}

void timeline_release_tool(struct timeline *timeline, struct run *run) {
    struct edit release = {EDIT_TOOL, .tool = run->context.held.event};
    release.tool.phase = TOOL_RELEASE;
    release.tool.motion = (vec3){0};
    if (run->context.held.down && timeline->applied == timeline->journal.count)
        record(timeline, run, &release, &(struct error){0});
}

void timeline_drop_future(struct timeline *timeline, struct run *run) {
    if (timeline->applied == timeline->journal.count)
        return;
    timeline->journal.count = timeline->applied;
    timeline_release_tool(timeline, run); /* the hand that held it then is not there now */
}

bool timeline_edit(struct timeline *timeline, struct run *run, const struct edit *edit,
                   struct error *error) {
    timeline_drop_future(timeline, run);
    return record(timeline, run, edit, error);
}

static bool can_reach(const struct timeline *timeline, uint64_t step, size_t edits) {
    return timeline_can_restore(timeline) && timeline->snapshots.items[0]->step <= step &&
           timeline->snapshots.items[0]->edits <= edits;
}

static bool lacks_room(const struct timeline *timeline, struct error *error) {
    return error_fail(error, "going back in this run needs --rewind %zu or more",
                      4 * timeline->state_size / 1000000 + 1);
}

/* To this step, with no more than the journal's first `edits` entries. */
static bool go_to(struct timeline *timeline, struct run *run, uint64_t step, size_t edits,
                  struct error *error) {
    if (!can_reach(timeline, step, edits))
        return lacks_room(timeline, error);
    struct snapshot *const *all = timeline->snapshots.items;
    while (all[timeline->snapshots.count - 1]->step > step ||
           all[timeline->snapshots.count - 1]->edits > edits)
        free(all[--timeline->snapshots.count]);
    timeline->applied = all[timeline->snapshots.count - 1]->edits;
    const struct reporter *reporter = run->context.reporter;
    run->context.reporter = NULL; /* it has all been said */
    bool done = snapshot_restore(all[timeline->snapshots.count - 1], run, error);
    while (done && !run->damaged) {
        repeat_edits(timeline, run, edits);
        if (run->context.step == step)
            break;
        done = run_step(run, error) != STEP_FAILED;
        if (done && !run->damaged && snapshot_is_due(timeline, run))
            take_snapshot(timeline, run, false);
    }
    run->context.reporter = reporter;
    return done;
}

bool timeline_rewind(struct timeline *timeline, struct run *run, uint64_t steps,
                     struct error *error) {
    if (!timeline_can_restore(timeline) || room_for(timeline, timeline->budget) == 0)
        return lacks_room(timeline, error);
    const uint64_t available = run->context.step - timeline->snapshots.items[0]->step;
    if (available == 0)
        return error_fail(error, "this is the first step that is kept");
    return go_to(timeline, run, run->context.step - (steps < available ? steps : available),
                 timeline->applied, error);
}

bool timeline_undo(struct timeline *timeline, struct run *run, struct error *error) {
    const struct journal_entry *journal = timeline->journal.items;
    size_t first = timeline->applied;
    if (first == 0)
        return error_fail(error, "nothing to undo");
    do
        first--;
    while (first > 0 && journal[first].edit.kind == EDIT_TOOL &&
           journal[first].edit.tool.phase != TOOL_PRESS);
    if (!go_to(timeline, run, journal[first].step, first, error))
        return false;
    timeline->journal.count = first;
    return true;
}

/* How many entries there are up to the last that builds. */
static size_t end_of_building(const struct timeline *timeline, const struct run *run) {
    size_t end = timeline->applied;
    while (end > 0 && !builds(run, &timeline->journal.items[end - 1].edit))
        end--;
    return end;
}

bool timeline_has_built(const struct timeline *timeline, const struct run *run) {
    return end_of_building(timeline, run) > 0;
}

bool timeline_return_to_built(struct timeline *timeline, struct run *run, struct error *error) {
    const struct param_table table = run->scene->params;
    const struct param_values present = run->context.params;
    const size_t end = end_of_building(timeline, run);
    if (end == 0)
        return error_fail(error, "nothing has been built");
    if (!go_to(timeline, run, timeline->journal.items[end - 1].step, end, error))
        return false;
    timeline->journal.count = end;
    for (size_t row = 0; row < table.count && !run->damaged; row++) {
        struct edit edit = {EDIT_PARAM, .param.row = row};
        param_format_row(table, &present, row, edit.param.text);
        if (present.set_by_user[row] && !param_equal(table, &present, &run->context.params, row) &&
            !record(timeline, run, &edit, error))
            return false;
    }
    return true;
}

bool timeline_recover(struct timeline *timeline, struct run *run, struct error *error) {
    return !run->damaged || go_to(timeline, run, run->context.step, timeline->applied, error);
}
