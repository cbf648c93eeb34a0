#include "glyphs.h"

static struct tone mean_tone(const struct patch *patch, unsigned mask, float mark_share,
                             const struct style *style) {
    rgb color = {0};
    float alpha = 0, count = 0;
    for (int i = 0; i < patch->count; i++) {
        if (!(mask >> i & 1))
            continue;
        const float weight = patch->marks[i].weight * mark_share;
        color = rgb_add(color, rgb_lerp(patch->pixels[i].color, patch->marks[i].color, weight));
        alpha += patch->pixels[i].alpha;
        count++;
    }
    const float share = 1 / max_float(count, 1);
    return tone_of(rgb_scale(color, share), alpha * share, style);
}

struct tone patch_area(const struct patch *patch, unsigned mask, const struct style *style) {
    return mean_tone(patch, mask, 0, style);
}

struct tone patch_blend(const struct patch *patch, unsigned mask, const struct style *style) {
    return mean_tone(patch, mask, 1, style);
}

struct tone patch_marks(const struct patch *patch, unsigned mask, const struct style *style) {
    rgb color = {0};
    float alpha = 0, total = 0;
    for (int i = 0; i < patch->count; i++) {
        const float weight = mask >> i & 1 ? patch->marks[i].weight : 0;
        color = rgb_add_scaled(color, patch->marks[i].color, weight);
        alpha += patch->pixels[i].alpha * weight;
        total += weight;
    }
    const float share = total > 0 ? 1 / total : 0;
    return tone_of(rgb_scale(color, share), alpha * share, style);
}

cell_color glyphs_background(struct tone tone, const struct style *style) {
    if (tone_is_empty(tone))
        return CELL_DEFAULT;
    const cell_color color = cell_color_quantize(tone_fill(tone, style), style->colors);
    return color == cell_color_quantize(style->background, style->colors) ? CELL_DEFAULT : color;
}
