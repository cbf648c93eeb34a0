#include "kinetty/base/sort.h"
#include "kinetty/render/bands.h"
#include "swarm_parts.h"

#include "light.h"

#include <assert.h>
#include <string.h>

/* Sizes in pixels across. A cell is two wide. */
static const float MIN_BODY = 2.6F, MIN_PROMINENT = 9, MIN_LETTER = 1.7F, MIN_SPRITE = 4.5F;
static const float MIN_WIDE_SPRITE = 13, MIN_JOINTED_BIRD = 8, MIN_ASCII_BODY = 48;

struct swarm {
    struct swarm_member *members;
    size_t count;
    struct swarm_style style;
};

/* The spaces set a figure off from its neighbours. */
static const char *bird_text(float beat, float span) {
    static const char *const wings[2][4] = {{" \\v/ ", " -v- ", " /v\\ ", " -v- "},
                                            {" \\_v_/ ", " --v-- ", " /^v^\\ ", " ~~v~~ "}};
    const int quarter = (int)(4 * saturate(beat - floorf(beat)) + 0.5F) % 4;
    return wings[span >= MIN_WIDE_SPRITE][quarter];
}

static const char *text_of(enum swarm_shape shape, const struct swarm_member *member, float span,
                           const struct projection *projection) {
    static const char *const fish[2][2] = {{">", "<"}, {" ><> ", " <>< "}};
    if (shape == SWARM_FISH)
        return fish[span >= MIN_SPRITE][vec3_dot(member->heading, projection->right) < 0];
    return span >= MIN_SPRITE ? bird_text(member->beat, span) : "v";
}

/* Whole or not at all: parts of figures read as noise. */
static void paint_text(const char *text, struct projected at, rgb color, bool prominent,
                       struct canvas *canvas) {
    const float cell = (float)canvas->shape.cell_width;
    at.x -= cell * (float)(strlen(text) - 1) / 2;
    for (size_t i = 0; !prominent && text[i]; i++)
        if (text[i] != ' ' &&
            !canvas_is_clear(canvas, (struct projected){at.x + cell * (float)i, at.y, at.depth}))
            return;
    for (; *text; text++) {
        canvas_stroke(canvas, at, *text, color);
        at.x += cell;
    }
}

static rgb color_at_depth(const struct swarm *swarm, rgb own, float depth,
                          const struct projection *projection) {
    if (swarm->style.color_by_depth)
        return colormap_at(COLORMAP_OCEAN,
                           0.6F - 0.7F * (depth - projection->distance) / projection->radius);
    return rgb_scale(own, light_depth_cue(depth, projection->distance, projection->radius));
}

/* A banked wing shows more of itself, which sends bands of shade through a turning flock
 * (Hemelrijk, van Zuidam and Hildenbrandt 2015). */
static float area_shown(enum swarm_shape shape, const struct swarm_member *member,
                        const struct projection *projection) {
    if (shape != SWARM_BIRD)
        return 1;
    return 0.6F + fabsf(vec3_dot(swarm_up(member), projection->forward));
}

static float pixels_to_a_unit(const struct projection *projection, float depth) {
    return projection->focal_x * projection_shrink(projection, depth);
}

static float span_of(struct swarm_style style, float depth, const struct projection *projection) {
    const float nearness = clamp_float(projection->distance / depth, 0.5F, 1.28F);
    const float size =
        style.depth_scaling > 0 ? style.size * powf(nearness, style.depth_scaling) : style.size;
    return max_float(size * pixels_to_a_unit(projection, depth),
                     style.prominent ? MIN_PROMINENT : 0);
}

struct near_members {
    const struct swarm *swarm;
    const struct sort_item *order;
    const struct projection *projection;
};

static struct pixel_box bounds_of_near(const void *context, size_t rank,
                                       const struct canvas *canvas) {
    const struct near_members *near = context;
    const vec3 position = near->swarm->members[near->order[rank].index].position;
    const float depth = projection_to_view(near->projection, position).z;
    const float size = span_of(near->swarm->style, depth, near->projection) /
                       pixels_to_a_unit(near->projection, depth);
    return canvas_rows_near(canvas, near->projection, position, position, SWARM_REACH * size);
}

static void paint_near(const void *context, size_t rank, struct canvas *canvas) {
    const struct near_members *near = context;
    const struct swarm *swarm = near->swarm;
    const struct projection *projection = near->projection;
    struct swarm_member member = swarm->members[near->order[rank].index];
    const struct projected at =
        projection_from_view(projection, projection_to_view(projection, member.position));
    struct swarm_style style = swarm->style;
    const float span = span_of(style, at.depth, projection);
    style.size = span / pixels_to_a_unit(projection, at.depth);
    member.color = color_at_depth(swarm, member.color, at.depth, projection);
    if (canvas->shape.ascii && span < MIN_ASCII_BODY)
        paint_text(text_of(style.shape, &member, span, projection), at, member.color,
                   style.prominent, canvas);
    else if (style.shape == SWARM_BIRD && span < MIN_JOINTED_BIRD)
        swarm_paint_wings(style, &member, projection, canvas);
    else
        swarm_paint_body(style, &member, projection, canvas);
}

/* The dots, and then the others from far to near; but in ASCII the nearest have first choice. */
static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct swarm *swarm = data;
    const float least_span = canvas->shape.ascii ? MIN_LETTER : MIN_BODY;
    struct swarm_dot *dots = SCRATCH_NEW(&canvas->scratch, struct swarm_dot, swarm->count);
    struct sort_item *near = SCRATCH_NEW(&canvas->scratch, struct sort_item, 2 * swarm->count);
    if (!dots || !near)
        return;
    size_t dot_count = 0, near_count = 0;
    for (uint32_t i = 0; i < swarm->count; i++) {
        const struct swarm_member *member = &swarm->members[i];
        struct projected at;
        if (!project(projection, member->position, &at))
            continue;
        if (span_of(swarm->style, at.depth, projection) < least_span)
            dots[dot_count++] =
                (struct swarm_dot){at, color_at_depth(swarm, member->color, at.depth, projection),
                                   area_shown(swarm->style.shape, member, projection)};
        else
            near[near_count++] = (struct sort_item){
                sort_key_of_float(canvas->shape.ascii ? at.depth : -at.depth), i};
    }
    if (dot_count > 0)
        swarm_paint_dots(dots, dot_count, swarm->count, projection, canvas);
    sort_items(near, near + near_count, near_count);
    bands_paint_items(canvas, (struct band_items){near_count, bounds_of_near, paint_near,
                                                  &(struct near_members){swarm, near, projection}});
}

struct swarm_member *swarm_add(struct display_list *list, size_t count, struct swarm_style style) {
    assert(!(style.size < 0) && style.depth_scaling >= 0);
    const struct swarm swarm = {DISPLAY_NEW(list, struct swarm_member, count), count, style};
    const bool added =
        swarm.members && display_list_add(list, PASS_MARKS, paint, &swarm, sizeof swarm);
    return added ? swarm.members : NULL;
}
