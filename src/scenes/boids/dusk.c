/* A line of trees against the afterglow. Like a billboard it turns to face the camera,
 * and scrolls as the camera goes round. Heights are in sizes of the world. */
#include "boids.h"
#include "kinetty/base/random.h"
#include "kinetty/render/bands.h"

enum { TREES = 150 };

static const float GLOW_HEIGHT = 0.32F, SKY_HEIGHT = 1.5F, HEDGE_HEIGHT = 0.02F,
                   TALLEST_TREE = 0.12F;
static const rgb LAND = {0.002F, 0.002F, 0.004F};
/* Any darker, and cells would keep the terminal's background above a visible edge. */
static const rgb ZENITH = {0.002F, 0.004F, 0.018F};
static const float RING_RADIUS = 1.5F; /* of the circle on which the trees seem to stand */

struct dusk {
    vec3 foot;
    float size;
};

/* `along` counts trees from a fixed bearing. Some are round and some are spires. */
static float skyline(float along) {
    float top = HEDGE_HEIGHT;
    for (int tree = (int)along - 1; tree <= (int)along + 1; tree++) {
        struct random random = random_stream(0, 0, (uint64_t)(tree % TREES));
        const float growth = random_float(&random, 0, 1);
        const float middle = (float)tree + random_float(&random, 0.2F, 0.8F);
        const bool spire = random_below(&random, 3) == 0;
        const float off = fabsf(along - middle) / (spire ? 0.6F : 0.5F + 0.5F * growth);
        const float profile = spire ? 1.3F * (1 - off) : 0.8F * sqrtf(max_float(1 - off * off, 0));
        top = max_float(top, TALLEST_TREE * (0.2F + 0.8F * growth * growth) * profile);
    }
    return top;
}

static rgb glow_at(float height) {
    static const rgb stops[] = {{1.1F, 0.5F, 0.01F},
                                {0.9F, 0.18F, 0.008F},
                                {0.36F, 0.012F, 0.07F},
                                {0.09F, 0.006F, 0.085F},
                                {0.026F, 0.006F, 0.058F}};
    const int last = (int)COUNT_OF(stops) - 1;
    const float place = saturate(height / GLOW_HEIGHT) * (float)last;
    const int below = min_int((int)place, last - 1);
    const float above = saturate((height - GLOW_HEIGHT) / (SKY_HEIGHT - GLOW_HEIGHT));
    const rgb low_sky = rgb_lerp(stops[below], stops[below + 1], place - (float)below);
    return rgb_lerp(ZENITH, low_sky, powf(1 - above, 3));
}

/* The backdrop on the canvas. */
struct backdrop {
    struct projected foot;
    float unit_x, unit_y; /* pixels to a size of the world */
    float bearing;
    float strength; /* it fades as the camera looks down on it */
    float *trees;   /* their height, by column */
};

static float trees_at(const struct backdrop *view, float x) {
    const float angle = (x - view->foot.x) / (view->unit_x * RING_RADIUS) - view->bearing;
    const float turns = angle / (2 * PI_F);
    return skyline(TREES * (1 + saturate(turns - floorf(turns))));
}

/* The sky is a glow and the land is opaque, so the trees stay dark on a light background too. */
static void paint_glow(const void *context, struct canvas *band) {
    const struct backdrop *view = context;
    for (int y = band->top; y < band->bottom; y++) {
        const float height = (view->foot.y - (float)y - 0.5F) / view->unit_y;
        const rgb sky = glow_at(height);
        for (int x = 0; x < band->width; x++) {
            const float clear = saturate((height - view->trees[x]) * view->unit_y + 0.5F);
            struct pixel *pixel = &band->pixels[canvas_index(band, x, y)];
            pixel->color = rgb_scale(rgb_lerp(LAND, sky, clear), view->strength);
            pixel->alpha = (1 - clear) * view->strength;
        }
    }
}

/* A ramp of glow would hide the birds, so ASCII gets one row of tree tops. */
static void paint_tree_tops(const struct backdrop *view, struct canvas *canvas) {
    static const char tops[] = "__^^AA";
    const float y = view->foot.y - HEDGE_HEIGHT * view->unit_y;
    for (int x = 0; x < canvas->width; x += canvas->shape.cell_width) {
        const float tallness = saturate(trees_at(view, (float)x) / TALLEST_TREE);
        canvas_stroke(canvas, (struct projected){(float)x, y, INFINITY},
                      tops[(int)(tallness * (float)(sizeof tops - 2))],
                      rgb_scale(glow_at(HEDGE_HEIGHT * 3), view->strength));
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct dusk *dusk = data;
    struct backdrop view = {.bearing = atan2f(projection->right.y, projection->right.x),
                            .strength = smoothstep(0.6F, 0.95F, projection->up.z)};
    if (view.strength == 0 || !project(projection, dusk->foot, &view.foot))
        return;
    const float unit = dusk->size * projection_shrink(projection, view.foot.depth);
    view.unit_x = unit * projection->focal_x;
    view.unit_y = unit * projection->focal_y;
    if (canvas->shape.ascii) {
        paint_tree_tops(&view, canvas);
        return;
    }
    view.trees = SCRATCH_NEW(&canvas->scratch, float, (size_t)canvas->width);
    for (int x = 0; view.trees && x < canvas->width; x++)
        view.trees[x] = trees_at(&view, (float)x);
    if (view.trees)
        bands_paint(canvas, paint_glow, &view);
}

void dusk_add(struct display_list *list, vec3 foot, float size) {
    const struct dusk dusk = {foot, size};
    display_list_add(list, PASS_OPAQUE, paint, &dusk, sizeof dusk);
}
