/* Text in the picture: names beside things, and a colour bar. */
#ifndef KINETTY_RENDER_LABELS_H
#define KINETTY_RENDER_LABELS_H

#include "kinetty/render/display_list.h"

/* The text is copied, and cut at about 30 characters. One batch serves many labels. */
struct label {
    vec3 position;
    rgb color;
    char text[32];
};

/* Returns `count` labels to fill in, or NULL. Where two would overlap, the earlier one stays. */
struct label *labels_add(struct display_list *list, size_t count);

/* Along the bottom left of the picture: "title low [bar] high". */
void labels_add_color_bar(struct display_list *list, const char *title, enum colormap map,
                          double low, double high);

#endif
