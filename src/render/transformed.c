#include "kinetty/render/transformed.h"

struct moved_batch {
    struct display_batch batch;
    struct transform back;
};

/* To move the subject is to move the camera the other way. */
static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct moved_batch *moved = data;
    struct projection seen = *projection;
    seen.eye = transform_point(&moved->back, seen.eye);
    seen.right = transform_vector(&moved->back, seen.right);
    seen.up = transform_vector(&moved->back, seen.up);
    seen.forward = transform_vector(&moved->back, seen.forward);
    moved->batch.paint(moved->batch.data, &seen, canvas);
}

static struct framing moved_framing(struct framing framing, const struct transform *transform) {
    const vec3 size = framing.half_size, axes[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    framing.center = transform_point(transform, framing.center);
    framing.half_size = (vec3){0, 0, 0};
    for (size_t n = 0; n < COUNT_OF(axes); n++) {
        const vec3 axis = transform_vector(transform, axes[n]);
        framing.half_size = vec3_add(framing.half_size, vec3_max(axis, vec3_scale(axis, -1)));
    }
    return framing;
}

void display_list_transform(struct display_list *list, const struct transform *transform) {
    struct moved_batch *moved = DISPLAY_NEW(list, struct moved_batch, list->batches.count);
    for (size_t n = 0; moved && n < list->batches.count; n++) {
        moved[n] = (struct moved_batch){list->batches.items[n], transform_inverse(transform)};
        list->batches.items[n].paint = paint;
        list->batches.items[n].data = &moved[n];
    }
    list->framing = moved_framing(list->framing, transform);
}
