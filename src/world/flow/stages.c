/* The divergence after each stage of a step, on one scale, so that it is seen to come and go. */
#include "internal.h"

#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"

#include <stdio.h>

static const rgb PRESENT_COLOR = {1, 0.85F, 0.3F}, OTHER_COLOR = {0.4F, 0.42F, 0.46F};
static const rgb EDGE_COLOR = {0.16F, 0.22F, 0.34F};

/* Per second, less what is meant. */
static float divergence_in(const void *context, int i, int j, int k) {
    const struct grid_flow *flow = context;
    const struct grid *grid = flow->grid;
    const ptrdiff_t at = grid_index(grid, i, j, k);
    if (!flow_fills_cell(flow, at))
        return NAN;
    float outflow = 0;
    for (int axis = 0; axis < GRID_AXES; axis++)
        outflow +=
            flow_face_flux(flow, axis, at + grid->stride[axis]) - flow_face_flux(flow, axis, at);
    return outflow / grid->spacing - (flow->expansion ? flow->expansion[at] : 0);
}

static float rms_divergence(const struct grid_flow *flow) {
    double squares = 0, count = 0;
    for (int k = 0; k < flow->grid->size[GRID_Z]; k++)
        for (int j = 0; j < flow->grid->size[GRID_Y]; j++)
            for (int i = 0; i < flow->grid->size[GRID_X]; i++) {
                const double divergence = divergence_in(flow, i, j, k);
                squares += isnan(divergence) ? 0 : divergence * divergence;
                count += !isnan(divergence);
            }
    return (float)sqrt(squares / fmax(count, 1));
}

static void add_key(const struct stage_view *stages) {
    struct key_entry *entries = labels_add_key(stages->list, STAGE_COUNT + 1);
    if (!entries)
        return;
    entries[0] = (struct key_entry){OTHER_COLOR, .text = "  stage      RMS divergence"};
    for (int n = 0; n < STAGE_COUNT; n++) {
        struct key_entry *entry = &entries[n + 1];
        *entry = (struct key_entry){n == stages->shown ? PRESENT_COLOR : OTHER_COLOR};
        text_append(entry->text, sizeof entry->text, "%c %-10s", n == stages->shown ? '>' : ' ',
                    stages->names[n]);
        if (n <= stages->shown)
            text_append(entry->text, sizeof entry->text, " %.2g/s", stages->divergence[n]);
    }
}

static void draw_stage(const struct world *world, struct flow_view *view,
                       struct stage_view *stages) {
    const struct flow_slice slice =
        flow_slice_add(stages->list, view->flow.grid, world->context->slab, COLORMAP_DIVERGING,
                       divergence_in, &view->flow);
    stages->values = slice.values;
    stages->value_count = slice.count;
    stages->list->framing = world_framing(world);
    lines_add_box(stages->list, world->room.low, world->room.high, EDGE_COLOR);
    view->flow.has_slice = true;
    flow_draw_arrows(view, stages->list);
}

void flow_stage_done(struct world *world, const struct world_part *part, const char *name) {
    struct stage_view *stages = world->context->stage_view;
    struct flow_view view;
    if (!stages || stages->done == STAGE_COUNT ||
        !flow_view_make(world, world->context->slab, &view) || view.part != part)
        return;
    stages->names[stages->done] = name;
    stages->divergence[stages->done] = rms_divergence(&view.flow);
    if (stages->done++ == stages->shown)
        draw_stage(world, &view, stages);
    if (stages->done < STAGE_COUNT)
        return;
    float largest = 0;
    for (int n = 0; n < STAGE_COUNT; n++)
        largest = max_float(stages->divergence[n], largest);
    const float end = flow_round_up(3 * largest);
    const struct color_scale scale = color_scale_make(COLORMAP_DIVERGING, -end, end, false);
    flow_slice_scale((struct flow_slice){stages->values, stages->value_count}, stages->list,
                     "divergence, 1/s", &scale);
    add_key(stages);
}
