#include "look.h"

#include "kinetty/term/environment.h"

struct viewpoint look_viewpoint(const struct options *options, const struct preset *preset) {
    struct camera camera = {.yaw = preset->view.yaw, .pitch = preset->view.pitch, .zoom = 1};
    if (options->given[OPTION_CAMERA])
        camera = options->camera;
    camera.orthographic = options->given[OPTION_ORTHO] || preset->view.orthographic;
    return viewpoint_make(camera, preset->view, !options->given[OPTION_CAMERA]);
}

struct style look_style(const struct options *options, const struct scene *scene,
                        struct terminal_look look) {
    const int glyphs = options->choice[OPTION_GLYPHS], colors = options->choice[OPTION_COLOR];
    const int background = options->choice[OPTION_BACKGROUND];
    if (background != OPTION_AUTO)
        look.background = background == BACKGROUND_LIGHT ? 0xffffff : 0;
    return (struct style){
        .glyphs =
            glyphs == OPTION_AUTO ? environment_glyphs(scene->best_glyphs) : (enum glyph_set)glyphs,
        .colors = colors == OPTION_AUTO ? look.colors : (enum color_depth)colors,
        .palette = (enum palette)options->choice[OPTION_PALETTE],
        .gradient = &options->own_palette,
        .background = look.background,
        .cell_aspect = options->given[OPTION_ASPECT] ? (float)options->aspect : look.cell_aspect,
    };
}
