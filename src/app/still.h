/* Pictures of a run without a screen: --frame, picture files, and the frames of a film. */
#ifndef KINETTY_APP_STILL_H
#define KINETTY_APP_STILL_H

#include "kinetty/formats/png.h"
#include "kinetty/render/picture.h"
#include "kinetty/ui/plot.h"
#include "look.h"

/* It keeps its memory from one picture to the next. */
struct still {
    const struct options *options;
    int width, height; /* in pixels, or with --as-cells in cells */
    struct display_list list;
    struct canvas canvas;
    struct cell_grid grid;
};

struct still still_make(const struct options *options, enum save_format format);
void still_free(struct still *still);

/* Fills the list. */
bool still_draw(struct still *still, struct run *run, struct error *error);

/* Where the screen's camera would begin for that list. */
struct viewpoint still_viewpoint(const struct still *still, const struct run *run);

/* Paints the list. The image lives until the next call. */
bool still_render(struct still *still, const struct run *run, struct camera camera,
                  struct framing framing, struct image *image, struct error *error);

/* As lines of text, on standard output. */
bool still_print(const struct options *options, struct run *run, struct error *error);
bool still_print_plot(const struct options *options, const struct scene *scene,
                      const struct plot *plot, struct error *error);

#endif
