/* Bold and bright, so that they survive 256 colours and leave the dark end to the folds. */
#include "cloth.h"

static const rgb SCARLET = {1.1F, 0.01F, 0.01F}, GOLD = {1.2F, 0.8F, 0}, ORANGE = {1.2F, 0.25F, 0};
static const rgb AZURE = {0, 0.36F, 1.2F}, CREAM = {1.05F, 1.03F, 0.98F};

/* A ringed planet between two bands: the flag of no nation. */
rgb cloth_planet(float u, float v) {
    const float x = 1.5F * (u - 0.45F), y = 0.5F - v;
    if (fabsf(y) > 0.36F)
        return ORANGE;
    const float along = (0.94F * x + 0.34F * y) / 0.5F, across = (0.94F * y - 0.34F * x) / 0.17F;
    const float ring = along * along + across * across;
    const bool on_planet = x * x + y * y < 0.24F * 0.24F;
    if (ring > 0.5F && ring < 1 && (across < 0 || !on_planet))
        return CREAM;
    return on_planet ? GOLD : AZURE;
}

static bool in_band(float position, float bands) {
    return (int)(saturate(position) * bands * 0.9999F) % 2 == 0;
}

rgb cloth_checks(float u, float v) {
    const float bands = 9;
    return in_band(u, bands) == in_band(v, bands) ? SCARLET : CREAM;
}

rgb cloth_target(float u, float v) {
    const float x = 1.46F * (u - 0.5F), y = v - 0.5F, distance = sqrtf(x * x + y * y);
    return distance < 0.13F ? GOLD : distance < 0.3F ? SCARLET : distance < 0.44F ? CREAM : AZURE;
}
