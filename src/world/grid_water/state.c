/* The grid water in a checkpoint, and as a dataset. */
#include "grid_water.h"

#include "kinetty/formats/checkpoint.h"

void grid_water_visit(void *state, struct state_visitor *visitor) {
    struct grid_water *part = state;
    free_surface_visit(part->water, visitor);
    STATE_VISIT(visitor, "drop_center", &part->drops.center[0], GRID_WATER_MAX_DROPS);
    STATE_VISIT(visitor, "drop_speed", &part->drops.speed[0], GRID_WATER_MAX_DROPS);
    STATE_VISIT(visitor, "drop_radius", &part->drops.radius[0], GRID_WATER_MAX_DROPS);
    STATE_VISIT(visitor, "drop_passing", &part->drops.drained[0], GRID_WATER_MAX_DROPS);
    STATE_VISIT(visitor, "drop_wait", &part->drops.wait, 1);
    STATE_VISIT(visitor, "volume_to_drain", &part->drops.to_drain, 1);
    STATE_VISIT(visitor, "ball_target", &part->ball_target, 1);
    STATE_VISIT(visitor, "ball_held", &part->ball_held, 1);
    STATE_VISIT(visitor, "dye", part->dye.points, part->dye.count);
    STATE_VISIT(visitor, "overflowed", &part->overflowed, 1);
}

bool grid_water_restore(void *state, struct error *error) {
    struct grid_water *part = state;
    if (part->ball && part->ball_held && !part->world->context->held.down)
        grid_water_release_ball(part);
    const bool migrated = part->migrated;
    part->migrated = false;
    return migrated || free_surface_restore(part->water, part->world->bodies, error);
}

/* Version 1 held a level set, and the ball apart from any bodies. */
bool grid_water_migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    struct grid_water *part = state;
    struct free_surface *water = part->water;
    const struct grid *grid = &water->grid;
    float center[3];
    uint8_t present;
    const struct state_field fields[] = {
        {"level", STATE_F32, water->liquid.level - grid_lead(grid), grid_floats(grid)},
        {"ball_center", STATE_F32, center, COUNT_OF(center)},
        {"ball_present", STATE_U8, &present, 1}};
    for (size_t n = 0; n < COUNT_OF(fields); n++) {
        if (!checkpoint_read(checkpoint, fields[n], error))
            return false;
        if (!state_field_is_finite(fields[n]))
            return error_fail(error, "the checkpoint's %s is not finite", fields[n].name);
    }
    if (part->ball && present) {
        part->ball->transform.origin = (vec3){center[0], center[1], center[2]};
        part->ball->absent = false;
    }
    free_surface_adopt_level(water, part->world->bodies);
    part->migrated = true;
    return true;
}

enum { FRACTION = COLUMN_EXTRA, PRESSURE, SOLID };

static void set_row(const struct grid_water *part, ptrdiff_t at, float datum, struct dataset *data,
                    size_t row) {
    const struct free_surface *water = part->water;
    const float solid = fraction_at_distance(water->coupling->solids->distance[at]);
    const float fraction = water->liquid.fraction[at] * (1 - solid);
    const vec3 velocity = grid_faces_at_center(&water->grid, &water->velocity, at);
    dataset_set_vector(data, COLUMN_VX, row, fraction > 0 ? velocity : (vec3){0, 0, 0});
    dataset_set(data, FRACTION, row, fraction);
    dataset_set(data, PRESSURE, row,
                grid_water_keys_of(part)->density *
                    (water->mean_pressure[at] - (solid < 1 ? datum : 0)));
    dataset_set(data, SOLID, row, solid);
}

/* The spray counts towards the cells that it is in, so the fractions add up to the volume. */
bool grid_water_to_dataset(void *state, struct dataset *data, struct error *error) {
    static const char *const EXTRAS[] = {"fraction", "pressure", "solid", NULL};
    const struct grid_water *part = state;
    const struct grid *grid = &part->water->grid;
    const struct spray *spray = &part->water->spray;
    const size_t nx = (size_t)grid->size[GRID_X], ny = (size_t)grid->size[GRID_Y];
    const vec3 first = grid_to_world(grid, (vec3){0, 0, 0});
    const struct dataset_def def = {.kind = DATASET_GRID,
                                    .precision = PRECISION_SINGLE,
                                    .extras = EXTRAS,
                                    .grid = {{nx, ny, (size_t)grid->size[GRID_Z]},
                                             {first.x, first.y, first.z},
                                             {grid->spacing, grid->spacing, grid->spacing}}};
    if (!dataset_create(data, &def, error))
        return false;
    const float datum = free_surface_pressure_datum(part->water, grid_water_gravity(part));
    size_t row = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k++)
        for (int j = 0; j < grid->size[GRID_Y]; j++)
            for (int i = 0; i < grid->size[GRID_X]; i++)
                set_row(part, grid_index(grid, i, j, k), datum, data, row++);
    for (uint32_t n = 0; n < spray->count; n++) {
        row = droplet_cell_number(&spray->droplets[n], grid);
        dataset_set(data, FRACTION, row,
                    dataset_value(data, FRACTION, row) + spray->droplets[n].volume);
    }
    return true;
}
