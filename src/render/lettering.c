#include "lettering.h"

#include "kinetty/base/text.h"
#include "kinetty/render/cells.h"
#include "kinetty/render/lines.h"

#include <float.h>

enum { IMAGE_ROWS = 36, DESIGN_WIDTH = 6, DESIGN_HEIGHT = 12 };

/* The letters from ' ' to '~', as lines through points "xy" of a grid: x from 0 to 4, and y from 0
 * at the top of a capital to 6 on the baseline. A space lifts the pen. */
/* clang-format off */
static const char *const STROKES[] = {
    "", "2024 2626", "1012 3032", "1016 3036 0242 0444", "413111021333443505 2026",
    "0640 0010110100 3545463635", "46121120310405162644", "2022", "30222437", "10222417",
    "2125 0244 0442", "2125 0343", "252617", "0343", "2626", "0640", "103041453616050110",
    "112026 1636", "01103041420646", "01103041423323 334445361605", "36300444",
    "400002324345361605", "30100105163645443303", "004016", "13020110304142331304051636454433",
    "16364541301001021343", "2222 2525", "2222 252617", "410345", "0242 0444", "014305",
    "01103041422324 2626", "4424224244 42413010010516 1646", "062046 1434",
    "00063645443303 3342413000", "4130100105163645", "00062644422000", "40000646 0333",
    "400006 0333", "41301001051636454323", "0006 4046 0343", "1030 2026 1636", "4045361605",
    "0006 400346", "000646", "0600234046", "06004640", "103041453616050110", "06003041423303",
    "103041453616050110 2447", "06003041423303 2346", "413010010213334445361605", "0040 2026",
    "000516364540", "002640", "0016223640", "0046 0640", "002340 2326", "00400646", "30101737",
    "0046", "10303717", "022042", "0747", "1021", "12324346 441405163645", "00063645433202",
    "421203051646", "40461605031242", "044443321203051646", "40302126 0242", "461605031242473818",
    "0006 02324346", "122226 1636 2020", "2232372818 3030", "0006 420446", "102026 1636",
    "0602324346 2226", "0602324346", "123243453616050312", "08023243453606", "48421203051646",
    "1216 133242", "4212031434453606", "10152646 0242", "0205164642", "022642", "0216233642",
    "0246 0642", "0226 421808", "02420646", "30212213242637", "2027", "10212233242617", "03123443"};
/* clang-format on */

struct text_grid text_grid_of(struct canvas *canvas) {
    const struct canvas_shape shape = canvas->shape;
    if (!shape.image)
        return (struct text_grid){canvas, shape.columns, shape.rows, shape.cell_width,
                                  shape.cell_height};
    const int side = min_int(canvas->width, canvas->height);
    const int height = max_int(side / IMAGE_ROWS, CANVAS_MIN_LETTER_HEIGHT), width = height / 2;
    return (struct text_grid){canvas, canvas->width / width, canvas->height / height, width, height,
                              true};
}

int text_grid_length(const char *text) {
    int length = 0;
    for (; *text; length++)
        text_decode_utf8(&text);
    return length;
}

static float segment_distance(vec3 point, vec3 from, vec3 to) {
    const vec3 offset = vec3_sub(point, from), along = vec3_sub(to, from);
    const float t = saturate(vec3_dot(offset, along) / vec3_dot(along, along));
    return vec3_distance(offset, vec3_scale(along, t));
}

/* In heights of the cell. */
static vec3 stroke_point(const char *digits) {
    return (vec3){(float)(digits[0] - '0' + 1) / DESIGN_HEIGHT,
                  (float)(digits[1] - '0' + 3) / DESIGN_HEIGHT, 0};
}

float letter_distance(uint32_t letter, vec3 point) {
    float nearest = 1;
    for (const char *at = STROKES[letter - ' ']; *at; at += *at == ' ' ? 1 : 2)
        if (*at != ' ' && at[2] && at[2] != ' ')
            nearest =
                min_float(nearest, segment_distance(point, stroke_point(at), stroke_point(at + 2)));
    return nearest;
}

static void cover(struct canvas *canvas, int x, int y, rgb color, float share) {
    canvas_composite(canvas, canvas_index(canvas, x, y),
                     (struct pixel){rgb_scale(color, share), share, -INFINITY});
}

static void draw_smooth_line(const struct text_grid *grid, vec3 from, vec3 to, rgb color) {
    const float radius = (float)grid->cell_height / 30, reach = radius + 1;
    const vec3 low = vec3_min(from, to), high = vec3_max(from, to);
    const struct pixel_box box =
        canvas_clip(grid->canvas, low.x - reach, low.y - reach, high.x + reach, high.y + reach);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const vec3 center = {(float)x + 0.5F, (float)y + 0.5F, 0};
            const float share = saturate(radius + 0.5F - segment_distance(center, from, to));
            cover(grid->canvas, x, y, color, share * share);
        }
    }
}

void text_grid_line(const struct text_grid *grid, vec3 from, vec3 to, rgb color) {
    if (grid->is_image) {
        draw_smooth_line(grid, from, to, color);
        return;
    }
    const vec3 along = vec3_sub(to, from);
    const char glyph =
        line_glyph(along.x / (float)grid->cell_width, along.y / (float)grid->cell_height, 0.5F);
    const int steps = 1 + (int)max_float(fabsf(along.x), fabsf(along.y));
    for (int step = 0; step <= steps; step++) {
        const vec3 point = vec3_lerp(from, to, (float)step / (float)steps);
        const struct projected at = {point.x, point.y, -FLT_MAX};
        if (grid->canvas->shape.ascii)
            canvas_stroke(grid->canvas, at, glyph, color);
        else
            canvas_mark(grid->canvas, at, color, 1);
    }
}

static void draw_letter(const struct text_grid *grid, int column, int row, uint32_t letter,
                        rgb color) {
    const float width = (float)grid->cell_width, height = (float)grid->cell_height;
    vec3 last = {0};
    bool pen_down = false;
    for (const char *at = STROKES[letter - ' ']; *at; at += *at == ' ' ? 1 : 2) {
        const vec3 in_cell = stroke_point(at);
        const vec3 point = {((float)column + in_cell.x * DESIGN_HEIGHT / DESIGN_WIDTH) * width,
                            ((float)row + in_cell.y) * height, 0};
        if (pen_down && *at != ' ')
            draw_smooth_line(grid, last, point, color);
        pen_down = *at != ' ';
        last = point;
    }
}

static struct overprint *place_of(const struct text_grid *grid, int column, int row) {
    return &grid->canvas->overprint[row * grid->columns + column];
}

static bool is_on_grid(const struct text_grid *grid, int column, int row) {
    return column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
}

void text_grid_write(const struct text_grid *grid, int column, int row, const char *text,
                     rgb color) {
    if (!grid->is_image) {
        canvas_text(grid->canvas, column, row, text, color);
        return;
    }
    for (; *text; column++) {
        const uint32_t letter = cell_glyph_for_text(text_decode_utf8(&text), true);
        if (is_on_grid(grid, column, row)) {
            draw_letter(grid, column, row, letter, color);
            *place_of(grid, column, row) = (struct overprint){letter, color, -INFINITY};
        }
    }
}

bool text_grid_holds_text(const struct text_grid *grid, int first, int end, int row) {
    for (int column = first; column < end; column++)
        if (is_on_grid(grid, column, row) && place_of(grid, column, row)->glyph &&
            isinf(place_of(grid, column, row)->depth))
            return true;
    return false;
}

enum wiping { WIPE_DOTS, WIPE_DOTS_AND_GLOW, WIPE_ALL };

static void wipe(const struct text_grid *grid, int column, int row, enum wiping what) {
    struct canvas *canvas = grid->canvas;
    for (int y = row * grid->cell_height; y < (row + 1) * grid->cell_height; y++) {
        for (int x = column * grid->cell_width; x < (column + 1) * grid->cell_width; x++) {
            const size_t index = canvas_index(canvas, x, y);
            canvas->marks[index] = (struct mark){0};
            if (what == WIPE_ALL ||
                (what == WIPE_DOTS_AND_GLOW && isinf(canvas->pixels[index].depth)))
                canvas->pixels[index] = (struct pixel){.depth = INFINITY};
        }
    }
}

void text_grid_clear(const struct text_grid *grid, int first, int end, int row) {
    for (int column = first; column < end && !grid->is_image; column++)
        if (is_on_grid(grid, column, row))
            wipe(grid, column, row, grid->canvas->shape.ascii ? WIPE_DOTS_AND_GLOW : WIPE_DOTS);
}

void text_grid_swatch(const struct text_grid *grid, int column, int row, rgb left, rgb right) {
    if (!is_on_grid(grid, column, row))
        return;
    const int height = grid->cell_height;
    const int top = grid->is_image ? height / 4 : grid->canvas->shape.ascii ? 0 : height / 2;
    if (!grid->is_image)
        wipe(grid, column, row, WIPE_ALL);
    for (int y = top; y < (grid->is_image ? height - top : height); y++)
        for (int x = 0; x < grid->cell_width; x++)
            cover(grid->canvas, column * grid->cell_width + x, row * height + y,
                  rgb_lerp(left, right, ((float)x + 0.5F) / (float)grid->cell_width), 1);
    *place_of(grid, column, row) = (struct overprint){0};
}
