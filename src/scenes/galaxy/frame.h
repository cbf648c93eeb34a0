/* Framing on where most of the bodies are, and not on the outliers. */
#ifndef KINETTY_SCENES_GALAXY_FRAME_H
#define KINETTY_SCENES_GALAXY_FRAME_H

#include "kinetty/render/camera.h"

enum { FRAME_SAMPLES = 2048 };

/* Start with a count of 0. */
struct frame_sample {
    size_t count;
    float x[FRAME_SAMPLES], y[FRAME_SAMPLES], z[FRAME_SAMPLES];
};

/* Taking one point in this many fits the sample. It is odd, because models lay out bodies in
 * opposite pairs. */
static inline size_t frame_stride(size_t count) {
    return (count + FRAME_SAMPLES - 1) / FRAME_SAMPLES | 1;
}

void frame_sample_add(struct frame_sample *sample, vec3 point);

/* An ellipsoid on the box that leaves out this share of the points at each of its six faces,
 * widened by `margin`. */
struct framing frame_sample_framing(const struct frame_sample *sample, float left_out,
                                    float margin);

/* Widens it until, seen from above, it holds this share of the points: a subject that lies along a
 * diagonal sticks out of the ellipsoid. */
struct framing frame_sample_widen(const struct frame_sample *sample, struct framing framing,
                                  float kept);

#endif
