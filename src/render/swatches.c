#include "swatches.h"

#include "kinetty/render/color.h"

#include <assert.h>
#include <math.h>
#include <stdatomic.h>

static const float CHROMA_WEIGHT = 1.0F, HUE_WEIGHT = 7.0F, GRAY_WEIGHT = 1.5F;

static struct swatch swatch_of(cell_color color) {
    const rgb light = rgb_from_hex(color & 0xffffff);
    const float l = cbrtf(0.41222F * light.r + 0.53633F * light.g + 0.05145F * light.b);
    const float m = cbrtf(0.21190F * light.r + 0.68070F * light.g + 0.10740F * light.b);
    const float s = cbrtf(0.08830F * light.r + 0.28172F * light.g + 0.62998F * light.b);
    const float redness = 1.97800F * l - 2.42859F * m + 0.45059F * s;
    const float yellowness = 0.02590F * l + 0.78277F * m - 0.80867F * s;
    return (struct swatch){0.21045F * l + 0.79362F * m - 0.00407F * s, redness, yellowness,
                           hypotf(redness, yellowness)};
}

void swatches_add(struct swatches *swatches, cell_color color, float penalty) {
    assert(swatches->count < SWATCHES_MAX);
    swatches->rows[swatches->count] = swatch_of(color);
    swatches->rows[swatches->count++].penalty = penalty;
}

static float mismatch(struct swatch wanted, struct swatch offered) {
    const float lightness = wanted.lightness - offered.lightness;
    const float chroma = wanted.chroma - offered.chroma;
    const float hue_squared =
        2 * (wanted.chroma * offered.chroma - wanted.redness * offered.redness -
             wanted.yellowness * offered.yellowness);
    /* Grey has no hue to get wrong, so it must pay for the one that it drops. */
    const float dropped = offered.chroma < 0.01F ? wanted.chroma : 0;
    return lightness * lightness + CHROMA_WEIGHT * chroma * chroma + HUE_WEIGHT * hue_squared +
           GRAY_WEIGHT * dropped * dropped + offered.penalty * offered.penalty;
}

int swatches_nearest(struct swatches *swatches, cell_color color) {
    enum { LOST_BITS = 8 - SWATCHES_BITS, LEVELS = 1 << SWATCHES_BITS };
    int key = 0, rounded[3];
    for (int channel = 0; channel < 3; channel++) {
        const int level = cell_color_channel(color, channel) >> LOST_BITS;
        key = key * LEVELS + level;
        rounded[channel] = level * 255 / (LEVELS - 1);
    }
    int answer = atomic_load_explicit(&swatches->answers[key], memory_order_relaxed);
    if (!answer) {
        const struct swatch wanted = swatch_of(cell_color_make(rounded[0], rounded[1], rounded[2]));
        float least = INFINITY;
        for (int row = 0; row < swatches->count; row++) {
            const float error = mismatch(wanted, swatches->rows[row]);
            if (error < least) {
                least = error;
                answer = row + 1;
            }
        }
        atomic_store_explicit(&swatches->answers[key], (uint8_t)answer, memory_order_relaxed);
    }
    return answer - 1;
}
