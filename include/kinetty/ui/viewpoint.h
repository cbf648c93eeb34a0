/* The camera as the user handles it: turning, the slow orbit, and easing towards the scene's
 * framing. It has no inertia, so it stops when a held key does. */
#ifndef KINETTY_UI_VIEWPOINT_H
#define KINETTY_UI_VIEWPOINT_H

#include "kinetty/world/scene.h"

struct viewpoint {
    struct camera camera, home;
    struct preset_view view;
    bool orbiting, orbits_at_home;
    bool taken; /* the user has moved it since the last reset */
    float sway_phase;
    struct first_look first_look; /* the last one offered */
    struct framing framing;
    bool framed;
};

struct viewpoint viewpoint_make(struct camera home, struct preset_view view, bool orbits);
void viewpoint_reset(struct viewpoint *viewpoint);

/* Each of these stops the orbit. Angles are in degrees and pans in radii of the subject as seen. */
void viewpoint_turn(struct viewpoint *viewpoint, float right, float up);
void viewpoint_pan(struct viewpoint *viewpoint, float right, float up);
void viewpoint_look_along(struct viewpoint *viewpoint, int axis);

/* Makes a new wish of the picture's the home, unless the user has taken the camera. */
void viewpoint_take_first_look(struct viewpoint *viewpoint, const struct display_list *list);

void viewpoint_zoom(struct viewpoint *viewpoint, float factor);

/* Moves on by some wall time. Returns whether the camera or the framing changed. */
bool viewpoint_advance(struct viewpoint *viewpoint, struct framing target, float seconds,
                       bool paused);

#endif
