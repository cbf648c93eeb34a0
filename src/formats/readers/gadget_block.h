/* The framing of GADGET's formats 1 and 2 (V. Springel, user guide for GADGET-2, 2005): Fortran
 * records, called blocks, which in format 2 each follow a small one that holds a label. */
#ifndef KINETTY_FORMATS_READERS_GADGET_BLOCK_H
#define KINETTY_FORMATS_READERS_GADGET_BLOCK_H

#include "binary.h"

enum { GADGET_MAX_TYPES = 16, GADGET_MARKER_SIZE = 4, GADGET_LABEL_SIZE = 4 };

struct gadget_header {
    enum byte_order order;
    bool labeled;
    bool lacks_cooling; /* by its own word, so the smoothing lengths follow the densities */
    uint64_t count[GADGET_MAX_TYPES], total, with_own_mass;
    double mass[GADGET_MAX_TYPES], time, box;
    uint32_t part_count;
};

struct gadget_block {
    char label[GADGET_LABEL_SIZE + 1]; /* in lower case and without padding */
    uint32_t size;
};

bool gadget_recognizes(const struct file_head *file_head);
enum read_result gadget_read_header(struct gadget_header *header, const struct reading *reading);

/* Moves to a block's contents. Without labels in the file, the block keeps the one it has. */
enum read_result gadget_enter_block(const struct gadget_header *header, struct gadget_block *block,
                                    const struct reading *reading);

#endif
