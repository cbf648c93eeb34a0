/* A mesh, smooth but for its creases, and cut off at the slab's faces. */
#include "draw.h"

#include "coloring.h"
#include "kinetty/render/mesh.h"
#include "where.h"

#include <string.h>

enum { MAX_CORNERS = 5 }; /* of a triangle that two planes have cut */

static const float CREASE =
    0.85F; /* the cosine at which a vertex's normal gives way to the face's */
static const rgb PLAIN = {0.5F, 0.56F, 0.66F};

struct clipped_face {
    struct mesh_vertex corner[MAX_CORNERS + 1];
    int count;
};

struct half_space {
    vec3 normal;
    float offset; /* points with dot(normal, point) up to this stay */
};

static vec3 area_of(const struct view *view, const uint32_t rows[3]) {
    const vec3 first = view_position(view, rows[0]);
    return vec3_cross(vec3_sub(view_position(view, rows[1]), first),
                      vec3_sub(view_position(view, rows[2]), first));
}

/* Faces may be wound either way. */
static vec3 facing(vec3 normal, vec3 way) {
    return vec3_dot(normal, way) < 0 ? vec3_scale(normal, -1) : normal;
}

/* Sutherland and Hodgman 1974. */
static struct clipped_face clipped(const struct clipped_face *polygon, struct half_space side) {
    struct clipped_face inside = {.count = 0};
    for (int i = 0; i < polygon->count && inside.count < MAX_CORNERS; i++) {
        const struct mesh_vertex a = polygon->corner[i],
                                 b = polygon->corner[(i + 1) % polygon->count];
        const float from = vec3_dot(side.normal, a.position) - side.offset;
        const float to = vec3_dot(side.normal, b.position) - side.offset, t = from / (from - to);
        if (from <= 0)
            inside.corner[inside.count++] = a;
        if ((from <= 0) != (to <= 0))
            inside.corner[inside.count++] = (struct mesh_vertex){
                vec3_lerp(a.position, b.position, t), vec3_lerp(a.normal, b.normal, t),
                rgb_lerp(a.color, b.color, t)};
    }
    inside.count = min_int(inside.count, MAX_CORNERS);
    return inside;
}

static struct clipped_face cut_to_slab(const struct view *view, struct clipped_face polygon) {
    const struct slab slab = view->slab;
    const vec3 normal = {slab.axis == 0, slab.axis == 1, slab.axis == 2};
    const float middle =
        vec3_dot(normal, view_to_display(view, (dvec){slab.middle, slab.middle, slab.middle}));
    const float half = (float)(slab.thickness / 2 / view->unit);
    polygon = clipped(&polygon, (struct half_space){normal, middle + half});
    return clipped(&polygon, (struct half_space){vec3_scale(normal, -1), half - middle});
}

static struct clipped_face face_of(const struct view *view, const uint32_t rows[3],
                                   const vec3 *normals) {
    const bool is_plain = view->coloring.source == FROM_TYPE && !view_data(view)->type;
    const vec3 own = vec3_normalize(area_of(view, rows));
    struct clipped_face face = {.count = 3};
    for (int i = 0; i < 3; i++) {
        const vec3 shared = facing(vec3_normalize(normals[rows[i]]), own);
        face.corner[i] = (struct mesh_vertex){view_position(view, rows[i]),
                                              vec3_dot(shared, own) > CREASE ? shared : own,
                                              is_plain ? PLAIN : coloring_at(view, rows[i])};
    }
    return slab_cuts(view->slab) ? cut_to_slab(view, face) : face;
}

static void add_polygon(struct mesh *mesh, const struct clipped_face *polygon) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (int i = 0; i < polygon->count; i++)
        mesh->vertices[mesh->vertex_count++] = polygon->corner[i];
    for (uint32_t last = first + 2; last < mesh->vertex_count; last++)
        mesh->triangles[mesh->triangle_count++] = (struct mesh_triangle){{first, last - 1, last}};
}

void draw_mesh(const struct view *view, struct display_list *list) {
    const struct dataset *data = view_data(view);
    const size_t corners = slab_cuts(view->slab) ? MAX_CORNERS : 3;
    struct where where;
    vec3 *normals = DISPLAY_NEW(list, vec3, data->count);
    if (!normals ||
        !where_parse(scene_text(view->context, VIEW_WHERE), data, &where, &(struct error){0}))
        return;
    struct mesh *mesh =
        mesh_add(list, corners * data->triangle_count, (corners - 2) * data->triangle_count);
    if (!mesh)
        return;
    mesh->vertex_count = mesh->triangle_count = 0;
    mesh->gloss = 0.25F;
    mesh->relief = 0.6F;
    memset(normals, 0, data->count * sizeof *normals);
    for (size_t i = 0; i < data->triangle_count; i++) {
        const vec3 area = area_of(view, data->triangles[i]);
        for (const uint32_t *row = data->triangles[i]; row < data->triangles[i] + 3; row++)
            normals[*row] = vec3_add(normals[*row], facing(area, normals[*row]));
    }
    for (size_t i = 0; i < data->triangle_count; i++) {
        const uint32_t *rows = data->triangles[i];
        if (where_passes(&where, data, rows[0]) && where_passes(&where, data, rows[1]) &&
            where_passes(&where, data, rows[2])) {
            const struct clipped_face face = face_of(view, rows, normals);
            add_polygon(mesh, &face);
        }
    }
}
