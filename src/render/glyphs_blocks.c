#include "glyphs.h"

/* A cell is cut into parts, row by row. Bit n of a shape says that part n is foreground. */
enum { MAX_PARTS = 6, TOP_QUADRANTS = 0x3 };

/* An exact top and bottom beat a sharper shape with blended colours, unless by this much. */
static const float HALF_BLOCK_BIAS = 0.012F;

struct parts {
    int count;
    struct tone tones[MAX_PARTS];
};

static struct parts parts_of(const struct patch *patch, const struct style *style) {
    static const unsigned halves[] = {0x0f, 0xf0}, quadrants[] = {0x05, 0x0a, 0x50, 0xa0},
                          sextants[] = {1, 2, 4, 8, 16, 32};
    struct parts parts;
    parts.count = style->glyphs == GLYPHS_HALF ? 2 : style->glyphs == GLYPHS_SEXTANT ? 6 : 4;
    const unsigned *masks = parts.count == 2 ? halves : parts.count == 4 ? quadrants : sextants;
    for (int i = 0; i < parts.count; i++)
        parts.tones[i] = patch_blend(patch, masks[i], style);
    return parts;
}

static uint32_t glyph_of(unsigned shape, int part_count) {
    static const uint32_t halves[] = {' ', 0x2580, 0x2584, GLYPH_FULL_BLOCK};
    static const uint32_t quadrants[] = {' ',    0x2598, 0x259d, 0x2580,          0x2596, 0x258c,
                                         0x259e, 0x259b, 0x2597, 0x259a,          0x2590, 0x259c,
                                         0x2584, 0x2599, 0x259f, GLYPH_FULL_BLOCK};
    enum { FIRST_SEXTANT = 0x1fb00, LEFT_HALF = 21, RIGHT_HALF = 42 };
    if (part_count < MAX_PARTS)
        return part_count == 2 ? halves[shape] : quadrants[shape];
    /* Unicode's sextants skip the four shapes that it had already. */
    if (shape % LEFT_HALF == 0)
        return quadrants[5 * (shape / LEFT_HALF)];
    return FIRST_SEXTANT + shape - 1 - (shape > LEFT_HALF) - (shape > RIGHT_HALF);
}

static float difference(struct tone a, struct tone b) {
    const rgb gap = rgb_add_scaled(a.shown, b.shown, -1);
    return gap.r * gap.r + gap.g * gap.g + gap.b * gap.b;
}

static struct tone mean_of(const struct parts *parts, unsigned shape) {
    struct tone sum = {0};
    float count = 0;
    for (int i = 0; i < parts->count; i++) {
        if (shape >> i & 1) {
            sum =
                (struct tone){rgb_add(sum.shown, parts->tones[i].shown),
                              sum.level + parts->tones[i].level, sum.alpha + parts->tones[i].alpha};
            count++;
        }
    }
    const float share = 1 / max_float(count, 1);
    return (struct tone){rgb_scale(sum.shown, share), sum.level * share, sum.alpha * share};
}

static float error_of(const struct parts *parts, unsigned shape) {
    const struct tone means[] = {mean_of(parts, ~shape), mean_of(parts, shape)};
    float error = 0;
    for (int i = 0; i < parts->count; i++)
        error += difference(parts->tones[i], means[shape >> i & 1]);
    return error;
}

/* Each part joins the nearer of the two that differ most. */
static unsigned best_shape(const struct parts *parts) {
    int first = 0, second = 1;
    float widest = 0;
    for (int i = 0; i < parts->count; i++) {
        for (int j = i + 1; j < parts->count; j++) {
            const float gap = difference(parts->tones[i], parts->tones[j]);
            if (gap > widest) {
                widest = gap;
                first = i;
                second = j;
            }
        }
    }
    if (parts->count == 4 && widest < HALF_BLOCK_BIAS)
        return TOP_QUADRANTS;
    unsigned shape = 0;
    for (int i = 0; i < parts->count; i++)
        shape |= (unsigned)(difference(parts->tones[i], parts->tones[first]) <=
                            difference(parts->tones[i], parts->tones[second]))
                 << i;
    if (parts->count == 4 &&
        error_of(parts, TOP_QUADRANTS) < error_of(parts, shape) + HALF_BLOCK_BIAS)
        return TOP_QUADRANTS;
    return shape;
}

/* With 16 colours or fewer, colour gives the hue and the glyph has to give the brightness. */
static struct cell with_few_colors(const struct parts *parts, unsigned shape,
                                   const struct style *style) {
    const struct tone bright = mean_of(parts, shape), dark = mean_of(parts, ~shape);
    if (bright.level > 0.3F && dark.level < 0.35F * bright.level)
        return (struct cell){glyph_of(shape, parts->count), tone_ink(bright, 0.4F, style),
                             CELL_DEFAULT};
    return glyphs_stipple(mean_of(parts, ~0U), style);
}

struct cell glyphs_blocks(const struct patch *patch, const struct style *style) {
    const struct parts parts = parts_of(patch, style);
    const unsigned whole = (1U << parts.count) - 1;
    unsigned shape = best_shape(&parts);
    const struct tone inside = mean_of(&parts, shape);
    const struct tone outside = shape == whole ? inside : mean_of(&parts, ~shape);
    if (style->colors < COLORS_256)
        return with_few_colors(&parts, inside.level < outside.level ? whole & ~shape : shape,
                               style);

    const cell_color in = glyphs_background(inside, style), out = glyphs_background(outside, style);
    if (in == out)
        return (struct cell){' ', CELL_DEFAULT, in};
    /* Only the background can be the terminal's own colour. */
    if (in == CELL_DEFAULT)
        return (struct cell){glyph_of(whole & ~shape, parts.count), out, in};
    return (struct cell){glyph_of(shape, parts.count), in, out};
}
