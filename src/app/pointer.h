/* The mouse, the keyboard's cursor and the tools. */
#ifndef KINETTY_APP_POINTER_H
#define KINETTY_APP_POINTER_H

#include "kinetty/render/cells.h"
#include "kinetty/ui/keymap.h"
#include "playlist.h"

enum { NO_TOOL = -1 };

struct pointer {
    int tool; /* a row of the scene's tools, or NO_TOOL */
    int column, row;
    bool placed;  /* else it is in the middle of the picture */
    bool pressed; /* the tool is at work */
    bool secondary;
    bool turning; /* a drag works the camera */
    bool has_dragged;
};

/* What it points at. */
struct pointer_target {
    struct playlist *playlist;
    struct viewpoint *viewpoint;
    struct cell_box picture;
    float cell_aspect;
};

void pointer_mouse(struct pointer *pointer, const struct pointer_target *target,
                   struct mouse_report report);
void pointer_key(struct pointer *pointer, const struct pointer_target *target,
                 struct intent intent);

#endif
