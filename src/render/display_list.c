#include "kinetty/render/display_list.h"

#include <assert.h>
#include <string.h>

void display_list_clear(struct display_list *list) {
    scratch_reset(&list->memory);
    list->batches.count = 0;
    list->ramp = NULL;
    list->units = (struct picture_units){.length = 1};
    list->first_look = (struct first_look){0};
    list->framing = (struct framing){.half_size = {1, 1, 1}, .round = true};
}

void display_list_free(struct display_list *list) {
    scratch_free(&list->memory);
    ARRAY_FREE(&list->batches);
}

void *display_list_add(struct display_list *list, enum paint_pass pass, painter *paint,
                       const void *data, size_t size) {
    assert(paint && pass <= PASS_OVERLAY);
    void *copy = scratch_allocate(&list->memory, 1, size);
    if (!copy)
        return NULL;
    memcpy(copy, data, size);
    return ARRAY_PUSH(&list->batches, (struct display_batch){pass, paint, copy}) ? copy : NULL;
}

void display_list_paint(const struct display_list *list, const struct projection *projection,
                        struct canvas *canvas) {
    if (list->ramp)
        canvas->ramp = list->ramp;
    for (enum paint_pass pass = PASS_OPAQUE; pass <= PASS_OVERLAY; pass++)
        for (size_t i = 0; i < list->batches.count; i++)
            if (list->batches.items[i].pass == pass)
                list->batches.items[i].paint(list->batches.items[i].data, projection, canvas);
}
