/* A line of trees against the afterglow. Like a painted backcloth it turns to face the camera,
 * and scrolls as the camera goes round. Heights are in sizes of the world. */
#include "boids.h"
#include "kinetty/base/random.h"

enum { TREES = 150 };

static const float GLOW_HEIGHT = 0.32F, HEDGE_HEIGHT = 0.02F, TALLEST_TREE = 0.12F;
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
                                {0.07F, 0.002F, 0.075F},
                                {0, 0, 0}};
    const int last = (int)COUNT_OF(stops) - 1;
    const float place = saturate(height / GLOW_HEIGHT) * (float)last;
    const int below = min_int((int)place, last - 1);
    return rgb_lerp(stops[below], stops[below + 1], place - (float)below);
}

/* The backcloth on the canvas. */
struct backcloth {
    struct projected foot;
    float unit_x, unit_y; /* pixels to a size of the world */
    float bearing;
    float strength; /* it fades as the camera looks down on it */
};

static float trees_at(const struct backcloth *cloth, float x) {
    const float angle = (x - cloth->foot.x) / (cloth->unit_x * RING_RADIUS) - cloth->bearing;
    const float turns = angle / (2 * PI_F);
    return skyline(TREES * (1 + saturate(turns - floorf(turns))));
}

static void paint_glow(const struct backcloth *cloth, struct canvas *canvas) {
    const float top = cloth->foot.y - GLOW_HEIGHT * cloth->unit_y;
    const struct pixel_box box = canvas_clip(canvas, 0, top, (float)canvas->width, cloth->foot.y);
    for (int x = box.left; x < box.right; x++) {
        const float trees = trees_at(cloth, (float)x);
        for (int y = box.top; y < box.bottom; y++) {
            const float height = (cloth->foot.y - (float)y - 0.5F) / cloth->unit_y;
            const float clear = saturate((height - trees) * cloth->unit_y + 0.5F);
            canvas->pixels[canvas_index(canvas, x, y)].color =
                rgb_scale(glow_at(height), clear * cloth->strength);
        }
    }
}

/* A ramp of glow would drown the birds, so ASCII gets one row of tree tops. */
static void paint_tree_tops(const struct backcloth *cloth, struct canvas *canvas) {
    static const char tops[] = "__^^AA";
    const float y = cloth->foot.y - HEDGE_HEIGHT * cloth->unit_y;
    for (int x = 0; x < canvas->width; x += canvas->shape.cell_width) {
        const float tallness = saturate(trees_at(cloth, (float)x) / TALLEST_TREE);
        canvas_stroke(canvas, (struct projected){(float)x, y, INFINITY},
                      tops[(int)(tallness * (float)(sizeof tops - 2))],
                      rgb_scale(glow_at(HEDGE_HEIGHT * 3), cloth->strength));
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct dusk *dusk = data;
    struct backcloth cloth = {.bearing = atan2f(projection->right.y, projection->right.x),
                              .strength = smoothstep(0.6F, 0.95F, projection->up.z)};
    if (cloth.strength == 0 || !project(projection, dusk->foot, &cloth.foot))
        return;
    const float unit = dusk->size * projection_shrink(projection, cloth.foot.depth);
    cloth.unit_x = unit * projection->focal_x;
    cloth.unit_y = unit * projection->focal_y;
    if (canvas->shape.ascii)
        paint_tree_tops(&cloth, canvas);
    else
        paint_glow(&cloth, canvas);
}

void dusk_add(struct display_list *list, vec3 foot, float size) {
    const struct dusk dusk = {foot, size};
    display_list_add(list, PASS_OPAQUE, paint, &dusk, sizeof dusk);
}
