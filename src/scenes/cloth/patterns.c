/* Bold and bright, so that they survive 256 colours and leave the dark end to the folds. */
#include "cloth.h"

static const rgb SCARLET = {1.15F, 0.07F, 0.04F}, GOLD = {1.2F, 0.75F, 0.04F};
static const rgb AZURE = {0.03F, 0.42F, 1.2F}, CREAM = {1.05F, 1, 0.88F};

/* A sun that rises from the sea, and belongs to no nation. */
rgb cloth_sunrise(float u, float v) {
    const float horizon = 0.68F, x = 1.5F * (u - 0.5F), y = horizon - v;
    if (y < 0)
        return fabsf(y + 0.16F) < 0.035F ? CREAM : AZURE;
    return x * x + y * y < 0.4F * 0.4F ? GOLD : SCARLET;
}

static bool in_band(float position, float bands) {
    return (int)(saturate(position) * bands * 0.9999F) % 2 == 0;
}

rgb cloth_gingham(float u, float v) {
    const float bands = 9;
    return rgb_lerp(CREAM, SCARLET, sqrtf(0.5F * (float)(in_band(u, bands) + in_band(v, bands))));
}

rgb cloth_target(float u, float v) {
    const float x = 1.46F * (u - 0.5F), y = v - 0.5F, distance = sqrtf(x * x + y * y);
    return distance < 0.13F ? GOLD : distance < 0.3F ? SCARLET : distance < 0.44F ? CREAM : AZURE;
}
