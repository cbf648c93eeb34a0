/* The one lighting rig that every scene shares, so that they look like a family. */
#ifndef KINETTY_RENDER_LIGHT_H
#define KINETTY_RENDER_LIGHT_H

#include "kinetty/base/vec.h"
#include "kinetty/render/color.h"

/* Towards the key light: above, in front and to the left. It is fixed in the world, so that
 * shadows can be worked out without a camera. */
#define LIGHT_DIRECTION ((vec3){-0.44F, -0.48F, 0.759F})

struct surface_point {
    rgb albedo;
    vec3 normal, to_eye; /* both of unit length */
    float gloss;         /* the strength of the highlight, 0 to 1 */
};

/* Key light, sky, a fill from the camera and a highlight. */
rgb light_shade(struct surface_point point);

/* In ASCII the character shows the light and the ink shows the hue. This brings a colour most of
 * the way to one brightness, so that a dark surface keeps its shape. */
rgb light_ascii_albedo(rgb albedo);

/* Dims distant things: 1 at the front of the framing and less behind. */
float light_depth_cue(float depth, float center_depth, float radius);

#endif
