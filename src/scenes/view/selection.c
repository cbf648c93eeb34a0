#include "selection.h"

#include "kinds.h"
#include "kinetty/base/random.h"
#include "where.h"

#include <stdio.h>
#include <string.h>

enum { MIN_LUMINOUS_PART = 20 };

/* One row from each stretch, at a random place: a fixed stride would fall in with a lattice. */
size_t selection_sample(const uint32_t *rows, size_t count, uint32_t *picked, size_t limit) {
    const size_t taken = min_size(count, limit);
    struct random random = {0};
    for (uint64_t i = 0, first = 0; i < taken; i++) {
        const uint64_t end = (i + 1) * count / taken;
        picked[i] =
            rows[first + (end - first > 1 ? random_below(&random, (size_t)(end - first)) : 0)];
        first = end;
    }
    return taken;
}

/* The slab, but never so thin that it misses a grid's layers. */
static struct slab effective_slab(const struct view *view) {
    const struct dataset *data = view_data(view);
    struct slab slab = view->slab;
    if (slab_cuts(slab) && data->kind == DATASET_GRID)
        slab.thickness = fmax(slab.thickness, fabs(data->grid.spacing[slab.axis]));
    return slab;
}

static void choose_subject(struct view *view, const size_t by_type[DATASET_MAX_TYPES]) {
    const struct dataset *data = view_data(view);
    struct selection *selection = &view->selection;
    size_t luminous = data->type ? 0 : selection->passing_count;
    for (size_t type = 0; type < data->type_count; type++)
        luminous += data->types[type].dark ? 0 : by_type[type];
    const bool takes_all = view_style_of(view) == STYLE_COLUMN ||
                           luminous <= selection->passing_count / MIN_LUMINOUS_PART;
    for (size_t type = 0; type < DATASET_MAX_TYPES; type++)
        selection->is_subject[type] = takes_all || !data->types[type].dark;
    selection->subject_count = takes_all ? selection->passing_count : luminous;
}

static void sample_subject(struct view *view) {
    const struct dataset *data = view_data(view);
    struct selection *selection = &view->selection;
    const uint32_t *rows = selection->shown.items;
    selection->bounds = view->bounds;
    if (selection->subject_count == data->count || selection->subject_count == 0) {
        selection->sample_count =
            selection_sample(rows, selection->subject_count, selection->sample, BULK_SAMPLES);
        return;
    }
    struct data_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    struct random random = {0};
    for (size_t i = 0, seen = 0; i < selection->passing_count; i++) {
        if (data->type && !selection->is_subject[data->type[rows[i]]])
            continue;
        for (size_t axis = 0; axis < 3; axis++) {
            const double value = dataset_value(data, axis, rows[i]);
            bounds.low[axis] = value < bounds.low[axis] ? value : bounds.low[axis];
            bounds.high[axis] = value > bounds.high[axis] ? value : bounds.high[axis];
        }
        /* Reservoir sampling. */
        const size_t slot = seen < BULK_SAMPLES ? seen : random_below(&random, seen + 1);
        if (slot < BULK_SAMPLES)
            selection->sample[slot] = rows[i];
        selection->sample_count = min_size(++seen, BULK_SAMPLES);
    }
    selection->bounds = bounds;
}

static void cut_to_slab(struct view *view) {
    struct selection *selection = &view->selection;
    const struct slab slab = effective_slab(view);
    uint32_t *rows = selection->shown.items;
    size_t count = slab_cuts(slab) ? 0 : selection->passing_count;
    for (size_t i = count; i < selection->passing_count; i++)
        if (slab_contains(slab, dataset_value(view_data(view), (size_t)slab.axis, rows[i])))
            rows[count++] = rows[i];
    selection->shown.count = count;
}

bool selection_update(struct view *view, struct error *error) {
    const struct dataset *data = view_data(view);
    struct selection *selection = &view->selection;
    const char *tests = scene_text(view->context, VIEW_WHERE);
    struct where where;
    where.count = 0;
    const bool is_valid =
        (data->count == 0 || where_parse(tests, data, &where, error)) &&
        (ARRAY_RESERVE(&selection->shown, data->count) || error_fail(error, "out of memory"));
    if (is_valid && where.count > 0 && strcmp(tests, selection->checked_tests) != 0) {
        where_note_absent_types(&where, data, view->context->reporter);
        snprintf(selection->checked_tests, sizeof selection->checked_tests, "%s", tests);
    }
    bool is_shown[DATASET_MAX_TYPES] = {true};
    size_t by_type[DATASET_MAX_TYPES] = {0}, count = 0;
    for (size_t type = 0; type < data->type_count; type++)
        is_shown[type] = kind_is_shown(view, view->kind_of_type[type]);
    for (size_t row = 0; is_valid && row < data->count; row++) {
        const size_t type = data->type ? data->type[row] : 0;
        if (is_shown[type] && (where.count == 0 || where_passes(&where, data, row))) {
            selection->shown.items[count++] = (uint32_t)row;
            by_type[type]++;
        }
    }
    selection->passing_count = count;
    choose_subject(view, by_type);
    sample_subject(view);
    cut_to_slab(view);
    return is_valid;
}
