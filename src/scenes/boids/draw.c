/* The picture of each preset. Lengths here are in sizes of the world. */
#include "boids.h"
#include "kinetty/render/floor.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/solid.h"
#include "kinetty/render/swarm.h"

static const float WIDEST = 1.25F; /* of a framing that follows the flock */

enum { ODD_ONES = 7 };

struct species {
    enum swarm_shape shape;
    float size;
    float beats;        /* a second */
    uint32_t colors[2]; /* for flying one way and the opposite way */
    uint32_t odd_color; /* if not 0, one in ODD_ONES has it, and is easy to follow by eye */
    float depth_scaling;
};

static const struct species SPECIES[PRESET_COUNT] = {
    [MURMURATION] = {SWARM_BIRD, 0.009F, 3, {0xffb050, 0x9890ff}},
    [CLASSIC] = {SWARM_FISH, 0.095F, 1.5F, {0x40b0ff, 0x90ffe8}, 0xffb030, 4},
    [MILL] = {SWARM_FISH, 0.125F, 1.2F, {0x3898ff, 0x80ffe0}, 0xffa030},
    [OBSTACLES] = {SWARM_BIRD, 0.165F, 2, {0xfff4c0, 0xc8f0ff}},
};
static const struct species GULL = {SWARM_BIRD, 0.115F, 1.1F, {0xffffff, 0xffffff}};
static const struct species HAWK_SPECIES = {SWARM_BIRD, 0.22F, 1.6F, {0xff6838, 0xff6838}};

struct member_style {
    const struct species *species;
    enum boids_color coloring;
    rgb one_way, other_way;
    double time;
};

static struct member_style look_of(const struct boids *boids, const struct species *species,
                                   enum boids_color coloring) {
    return (struct member_style){species, coloring, rgb_from_hex(species->colors[0]),
                                 rgb_from_hex(species->colors[1]), boids->context->time};
}

static struct swarm_member member_of(struct boid boid, const struct member_style *look) {
    const vec3 heading = vec3_normalize(boid.velocity);
    rgb color = rgb_lerp(look->one_way, look->other_way, 0.5F + 0.5F * heading.x);
    if (look->species->odd_color && boid.id % ODD_ONES == 0)
        color = rgb_from_hex(look->species->odd_color);
    if (look->coloring == COLOR_HEADING)
        color = rgb_lerp(rgb_from_hue(atan2f(heading.y, heading.x) / (2 * PI_F) + 1), rgb_gray(1),
                         0.1F + 0.3F * heading.z * heading.z);
    return (struct swarm_member){boid.position, heading, color, boid.lean,
                                 swarm_beat(look->time * look->species->beats, boid.id)};
}

static void draw_flock(const struct boids *boids, const struct flock *flock,
                       struct member_style look, struct display_list *list) {
    /* While the camera is close to a dense school, its members shrink, or they would merge. */
    const float scale = look.species->depth_scaling > 0
                            ? lerp(boids_size(boids), list->framing.half_size.x / WIDEST, 0.75F)
                            : boids_size(boids);
    const struct swarm_style style = {look.species->shape, look.species->size * scale,
                                      .color_by_depth = look.coloring == COLOR_DEPTH,
                                      .prominent = flock == &boids->gulls,
                                      .depth_scaling = look.species->depth_scaling};
    struct swarm_member *members = swarm_add(list, flock->count, style);
    for (size_t slot = 0; members && slot < flock->count; slot++) {
        const struct boid boid = flock_get(&flock->state, slot);
        members[boid.id] = member_of(boid, &look);
    }
}

/* It has the shape of its prey, so that among fish it is a shark. */
static void draw_hawk(const struct boids *boids, struct display_list *list) {
    const struct species *prey = &SPECIES[boids->context->preset];
    const struct member_style look = look_of(boids, &HAWK_SPECIES, COLOR_NATURAL);
    const float size = max_float(HAWK_SPECIES.size, 3 * prey->size) * boids_size(boids);
    struct swarm_member *hawk =
        swarm_add(list, 1, (struct swarm_style){prey->shape, size, .prominent = true});
    if (hawk)
        *hawk = member_of(flock_get(&boids->hawk.state, 0), &look);
}

static void draw_obstacles(const struct boids *boids, struct display_list *list) {
    const float size = boids_size(boids);
    const rgb stone = rgb_from_hex(0xd8b078), paint = rgb_from_hex(0xe04828);
    const vec3 ground = boids_point(boids, (vec3){0, 0, BOIDS_GROUND});
    struct floor *floor =
        floor_add(list, (struct floor_style){ground, 0.9F * size, 0.9F * size, 0.225F * size,
                                             rgb_from_hex(0x24402c), .square = true});
    for (size_t i = 0; i < boids->obstacle_count; i++) {
        const struct body *body = &boids->obstacles[i];
        const vec3 center = body->transform.origin, foot = {center.x, center.y, ground.z};
        const float radius = body->shape.half_size.x;
        const bool is_ball = body->shape.kind == SHAPE_SPHERE;
        const struct shape plinth = shape_box((vec3){0.22F * size, 0.22F * size, 0.1F * size});
        const struct transform below =
            transform_at(vec3_add(foot, (vec3){0, 0, plinth.half_size.z}));
        solid_add(list, &body->shape, &body->transform, is_ball ? paint : stone);
        solid_add(list, &plinth, &below, stone);
        floor_shadow(floor, vec3_add_scaled(foot, (vec3){1, 1, 0}, 0.07F * size),
                     radius + 0.05F * size, 0.8F);
    }
}

static struct framing framing_of(const struct boids *boids, vec3 offset, vec3 half_size) {
    return (struct framing){boids_point(boids, offset), vec3_scale(half_size, boids_size(boids)),
                            .round = true};
}

/* Follows the flock until it fills the world. */
static struct framing framing_of_flock(const struct boids *boids, float spreads, float flatness) {
    const struct flock_statistics found = flock_measure(&boids->flock, boids->context->pool);
    const float size = boids_size(boids);
    const float reach = clamp_float(spreads * (float)found.spread, 0.4F * size, WIDEST * size);
    const float filled = smoothstep(0.6F * size, WIDEST * size, reach);
    return (struct framing){vec3_lerp(found.centroid, boids->center, filled),
                            {reach, reach, flatness * reach},
                            .round = true};
}

static void draw_surroundings(const struct boids *boids, struct display_list *list) {
    switch (boids->context->preset) {
    case MURMURATION:
        dusk_add(list, boids_point(boids, (vec3){0, 0, -0.66F}), boids_size(boids));
        list->framing = framing_of(boids, (vec3){0, 0, -0.06F}, (vec3){0.74F, 0.74F, 0.62F});
        list->ramp = " .::vvvww";
        break;
    case CLASSIC:
        lines_add_box(list, boids_point(boids, (vec3){-1, -1, -1}),
                      boids_point(boids, (vec3){1, 1, 1}), rgb_from_hex(0x56648a));
        list->framing = framing_of_flock(boids, 1.9F, 1);
        break;
    case MILL:
        list->framing = framing_of_flock(boids, 1.65F, 0.4F);
        break;
    default:
        draw_obstacles(boids, list);
        list->framing = framing_of(boids, (vec3){0, 0, -0.04F}, (vec3){1.04F, 1.04F, 0.42F});
    }
}

void boids_draw(void *state, struct display_list *list) {
    const struct boids *boids = state;
    const enum boids_color coloring = (enum boids_color)scene_int(boids->context, COLOR);
    draw_surroundings(boids, list);
    draw_flock(boids, &boids->flock, look_of(boids, &SPECIES[boids->context->preset], coloring),
               list);
    if (boids->gulls.count > 0)
        draw_flock(boids, &boids->gulls, look_of(boids, &GULL, COLOR_NATURAL), list);
    if (boids_has_hawk(boids))
        draw_hawk(boids, list);
}
