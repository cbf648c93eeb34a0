/* A checkpoint whose checksum is right, but whose records hold nonsense, is refused or runs. */
#include "kinetty/formats/checkpoint.h"
#include "kinetty/world/world_scene.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/seal.h"

#include <string.h>

/* As in kinetty(5). */
enum { HEADER_SIZE = 12, LENGTH_SIZE = 8 };

static struct pool *pool;

static bool is_refused(const uint8_t *bytes, size_t size) {
    struct error error;
    struct run_request request = {0};
    struct checkpoint *checkpoint = checkpoint_parse(bytes, size, &error);
    require_done(checkpoint, &error);
    struct run *run = run_request_resume(checkpoint, &request, &error)
                          ? run_create(&request, pool, NULL, &error)
                          : NULL;
    checkpoint_close(checkpoint);
    if (!run) {
        world_scene_close(request.world);
        return true;
    }
    struct portrait *portrait = portrait_create(run);
    portrait->columns = 20;
    portrait->rows = 6;
    portrait_paint(portrait);
    if (run_step(run, &error) == STEP_DONE && run_measure(run, &error))
        portrait_paint(portrait);
    portrait_destroy(portrait);
    run_destroy(run);
    world_scene_close(request.world);
    return false;
}

/* Repeated, these bytes are large, negative and small numbers, both as integers and as floats. */
static int refusals_of(const uint8_t *whole, size_t size) {
    static const uint8_t fillings[] = {0x7f, 0xc4, 0x00};
    uint8_t *bytes = malloc(size);
    require(bytes);
    int refusals = 0;
    for (size_t at = HEADER_SIZE, length = 0; at < size - SEAL_SIZE; at += length) {
        at += 2U + whole[at] + LENGTH_SIZE;
        length = 0;
        for (size_t i = 1; i <= LENGTH_SIZE; i++)
            length = length << 8 | whole[at - i];
        for (size_t i = 0; i < COUNT_OF(fillings); i++) {
            memcpy(bytes, whole, size);
            memset(bytes + at, fillings[i], length);
            seal(bytes, size);
            refusals += is_refused(bytes, size);
        }
    }
    free(bytes);
    return refusals;
}

TEST(nonsense_in_any_record_does_no_harm) {
    for (const char *const *path = matching_paths("tests/data/checkpoints/v*/*.ckpt"); *path;
         path++) {
        if (strchr(*path, '-') && !validating())
            continue; /* a further preset of a scene */
        size_t size = 0;
        const uint8_t *whole = (const uint8_t *)read_whole_file(*path, &size);
        require(whole);
        assert_false(is_refused(whole, size));
        assert_true(refusals_of(whole, size) > 0);
    }
}

int main(void) {
    pool = pool_create(1, &(struct error){0});
    const struct CMUnitTest tests[] = {cmocka_unit_test(nonsense_in_any_record_does_no_harm)};
    const int failures = pool ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    pool_destroy(pool);
    return failures;
}
