/* The picture of the paddle, the walls of a drawing, and the box. */
#include "water.h"

#include "kinetty/render/mesh.h"

static const uint32_t PADDLE = 0xffb428, WALL = 0xdca878, WOOD = 0xff9d33, BRASS = 0xffe650;

static const float PADDLE_THICKNESS = 0.025F, PADDLE_HEIGHT = 0.62F; /* of the tank's sides */

/* The key light never reaches a side that looks right, so it is shaded as if it leaned back. */
static const vec3 RIGHT_SIDE_NORMAL = {0.6F, -0.33F, 0.73F};

/* A side is one of six: two for each axis, the one that looks backwards first. */
enum { LEFT, RIGHT, FRONT, BACK, BOTTOM, TOP, SIDE_COUNT };

struct block {
    vec3 center, half_size;
    rgb color;
};

static struct mesh *add_empty_mesh(struct display_list *list, size_t blocks) {
    const size_t sides = blocks * SIDE_COUNT;
    struct mesh *mesh = blocks ? mesh_add(list, 4 * sides, 2 * sides) : NULL;
    if (mesh)
        mesh->vertex_count = mesh->triangle_count = 0;
    return mesh;
}

static vec3 outward(int side) {
    const float way = side % 2 ? 1.0F : -1.0F;
    return (vec3){side / 2 == 0 ? way : 0, side / 2 == 1 ? way : 0, side / 2 == 2 ? way : 0};
}

static void add_side(struct mesh *mesh, struct block block, int side) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    const vec3 out = outward(side), half = block.half_size;
    const int u = (side / 2 + 1) % 3, v = (side / 2 + 2) % 3;
    for (int i = 0; i < 4; i++) {
        const vec3 way = vec3_add(out, vec3_add(outward(2 * u + i % 2), outward(2 * v + i / 2)));
        mesh->vertices[mesh->vertex_count++] =
            (struct mesh_vertex){vec3_add(block.center, vec3_multiply(way, half)),
                                 side == RIGHT ? RIGHT_SIDE_NORMAL : out, block.color};
    }
    mesh->triangles[mesh->triangle_count++] = (struct mesh_triangle){{first, first + 1, first + 2}};
    mesh->triangles[mesh->triangle_count++] =
        (struct mesh_triangle){{first + 1, first + 3, first + 2}};
}

static void add_paddle(const struct water *water, struct display_list *list) {
    const vec3 size = water_size(water);
    const vec3 half = {0.5F * PADDLE_THICKNESS * size.x, 0.5F * size.y,
                       0.5F * PADDLE_HEIGHT * size.z};
    const struct block paddle = {vec3_add(water->fluid.tank.low, (vec3){-half.x, half.y, half.z}),
                                 half, rgb_from_hex(PADDLE)};
    struct mesh *mesh = add_empty_mesh(list, 1);
    for (int side = 0; mesh && side < SIDE_COUNT; side++)
        add_side(mesh, paddle, side);
}

/* The walls stand a little proud of the glass, so that no water shows in front of them. */
static void add_walls(const struct water *water, struct display_list *list) {
    const struct wall_map *walls = &water->fluid.tank.walls;
    size_t blocks = 0;
    for (size_t i = 0; i < water->wall_blocks; i++)
        blocks += walls->solid[i] != 0;
    struct mesh *mesh = add_empty_mesh(list, blocks);
    const vec3 half = {0.5F * walls->block_width, 0.505F * water_size(water).y,
                       0.5F * walls->block_height};
    for (int n = 0; mesh && n < walls->columns * walls->rows; n++) {
        const int column = n % walls->columns, row = n / walls->columns;
        const struct block block = {{walls->left + (float)(2 * column + 1) * half.x,
                                     0.5F * (water->low.y + water->high.y),
                                     walls->bottom + (float)(2 * row + 1) * half.z},
                                    half,
                                    rgb_from_hex(WALL)};
        for (int side = 0; walls->solid[n] && side < SIDE_COUNT; side++) {
            const vec3 out = outward(side);
            if (out.y != 0 || !wall_map_solid(walls, column + (int)out.x, row + (int)out.z))
                add_side(mesh, block, side);
        }
    }
}

static void add_box(const struct water *water, struct display_list *list) {
    const struct rigid_box *box = &water->fluid.box;
    const vec3 axes[3] = {vec3_scale(box->pose.axis[0], box->half_size.x),
                          vec3_scale(box->pose.axis[1], box->half_size.y),
                          vec3_scale(box->pose.axis[2], box->half_size.z)};
    const bool floats = scene_param(water->context, WATER_BOX_DENSITY) < 1;
    mesh_add_box(list, box->pose.center, axes, rgb_from_hex(floats ? WOOD : BRASS));
}

/* Without colour, brightness cannot tell a solid from water: it gets a letter that water lacks.
 * The data is how much nearer the letters count, which lets them show through water. */
static void hatch(const void *data, const struct projection *projection, struct canvas *canvas) {
    (void)projection;
    const float *nearer = data;
    const struct canvas_shape shape = canvas->shape;
    for (int y = shape.cell_height / 2; shape.ascii && y < canvas->height; y += shape.cell_height) {
        for (int x = 0; x < canvas->width; x += shape.cell_width) {
            const struct pixel pixel = canvas->pixels[canvas_index(canvas, x, y)];
            if (pixel.depth < INFINITY)
                canvas_stroke(canvas, (struct projected){(float)x, (float)y, pixel.depth - *nearer},
                              '#', pixel.color);
        }
    }
}

/* For all that is opaque so far. */
static void add_hatching(struct display_list *list, float nearer) {
    display_list_add(list, PASS_OPAQUE, hatch, &nearer, sizeof nearer);
}

void water_draw_solids(const struct water *water, struct display_list *list) {
    if (water->fluid.has_box) {
        add_box(water, list);
        add_hatching(list, vec3_length(water_size(water)));
    }
    if (water->motion.paddle > 0 || scene_param(water->context, WATER_PADDLE) > 0)
        add_paddle(water, list);
    add_walls(water, list);
    add_hatching(list, 0);
}
