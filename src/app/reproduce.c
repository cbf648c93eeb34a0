#include "reproduce.h"

#include "kinetty/scenes/registry.h"

#include <inttypes.h>
#include <string.h>

static void append_word(char *line, const char *word) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    const bool quoted = word[strspn(word, harmless)] != '\0';
    text_append(line, COMMAND_LINE_SIZE, " %s", quoted ? "'" : "");
    for (; *word; word++) {
        if (*word == '\'')
            text_append(line, COMMAND_LINE_SIZE, "'\\''");
        else
            text_append(line, COMMAND_LINE_SIZE, "%c", *word);
    }
    text_append(line, COMMAND_LINE_SIZE, "%s", quoted ? "'" : "");
}

static void append_source(char *line, const struct run_request *request,
                          const struct options *options) {
    const struct scene *scene = request->scene;
    if (request->resume) {
        append_word(line, "--resume");
        append_word(line, options->text[OPTION_RESUME]);
        return;
    }
    append_word(line, request->world_path ? request->world_path : scene->name);
    if (!request->world_path && (request->preset_named || request->input.count == 0))
        text_append(line, COMMAND_LINE_SIZE, ":%s", scene->presets[request->preset].name);
    if (request->input.count > 0 && !scene->plays_frames)
        append_word(line, "--load");
    for (size_t i = 0; i < request->input.count; i++)
        append_word(line, request->input.paths[i]);
    for (enum option_id id = OPTION_COLUMNS; id <= OPTION_SPLIT; id++) {
        if (request->input.count > 0 && options->given[id]) {
            text_append(line, COMMAND_LINE_SIZE, " --%s", option_table[id].name);
            append_word(line, options->text[id]);
        }
    }
    if (request->seed != options_defaults().seed)
        text_append(line, COMMAND_LINE_SIZE, " --seed %" PRIu64, request->seed);
}

static void append_framing(char *line, struct fixed_framing framing) {
    char number[NUMBER_TEXT_SIZE];
    for (size_t axis = 0; framing.has_center && axis < 3; axis++) {
        text_from_number(framing.center[axis], number);
        text_append(line, COMMAND_LINE_SIZE, "%s%s", axis == 0 ? " --center " : ",", number);
    }
    text_from_number(framing.width, number);
    if (framing.width > 0)
        text_append(line, COMMAND_LINE_SIZE, " --width %s", number);
}

void reproduce_command_line(const struct playlist *playlist, char line[COMMAND_LINE_SIZE]) {
    const struct run_request *request = playlist_request(playlist);
    const struct param_table table = request->scene->params;
    const struct param_values preset = scene_preset_values(request->scene, request->preset);
    snprintf(line, COMMAND_LINE_SIZE, "kinetty");
    append_source(line, request, playlist->options);
    for (size_t i = 0; i < table.count; i++) {
        const bool differs =
            !param_equal(table, &request->params, &preset, i) || request->input.count > 0;
        char value[PARAM_TEXT_SIZE], assignment[2 * PARAM_TEXT_SIZE];
        param_format_row(table, &request->params, i, value);
        snprintf(assignment, sizeof assignment, "%s=%s", table.rows[i].name, value);
        if (request->params.set_by_user[i] && differs && !playlist->status.params.unused[i]) {
            append_word(line, "--set");
            append_word(line, assignment);
        }
    }
    const struct camera camera = playlist->viewpoint->camera;
    if (playlist->viewpoint->taken || playlist->options->given[OPTION_CAMERA])
        text_append(line, COMMAND_LINE_SIZE, " --camera %.0f,%.0f,%.3g", camera.yaw, camera.pitch,
                    camera.zoom);
    if (camera.pan_right != 0 || camera.pan_up != 0)
        text_append(line, COMMAND_LINE_SIZE, ",%.3g,%.3g", camera.pan_right, camera.pan_up);
    append_framing(line, playlist->status.framing);
    if (slab_cuts(playlist->status.slab)) {
        char slab[SLAB_TEXT_SIZE];
        slab_format(playlist->status.slab, slab);
        text_append(line, COMMAND_LINE_SIZE, " --slab %s", slab);
    }
    if (camera.orthographic)
        append_word(line, "--ortho");
}
