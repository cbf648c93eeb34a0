/* Far members. There are often more of them than the picture has dots, so a blurred map of how
 * deep they are stacked sets each dot's brightness and lays a haze behind them. */
#include "kinetty/render/bands.h"
#include "swarm_parts.h"

#include <string.h>

/* The map's spacing, in mean distances between members that are spread over the whole framing. */
static const float MAP_SPACING = 1.3F;
static const float FINEST_MAP = 2; /* pixels */
/* The stack that is half as bright as any can be, in multiples of that even spread. */
static const float THICK = 6.5F;
static const float LONE_DOT = 0.55F, THICKEST_DOT = 2.25F, HAZE = 0.3F; /* brightnesses */
/* In ASCII the haze becomes the ramp, and only stragglers are left as dots. */
static const float ASCII_HAZE = 1.5F, ASCII_STRAGGLER = 0.04F;
/* The most dots for each pixel of the framing, beyond which they would merge into a slab. */
static const float DOTS_PER_PIXEL = 0.33F;

struct density_node {
    rgb color; /* summed, weighted by area */
    float area;
};

struct density_map {
    struct density_node *nodes;
    int width, height;
    float per_pixel; /* nodes */
    float gain;      /* turns a node's area into multiples of THICK */
};

/* The four nodes round a point of the canvas, and their shares of it. */
struct node_corners {
    struct density_node *node[4];
    float share[4];
};

static inline struct node_corners corners_at(const struct density_map *map, float x, float y) {
    x *= map->per_pixel;
    y *= map->per_pixel;
    const int column = (int)x, row = (int)y;
    const float right = x - (float)column, down = y - (float)row;
    struct density_node *first = &map->nodes[row * map->width + column];
    return (struct node_corners){
        {first, first + 1, first + map->width, first + map->width + 1},
        {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
}

static inline void add_to(struct density_node *node, struct density_node part, float share) {
    node->color = rgb_add_scaled(node->color, part.color, share);
    node->area += part.area * share;
}

static inline struct density_node sample(const struct density_map *map, float x, float y) {
    const struct node_corners corners = corners_at(map, x, y);
    struct density_node sum = {0};
    for (int i = 0; i < 4; i++)
        add_to(&sum, *corners.node[i], corners.share[i]);
    return sum;
}

static bool is_on(const struct canvas *canvas, struct projected at) {
    return at.x >= 0 && at.x < (float)canvas->width && at.y >= 0 && at.y < (float)canvas->height;
}

static void stack(struct density_map *map, const struct swarm_dot *dot) {
    const struct node_corners corners = corners_at(map, dot->at.x, dot->at.y);
    for (int i = 0; i < 4; i++)
        add_to(corners.node[i], (struct density_node){dot->color, 1}, dot->area * corners.share[i]);
}

/* From 0 for a lone member towards 1. */
static float thickness(const struct density_map *map, struct density_node node) {
    const float depth = node.area * map->gain;
    return depth * depth / (1 + depth * depth);
}

static void paint_haze(const void *context, struct canvas *canvas) {
    const struct density_map *map = context;
    const float strength = canvas->shape.ascii ? ASCII_HAZE : HAZE;
    for (int y = canvas->top; y < canvas->bottom; y++)
        for (int x = 0; x < canvas->width; x++) {
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            const struct density_node node = sample(map, (float)x + 0.5F, (float)y + 0.5F);
            if (node.area > 0 && isinf(pixel->depth))
                pixel->color = rgb_add_scaled(pixel->color, node.color,
                                              strength * thickness(map, node) / node.area);
        }
}

void swarm_paint_dots(const struct swarm_dot *dots, size_t count, size_t total,
                      const struct projection *projection, struct canvas *canvas) {
    const float reach = projection->radius * projection_shrink(projection, projection->distance);
    const float framed_pixels = 2 * reach * reach * projection->focal_x * projection->focal_y;
    const float room = framed_pixels / (float)total;
    const float spacing =
        clamp_float(MAP_SPACING * sqrtf(room), FINEST_MAP, (float)canvas->width + FINEST_MAP);
    struct density_map map = {.width = (int)((float)canvas->width / spacing) + 3,
                              .height = (int)((float)canvas->height / spacing) + 3,
                              .per_pixel = 1 / spacing,
                              .gain = room / (spacing * spacing * THICK)};
    const size_t node_count = (size_t)map.width * (size_t)map.height;
    map.nodes = SCRATCH_NEW(&canvas->scratch, struct density_node, node_count);
    if (!map.nodes)
        return;
    memset(map.nodes, 0, node_count * sizeof *map.nodes);
    for (size_t i = 0; i < count; i++)
        if (is_on(canvas, dots[i].at))
            stack(&map, &dots[i]);
    bands_paint(canvas, paint_haze, &map);
    const size_t shown = (size_t)clamp_float(DOTS_PER_PIXEL * framed_pixels, 1, 1e9F);
    for (size_t i = 0; i < min_size(count, shown); i++) {
        const struct swarm_dot *dot = &dots[i];
        if (!is_on(canvas, dot->at))
            continue;
        const float thick = thickness(&map, sample(&map, dot->at.x, dot->at.y));
        if (!canvas->shape.ascii || thick < ASCII_STRAGGLER)
            canvas_mark(canvas, dot->at, rgb_scale(dot->color, lerp(LONE_DOT, THICKEST_DOT, thick)),
                        1);
    }
}
