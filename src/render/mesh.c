#include "kinetty/render/mesh.h"

#include "light.h"

#include "kinetty/render/bands.h"

#include <assert.h>

enum { VERTICES_PER_CHUNK = 512 };

/* A corner in the camera's axes, with the light that it sends us. */
struct shaded_vertex {
    vec3 view;
    struct projected at; /* unless it lies before the near plane */
    rgb color;
    float u, v;
};

/* What all the triangles of a mesh are painted with. */
struct mesh_job {
    const struct mesh *mesh;
    const struct projection *projection;
    struct canvas *canvas;
    struct shaded_vertex *corners; /* by vertex */
};

/* In ASCII, relief takes the characters away from the colours and gives them to the folds. */
static rgb albedo_of(const struct mesh_job *job, rgb color) {
    if (!job->canvas->shape.ascii)
        return color;
    const rgb ink = light_ascii_albedo(color);
    return rgb_lerp(ink, light_ascii_albedo(ink), job->mesh->relief);
}

/* Darkens what turns away from the light, and more so where a few characters must show it. */
static float relief_of(const struct mesh_job *job, struct surface_point point) {
    const float lit = smoothstep(0.1F, 0.75F, vec3_dot(point.normal, LIGHT_DIRECTION));
    return job->canvas->shape.ascii ? lerp(0.3F, 2.8F, lit * lit * lit) : lerp(0.5F, 1.55F, lit);
}

static struct shaded_vertex shade_vertex(const struct mesh_job *job, struct mesh_vertex vertex) {
    const struct mesh *mesh = job->mesh;
    const struct projection *projection = job->projection;
    const rgb albedo = mesh->pattern ? vertex.color : albedo_of(job, vertex.color);
    const vec3 view = projection_to_view(projection, vertex.position);
    struct surface_point point = {albedo, vertex.normal, vec3_scale(projection->forward, -1),
                                  mesh->gloss};
    if (!projection->orthographic)
        point.to_eye = vec3_normalize(vec3_sub(projection->eye, vertex.position));
    if (vec3_dot(point.normal, point.to_eye) < 0) {
        point.normal = vec3_scale(point.normal, -1);
        point.albedo = rgb_multiply(point.albedo, mesh->back_tint);
    }
    point.normal = projection_upright(projection, point.normal);
    point.to_eye = projection_upright(projection, point.to_eye);
    const float cue = light_depth_cue(view.z, projection->distance, projection->radius) *
                      lerp(1, relief_of(job, point), mesh->relief);
    return (struct shaded_vertex){view, projection_from_view(projection, view),
                                  rgb_scale(light_shade(point), cue), vertex.u, vertex.v};
}

static float twice_area(struct projected a, struct projected b, float x, float y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

/* The weights add up to 1. */
static rgb color_between(const struct mesh_job *job, const struct shaded_vertex corners[3],
                         vec3 weights) {
    rgb color = rgb_scale(corners[0].color, weights.x);
    color = rgb_add_scaled(color, corners[1].color, weights.y);
    color = rgb_add_scaled(color, corners[2].color, weights.z);
    if (!job->mesh->pattern)
        return color;
    const float u = vec3_dot(weights, (vec3){corners[0].u, corners[1].u, corners[2].u});
    const float v = vec3_dot(weights, (vec3){corners[0].v, corners[1].v, corners[2].v});
    return rgb_multiply(color, albedo_of(job, job->mesh->pattern(job->mesh->pattern_data, u, v)));
}

/* Only pixels whose centres lie within the bounds can be covered. */
static inline struct pixel_box pixels_within(const struct canvas *canvas, struct projected a,
                                             struct projected b, struct projected c) {
    return canvas_clip(canvas, min_float(a.x, min_float(b.x, c.x)) + 0.499F,
                       min_float(a.y, min_float(b.y, c.y)) + 0.499F,
                       max_float(a.x, max_float(b.x, c.x)) - 0.499F,
                       max_float(a.y, max_float(b.y, c.y)) - 0.499F);
}

static void fill_triangle(const struct mesh_job *job, const struct shaded_vertex corners[3]) {
    struct canvas *canvas = job->canvas;
    const struct projected at[3] = {corners[0].at, corners[1].at, corners[2].at};
    const float side = twice_area(at[0], at[1], at[2].x, at[2].y) < 0 ? -1.0F : 1.0F;
    /* Weighting by 1 / depth makes the blend right in perspective. */
    float weight[3];
    for (int i = 0; i < 3; i++)
        weight[i] = side * projection_shrink(job->projection, at[i].depth);
    const struct pixel_box box = pixels_within(canvas, at[0], at[1], at[2]);
    for (int y = box.top; y < box.bottom; y++) {
        bool entered = false;
        for (int x = box.left; x < box.right; x++) {
            const float px = (float)x + 0.5F, py = (float)y + 0.5F;
            const float a = twice_area(at[1], at[2], px, py) * weight[0];
            const float b = twice_area(at[2], at[0], px, py) * weight[1];
            const float c = twice_area(at[0], at[1], px, py) * weight[2];
            if (!(a >= 0 && b >= 0 && c >= 0 && a + b + c > 0)) {
                if (entered)
                    break;
                continue;
            }
            entered = true;
            const float share = 1 / (a + b + c);
            const float depth = (a * at[0].depth + b * at[1].depth + c * at[2].depth) * share;
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            if (depth < pixel->depth)
                *pixel = (struct pixel){
                    color_between(job, corners, vec3_scale((vec3){a, b, c}, share)), 1, depth};
        }
    }
}

/* Cuts off what lies before the near plane, which leaves up to four corners. */
static void clip_and_fill(const struct mesh_job *job, const struct shaded_vertex corners[3]) {
    const struct projection *projection = job->projection;
    struct shaded_vertex kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const struct shaded_vertex from = corners[i], to = corners[(i + 1) % 3];
        const bool from_inside = from.view.z >= projection->near;
        if (from_inside)
            kept[count++] = from;
        if (from_inside != (to.view.z >= projection->near)) {
            const float t = (projection->near - from.view.z) / (to.view.z - from.view.z);
            const vec3 view = vec3_lerp(from.view, to.view, t);
            kept[count++] = (struct shaded_vertex){view, projection_from_view(projection, view),
                                                   rgb_lerp(from.color, to.color, t),
                                                   lerp(from.u, to.u, t), lerp(from.v, to.v, t)};
        }
    }
    for (int i = 2; i < count; i++)
        fill_triangle(job, (const struct shaded_vertex[]){kept[0], kept[i - 1], kept[i]});
}

static void shade_vertices(void *context, struct pool_chunk chunk) {
    const struct mesh_job *job = context;
    for (size_t i = chunk.begin; i < chunk.end; i++)
        job->corners[i] = shade_vertex(job, job->mesh->vertices[i]);
}

static inline struct pixel_box triangle_bounds(const void *context, size_t triangle,
                                               const struct canvas *canvas) {
    const struct mesh_job *job = context;
    const uint32_t *index = job->mesh->triangles[triangle].corner;
    const struct projected a = job->corners[index[0]].at, b = job->corners[index[1]].at,
                           c = job->corners[index[2]].at;
    const float near = job->projection->near;
    return a.depth >= near && b.depth >= near && c.depth >= near
               ? pixels_within(canvas, a, b, c)
               : (struct pixel_box){0, canvas->top, canvas->width, canvas->bottom};
}

static void paint_triangle(const void *context, size_t triangle, struct canvas *band) {
    const struct pixel_box box = triangle_bounds(context, triangle, band);
    if (box.left >= box.right || box.top >= box.bottom) /* as most of a fine mesh are */
        return;
    struct mesh_job job = *(const struct mesh_job *)context;
    const uint32_t *at = job.mesh->triangles[triangle].corner;
    job.canvas = band;
    clip_and_fill(&job, (const struct shaded_vertex[]){job.corners[at[0]], job.corners[at[1]],
                                                       job.corners[at[2]]});
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct mesh *mesh = data;
    struct mesh_job job = {mesh, projection, canvas,
                           SCRATCH_NEW(&canvas->scratch, struct shaded_vertex, mesh->vertex_count)};
    if (!job.corners)
        return;
    bands_for(canvas, mesh->vertex_count, VERTICES_PER_CHUNK, shade_vertices, &job);
    bands_paint_items(
        canvas, (struct band_items){mesh->triangle_count, triangle_bounds, paint_triangle, &job});
}

struct mesh *mesh_add(struct display_list *list, size_t vertex_count, size_t triangle_count) {
    const struct mesh mesh = {
        .vertices = DISPLAY_NEW(list, struct mesh_vertex, vertex_count),
        .triangles = DISPLAY_NEW(list, struct mesh_triangle, triangle_count),
        .vertex_count = vertex_count,
        .triangle_count = triangle_count,
        .back_tint = {1, 1, 1},
    };
    if (!mesh.vertices || !mesh.triangles)
        return NULL;
    return display_list_add(list, PASS_OPAQUE, paint, &mesh, sizeof mesh);
}

void mesh_join_quad(struct mesh *mesh, const uint32_t corners[4]) {
    assert(corners[0] < mesh->vertex_count && corners[2] < mesh->vertex_count);
    struct mesh_vertex *vertices = mesh->vertices;
    const vec3 normal =
        vec3_cross(vec3_sub(vertices[corners[2]].position, vertices[corners[0]].position),
                   vec3_sub(vertices[corners[3]].position, vertices[corners[1]].position));
    for (int i = 0; i < 4; i++)
        vertices[corners[i]].normal = vec3_add(vertices[corners[i]].normal, normal);
    for (int i = 1; i <= 2; i++)
        mesh->triangles[mesh->triangle_count++] =
            (struct mesh_triangle){{corners[0], corners[i], corners[i + 1]}};
}

void mesh_append_box(struct mesh *mesh, vec3 center, const vec3 half_axes[3], rgb color) {
    for (uint32_t face = 0; face < 6; face++) {
        const vec3 out = vec3_scale(half_axes[face / 2], face % 2 ? 1.0F : -1.0F);
        const vec3 normal = vec3_normalize(out);
        const uint32_t first = (uint32_t)mesh->vertex_count;
        for (uint32_t i = 0; i < 4; i++) {
            vec3 corner = vec3_add(center, out);
            corner = vec3_add_scaled(corner, half_axes[(face / 2 + 1) % 3], i & 1 ? 1.0F : -1.0F);
            corner = vec3_add_scaled(corner, half_axes[(face / 2 + 2) % 3], i & 2 ? 1.0F : -1.0F);
            mesh->vertices[mesh->vertex_count++] = (struct mesh_vertex){corner, normal, color};
        }
        mesh->triangles[mesh->triangle_count++] =
            (struct mesh_triangle){{first, first + 1, first + 2}};
        mesh->triangles[mesh->triangle_count++] =
            (struct mesh_triangle){{first + 1, first + 3, first + 2}};
    }
}

struct mesh *mesh_add_for_boxes(struct display_list *list, size_t count) {
    struct mesh *mesh = mesh_add(list, 24 * count, 12 * count);
    if (mesh)
        mesh->vertex_count = mesh->triangle_count = 0;
    return mesh;
}
