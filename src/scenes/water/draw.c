/* The picture: the tank, its paddle, walls and box, and the water as a liquid or as particles. */
#include "water.h"

#include "kinetty/render/floor.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/mesh.h"
#include "kinetty/render/spheres.h"

static const uint32_t FLOOR = 0x39404f, GLASS = 0x66788c, PADDLE = 0xe8663c, WALL = 0xb99a78;
static const uint32_t WOOD = 0xffb347, IRON = 0xff5a48;

static const float TOP_SPEED = 2;       /* of the colours, in wave speeds */
static const float TOP_PRESSURE = 1.5F; /* in those at the bottom of water at rest */

static void add_block(struct display_list *list, vec3 low, vec3 high, uint32_t color) {
    const vec3 half = vec3_scale(vec3_sub(high, low), 0.5F);
    const vec3 axes[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    mesh_add_box(list, vec3_add(low, half), axes, rgb_from_hex(color));
}

static void add_tank(const struct water *water, struct display_list *list) {
    const vec3 size = water_size(water), middle = vec3_lerp(water->low, water->high, 0.5F);
    floor_add(list, (struct floor_style){{middle.x, middle.y, water->low.z},
                                         0.5F * size.x,
                                         0.5F * size.y,
                                         0.1F * size.x,
                                         rgb_from_hex(FLOOR),
                                         true});
    lines_add_box(list, water->low, water->high, rgb_from_hex(GLASS));
    if (water->motion.paddle > 0 || scene_param(water->context, WATER_PADDLE) > 0) {
        const vec3 face = water->fluid.tank.low;
        add_block(list, (vec3){face.x - 0.02F * size.x, face.y, face.z},
                  (vec3){face.x, water->high.y, face.z + 0.7F * size.z}, PADDLE);
    }
}

/* Of a block: which way each side looks, in columns and rows. The front and the back follow. */
static const int SIDES[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static void add_face(struct mesh *mesh, vec3 center, vec3 u, vec3 v, vec3 normal) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (int i = 0; i < 4; i++) {
        const vec3 corner = vec3_add_scaled(vec3_add_scaled(center, u, i & 1 ? 1.0F : -1.0F), v,
                                            i & 2 ? 1.0F : -1.0F);
        mesh->vertices[mesh->vertex_count++] =
            (struct mesh_vertex){corner, normal, rgb_from_hex(WALL)};
    }
    mesh->triangles[mesh->triangle_count++] = (struct mesh_triangle){{first, first + 1, first + 2}};
    mesh->triangles[mesh->triangle_count++] =
        (struct mesh_triangle){{first + 1, first + 3, first + 2}};
}

/* The walls are cut open at the front and the back, where the water shows through the glass. */
static void add_walls(const struct water *water, struct display_list *list) {
    const struct wall_map *walls = &water->fluid.tank.walls;
    size_t faces = 0;
    for (size_t i = 0; i < water->wall_blocks; i++)
        faces += walls->solid[i] ? 6 : 0;
    struct mesh *mesh = faces ? mesh_add(list, 4 * faces, 2 * faces) : NULL;
    if (!mesh)
        return;
    mesh->vertex_count = mesh->triangle_count = 0;
    const vec3 x = {0.5F * walls->block_width, 0, 0}, z = {0, 0, 0.5F * walls->block_height};
    const vec3 y = {0, 0.505F * water_size(water).y, 0};
    for (int row = 0; row < walls->rows; row++) {
        for (int column = 0; column < walls->columns; column++) {
            if (!wall_map_solid(walls, column, row))
                continue;
            const vec3 center = {walls->left + (float)(2 * column + 1) * x.x,
                                 0.5F * (water->low.y + water->high.y),
                                 walls->bottom + (float)(2 * row + 1) * z.z};
            add_face(mesh, vec3_sub(center, y), x, z, (vec3){0, -1, 0});
            add_face(mesh, vec3_add(center, y), x, z, (vec3){0, 1, 0});
            for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
                const vec3 normal = {(float)SIDES[i][0], 0, (float)SIDES[i][1]};
                if (!wall_map_solid(walls, column + SIDES[i][0], row + SIDES[i][1]))
                    add_face(mesh, vec3_add(center, (vec3){normal.x * x.x, 0, normal.z * z.z}), y,
                             SIDES[i][0] ? z : x, normal);
            }
        }
    }
}

static void add_box(const struct water *water, struct display_list *list) {
    const struct rigid_box *box = &water->fluid.box;
    const vec3 axes[3] = {vec3_scale(box->pose.axis[0], box->half_size.x),
                          vec3_scale(box->pose.axis[1], box->half_size.y),
                          vec3_scale(box->pose.axis[2], box->half_size.z)};
    const bool floats = scene_param(water->context, WATER_BOX_DENSITY) < 1;
    mesh_add_box(list, box->pose.center, axes, rgb_from_hex(floats ? WOOD : IRON));
}

static void add_particles(const struct water *water, bool by_speed, struct display_list *list) {
    const struct pfluid *fluid = &water->fluid;
    const float wave = water_wave_speed(water);
    const float top = by_speed ? TOP_SPEED * wave : TOP_PRESSURE * wave * wave;
    const enum colormap map = by_speed ? COLORMAP_OCEAN : COLORMAP_HEAT;
    struct sphere *spheres = spheres_add(list, fluid->count);
    for (size_t i = 0; spheres && i < fluid->count; i++) {
        const float value = by_speed ? vec3_length(fluid->velocity[i]) : fluid->pressure[i];
        spheres[i] = (struct sphere){fluid->position[i], 0.5F * fluid->spacing,
                                     colormap_at(map, saturate(value / top))};
    }
    labels_add_color_bar(list, by_speed ? "speed" : "pressure/density", map, 0, top);
}

void water_draw(void *state, struct display_list *list) {
    const struct water *water = state;
    const int show = scene_int(water->context, WATER_SHOW);
    add_tank(water, list);
    add_walls(water, list);
    if (water->fluid.has_box)
        add_box(water, list);
    if (show == SHOW_LIQUID)
        water_draw_surface(water, list);
    else
        add_particles(water, show == SHOW_SPEED, list);
    list->framing = framing_of_box(water->low, water->high);
    const struct turn turn = water_turn(water);
    turn_display_list(list, turn);
    list->framing.center = turn.pivot; /* a camera that followed a shake would hide it */
}
