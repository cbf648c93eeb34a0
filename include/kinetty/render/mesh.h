/* Lit, two-sided triangles. */
#ifndef KINETTY_RENDER_MESH_H
#define KINETTY_RENDER_MESH_H

#include "kinetty/render/display_list.h"

struct mesh_vertex {
    vec3 position, normal;
    rgb color;
    float u, v; /* its place in the pattern, if there is one */
};

struct mesh_triangle {
    uint32_t corner[3];
};

struct mesh {
    struct mesh_vertex *vertices;
    struct mesh_triangle *triangles;
    size_t vertex_count, triangle_count; /* may be lowered after filling in fewer */
    float gloss;
    float relief;  /* 0 to 1: how much to exaggerate light and shade, so that gentle folds show */
    rgb back_tint; /* multiplies the side that the normals point away from */
    /* May be NULL; multiplies the colour, pixel by pixel. Its data must last as the list does. */
    rgb (*pattern)(const void *data, float u, float v);
    const void *pattern_data;
};

/* Returns a mesh whose arrays are to be filled in, or NULL. */
struct mesh *mesh_add(struct display_list *list, size_t vertex_count, size_t triangle_count);

/* Appends two triangles, and adds their normal to those of the corners, which go round
 * anticlockwise. The caller starts the normals at zero, and normalises them at the end. */
void mesh_join_quad(struct mesh *mesh, const uint32_t corners[4]);

/* An empty mesh with room for this many boxes, or NULL. */
struct mesh *mesh_add_for_boxes(struct display_list *list, size_t count);

/* The three half axes point from its centre to the middles of three faces. */
void mesh_append_box(struct mesh *mesh, vec3 center, const vec3 half_axes[3], rgb color);

#endif
