/* A user's mesh or text drawing, turned and scaled to suit the tunnel. */
#include "smoke.h"

#include "kinetty/formats/drawing.h"
#include "kinetty/formats/mesh_file.h"

#include <string.h>

enum { PATCH_SIZE = 400 };

static const char MESH_NAME[] = "loaded";
/* The body rises into its place at the start, or a symmetric one would shed nothing for minutes. */
static const char NUDGE[] = "'-0.15 * (1 + cos(90 * min($time, 2)))'";
/* The shares of the room's sides that the body may take. */
static const vec3 ROOM_SHARE = {0.33F, 0.45F, 0.3F}, FLAT_ROOM_SHARE = {0.15F, INFINITY, 0.095F};
/* The side of a square tunnel, over that of a square with the area of the wing's. */
static const double SQUARE_SIDE = 1.9;
/* The share of its cross-section for the body's bounds. The walls add about twice that to cd. */
static const float FRONTAL_SHARE = 0.04F;
/* An asymmetry below this is a mirror symmetry. */
static const double SYMMETRIC = 0.03;

static void add_quad(struct triangle_mesh *mesh, vec3 corner, vec3 u, vec3 v) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    const vec3 corners[] = {corner, vec3_add(corner, u), vec3_add(corner, vec3_add(u, v)),
                            vec3_add(corner, v)};
    memcpy(mesh->vertices + first, corners, sizeof corners);
    mesh->vertex_count += COUNT_OF(corners);
    mesh->triangles[mesh->triangle_count++] = (struct triangle){{first, first + 1, first + 2}};
    mesh->triangles[mesh->triangle_count++] = (struct triangle){{first, first + 2, first + 3}};
}

static bool is_inked(const struct drawing *drawing, int column, int row) {
    return column >= 0 && column < drawing->columns && row >= 0 && row < drawing->rows &&
           drawing->cell[row][column] != DRAWING_AIR;
}

/* Each character is a block twice as tall as it is wide, and as deep as the drawing is tall. */
static bool extrude(const struct drawing *drawing, struct triangle_mesh *mesh, struct arena *arena,
                    struct error *error) {
    const size_t quads = 6 * (size_t)drawing->columns * (size_t)drawing->rows;
    *mesh = (struct triangle_mesh){ARENA_NEW(arena, vec3, 4 * quads),
                                   ARENA_NEW(arena, struct triangle, 2 * quads)};
    if (!arena_check(arena, error))
        return false;
    const vec3 x = {1, 0, 0}, z = {0, 0, 2};
    const vec3 y = {0, max_float(2 * (float)drawing->rows, (float)drawing->columns / 2), 0};
    for (int row = 0; row < drawing->rows; row++) {
        for (int column = 0; column < drawing->columns; column++) {
            const vec3 low = {(float)column, 0, -2 * (float)row};
            if (!is_inked(drawing, column, row))
                continue;
            add_quad(mesh, low, x, z);
            add_quad(mesh, vec3_add(low, y), z, x);
            if (!is_inked(drawing, column - 1, row))
                add_quad(mesh, low, z, y);
            if (!is_inked(drawing, column + 1, row))
                add_quad(mesh, vec3_add(low, x), y, z);
            if (!is_inked(drawing, column, row + 1))
                add_quad(mesh, low, y, x);
            if (!is_inked(drawing, column, row - 1))
                add_quad(mesh, vec3_add(low, z), x, y);
        }
    }
    return true;
}

/* Centres it, with a longest side of 1. Returns its sides. */
static vec3 normalize(struct triangle_mesh *mesh) {
    const struct bounds bounds = triangle_mesh_bounds(mesh);
    const vec3 middle = vec3_add(vec3_scale(bounds.low, 0.5F), vec3_scale(bounds.high, 0.5F));
    const vec3 half = vec3_sub(bounds.high, middle);
    const float longest = max_float(max_float(half.x, half.y), max_float(half.z, 1e-30F));
    for (size_t n = 0; n < mesh->vertex_count; n++)
        mesh->vertices[n] = vec3_scale(vec3_sub(mesh->vertices[n], middle), 0.5F / longest);
    return vec3_scale(half, 1 / longest);
}

/* From -1 to 1. */
static double place_along(vec3 point, vec3 size, int axis) {
    return 2 * vec3_component(point, axis) / max_float(vec3_component(size, axis), 1e-6F);
}

/* The moments of its surface that a mirror across this axis would cancel. */
static double asymmetry(const struct triangle_mesh *mesh, vec3 size, int axis) {
    double area = 0, moments[GRID_AXES] = {0};
    for (size_t n = 0; n < mesh->triangle_count; n++) {
        const double weight = vec3_length(triangle_area(mesh->vertices, mesh->triangles[n]));
        for (int along = 0; along < GRID_AXES; along++) {
            double across = 0, other = 0, products = 0;
            for (int corner = 0; corner < 3; corner++) {
                const vec3 v = mesh->vertices[mesh->triangles[n].corner[corner]];
                const double a = place_along(v, size, axis);
                const double b = along == axis ? 1 : place_along(v, size, along);
                across += a;
                other += b;
                products += a * b;
            }
            moments[along] += weight * (products + across * other) / 12;
        }
        area += weight;
    }
    return (fabs(moments[0]) + fabs(moments[1]) + fabs(moments[2])) / fmax(area, 1e-30);
}

/* Files do not say which way is up. But what moves through air has a left and a right that are
 * alike, and is longer than it is tall. Returns what was done, or NULL. */
static const char *stand_upright(struct triangle_mesh *mesh, vec3 size) {
    const double x = asymmetry(mesh, size, GRID_X), z = asymmetry(mesh, size, GRID_Z);
    if (asymmetry(mesh, size, GRID_Y) < SYMMETRIC || fmin(x, z) >= SYMMETRIC)
        return NULL;
    const bool across_z = z < SYMMETRIC && (x >= SYMMETRIC || size.x >= size.z);
    const bool y_is_up = across_z || size.z >= size.y;
    for (vec3 *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        *v = across_z  ? (vec3){v->x, -v->z, v->y}
             : y_is_up ? (vec3){-v->z, -v->x, v->y}
                       : (vec3){v->y, -v->x, v->z};
    return across_z ? "y as up" : y_is_up ? "y as up and -z as downwind" : "y as downwind";
}

/* A text is a drawing unless it reads as a mesh, or is named as one. */
static bool read_shape(struct scene_context *context, struct triangle_mesh *mesh, bool *is_drawing,
                       struct error *error) {
    static const char *const ENDINGS[] = {".stl", ".obj", ".ply"};
    struct stream *stream = source_stream_open(context->input.paths[0], context->reporter, error);
    if (!stream)
        return false;
    *is_drawing = source_is_plain_text(stream);
    for (size_t n = 0; n < COUNT_OF(ENDINGS); n++)
        *is_drawing &= !strcasestr(stream_name(stream), ENDINGS[n]);
    struct drawing drawing;
    bool read;
    if (*is_drawing) {
        read = drawing_read_outline(stream, &drawing, error) &&
               extrude(&drawing, mesh, &context->arena, error);
    } else {
        read = mesh_stream_read(stream, mesh, &context->arena, error);
        if (!read)
            error_prefix(error, "%s", stream_name(stream));
    }
    stream_close(stream);
    return read;
}

/* A wing needs height alone; any other body needs width as well. */
static void make_square(struct scene_context *context) {
    struct param_values *params = &context->params;
    const double ny = params->value[GAS_PARAM_NY], nz = params->value[GAS_PARAM_NZ];
    if (ny == 1 || params->set_by_user[GAS_PARAM_NY])
        return;
    param_suggest(context->scene->params, params, GAS_PARAM_NZ, round(SQUARE_SIDE * sqrt(ny * nz)));
    param_suggest(context->scene->params, params, GAS_PARAM_NY, params->value[GAS_PARAM_NZ]);
}

static float scale_to_suit(const struct scene_context *context, vec3 size, float room_length) {
    const vec3 cells = {scene_float(context, GAS_PARAM_NX), scene_float(context, GAS_PARAM_NY),
                        scene_float(context, GAS_PARAM_NZ)};
    const vec3 room = vec3_scale(cells, room_length / cells.x);
    const bool flat = cells.y == 1;
    const vec3 most = vec3_multiply(room, flat ? FLAT_ROOM_SHARE : ROOM_SHARE);
    const float frontal =
        flat ? INFINITY : sqrtf(FRONTAL_SHARE * room.y * room.z / (size.y * size.z));
    return fminf(fminf(most.x / size.x, most.y / size.y), fminf(most.z / size.z, frontal));
}

/* No higher than a body of so many cells resolves. */
static void suggest_reynolds(struct scene_context *context, float cells) {
    static const double ROUND = 50;
    const double resolved = pow(AIR_BLASIUS * cells / AIR_MIN_LAYER_CELLS, 2);
    param_suggest(
        context->scene->params, &context->params, SMOKE_PARAM_REYNOLDS,
        fmin(scene_param(context, SMOKE_PARAM_REYNOLDS), fmax(floor(resolved / ROUND), 1) * ROUND));
}

static bool has_area(const struct triangle_mesh *mesh) {
    for (size_t n = 0; n < mesh->triangle_count; n++)
        if (vec3_length(triangle_area(mesh->vertices, mesh->triangles[n])) > 0)
            return true;
    return false;
}

/* Its frontal area is next to nothing, and changes with every degree. */
static bool is_like_a_wing(vec3 size) {
    return size.z < size.x / 5 && size.y > size.x / 2;
}

bool tunnel_load(struct scene_context *context, bool sheds, struct world_patch *patch,
                 struct error *error) {
    struct arena *arena = &context->arena;
    struct triangle_mesh *mesh = ARENA_NEW(arena, struct triangle_mesh, 1);
    char *text = ARENA_NEW(arena, char, PATCH_SIZE);
    const struct node *root =
        world_file_parse(context->scene->presets[context->preset].world, arena, error);
    bool is_drawing = false;
    double room_length = 1;
    if (!root || !arena_check(arena, error) || !read_shape(context, mesh, &is_drawing, error))
        return false;
    text_to_number(node_find(node_find(root, "let"), "long")->text, &room_length);
    make_square(context);
    vec3 size = normalize(mesh);
    if (!has_area(mesh))
        return error_fail(error, "%s: the mesh has no area: its triangles are all points or lines",
                          context->input.paths[0]);
    const char *turned = is_drawing ? NULL : stand_upright(mesh, size);
    if (turned) {
        size = normalize(mesh);
        report_note(context->reporter,
                    "by its symmetry, took the mesh's %s; angle, yaw and roll turn it", turned);
    }
    const float scale = scale_to_suit(context, size, (float)room_length);
    const bool flat = scene_int(context, GAS_PARAM_NY) == 1;
    const float side = max_float(scale * max_float(size.x, size.z), 1e-3F);
    const float length =
        max_float(scale * air_body_length((vec3){size.x, flat ? INFINITY : size.y, size.z}), 1e-3F);
    suggest_reynolds(context, length * scene_float(context, GAS_PARAM_NX) / (float)room_length);
    snprintf(
        text, PATCH_SIZE,
        "let: {length: %.6g, long: %g}\n"
        "bodies: [{name: body, mesh: %s, fit: [%.6g, 1e6, %.6g], rotate: [$roll, $angle, $yaw], "
        "at: [0, 0, %s], color: '#e8862f', fixed: true}]\n",
        length, room_length, MESH_NAME, side, side, sheds ? NUDGE : "0");
    param_suggest(context->scene->params, &context->params, SMOKE_PARAM_ANGLE, 0);
    if (!context->params.set_by_user[SMOKE_PARAM_AREA])
        context->params.value[SMOKE_PARAM_AREA] = is_like_a_wing(size) ? AREA_PLAN : AREA_FRONTAL;
    *patch = (struct world_patch){text, MESH_NAME, mesh};
    return true;
}
