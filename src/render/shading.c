#include "kinetty/render/shading.h"

#include "kinetty/render/bands.h"

#include <assert.h>
#include <string.h>

enum { MAX_STEP = 8, TILE_WIDTH = 64 };

/* A pixel's colour and alpha. */
typedef float quad __attribute__((vector_size(16), aligned(4)));
typedef int32_t quad_int __attribute__((vector_size(16)));

struct ray_result {
    quad light;
    float depth;
    float behind; /* the depth that the canvas held */
};

struct ray_lattice {
    const struct shading *shading;
    const struct canvas *canvas;
    int step;
    struct pixel_box box; /* the shading's, widened to whole blocks */
    size_t columns;       /* of corners */
    struct ray_result *corners;
};

/* A row of blocks at a time is finished here, and only then laid onto the canvas. */
struct shading_tile {
    const struct ray_lattice *lattice;
    int left, top;
    struct pixel_box readable; /* the pixels that are not yet painted, and nobody else's */
    bool is_empty;
    struct pixel found[MAX_STEP][TILE_WIDTH];
};

struct shading_block {
    int x, y, side;
    const struct ray_result *upper, *lower; /* two corners each */
};

static struct ray_result cast(const struct ray_lattice *lattice, struct pixel_box readable, int x,
                              int y) {
    const struct shading *shading = lattice->shading;
    const struct pixel behind = lattice->canvas->pixels[canvas_index(
        lattice->canvas, min_int(x, readable.right - 1), min_int(y, readable.bottom - 1))];
    const struct pixel found = shading->shade(shading->context, x, y, behind);
    return (struct ray_result){{found.color.r, found.color.g, found.color.b, found.alpha},
                               found.depth,
                               min_float(behind.depth, shading->far)};
}

static void cast_corners(void *context, struct pool_chunk chunk) {
    const struct ray_lattice *lattice = context;
    const struct pixel_box all = {0, 0, lattice->canvas->width, lattice->canvas->height};
    for (size_t row = chunk.begin; row < chunk.end; row++)
        for (size_t column = 0; column < lattice->columns; column++)
            lattice->corners[row * lattice->columns + column] =
                cast(lattice, all, lattice->box.left + (int)column * lattice->step,
                     lattice->box.top + (int)row * lattice->step);
}

/* The eye goes by the square root of the light, so a step matters more in the dark. */
static quad_int differ(quad a, quad b, float contrast) {
    return (a - b) * (a - b) > contrast * contrast * (a + b);
}

static bool corners_agree(struct shading_block block, float contrast) {
    const quad a = block.upper[0].light, b = block.upper[1].light;
    const quad c = block.lower[0].light, d = block.lower[1].light;
    const quad_int apart = differ(a, b, contrast) | differ(c, d, contrast) |
                           differ(a, c, contrast) | differ(b, d, contrast);
    return !(apart[0] | apart[1] | apart[2] | apart[3]);
}

static bool is_flat_behind(const struct shading_tile *tile, struct shading_block block) {
    const struct canvas *canvas = tile->lattice->canvas;
    const float slack = tile->lattice->shading->depth_slack, far = tile->lattice->shading->far;
    const int width = min_int(block.side, tile->readable.right - block.x);
    const int height = min_int(block.side, tile->readable.bottom - block.y);
    const float share = 1 / (float)block.side;
    float worst = 0;
    for (int y = 0; slack > 0 && y < height; y++) {
        const struct pixel *row = &canvas->pixels[canvas_index(canvas, block.x, block.y + y)];
        const float plane = lerp(block.upper[0].behind, block.lower[0].behind, (float)y * share);
        const float slope =
            (lerp(block.upper[1].behind, block.lower[1].behind, (float)y * share) - plane) * share;
        for (int x = 0; x < width; x++)
            worst =
                max_float(fabsf(min_float(row[x].depth, far) - (plane + slope * (float)x)), worst);
    }
    return worst <= slack;
}

static void store(struct pixel *pixel, quad light, float depth) {
    memcpy(pixel, &light, sizeof light);
    pixel->depth = depth;
}

static void interpolate(struct shading_tile *tile, struct shading_block block) {
    const struct ray_result *upper = block.upper, *lower = block.lower;
    const float share = 1 / (float)block.side;
    /* A corner that found nothing has no depth to blend. */
    const bool solid = upper[0].depth * upper[1].depth != 0 && lower[0].depth * lower[1].depth != 0;
    const float deepest = max_float(max_float(upper[0].depth, upper[1].depth),
                                    max_float(lower[0].depth, lower[1].depth));
    tile->is_empty &= deepest == 0;
    for (int y = 0; y < block.side; y++) {
        const float down = (float)y * share;
        quad light = upper[0].light + (lower[0].light - upper[0].light) * down;
        const quad change =
            (upper[1].light + (lower[1].light - upper[1].light) * down - light) * share;
        float depth = solid ? lerp(upper[0].depth, lower[0].depth, down) : deepest;
        const float slope =
            solid ? (lerp(upper[1].depth, lower[1].depth, down) - depth) * share : 0;
        struct pixel *row = &tile->found[block.y + y - tile->top][block.x - tile->left];
        for (int x = 0; x < block.side; x++) {
            store(&row[x], light, depth);
            light += change;
            depth += slope;
        }
    }
}

static void put(struct shading_tile *tile, int x, int y, struct ray_result result) {
    store(&tile->found[y - tile->top][x - tile->left], result.light, result.depth);
    tile->is_empty &= result.depth == 0;
}

static void fill_block(struct shading_tile *tile, struct shading_block block) {
    const struct ray_lattice *lattice = tile->lattice;
    if (block.x >= tile->readable.right || block.y >= tile->readable.bottom)
        return;
    if (corners_agree(block, lattice->shading->contrast) && is_flat_behind(tile, block)) {
        interpolate(tile, block);
        return;
    }
    const int half = block.side / 2, x = block.x, y = block.y;
    if (half == 1) {
        put(tile, x, y, block.upper[0]);
        for (int n = 1; n < 4; n++)
            put(tile, x + n % 2, y + n / 2, cast(lattice, tile->readable, x + n % 2, y + n / 2));
        return;
    }
    struct ray_result rays[3][3] = {
        {block.upper[0], [2] = block.upper[1]}, [2] = {block.lower[0], [2] = block.lower[1]}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            if (row == 1 || column == 1)
                rays[row][column] =
                    cast(lattice, tile->readable, x + column * half, y + row * half);
    for (int n = 0; n < 4; n++)
        fill_block(tile, (struct shading_block){x + n % 2 * half, y + n / 2 * half, half,
                                                &rays[n / 2][n % 2], &rays[n / 2 + 1][n % 2]});
}

static void fill_tile(struct shading_tile *tile, int right) {
    const struct ray_lattice *lattice = tile->lattice;
    const int step = lattice->step;
    if (step == 1) {
        for (int x = tile->left; x < right; x++)
            put(tile, x, tile->top, cast(lattice, tile->readable, x, tile->top));
        return;
    }
    const struct ray_result *upper =
        lattice->corners + (size_t)((tile->top - lattice->box.top) / step) * lattice->columns +
        (tile->left - lattice->box.left) / step;
    for (int x = tile->left; x < right; x += step, upper++)
        fill_block(tile,
                   (struct shading_block){x, tile->top, step, upper, upper + lattice->columns});
}

static void paint_band(const void *context, struct canvas *band) {
    const struct ray_lattice *lattice = context;
    const struct shading *shading = lattice->shading;
    const struct pixel_box box = lattice->box;
    struct shading_tile tile;
    tile.lattice = lattice;
    tile.readable = (struct pixel_box){0, band->top, band->width, band->bottom};
    for (tile.top = max_int(box.top, band->top); tile.top < min_int(box.bottom, band->bottom);
         tile.top += lattice->step) {
        for (tile.left = box.left; tile.left < box.right; tile.left += TILE_WIDTH) {
            const int right = min_int(tile.left + TILE_WIDTH, min_int(box.right, band->width));
            const int rows = min_int(lattice->step, band->bottom - tile.top);
            tile.is_empty = true;
            fill_tile(&tile, right);
            for (int row = 0; !tile.is_empty && row < rows; row++)
                shading->blend(shading->context, band, tile.left, tile.top + row, tile.found[row],
                               right - tile.left);
        }
    }
}

void shading_paint(struct canvas *canvas, const struct shading *shading) {
    assert(shading->shade && shading->blend);
    const struct pixel_box box = shading->box;
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    int step = 1;
    while (step < MAX_STEP && (float)(2 * step) <= shading->spacing)
        step *= 2;
    struct ray_lattice lattice = {shading,
                                  canvas,
                                  step,
                                  {box.left / step * step, box.top / step * step,
                                   (box.right + step - 1) / step * step,
                                   (box.bottom + step - 1) / step * step}};
    if (step > 1) {
        const size_t rows = (size_t)((lattice.box.bottom - lattice.box.top) / step) + 1;
        lattice.columns = (size_t)((lattice.box.right - lattice.box.left) / step) + 1;
        lattice.corners = SCRATCH_NEW(&canvas->scratch, struct ray_result, rows * lattice.columns);
        if (!lattice.corners)
            return;
        bands_for(canvas, rows, 1, cast_corners, &lattice);
    }
    bands_paint(canvas, paint_band, &lattice);
}
