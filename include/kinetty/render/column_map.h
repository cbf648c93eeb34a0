/* Column density: the mass along each line of sight for a unit of area, in false colour.
 * Each blob is spread as a Gaussian, by adding it to the levels of a pyramid whose blur matches its
 * size, so the work does not grow with that size and no mass is lost. */
#ifndef KINETTY_RENDER_COLUMN_MAP_H
#define KINETTY_RENDER_COLUMN_MAP_H

#include "kinetty/render/display_list.h"

struct blob {
    vec3 position;
    float mass;
    float width; /* the Gaussian's standard deviation */
};

struct column_map {
    struct blob *blobs;
    size_t count;
    double unit;      /* turns a mass over a world area into what the scale and the bar show */
    double low, high; /* of the scale; if equal, they suit each picture */
    bool linear;
    bool has_bar;
};

/* Returns map.count blobs to fill in, or NULL. */
struct blob *column_map_add(struct display_list *list, struct column_map map);

/* The mass over a world area at each of the canvas's pixels, in its scratch memory; or NULL. */
float *column_map_project(const struct blob *blobs, size_t count,
                          const struct projection *projection, struct canvas *canvas);

#endif
