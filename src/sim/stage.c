/* The stage view takes a step in order to look inside it, and then takes it back. So nothing else
 * ever meets a state that is in the middle of a step. */
#include "snapshot.h"

bool run_draw_stage(struct run *run, int stage, struct display_list *list) {
    const size_t size = snapshot_size(run);
    struct error error;
    struct snapshot *snapshot =
        memory_require((double)size, &error, "a snapshot") ? malloc(size) : NULL;
    if (!snapshot)
        return false;
    struct stage_view view = {stage, list};
    snapshot_take(snapshot, size, run);
    display_list_clear(list);
    run->context.stage_view = &view;
    run->scene->step(run->state, &error);
    run->context.stage_view = NULL;
    if (!snapshot_restore(snapshot, run, &error))
        run->damaged = true;
    free(snapshot);
    return view.done == STAGE_COUNT;
}
