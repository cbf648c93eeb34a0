/* Bold and bright, so that they survive 256 colours and leave the dark end to the folds. */
#include "cloths.h"

#include "kinetty/geometry/font.h"

#include <string.h>

static const rgb SCARLET = {1.1F, 0.01F, 0.01F}, GOLD = {1.2F, 0.8F, 0}, ORANGE = {1.2F, 0.25F, 0};
static const rgb AZURE = {0, 0.36F, 1.2F}, CREAM = {1.05F, 1.03F, 0.98F}, NAVY = {0, 0.05F, 0.4F};

static const float BAND = 0.36F; /* from the middle, of the height */
static const float TEXT_WIDTH = 0.88F, TEXT_HEIGHT = 0.62F;
static const float STROKE_RADIUS = 0.62F, LINE_HEIGHT = 1.5F * FONT_BASELINE; /* the font's units */

enum { MAX_LINES = 3 };

struct text_line {
    const char *start;
    size_t bytes;
    int letters;
};

/* Breaks at spaces, into lines of at most `width` letters where the words allow. */
static int wrap(const char *text, int width, struct text_line lines[MAX_LINES], int *longest) {
    int count = 0;
    for (*longest = 1; *text && count < MAX_LINES; text += strspn(text, " \n")) {
        const char *end = count + 1 < MAX_LINES ? text_end_of_row(text, width) : strchr(text, '\0');
        struct text_line line = {text, (size_t)(end - text) + strcspn(end, " \n")};
        for (const char *at = text; at < text + line.bytes; text_decode_utf8(&at))
            line.letters++;
        *longest = max_int(line.letters, *longest);
        lines[count++] = line;
        text += line.bytes;
    }
    return count;
}

/* One of the font's units, as a share of the cloth's height. */
static float unit_for(int lines, int longest, float aspect) {
    return min_float(TEXT_WIDTH * aspect / (float)(longest * FONT_ADVANCE - 1),
                     TEXT_HEIGHT / (LINE_HEIGHT * (float)(lines - 1) + FONT_BASELINE + 1));
}

static void ink_stroke(struct cloth_print *print, vec3 from, vec3 to, float radius) {
    const vec3 along = vec3_sub(to, from);
    const float across = PRINT_WIDTH / print->aspect;
    const int left = (int)clamp_float((min_float(from.x, to.x) - radius) * across, 0, PRINT_WIDTH);
    const int right =
        (int)clamp_float((max_float(from.x, to.x) + radius) * across + 1, 0, PRINT_WIDTH);
    for (int row = 0; row < PRINT_HEIGHT; row++) {
        for (int column = left; column < right; column++) {
            const vec3 point = {((float)column + 0.5F) / across, ((float)row + 0.5F) / PRINT_HEIGHT,
                                0};
            const vec3 offset = vec3_sub(point, from);
            const float share = saturate(vec3_dot(offset, along) / vec3_dot(along, along));
            print->ink[row][column] |= vec3_length(vec3_add_scaled(offset, along, -share)) < radius;
        }
    }
}

static void ink_text(struct cloth_print *print, const char *text) {
    struct text_line lines[MAX_LINES];
    int best = 1, longest;
    float unit = 0;
    for (int width = (int)strlen(text); width > 0; width--) {
        const int count = wrap(text, width, lines, &longest);
        if (unit_for(count, longest, print->aspect) > unit) {
            unit = unit_for(count, longest, print->aspect);
            best = width;
        }
    }
    const int count = wrap(text, best, lines, &longest);
    for (int n = 0; n < count; n++) {
        vec3 pen = {print->aspect / 2 - unit * (float)(lines[n].letters * FONT_ADVANCE - 2) / 2,
                    0.5F + unit * (LINE_HEIGHT * (float)(2 * n - count + 1) - FONT_BASELINE) / 2,
                    0};
        for (const char *at = lines[n].start; at < lines[n].start + lines[n].bytes;) {
            const uint32_t letter = text_decode_utf8(&at);
            struct segment strokes[FONT_MAX_STROKES];
            for (size_t i = font_strokes(font_has(letter) ? letter : '?', strokes); i-- > 0;)
                ink_stroke(print, vec3_add_scaled(pen, strokes[i].from, unit),
                           vec3_add_scaled(pen, strokes[i].to, unit), STROKE_RADIUS * unit);
            pen.x += unit * FONT_ADVANCE;
        }
    }
}

void cloth_print_make(struct cloth_print *print, const struct cloth_definition *keys,
                      float aspect) {
    const char *text = keys->text ? keys->text + strspn(keys->text, " ") : "";
    const bool has_color = !isnan(keys->color.r);
    print->has_text = *text != '\0';
    print->pattern = keys->pattern >= 0             ? keys->pattern
                     : has_color || print->has_text ? PATTERN_PLAIN
                                                    : PATTERN_CHECKS;
    print->color = has_color ? keys->color : ORANGE;
    print->aspect = aspect;
    if (print->has_text)
        ink_text(print, text);
}

/* A ringed planet between two bands. Words take the planet's place. */
static rgb planet(float x, float y, bool has_text) {
    if (fabsf(y) > BAND)
        return ORANGE;
    if (has_text)
        return NAVY;
    const float along = (0.94F * x + 0.34F * y) / 0.5F, across = (0.94F * y - 0.34F * x) / 0.17F;
    const float ring = along * along + across * across;
    const bool on_planet = x * x + y * y < 0.24F * 0.24F;
    if (ring > 0.5F && ring < 1 && (across < 0 || !on_planet))
        return CREAM;
    return on_planet ? GOLD : AZURE;
}

static int index_at(float position, int count) {
    return (int)(saturate(position) * (float)count * 0.9999F);
}

rgb cloth_print_at(const void *data, float u, float v) {
    enum { CHECKS = 9 };
    const struct cloth_print *print = data;
    const float x = print->aspect * (u - 0.5F), y = 0.5F - v, distance = sqrtf(x * x + y * y);
    if (print->has_text && print->ink[index_at(v, PRINT_HEIGHT)][index_at(u, PRINT_WIDTH)])
        return print->pattern == PATTERN_PLANET ||
                       (print->pattern == PATTERN_PLAIN && rgb_luminance(print->color) < 0.5F)
                   ? CREAM
                   : NAVY;
    switch ((enum cloth_pattern)print->pattern) {
    case PATTERN_CHECKS:
        return (index_at(u, CHECKS) + index_at(v, CHECKS)) % 2 ? CREAM : print->color;
    case PATTERN_PLANET:
        return planet(x + 0.05F * print->aspect, y, print->has_text);
    case PATTERN_TARGET:
        return distance < 0.13F   ? GOLD
               : distance < 0.3F  ? SCARLET
               : distance < 0.44F ? CREAM
                                  : AZURE;
    default:
        return print->color;
    }
}
