/* What is too small for the liquid's grid: drops of spray above it, and bubbles within. */
#include "particle_water.h"

static const float SPRAY_DENSITY = 0.3F;
static const float BUBBLE_DENSITY = 0.85F, BUBBLE_FOAM = 0.2F;
static const float BUBBLE_SIGHT = 2.5F; /* spacings of water through which a bubble shows */
static const rgb SPRAY = {0.62F, 0.85F, 1}, BUBBLE = {0.45F, 0.8F, 1};

/* One particle in this many can carry a bubble, and ASCII shows one bubble in this many. */
enum { PARTICLES_PER_BUBBLE = 5, BUBBLES_PER_LETTER = 7 };

struct speck {
    vec3 at;
    bool bubble, lettered;
};

struct specks {
    struct speck *items;
    size_t count;
    float sight;
};

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct specks *specks = data;
    for (size_t i = 0; i < specks->count; i++) {
        const struct speck speck = specks->items[i];
        struct projected at;
        if (!project(projection, speck.at, &at))
            continue;
        if (!speck.bubble) {
            canvas_mark(canvas, at, SPRAY, 1);
            continue;
        }
        at.depth -= specks->sight;
        if (!canvas->shape.ascii)
            canvas_mark(canvas, at, BUBBLE, 1);
        else if (speck.lettered)
            canvas_stroke(canvas, at, 'o', BUBBLE);
    }
}

void water_draw_specks(const struct particle_fluid *fluid, const float *density,
                       struct display_list *list) {
    struct specks specks = {DISPLAY_NEW(list, struct speck, fluid->count), 0,
                            BUBBLE_SIGHT * fluid->spacing};
    for (size_t i = 0; specks.items && i < fluid->count; i++) {
        const uint32_t id = fluid->id[i];
        const bool bubble = density[i] > BUBBLE_DENSITY && fluid->foam[i] > BUBBLE_FOAM &&
                            id % PARTICLES_PER_BUBBLE == 0;
        if (bubble || density[i] < SPRAY_DENSITY)
            specks.items[specks.count++] =
                (struct speck){fluid->position[i], bubble, id % BUBBLES_PER_LETTER == 0};
    }
    display_list_add(list, PASS_TRANSLUCENT, paint, &specks, sizeof specks);
}
