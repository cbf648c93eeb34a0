/* Letters as solids: marching squares over the distance to the font's strokes, extruded. */
#include "kinetty/base/array.h"
#include "kinetty/base/text.h"
#include "kinetty/geometry/font.h"
#include "kinetty/geometry/shape.h"

enum { MAX_LETTERS = 200, COLUMNS = 12, ROWS = 20, LINE_ADVANCE = 10 };
/* In the font's units. The grid's lines run along the middles of the upright strokes. */
static const float STROKE_RADIUS = 0.6F, HALF_DEPTH = 0.9F, CELL = 0.5F, GRID_START = -1;

struct extrusion {
    ARRAY(vec3) corners; /* three to a triangle */
    vec3 pen;            /* where the present letter stands */
    bool failed;
};

/* z is the distance from the letter's outline. */
static vec3 sample(const struct segment *strokes, size_t count, int column, int row) {
    const vec3 at = {GRID_START + (float)column * CELL, GRID_START + (float)row * CELL, 0};
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const vec3 along = vec3_sub(strokes[i].to, strokes[i].from),
                   arm = vec3_sub(at, strokes[i].from);
        const float t = saturate(vec3_dot(arm, along) / vec3_dot(along, along));
        nearest = min_float(nearest, vec3_distance(arm, vec3_scale(along, t)));
    }
    return (vec3){at.x, at.y, nearest - STROKE_RADIUS};
}

static void add_corner(struct extrusion *extrusion, vec3 at, float side) {
    const vec3 corner = {extrusion->pen.x + at.x, side * HALF_DEPTH, -extrusion->pen.y - at.y};
    extrusion->failed |= !ARRAY_PUSH(&extrusion->corners,
                                     vec3_scale(corner, 1 / (FONT_BASELINE + 2 * STROKE_RADIUS)));
}

static void add_triangle(struct extrusion *extrusion, vec3 a, vec3 b, vec3 c, vec3 sides) {
    add_corner(extrusion, a, sides.x);
    add_corner(extrusion, b, sides.y);
    add_corner(extrusion, c, sides.z);
}

/* Clips the square to the letter, and adds its front, its back and the wall along each cut. */
static void extrude_square(struct extrusion *extrusion, const vec3 square[4]) {
    vec3 polygon[6];
    bool leaves[6] = {false};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const vec3 from = square[i], to = square[(i + 1) % 4];
        if (from.z < 0)
            polygon[count++] = from;
        if ((from.z < 0) != (to.z < 0)) {
            const vec3 in = from.z < 0 ? from : to, out = from.z < 0 ? to : from;
            leaves[count] = from.z < 0;
            polygon[count++] = vec3_lerp(in, out, in.z / (in.z - out.z));
        }
    }
    for (int i = 0; i < count; i++) {
        const vec3 here = polygon[i], next = polygon[(i + 1) % count];
        if (i > 0 && i + 1 < count) {
            add_triangle(extrusion, polygon[0], here, next, (vec3){1, 1, 1});
            add_triangle(extrusion, polygon[0], next, here, (vec3){-1, -1, -1});
        }
        if (leaves[i]) {
            add_triangle(extrusion, next, here, here, (vec3){1, 1, -1});
            add_triangle(extrusion, next, here, next, (vec3){1, -1, -1});
        }
    }
}

static void extrude_letter(struct extrusion *extrusion, uint32_t letter) {
    struct segment strokes[FONT_MAX_STROKES];
    const size_t count = font_strokes(letter, strokes);
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            extrude_square(extrusion, (const vec3[]){sample(strokes, count, x, y),
                                                     sample(strokes, count, x + 1, y),
                                                     sample(strokes, count, x + 1, y + 1),
                                                     sample(strokes, count, x, y + 1)});
}

static bool extrude_text(struct extrusion *extrusion, const char *text, struct error *error) {
    for (int count = 1; *text; count++) {
        const uint32_t letter = text_decode_utf8(&text);
        if (count > MAX_LETTERS)
            return error_fail(error, "a text may have at most %d characters", MAX_LETTERS);
        if (letter == '\n') {
            extrusion->pen = (vec3){0, extrusion->pen.y + LINE_ADVANCE, 0};
            continue;
        }
        if (!font_has(letter))
            return error_fail(error,
                              "the font has only ASCII, and character %d of the text is U+%04X",
                              count, (unsigned)letter);
        extrude_letter(extrusion, letter);
        extrusion->pen.x += FONT_ADVANCE;
    }
    if (extrusion->failed)
        return error_fail(error, "out of memory");
    return extrusion->corners.count > 0 || error_fail(error, "the text has no letters");
}

bool shape_from_text(struct shape *shape, const char *text, struct pool *pool, struct arena *arena,
                     struct error *error) {
    struct extrusion extrusion = {0};
    struct arena work = {0};
    bool built = extrude_text(&extrusion, text, error);
    const size_t count = extrusion.corners.count / 3;
    const struct triangle_mesh mesh = {extrusion.corners.items,
                                       ARENA_NEW(&work, struct triangle, count), 3 * count, count};
    built = built && arena_check(&work, error);
    for (uint32_t t = 0; built && t < count; t++)
        mesh.triangles[t] = (struct triangle){{3 * t, 3 * t + 1, 3 * t + 2}};
    built = built && shape_from_mesh(shape, &mesh, pool, arena, error);
    ARRAY_FREE(&extrusion.corners);
    arena_free(&work);
    return built;
}
