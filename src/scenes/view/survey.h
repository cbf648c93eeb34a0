/* Where the bodies are: what the camera should frame, and how large balls should be. */
#ifndef KINETTY_SCENES_VIEW_SURVEY_H
#define KINETTY_SCENES_VIEW_SURVEY_H

#include "kinds.h"

struct survey {
    struct framing framing; /* on the stage */
    float radius;           /* of the framing */
    float concentration;    /* how many times the framing is as wide as the middle half of them */
    bool is_even;           /* the bodies fill their bounds, as atoms do, and have no core */
    bool frames_all;        /* the outliers too */
    bool shows_box;
};

/* Also moves the stage, if the bodies have left it. */
struct survey survey_bodies(struct view *view, const struct selection *selection);

/* The radius of a ball of size 1 that lets typical neighbours just touch; 0 if there are none. */
float survey_touching_radius(struct view *view);

/* One of the box's eight corners, on the stage. */
vec3 view_box_corner(const struct view *view, int corner);

#endif
