#include "cloth.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/mesh.h"
#include "kinetty/render/spheres.h"

static const float RED_STRAIN = 0.1F;
static const int SHADOWS_ACROSS = 16;
static const int MAX_MASSES_AS_BALLS = 600;

static const rgb STEEL = {0.7F, 0.74F, 0.8F}, BRASS = {1, 0.65F, 0.1F}, WOOD = {0.6F, 0.3F, 0.1F};

static const rgb BEAD = {0.05F, 0.6F, 1.4F};

struct look {
    rgb (*pattern)(float u, float v);
    float relief;
    rgb ball_color;
    void (*draw_props)(const struct cloth *cloth, struct display_list *list);
};

static vec3 position_at(const struct sheet *sheet, int column, int row) {
    return web_position(sheet->web, sheet_mass(sheet, column, row));
}

static vec3 home_at(const struct sheet *sheet, int column, int row) {
    return sheet->home[sheet_mass(sheet, column, row)];
}

static void draw_pole(const struct cloth *cloth, struct display_list *list) {
    const float radius = 0.075F;
    const vec3 top = vec3_add(cloth->rig->anchor, (vec3){0, 0, 0.2F});
    web_add_bar(list, (vec3){top.x, top.y, 0}, top, radius, STEEL);
    struct sphere *finial = spheres_add(list, 1);
    if (finial)
        *finial = (struct sphere){top, 2 * radius, BRASS};
}

static void draw_shadows(const struct cloth *cloth, struct floor *floor) {
    const struct sheet *sheet = &cloth->sheet;
    const int stride = 1 + max_int(sheet->columns, sheet->rows) / SHADOWS_ACROSS;
    for (int row = 0; row < sheet->rows; row += stride)
        for (int column = 0; column < sheet->columns; column += stride)
            floor_shadow(floor, position_at(sheet, column, row), (float)stride * cloth->spacing,
                         0.2F);
}

static void draw_ground(const struct cloth *cloth, struct display_list *list) {
    const float half = 0.9F * cloth->rig->width;
    draw_shadows(cloth,
                 web_add_floor(list, (struct web_box){{-half, -half, 0}, {half, half, 0}}, false));
}

static void draw_boards(const struct cloth *cloth, struct display_list *list) {
    web_add_floor(list, cloth->rig->room, false);
}

static void draw_frame(const struct cloth *cloth, struct display_list *list) {
    const float radius = 0.07F;
    const vec3 first = home_at(&cloth->sheet, 0, 0);
    const vec3 last = home_at(&cloth->sheet, cloth->sheet.columns - 1, cloth->sheet.rows - 1);
    draw_ground(cloth, list);
    for (int i = 0; i < 2; i++) {
        const vec3 corner = i ? first : last;
        web_add_bar(list, (vec3){corner.x, corner.y, 0},
                    (vec3){corner.x, corner.y, first.z + 2 * radius}, radius, WOOD);
        web_add_bar(list, (vec3){first.x, corner.y, corner.z}, (vec3){last.x, corner.y, corner.z},
                    radius, WOOD);
    }
}

static const struct look LOOKS[CLOTH_PRESET_COUNT] = {
    [CLOTH_FLAG] = {cloth_planet, 1, .draw_props = draw_pole},
    [CLOTH_CLASSIC] = {cloth_checks, 0.5F, .draw_props = draw_boards},
    [CLOTH_DRAPE] = {cloth_checks, 0.3F, {0.05F, 0.45F, 1}, draw_ground},
    [CLOTH_TEAR] = {cloth_target, 0.25F, {0.2F, 0.9F, 0.3F}, draw_frame},
};

static void draw_surface(const struct sheet *sheet, const struct look *look,
                         struct display_list *list) {
    const size_t count = (size_t)sheet->columns * (size_t)sheet->rows;
    struct mesh *mesh = mesh_add(list, count, 2 * count);
    if (!mesh)
        return;
    list->ramp = " ..::+##@@"; /* few steps, so that folds show as bands */
    mesh->pattern = look->pattern;
    mesh->relief = look->relief;
    mesh->back_tint = rgb_grey(0.8F);
    mesh->triangle_count = 0;
    struct mesh_vertex *vertex = mesh->vertices;
    for (int row = 0; row < sheet->rows; row++)
        for (int column = 0; column < sheet->columns; column++)
            *vertex++ = (struct mesh_vertex){.position = position_at(sheet, column, row),
                                             .color = rgb_grey(1),
                                             .u = (float)column / (float)(sheet->columns - 1),
                                             .v = (float)row / (float)(sheet->rows - 1)};
    const uint32_t columns = (uint32_t)sheet->columns;
    for (uint32_t i = 0; i < count; i++)
        if (sheet_quad_is_whole(sheet, (int)(i % columns), (int)(i / columns)))
            mesh_join_quad(mesh, (const uint32_t[]){i, i + columns, i + columns + 1, i + 1});
    for (size_t i = 0; i < count; i++)
        mesh->vertices[i].normal = vec3_normalize(mesh->vertices[i].normal);
}

static void add_thread(struct lines *lines, const struct web *web, int32_t link, rgb color) {
    lines->items[lines->count++] = (struct line){web_position(web, web->links.a[link]),
                                                 web_position(web, web->links.b[link]), color};
}

/* Threads with a hole on both sides, which the surface does not show. */
static void add_loose_threads(const struct sheet *sheet, const struct look *look,
                              struct lines *lines) {
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            if (sheet_quad_is_whole(sheet, column, row))
                continue;
            const rgb color = rgb_scale(look->pattern((float)column / (float)sheet->columns,
                                                      (float)row / (float)sheet->rows),
                                        0.6F);
            const int32_t across = sheet_link(sheet, SHEET_ACROSS, column, row);
            const int32_t down = sheet_link(sheet, SHEET_DOWN, column, row);
            if (web_has_link(sheet->web, across) && !sheet_quad_is_whole(sheet, column, row - 1))
                add_thread(lines, sheet->web, across, color);
            if (web_has_link(sheet->web, down) && !sheet_quad_is_whole(sheet, column - 1, row))
                add_thread(lines, sheet->web, down, color);
        }
    }
}

static void add_strained_threads(const struct sheet *sheet, struct lines *lines) {
    for (int32_t link = 0; link < sheet_thread_end(sheet); link++)
        if (web_has_link(sheet->web, link))
            add_thread(lines, sheet->web, link, web_strain_color(sheet->web, link, RED_STRAIN));
}

static bool is_shown(const struct web *web, int32_t mass, bool free_too) {
    return web_has_mass(web, mass) && (free_too || !web_is_free(web, mass));
}

/* Pins, and the other masses too if there are few enough to tell apart. */
static void draw_masses(const struct cloth *cloth, bool as_links, struct display_list *list) {
    const struct web *web = &cloth->web;
    const bool free_too =
        as_links && cloth->sheet.columns * cloth->sheet.rows <= MAX_MASSES_AS_BALLS;
    size_t count = 0;
    for (int32_t i = 0; i < web->masses.end; i++)
        count += is_shown(web, i, free_too);
    struct sphere *sphere = spheres_add(list, count);
    const float pin_radius = cloth->rig->width / 75, radius = 0.9F * pin_radius;
    for (int32_t i = 0; sphere && i < web->masses.end; i++)
        if (is_shown(web, i, free_too))
            *sphere++ =
                web_is_free(web, i)
                    ? (struct sphere){web_position(web, i), radius, BEAD, .letter = 'o'}
                    : (struct sphere){web_position(web, i), pin_radius, BRASS, .letter = '#'};
}

static void draw_obstacle(struct web_obstacle obstacle, rgb color, struct display_list *list) {
    struct sphere *sphere = spheres_add(list, 1);
    if (sphere)
        *sphere = (struct sphere){obstacle.center, obstacle.radius, color};
}

void cloth_draw(void *state, struct display_list *list) {
    const struct cloth *cloth = state;
    const struct sheet *sheet = &cloth->sheet;
    const struct look *look = &LOOKS[cloth->context->preset];
    const bool as_links = scene_int(cloth->context, CLOTH_RENDER) == CLOTH_LINKS;
    list->framing = framing_of_box(cloth->rig->view.low, cloth->rig->view.high);
    if (look->draw_props)
        look->draw_props(cloth, list);
    if (!as_links)
        draw_surface(sheet, look, list);
    draw_masses(cloth, as_links, list);
    if (cloth->rig->obstacle)
        draw_obstacle(cloth->rig->obstacle(cloth), look->ball_color, list);
    struct lines *lines = lines_add(list, (size_t)sheet_thread_end(sheet));
    if (!lines)
        return;
    lines->count = 0;
    if (as_links)
        add_strained_threads(sheet, lines);
    else
        add_loose_threads(sheet, look, lines);
}
