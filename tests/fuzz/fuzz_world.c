/* Any text is refused in one line, or is a world that can be written and read again alike. */
#include "kinetty/world/world_scene.h"

#include "kinetty/world/model.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_rewritten(const struct world_file *file, const struct scene *scene) {
    struct arena arena = {0};
    struct error error = {0};
    struct world_file copy = {file->path};
    char *text = NULL;
    FILE *out = open_memstream(&text, &copy.size);
    document_write(world_file_parse(file, &arena, &error), out);
    fclose(out);
    copy.text = text;
    const struct scene *again = world_scene_parse(&copy, &error);
    if (!again || again->metric_count != scene->metric_count ||
        again->params.count != scene->params.count)
        abort();
    world_scene_close(again);
    free(text);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct error error = {0};
    const struct world_file file = {"w.yaml", (const char *)bytes, size};
    const struct scene *scene = world_scene_parse(&file, &error);
    if (scene)
        check_rewritten(&file, scene);
    else if (!error.message[0] || strpbrk(error.message, "\n\033"))
        abort();
    world_scene_close(scene);
    return 0;
}
