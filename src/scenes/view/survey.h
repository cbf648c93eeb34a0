/* Where the subject is: what the camera should frame, and how large balls should be. */
#ifndef KINETTY_SCENES_VIEW_SURVEY_H
#define KINETTY_SCENES_VIEW_SURVEY_H

#include "view.h"

struct survey {
    struct framing framing; /* in display coordinates */
    float radius;           /* of the framing */
    float concentration;    /* how many times the framing is as wide as the middle half of them */
    bool is_even;           /* the bodies fill their bounds, as atoms do, and have no core */
    bool frames_all;        /* the outliers too */
    bool shows_box;
};

/* Also moves the display coordinates, if the subject has left them. */
struct survey survey_subject(struct view *view);

/* The radius of a ball of size 1 that lets typical neighbours just touch; 0 if there are none. */
float survey_touching_radius(struct view *view);

/* One of the box's eight corners, in display coordinates. */
vec3 view_box_corner(const struct view *view, int corner);

#endif
