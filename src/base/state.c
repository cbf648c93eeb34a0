#include "kinetty/base/state.h"

#include <string.h>

size_t state_type_size(enum state_type type) {
    return type == STATE_U8 ? 1 : type == STATE_U64 || type == STATE_F64 ? 8 : 4;
}

/* x * 0 is zero unless x is infinite or NaN; summed in lanes, the test runs at memory speed. */
static bool floats_are_finite(const float *values, size_t count) {
    typedef float lanes __attribute__((vector_size(16)));
    lanes even = {0}, odd = {0};
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        lanes first, second;
        memcpy(&first, values + i, sizeof first);
        memcpy(&second, values + i + 4, sizeof second);
        even += first * 0;
        odd += second * 0;
    }
    even += odd;
    float sum = even[0] + even[1] + even[2] + even[3];
    for (; i < count; i++)
        sum += values[i] * 0;
    return sum == 0;
}

static bool doubles_are_finite(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

bool state_field_is_finite(struct state_field field) {
    if (field.type == STATE_F32)
        return floats_are_finite(field.data, field.count);
    return field.type != STATE_F64 || doubles_are_finite(field.data, field.count);
}
