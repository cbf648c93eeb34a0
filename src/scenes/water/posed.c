/* Shows a tilted tank by tilting the camera the other way, so that every shape, and above all the
 * liquid's grid, can stay upright in the tank's own frame. */
#include "water.h"

struct posed_batch {
    struct pose pose;
    struct display_batch batch;
};

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct posed_batch *posed = data;
    struct projection own = *projection;
    own.eye = pose_point_in(&posed->pose, projection->eye);
    own.right = pose_direction_in(&posed->pose, projection->right);
    own.up = pose_direction_in(&posed->pose, projection->up);
    own.forward = pose_direction_in(&posed->pose, projection->forward);
    posed->batch.paint(posed->batch.data, &own, canvas);
}

void water_pose_batches(struct display_list *list, struct pose pose) {
    struct posed_batch *posed = DISPLAY_NEW(list, struct posed_batch, list->batch_count);
    for (size_t i = 0; posed && i < list->batch_count; i++) {
        posed[i] = (struct posed_batch){pose, list->batches[i]};
        list->batches[i] = (struct display_batch){list->batches[i].pass, paint, &posed[i]};
    }
}
