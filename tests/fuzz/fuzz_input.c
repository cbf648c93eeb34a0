/* Whatever a terminal sends, the decoder stays in bounds and recovers after a pause. */
#include "kinetty/term/identity.h"
#include "kinetty/term/input.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct input_decoder decoder = {0};
    struct identity identity = {0};
    struct input inputs[INPUT_MAX_AT_ONCE];
    for (size_t i = 0; i < size; i++) {
        const size_t count = input_feed(&decoder, bytes[i], 0, inputs);
        if (count > 0 && inputs[0].kind == INPUT_REPLY)
            identity_learn(&identity, inputs[0].reply, 80, 24);
        if (count > 0 && inputs[0].kind == INPUT_MOUSE &&
            (inputs[0].mouse.column < 0 || inputs[0].mouse.row < 0))
            abort();
    }
    if (input_feed(&decoder, 'q', 2, inputs) != 1 || inputs[0].key != 'q')
        abort();
    return 0;
}
