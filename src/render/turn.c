#include "kinetty/render/turn.h"

struct turned_batch {
    struct display_batch batch;
    struct turn back;
};

/* To turn the subject is to turn the camera the other way. */
static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct turned_batch *turned = data;
    struct projection seen = *projection;
    seen.eye = turn_point(&turned->back, seen.eye);
    seen.right = turn_vector(&turned->back, seen.right);
    seen.up = turn_vector(&turned->back, seen.up);
    seen.forward = turn_vector(&turned->back, seen.forward);
    turned->batch.paint(turned->batch.data, &seen, canvas);
}

static struct framing turned_framing(struct framing framing, const struct turn *turn) {
    const vec3 size = framing.half_size, axes[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    framing.center = turn_point(turn, framing.center);
    framing.half_size = (vec3){0, 0, 0};
    for (size_t n = 0; n < COUNT_OF(axes); n++) {
        const vec3 axis = turn_vector(turn, axes[n]);
        framing.half_size = vec3_add(framing.half_size, vec3_max(axis, vec3_scale(axis, -1)));
    }
    return framing;
}

void turn_display_list(struct display_list *list, struct turn turn) {
    struct turned_batch *turned = DISPLAY_NEW(list, struct turned_batch, list->batches.count);
    for (size_t n = 0; turned && n < list->batches.count; n++) {
        turned[n] = (struct turned_batch){list->batches.items[n], turn_inverse(turn)};
        list->batches.items[n].paint = paint;
        list->batches.items[n].data = &turned[n];
    }
    list->framing = turned_framing(list->framing, &turn);
}
