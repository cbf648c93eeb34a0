/* The images on the terminal. A picture goes in pieces of whole cells: around any text that lies
 * over it, and small enough for the link's budget, so that a key never waits behind all of it.
 * ncurses knows nothing of them, and takes their cells for blank. */
#ifndef KINETTY_TERM_IMAGES_H
#define KINETTY_TERM_IMAGES_H

#include "kinetty/base/bytes.h"
#include "kinetty/base/memory.h"
#include "kinetty/term/terminal.h"

/* Start from {0}. */
struct images {
    struct graphics graphics; /* the owner sets it */
    bool visible;
    struct cell_box picture, overlay;      /* of the frame that is visible */
    ARRAY(struct cell_box) unsent;         /* a stack */
    uint32_t oldest_id, first_id, next_id; /* kitty's, of the picture before and of this one */
    double bytes_per_cell;
    struct scratch scratch;
};

/* Whether the screen must be cleared first: neither text nor a new image would cover the old. */
bool images_obstruct(const struct images *images, const struct terminal_frame *frame);

/* Call it with every clearing of the screen. */
void images_remove(struct images *images, byte_array *out);

/* Starts on the frame's image if it is new, or if none is visible. */
void images_begin(struct images *images, const struct terminal_frame *frame);

/* Appends the next piece, of about `budget` bytes at most, and returns the cells that it covers. */
struct cell_box images_encode_piece(struct images *images, const struct terminal_frame *frame,
                                    double budget, byte_array *out);

void images_free(struct images *images);

#endif
