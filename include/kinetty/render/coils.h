/* Coil springs. One that is too narrow to show its turns is a straight line. */
#ifndef KINETTY_RENDER_COILS_H
#define KINETTY_RENDER_COILS_H

#include "kinetty/render/lines.h"

enum { COIL_TURNS = 6 }; /* of a spring drawn as a thin line */

struct coil {
    struct line axis;
    float radius;
    int turns;
    float wire; /* the radius of a solid, lit wire; 0 for a thin line */
};

struct coils {
    struct coil *items;
    size_t count; /* starts at 0 */
};

/* Returns a batch with room for this many, or NULL. */
struct coils *coils_add(struct display_list *list, size_t capacity);

#endif
