/* A simulation shows its state to a visitor as named arrays. That one list serves checkpoints and
 * the check for non-finite values. Names and types are part of the checkpoint format. */
#ifndef KINETTY_BASE_STATE_H
#define KINETTY_BASE_STATE_H

#include "kinetty/base/vec.h"

/* The values are stored in checkpoints. */
enum state_type {
    STATE_U8 = 1,
    STATE_I32 = 2,
    STATE_U32 = 3,
    STATE_U64 = 4,
    STATE_F32 = 5,
    STATE_F64 = 6,
};

struct state_field {
    const char *name;
    enum state_type type;
    void *data;
    size_t count;
};

struct state_visitor {
    void (*visit)(struct state_visitor *visitor, struct state_field field);
};

/* clang-format off */
#define STATE_TYPE_OF(pointer) _Generic((pointer), \
    uint8_t *: STATE_U8, int32_t *: STATE_I32, uint32_t *: STATE_U32, uint64_t *: STATE_U64, \
    float *: STATE_F32, vec3 *: STATE_F32, double *: STATE_F64)
#define STATE_PARTS_OF(pointer) _Generic((pointer), vec3 *: (size_t)3, default: (size_t)1)
/* clang-format on */

/* `count` is what was allocated: it must be the same in a freshly created scene, as that is what a
 * checkpoint is poured into. A count that changes during a run is a field of its own. */
#define STATE_VISIT(visitor, name, pointer, count)                                        \
    (visitor)->visit(visitor, (struct state_field){name, STATE_TYPE_OF(pointer), pointer, \
                                                   STATE_PARTS_OF(pointer) * (count)})

size_t state_type_size(enum state_type type);
bool state_field_is_finite(struct state_field field);

#endif
