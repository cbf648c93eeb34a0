#include "cloths.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/mesh.h"
#include "kinetty/render/spheres.h"

enum { SHADOWS_ACROSS = 16, MAX_MASSES_AS_BALLS = 600, MAX_PINS_SHOWN = 64 };

static const float RED_STRAIN = 0.1F;
static const float TEXT_RELIEF = 0.25F; /* with more, the folds hide the words in ASCII */
static const rgb BRASS = {1, 0.65F, 0.1F}, BEAD = {0.05F, 0.6F, 1.4F};

static vec3 position_at(const struct cloth *cloth, int column, int row) {
    return mass_position(cloth->network, cloth_mass(cloth, column, row));
}

static void draw_shadows(const struct cloth_piece *piece, struct floor *floor) {
    const struct cloth *cloth = &piece->cloth;
    const int stride = 1 + max_int(cloth->columns, cloth->rows) / SHADOWS_ACROSS;
    for (int row = 0; floor && row < cloth->rows; row += stride)
        for (int column = 0; column < cloth->columns; column += stride)
            floor_shadow(floor, position_at(cloth, column, row), (float)stride * piece->spacing,
                         0.2F);
}

static bool has_thread(const struct cloth *cloth, enum cloth_link kind, int column, int row) {
    return spring_exists(cloth->network, cloth_link(cloth, kind, column, row));
}

/* A torn quad keeps the half between two threads that still meet, so a rip's edge is no staircase.
 */
static void join_quad(struct mesh *mesh, const struct cloth *cloth, int column, int row) {
    const uint32_t first = (uint32_t)(row * cloth->columns + column);
    const uint32_t below = first + (uint32_t)cloth->columns;
    const uint32_t corners[] = {first, below, below + 1, first + 1};
    if (cloth_quad_is_whole(cloth, column, row)) {
        mesh_join_quad(mesh, corners);
        return;
    }
    const bool sides[] = {has_thread(cloth, CLOTH_DOWN, column, row),
                          has_thread(cloth, CLOTH_ACROSS, column, row + 1),
                          has_thread(cloth, CLOTH_DOWN, column + 1, row),
                          has_thread(cloth, CLOTH_ACROSS, column, row)};
    for (int n = 0; n < 4; n++) {
        if (sides[n] && sides[(n + 1) % 4]) {
            const uint32_t last = corners[(n + 2) % 4];
            mesh_join_quad(mesh, (const uint32_t[]){corners[n], corners[(n + 1) % 4], last, last});
            return;
        }
    }
}

static void draw_surface(const struct cloth_piece *piece, struct display_list *list) {
    const struct cloth *cloth = &piece->cloth;
    const size_t count = (size_t)cloth->columns * (size_t)cloth->rows;
    struct cloth_print *print = DISPLAY_NEW(list, struct cloth_print, 1);
    struct mesh *mesh = print ? mesh_add(list, count, 2 * count) : NULL;
    if (!mesh)
        return;
    *print = piece->print;
    list->ramp = " ..::+##@@"; /* few steps, so that folds show as bands */
    mesh->pattern = cloth_print_at;
    mesh->pattern_data = print;
    mesh->relief = min_float(piece->keys->relief, print->has_text ? TEXT_RELIEF : 1);
    mesh->back_tint = rgb_gray(0.8F);
    mesh->triangle_count = 0;
    struct mesh_vertex *vertex = mesh->vertices;
    for (int row = 0; row < cloth->rows; row++)
        for (int column = 0; column < cloth->columns; column++)
            *vertex++ = (struct mesh_vertex){.position = position_at(cloth, column, row),
                                             .color = rgb_gray(1),
                                             .u = (float)column / (float)(cloth->columns - 1),
                                             .v = (float)row / (float)(cloth->rows - 1)};
    for (int row = 0; row + 1 < cloth->rows; row++)
        for (int column = 0; column + 1 < cloth->columns; column++)
            join_quad(mesh, cloth, column, row);
    for (size_t i = 0; i < count; i++)
        mesh->vertices[i].normal = vec3_normalize(mesh->vertices[i].normal);
}

static void draw_threads(const struct cloth *cloth, struct display_list *list) {
    const struct mass_spring *network = cloth->network;
    struct lines *lines = lines_add(list, (size_t)cloth_thread_end(cloth));
    if (!lines)
        return;
    lines->count = 0;
    for (int32_t link = 0; link < cloth_thread_end(cloth); link++)
        if (spring_exists(network, link))
            lines->items[lines->count++] =
                (struct line){mass_position(network, network->links.a[link]),
                              mass_position(network, network->links.b[link]),
                              network_strain_color(network, link, RED_STRAIN)};
}

static bool is_shown(const struct mass_spring *network, int32_t mass, bool free_too) {
    return mass_exists(network, mass) && (free_too || !mass_is_free(network, mass));
}

/* Pins, and the other masses too, if there are few enough to tell apart. */
static void draw_masses(const struct cloth_piece *piece, bool as_links, struct display_list *list) {
    const struct mass_spring *network = &piece->network;
    const bool free_too =
        as_links && piece->cloth.columns * piece->cloth.rows <= MAX_MASSES_AS_BALLS;
    size_t count = 0;
    for (int32_t i = 0; i < network->masses.end; i++)
        count += is_shown(network, i, free_too);
    struct sphere *sphere = free_too || count <= MAX_PINS_SHOWN ? spheres_add(list, count) : NULL;
    const float pin_radius = piece->width / 75, radius = 0.9F * pin_radius;
    for (int32_t i = 0; sphere && i < network->masses.end; i++)
        if (is_shown(network, i, free_too))
            *sphere++ =
                mass_is_free(network, i)
                    ? (struct sphere){mass_position(network, i), radius, BEAD, .letter = 'o'}
                    : (struct sphere){mass_position(network, i), pin_radius, BRASS, .letter = '#'};
}

void cloths_draw(void *state, struct display_list *list, struct floor *floor) {
    const struct cloths *cloths = state;
    for (size_t i = 0; i < cloths->count; i++) {
        const struct cloth_piece *piece = &cloths->pieces[i];
        const bool as_links = piece->keys->render == CLOTH_AS_LINKS;
        if (as_links) {
            draw_threads(&piece->cloth, list);
        } else {
            draw_shadows(piece, floor);
            draw_surface(piece, list);
        }
        draw_masses(piece, as_links, list);
    }
}
