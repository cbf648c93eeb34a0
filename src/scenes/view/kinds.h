/* The types of bodies: their numbers, colours and sizes, and which of them are shown. */
#ifndef KINETTY_SCENES_VIEW_KINDS_H
#define KINETTY_SCENES_VIEW_KINDS_H

#include "view.h"

/* Call for every new frame. */
void kinds_update(struct view *view);

/* By the parameters `hide` and `only`. */
bool kind_is_shown(const struct view *view, size_t kind);

/* The bodies that are shown, by the frame's types. */
struct selection {
    const uint8_t *type;
    bool has[DATASET_MAX_TYPES];
    size_t count;
};

struct selection selection_of_shown(const struct view *view);

/* Without dark matter, unless that leaves too little to see. */
struct selection selection_of_luminous(const struct view *view, const struct selection *shown);

static inline bool selection_has(const struct selection *selection, size_t row) {
    return !selection->type || selection->has[selection->type[row]];
}

/* Picks up to `limit` selected rows, evenly and always the same, and returns how many. */
size_t selection_sample(const struct selection *selection, size_t row_count, uint32_t *rows,
                        size_t limit);

/* The usual colour of what has this name, such as a planet; else the next of a palette. */
rgb color_for_name(const char *name, size_t number);

#endif
