/* Text in the picture: names beside things, and the guides around its edge. A guide that would
 * crowd a small picture is left out. */
#ifndef KINETTY_RENDER_LABELS_H
#define KINETTY_RENDER_LABELS_H

#include "kinetty/render/display_list.h"

/* The text is copied, and cut at about 30 characters. One batch serves many labels. */
struct label {
    vec3 position;
    rgb color;
    char text[32];
    float radius; /* of the thing that it names, and keeps clear of */
};

/* Returns `count` labels to fill in, or NULL. Where two would overlap, the earlier one stays. */
struct label *labels_add(struct display_list *list, size_t count);

/* Along the bottom left of the picture: "title low [bar] high". */
void labels_add_color_bar(struct display_list *list, const char *title, enum colormap map,
                          double low, double high);

/* The same from a painter, which may know the scale only once it has painted. */
void labels_paint_color_bar(struct canvas *canvas, const char *title, enum colormap map, double low,
                            double high);

/* The same for a picture that shows the value by hue alone: it is left out without colours. */
void labels_add_hue_bar(struct display_list *list, const char *title, enum colormap map, double low,
                        double high);

struct key_entry {
    rgb color;
    bool has_swatch;
    char text[64];
};

/* Down the top left. Returns `count` lines to fill in, or NULL. */
struct key_entry *labels_add_key(struct display_list *list, size_t count);

/* At the bottom right: a bar of a round length, true at the depth of the framing's centre. A world
 * length of 1 is called `unit`. */
void labels_paint_scale_bar(struct canvas *canvas, const struct projection *projection,
                            double unit);

/* Above that: which way x, y and z point. */
void labels_paint_axes(struct canvas *canvas, const struct projection *projection);

/* The largest of 1, 2 or 5 times a power of ten that is at most `limit`. */
double labels_round_length(double limit);

#endif
