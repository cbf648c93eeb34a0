#include "images.h"

#include "kinetty/render/kitty.h"
#include "kinetty/render/sixel.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* xterm cuts a larger sixel image off. */
enum { MAX_SIXEL_SIDE = 1000 };
/* A palette's entry costs as much as many pixels, so a small piece gets a small palette. */
enum { PIXELS_PER_COLOR = 100, MIN_COLORS = 16 };
/* Far from the small numbers that other programs give their images. */
static const uint32_t FIRST_ID = 0x4b000000;

static const double OVERSHOOT = 1.3;

bool images_obstruct(const struct images *images, const struct terminal_frame *frame) {
    return images->visible &&
           (!frame->image ||
            memcmp(&images->picture, &frame->picture, sizeof frame->picture) != 0 ||
            memcmp(&images->overlay, &frame->overlay, sizeof frame->overlay) != 0);
}

static void delete_up_to(struct images *images, uint32_t end, byte_array *out) {
    for (; images->oldest_id != end; images->oldest_id++)
        kitty_encode_deletion(FIRST_ID + images->oldest_id, out);
}

void images_remove(struct images *images, byte_array *out) {
    delete_up_to(images, images->next_id, out);
    images->unsent.count = 0;
    images->visible = false;
}

static void push(struct images *images, int left, int top, int right, int bottom) {
    if (left < right && top < bottom)
        (void)ARRAY_PUSH(&images->unsent, (struct cell_box){left, top, right - left, bottom - top});
}

/* Replaces each unsent box that the hole touches by up to four around the hole. */
static void leave_out(struct images *images, struct cell_box hole) {
    for (size_t i = images->unsent.count; i-- > 0;) {
        const struct cell_box box = images->unsent.items[i];
        const int box_right = box.column + box.columns, box_bottom = box.row + box.rows;
        const int left = max_int(hole.column, box.column), top = max_int(hole.row, box.row);
        const int right = min_int(hole.column + hole.columns, box_right);
        const int bottom = min_int(hole.row + hole.rows, box_bottom);
        if (left >= right || top >= bottom)
            continue;
        images->unsent.items[i] = images->unsent.items[--images->unsent.count];
        push(images, box.column, bottom, box_right, box_bottom);
        push(images, right, top, box_right, bottom);
        push(images, box.column, top, left, bottom);
        push(images, box.column, box.row, box_right, top);
    }
}

void images_begin(struct images *images, const struct terminal_frame *frame) {
    if (images->visible && !frame->image->is_new)
        return;
    images->visible = true;
    images->picture = frame->picture;
    images->overlay = frame->overlay;
    images->first_id = images->next_id;
    images->unsent.count = 0;
    /* A sixel image on the last row would scroll the screen. */
    const int width = frame->picture.columns;
    const int height = min_int(frame->picture.rows,
                               frame->cells->rows - (images->graphics.protocol == GRAPHICS_SIXEL));
    push(images, 0, 0, width, height);
    leave_out(images, frame->overlay);
    for (int row = 0; row < height; row++) /* a tool's cursor */
        for (int column = 0; column < width; column++)
            if (cell_grid_at(frame->cells, column, row)->glyph != ' ')
                leave_out(images, (struct cell_box){column, row, 1, 1});
}

/* The top left of a box: whole rows if one fits, and else the start of one. */
static struct cell_box piece_of(const struct images *images, struct cell_box box, double cells) {
    if (images->graphics.protocol == GRAPHICS_SIXEL) {
        box.columns = min_int(box.columns, MAX_SIXEL_SIDE / images->graphics.cell.width);
        box.rows = min_int(box.rows, MAX_SIXEL_SIDE / images->graphics.cell.height);
    }
    box.rows = (int)fmax(fmin(cells / box.columns, box.rows), 1);
    box.columns = (int)fmax(fmin(cells, box.columns), 1);
    return box;
}

static void encode_sixel(struct images *images, const struct terminal_frame *frame,
                         struct cell_box piece, struct raster raster, byte_array *out) {
    const struct graphics *graphics = &images->graphics;
    struct pixel_size size = {piece.columns * graphics->cell.width,
                              piece.rows * graphics->cell.height};
    /* The unused part of the last band must not reach into the last row either. */
    if (piece.row + piece.rows + 1 >= frame->cells->rows && size.height >= SIXEL_HEIGHT) {
        const int height = size.height - size.height % SIXEL_HEIGHT;
        raster.height = max_int(raster.height * height / size.height, 1);
        size.height = height;
    }
    const int colors = max_int(raster.width * raster.height / PIXELS_PER_COLOR, MIN_COLORS);
    sixel_encode(raster, size, min_int(colors, min_int(graphics->colors, SIXEL_MAX_COLORS)),
                 &images->scratch, out);
}

static void encode(struct images *images, const struct terminal_frame *frame, struct cell_box piece,
                   byte_array *out) {
    const struct raster whole = frame->image->raster;
    const int width = whole.width / frame->picture.columns;
    const int height = whole.height / frame->picture.rows;
    const struct raster raster = {piece.columns * width, piece.rows * height, whole.stride,
                                  raster_at(whole, piece.column * width, piece.row * height)};
    /* ncurses moves the cursor from where it left it, so save that and put it back. */
    bytes_print(out, "\0337\033[%d;%dH", piece.row + 1, piece.column + 1);
    if (images->graphics.protocol == GRAPHICS_SIXEL)
        encode_sixel(images, frame, piece, raster, out);
    else
        kitty_encode(
            raster, (struct kitty_placement){FIRST_ID + images->next_id, piece.columns, piece.rows},
            &images->scratch, out);
    bytes_append_text(out, "\0338");
}

struct cell_box images_encode_piece(struct images *images, const struct terminal_frame *frame,
                                    double budget, byte_array *out) {
    assert(images->unsent.count > 0 && budget > 0);
    const struct cell_box box = images->unsent.items[--images->unsent.count];
    const size_t start = out->count;
    struct cell_box piece;
    do {
        out->count = start;
        piece = piece_of(images, box, budget / fmax(images->bytes_per_cell, 1));
        encode(images, frame, piece, out);
        images->bytes_per_cell = (double)(out->count - start) / (piece.columns * piece.rows);
    } while ((double)(out->count - start) > OVERSHOOT * budget && piece.columns * piece.rows > 1);

    const int right = box.column + box.columns, below = piece.row + piece.rows;
    push(images, box.column, below, right, box.row + box.rows);
    push(images, piece.column + piece.columns, piece.row, right, below);
    images->next_id += images->graphics.protocol == GRAPHICS_KITTY;
    /* The picture before stays until this one covers it, or the screen would blink. */
    if (images->unsent.count == 0)
        delete_up_to(images, images->first_id, out);
    return piece;
}

void images_free(struct images *images) {
    ARRAY_FREE(&images->unsent);
    scratch_free(&images->scratch);
}
