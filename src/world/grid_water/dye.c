/* Level lines of dye across the middle of the room, which show how the water has moved. */
#include "grid_water.h"

#include "kinetty/render/lines.h"

enum { POINTS_PER_CELL = 3 };

static const rgb DYE_COLOR = {0.45F, 0.8F, 0.95F};
static const float LONGEST_SEGMENT = 4; /* cells; a line that is stretched further has broken */

bool grid_water_create_dye(struct grid_water *part, struct error *error) {
    const struct grid *grid = &part->water->grid;
    const size_t lines = (size_t)grid_water_keys_of(part)->grid.dye;
    const size_t length = POINTS_PER_CELL * (size_t)grid->size[GRID_X];
    struct arena *arena = &part->world->context->arena;
    part->dye = (struct dye){ARENA_NEW(arena, vec3, lines * length), lines * length, length};
    if (!arena_check(arena, error))
        return false;
    const float depth = grid_water_still_depth(part) / grid->spacing;
    for (size_t line = 0; line < lines; line++)
        for (size_t n = 0; n < length; n++)
            part->dye.points[line * length + n] = (vec3){
                ((float)n + 0.5F) / POINTS_PER_CELL - 0.5F, (float)(grid->size[GRID_Y] - 1) / 2,
                depth * (float)(line + 1) / (float)(lines + 1) - 0.5F};
    return true;
}

/* By the midpoint rule. */
void grid_water_advance_dye(struct grid_water *part, float dt) {
    const struct grid *grid = &part->water->grid;
    const struct grid_faces *velocity = &part->water->velocity;
    const float to_cells = dt / grid->spacing;
    for (vec3 *point = part->dye.points; point < part->dye.points + part->dye.count; point++) {
        const vec3 middle =
            vec3_add_scaled(*point, grid_sample_faces(grid, velocity, *point), to_cells / 2);
        *point = vec3_add_scaled(*point, grid_sample_faces(grid, velocity, middle), to_cells);
    }
}

void grid_water_draw_dye(const struct grid_water *part, struct display_list *list) {
    const struct free_surface *water = part->water;
    const struct dye *dye = &part->dye;
    struct lines *lines = dye->count > 0 ? lines_add(list, dye->count) : NULL;
    if (!lines)
        return;
    lines->count = 0;
    for (size_t n = 0; n < dye->count; n++) {
        const vec3 *ends = &dye->points[n];
        if ((n + 1) % dye->line_length != 0 && vec3_distance(ends[0], ends[1]) < LONGEST_SEGMENT &&
            grid_sample(&water->grid, water->liquid.level, GRID_CENTER, ends[0]) < 0)
            lines->items[lines->count++] =
                (struct line){grid_to_world(&water->grid, ends[0]),
                              grid_to_world(&water->grid, ends[1]), DYE_COLOR};
    }
}
