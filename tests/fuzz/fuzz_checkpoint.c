/* Any bytes are refused with a message, or can be read in bounds as far as the request for a run.
 * Each input is tried as it is and with a right checksum, which chance would never find. */
#include "kinetty/sim/run.h"
#include "kinetty/world/world_scene.h"
#include "support/seal.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void expect_message(const struct error *error) {
    if (error->kind != ERROR_FAILURE || !error->message[0] || strpbrk(error->message, "\n\033"))
        abort();
}

/* Into exactly the room that checkpoint_count asks for. At most one type fits. */
static void read_as_each_type(const struct checkpoint *checkpoint, const char *name) {
    const size_t count = checkpoint_count(checkpoint, name);
    int fits = 0;
    for (enum state_type type = STATE_U8; type <= STATE_F64; type++) {
        struct error error = {0};
        void *room = malloc(max_size(count * state_type_size(type), 1));
        if (checkpoint_read(checkpoint, (struct state_field){name, type, room, count}, &error))
            fits++;
        else
            expect_message(&error);
        free(room);
    }
    if (fits > 1)
        abort();
}

static void try_bytes(const uint8_t *bytes, size_t size) {
    struct error error = {0};
    struct run_request request = {0};
    struct checkpoint *checkpoint = checkpoint_parse(bytes, size, &error);
    if (!checkpoint || !run_request_resume(checkpoint, &request, &error))
        expect_message(&error);
    if (checkpoint) {
        read_as_each_type(checkpoint, "run.time");
        read_as_each_type(checkpoint, "flock.x");
    }
    world_scene_close(request.world);
    checkpoint_close(checkpoint);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_bytes(bytes, size);
    uint8_t *sealed = size >= SEAL_SIZE ? malloc(size) : NULL;
    if (sealed) {
        memcpy(sealed, bytes, size);
        seal(sealed, size);
        try_bytes(sealed, size);
    }
    free(sealed);
    return 0;
}
