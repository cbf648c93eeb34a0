#include "glyphs.h"

#include "swatches.h"

enum { NONE = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, BRIGHT };
enum { QUARTERS = 4 };

/* A mixture of two colours is grainier than one colour thinned out. */
static const float MIXTURE_PENALTY = 0.035F;

struct stipples {
    struct stipple {
        int ink, ground, quarters;
    } rows[SWATCHES_MAX];
    struct swatches looks;
};

static void add(struct stipples *stipples, struct stipple stipple) {
    const cell_color ink = cell_color_of_index(stipple.ink);
    const cell_color ground = cell_color_of_index(max_int(stipple.ground, BLACK));
    int mixed[3];
    for (int i = 0; i < 3; i++)
        mixed[i] = (cell_color_channel(ink, i) * stipple.quarters +
                    cell_color_channel(ground, i) * (QUARTERS - stipple.quarters)) /
                   QUARTERS;
    stipples->rows[stipples->looks.count] = stipple;
    swatches_add(&stipples->looks, cell_color_make(mixed[0], mixed[1], mixed[2]),
                 stipple.ground == NONE ? 0 : MIXTURE_PENALTY);
}

/* Only neighbours in hue are mixed, so that the result holds under any theme. */
static void list_stipples(struct stipples *stipples, int color_count) {
    static const int mixtures[][2] = {{YELLOW, RED}, {YELLOW, GREEN},  {CYAN, GREEN},
                                      {CYAN, BLUE},  {MAGENTA, BLUE},  {MAGENTA, RED},
                                      {WHITE, RED},  {WHITE, GREEN},   {WHITE, YELLOW},
                                      {WHITE, BLUE}, {WHITE, MAGENTA}, {WHITE, CYAN}};
    for (int quarters = 1; quarters <= QUARTERS; quarters++) {
        for (int ink = RED; ink < color_count; ink++)
            add(stipples, (struct stipple){ink, NONE, quarters});
        for (size_t i = 0; i < COUNT_OF(mixtures) && quarters < QUARTERS; i++)
            for (int ink = mixtures[i][0]; ink < color_count; ink += BRIGHT)
                add(stipples, (struct stipple){ink, mixtures[i][1], quarters});
    }
}

static struct stipples of_8, of_16;

static void list_all_stipples(void) {
    list_stipples(&of_8, BRIGHT);
    list_stipples(&of_16, 2 * BRIGHT);
}

static struct stipple nearest_stipple(struct tone tone, enum color_depth depth) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_all_stipples);
    struct stipples *stipples = depth == COLORS_8 ? &of_8 : &of_16;
    return stipples->rows[swatches_nearest(&stipples->looks, tone_fill(tone, &(struct style){0}))];
}

static uint32_t glyph_of(int quarters) {
    return quarters >= QUARTERS ? GLYPH_FULL_BLOCK : GLYPH_LIGHT_SHADE + (uint32_t)quarters - 1;
}

struct cell glyphs_stipple(struct tone tone, const struct style *style) {
    const int quarters = (int)(tone.level * 4.6F + 0.42F);
    if (quarters == 0)
        return CELL_BLANK;
    if (style->colors == COLORS_NONE)
        return (struct cell){glyph_of(quarters), CELL_DEFAULT, CELL_DEFAULT};
    const struct stipple stipple = nearest_stipple(tone, style->colors);
    if (stipple.ground != NONE)
        return (struct cell){glyph_of(stipple.quarters), cell_color_of_index(stipple.ink),
                             cell_color_of_index(stipple.ground)};
    const bool fades = style_has_light_background(style) && stipple.ink % BRIGHT == WHITE;
    return (struct cell){glyph_of(stipple.quarters),
                         fades ? CELL_DEFAULT : cell_color_of_index(stipple.ink), CELL_DEFAULT};
}
