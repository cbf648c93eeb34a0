#include "kinetty/render/turn.h"

struct turn turn_about(vec3 pivot, vec3 rotation) {
    const float angle = vec3_length(rotation);
    return (struct turn){pivot, vec3_normalize(rotation), cosf(angle), sinf(angle)};
}

struct turn turn_inverse(struct turn turn) {
    turn.sine = -turn.sine;
    turn.pivot = vec3_add(turn.pivot, turn.shift);
    turn.shift = vec3_scale(turn.shift, -1);
    return turn;
}

/* Rodrigues' formula. */
vec3 turn_vector(const struct turn *turn, vec3 vector) {
    const vec3 along = vec3_scale(turn->axis, vec3_dot(turn->axis, vector));
    return vec3_add_scaled(vec3_lerp(along, vector, turn->cosine), vec3_cross(turn->axis, vector),
                           turn->sine);
}

vec3 turn_point(const struct turn *turn, vec3 point) {
    return vec3_add(vec3_add(turn->pivot, turn->shift),
                    turn_vector(turn, vec3_sub(point, turn->pivot)));
}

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
    struct turned_batch *turned = DISPLAY_NEW(list, struct turned_batch, list->batch_count);
    for (size_t n = 0; turned && n < list->batch_count; n++) {
        turned[n] = (struct turned_batch){list->batches[n], turn_inverse(turn)};
        list->batches[n].paint = paint;
        list->batches[n].data = &turned[n];
    }
    list->framing = turned_framing(list->framing, &turn);
}
