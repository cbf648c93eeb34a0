/* A world for the tank that a file gives: a table, a drawing or a checkpoint of version 1. */
#include "water.h"

#include <stdlib.h>
#include <string.h>

/* A drawing's walls reach this many spacings through the glass, so that the water feels no end to
 * them, and none shows in front. */
static const float WALL_OVERHANG = 0.65F;

static void write_vector(FILE *out, const char *key, vec3 vector) {
    fprintf(out, "%s: [%.9g, %.9g, %.9g]", key, vector.x, vector.y, vector.z);
}

static bool is_run_of(const uint8_t *row, int from, int to, enum drawing_cell kind) {
    while (from < to && row[from] == kind)
        from++;
    return from == to;
}

/* Covers the characters of one kind with boxes, each as wide and then as tall as it can be. */
static void write_boxes(FILE *out, const struct water_tank *tank, enum drawing_cell kind,
                        float depth, const char *keys) {
    struct drawing left = *tank->drawing;
    for (int top = 0; top < left.rows; top++) {
        for (int first = 0, end = 1; first < left.columns; first = end++) {
            if (left.cell[top][first] != kind)
                continue;
            int bottom = top;
            while (end < left.columns && left.cell[top][end] == kind)
                end++;
            for (; bottom < left.rows && is_run_of(left.cell[bottom], first, end, kind); bottom++)
                memset(&left.cell[bottom][first], DRAWING_AIR, (size_t)(end - first));
            fputs("  - {", out);
            write_vector(out, "box",
                         (vec3){(float)(end - first) * tank->block, depth,
                                (float)(2 * (bottom - top)) * tank->block});
            write_vector(
                out, ", at",
                (vec3){tank->corner.x + 0.5F * (float)(first + end) * tank->block,
                       0.5F * (tank->room.low.y + tank->room.high.y),
                       tank->corner.z + (float)(2 * left.rows - top - bottom) * tank->block});
            fprintf(out, "%s}\n", keys);
        }
    }
}

static void write_water(FILE *out, const struct water_tank *tank, vec3 size) {
    fprintf(out,
            "water:\n  spacing: %.9g\n  solver: $method\n  iterations: $iterations\n  substeps: "
            "$substeps\n  viscosity: $viscosity\n  show: $show\n",
            tank->spacing);
    if (tank->drawing) {
        fputs("  fill:\n", out);
        write_boxes(out, tank, DRAWING_WATER, size.y, "");
    } else {
        fprintf(out,
                "  depth: $fill * %.9g\n  paddle: {body: paddle, stroke: $paddle * %.9g, period: "
                "$period}\n",
                size.z, size.x);
    }
}

static void write_bodies(FILE *out, const struct water_tank *tank, vec3 size) {
    const float side = min_float(size.x, min_float(size.y, size.z));
    fprintf(out,
            "bodies:\n  - {name: box, let: {box: $box_size * %.9g}, box: [$box, 0.76 * $box, 0.54 "
            "* $box], rotate: [19, 23, 21], "
            "spare: true, density: 1000 * $box_density, friction: 0.1, color: '#ff9d33'}\n",
            side);
    if (tank->drawing) {
        write_boxes(out, tank, DRAWING_WALL, size.y + 2 * WALL_OVERHANG * tank->spacing,
                    ", fixed: true, color: '#dca878'");
        return;
    }
    write_vector(out, "  - {name: paddle, fixed: true, log: false, color: '#ffb428', box",
                 (vec3){0.025F * size.x, size.y, 0.62F * size.z});
    write_vector(out, ", at", vec3_add(tank->room.low, (vec3){0, 0.5F * size.y, 0.31F * size.z}));
    fputs("}\n", out);
}

struct world *water_create_in(struct scene_context *context, const struct water_tank *tank,
                              struct error *error) {
    const vec3 size = vec3_sub(tank->room.high, tank->room.low);
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (out) {
        write_vector(out, "links: []\nsources: []\nrefuse: []\norigin", tank->room.low);
        write_vector(out, "\nroom", size);
        fputs("\n", out);
        write_water(out, tank, size);
        write_bodies(out, tank, size);
    }
    const bool written = (out && fclose(out) == 0) || error_fail(error, "out of memory");
    struct world *world =
        written ? world_create(context, &(struct world_patch){text}, error) : NULL;
    free(text);
    if (world && (context->preset == WATER_FLOAT || context->preset == WATER_FORCE) &&
        !context->resumed)
        water_drop_box(world,
                       vec3_add(tank->room.low, (vec3){0.5F * size.x, 0.5F * size.y, size.z}));
    return world;
}

static bool read_floats(const struct checkpoint *checkpoint, const char *name, void *values,
                        size_t count, struct error *error) {
    return checkpoint_read(checkpoint, (struct state_field){name, STATE_F32, values, count}, error);
}

static bool read_walls(const struct checkpoint *checkpoint, struct water_tank *tank,
                       struct drawing *drawing, struct error *error) {
    uint8_t solid[DRAWING_MAX_ROWS * DRAWING_MAX_COLUMNS];
    int32_t columns = 0, rows = 0;
    if (!checkpoint_read(checkpoint, (struct state_field){"wall_columns", STATE_I32, &columns, 1},
                         error) ||
        !checkpoint_read(checkpoint, (struct state_field){"wall_rows", STATE_I32, &rows, 1}, error))
        return false;
    if (columns < 1 || columns > DRAWING_MAX_COLUMNS || rows < 1 || rows > DRAWING_MAX_ROWS)
        return error_fail(error, "its tank is out of shape; start the run afresh");
    if (!checkpoint_read(
            checkpoint,
            (struct state_field){"walls", STATE_U8, solid, (size_t)columns * (size_t)rows},
            error) ||
        !read_floats(checkpoint, "wall_left", &tank->corner.x, 1, error) ||
        !read_floats(checkpoint, "wall_bottom", &tank->corner.z, 1, error) ||
        !read_floats(checkpoint, "wall_block_width", &tank->block, 1, error))
        return false;
    *drawing = (struct drawing){columns, rows};
    for (int n = 0; n < columns * rows; n++)
        drawing->cell[rows - 1 - n / columns][n % columns] = solid[n] ? DRAWING_WALL : DRAWING_AIR;
    tank->drawing = drawing;
    return true;
}

static struct world *migrate(struct scene_context *context, struct error *error) {
    const struct checkpoint *checkpoint = context->resumed;
    const vec3 size = {scene_float(context, WATER_LENGTH), scene_float(context, WATER_WIDTH),
                       scene_float(context, WATER_HEIGHT)};
    struct water_tank tank = {0};
    struct drawing drawing;
    if (!read_floats(checkpoint, "tank_low", &tank.room.low, 3, error) ||
        !read_floats(checkpoint, "tank_high", &tank.room.high, 3, error) ||
        !read_floats(checkpoint, "spacing", &tank.spacing, 1, error) ||
        (checkpoint_count(checkpoint, "walls") && !read_walls(checkpoint, &tank, &drawing, error)))
        return NULL;
    const bool is_presets =
        !tank.drawing && vec3_length(tank.room.low) + vec3_distance(tank.room.high, size) == 0;
    struct world *world =
        is_presets ? world_create(context, NULL, error) : water_create_in(context, &tank, error);
    return world && water_migrate_box(world, checkpoint, error) ? world : NULL;
}

/* The scene's tools and metrics count on the water and the box. */
struct world *water_resume(struct scene_context *context, struct error *error) {
    struct world *world = checkpoint_count(context->resumed, "tank_low")
                              ? migrate(context, error)
                              : world_create(context, NULL, error);
    if (!world || (particle_water_of(world) && world->bodies.count > BODY_BOX))
        return world;
    error_set(error, ERROR_FAILURE, "its world is not one of this scene's; start the run afresh");
    return NULL;
}
