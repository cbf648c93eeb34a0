#include "snapshot.h"

#include <assert.h>
#include <string.h>

struct copier {
    struct state_visitor visitor;
    struct snapshot *snapshot; /* NULL to count only */
    bool restores;
    size_t offset;
};

static void copy_field(struct state_visitor *visitor, struct state_field field) {
    struct copier *copier = (struct copier *)visitor;
    const size_t size = field.count * state_type_size(field.type), offset = copier->offset;
    copier->offset += size;
    if (!copier->snapshot || size == 0)
        return;
    assert(copier->offset <= copier->snapshot->size);
    unsigned char *kept = copier->snapshot->bytes + offset;
    memcpy(copier->restores ? field.data : kept, copier->restores ? kept : field.data, size);
}

static size_t copy_state(struct snapshot *snapshot, struct run *run, bool restores) {
    struct copier copier = {{copy_field}, snapshot, restores, 0};
    run->scene->visit(run->state, &copier.visitor);
    return copier.offset;
}

size_t snapshot_size(struct run *run) {
    return sizeof(struct snapshot) + copy_state(NULL, run, false);
}

void snapshot_take(struct snapshot *snapshot, size_t size, struct run *run) {
    const struct scene_context *context = &run->context;
    *snapshot = (struct snapshot){context->step,
                                  run->epoch_step,
                                  context->time,
                                  run->epoch_time,
                                  context->params,
                                  context->held,
                                  .size = size - sizeof *snapshot};
    copy_state(snapshot, run, false);
}

bool snapshot_restore(struct snapshot *snapshot, struct run *run, struct error *error) {
    struct scene_context *context = &run->context;
    context->step = snapshot->step;
    context->time = snapshot->time;
    context->params = snapshot->params;
    context->held = snapshot->held;
    run->epoch_step = snapshot->epoch_step;
    run->epoch_time = snapshot->epoch_time;
    run->damaged = run->measured.is_current = false;
    copy_state(snapshot, run, true);
    const bool restored = !run->scene->restore || run->scene->restore(run->state, error);
    run->damaged = pool_canceled(context->pool);
    return restored || run->damaged;
}
