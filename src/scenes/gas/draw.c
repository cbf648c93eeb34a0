#include "quantities.h"

#include "kinetty/render/color_scale.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/slice.h"
#include "kinetty/render/splats.h"

enum { BOX_COLOR = 0x59637a };

/* In ASCII round letters make puffs, and faint soot would blur the edge of a flame. */
static const char SMOKE_RAMP[] = " .:~coO0@", FLAME_RAMP[] = "  .:;!*#%@";

static const float TRACER_RADIUS = 0.016F; /* of the box's height */
/* A signed colour bar ends at the largest value or at this many times the RMS, whichever is less,
 * so that one singular corner does not leave the rest blank. */
static const float BAR_IN_RMS = 2;

struct slice_kind {
    const char *title;
    enum colormap map;
};

static const struct slice_kind SLICE_KINDS[] = {
    [RENDER_DENSITY] = {"density", COLORMAP_OCEAN},
    [RENDER_SPEED] = {"speed", COLORMAP_OCEAN},
    [RENDER_PRESSURE] = {"pressure", COLORMAP_DIVERGING},
    [RENDER_VORTICITY] = {"vorticity", COLORMAP_DIVERGING},
    [RENDER_TEMPERATURE] = {"temperature", COLORMAP_HEAT},
};

static enum gas_render render_of(const struct gas_scene *scene) {
    return (enum gas_render)scene_int(scene->context, GAS_PARAM_RENDER);
}

bool gas_scene_shows_slice(const struct gas_scene *scene) {
    return render_of(scene) >= RENDER_DENSITY;
}

/* Vorticity is the part in the slice's plane, positive anticlockwise as seen from the front. */
static float slice_value(const struct gas_scene *scene, int i, int k) {
    const struct gas *gas = &scene->gas;
    const int j = gas->setup.grid.size[GRID_Y] / 2;
    const ptrdiff_t at = grid_index(&gas->setup.grid, i, j, k);
    switch (render_of(scene)) {
    case RENDER_SPEED:
        return vec3_length(gas_velocity_in(gas, at));
    case RENDER_PRESSURE:
        return pressure_in(scene, at);
    case RENDER_VORTICITY:
        return -gas_vorticity_in(gas, i, j, k).y;
    case RENDER_TEMPERATURE:
        return kelvin_in(scene, at);
    default:
        return gas->content[GAS_SMOKE][at];
    }
}

/* The next of 1, 1.5, 2, 3, 5 and 7 times a power of ten, so that the bar seldom changes. */
static float rounded_up(float value) {
    static const float steps[] = {1, 1.5F, 2, 3, 5, 7};
    if (!(value > 1e-12F && value < 1e30F))
        return 1;
    const float decade = powf(10, floorf(log10f(value)));
    for (size_t n = 0; n < COUNT_OF(steps); n++)
        if (value <= 1.001F * steps[n] * decade)
            return steps[n] * decade;
    return 10 * decade;
}

/* In a sealed box only differences of pressure mean anything, so the mean is taken away. */
static void remove_mean(float *values, size_t count) {
    double sum = 0;
    for (size_t n = 0; n < count; n++)
        sum += values[n];
    for (size_t n = 0; n < count; n++)
        values[n] -= (float)(sum / (double)count);
}

static float bar_end(const float *values, size_t count, bool is_signed) {
    double squares = 0;
    float largest = 0;
    for (size_t n = 0; n < count; n++) {
        squares += (double)values[n] * values[n];
        largest = max_float(fabsf(values[n]), largest);
    }
    const float rms = (float)sqrt(squares / (double)count);
    return rounded_up(is_signed ? min_float(largest, BAR_IN_RMS * rms) : largest);
}

static void draw_slice(const struct gas_scene *scene, struct display_list *list) {
    const struct grid *grid = &scene->gas.setup.grid;
    const struct slice_kind kind = SLICE_KINDS[render_of(scene)];
    const int columns = grid->size[GRID_X], rows = grid->size[GRID_Z];
    const size_t count = (size_t)columns * (size_t)rows;
    const vec3 corner = {grid->low.x, list->framing.center.y, grid->low.z};
    float *values = slice_add(list, (struct slice){corner, grid->spacing, columns, rows, kind.map});
    if (!values)
        return;
    for (size_t n = 0; n < count; n++)
        values[n] = slice_value(scene, (int)(n % (size_t)columns), (int)(n / (size_t)columns));
    if (render_of(scene) == RENDER_PRESSURE && scene->gas.setup.walls.kind[SIDE_TOP] != WALL_OPEN)
        remove_mean(values, count);
    const bool is_signed = kind.map == COLORMAP_DIVERGING;
    const float high = bar_end(values, count, is_signed);
    const float low = is_signed                                ? -high
                      : render_of(scene) == RENDER_TEMPERATURE ? GAS_AMBIENT_KELVIN
                                                               : 0;
    const struct color_scale scale = color_scale_make(kind.map, low, high, false);
    for (size_t n = 0; n < count; n++)
        values[n] = color_scale_place(&scale, values[n]);
    labels_add_color_bar(list, kind.title, kind.map, low, high);
}

/* The classic preset's rule for opacity and brightness, and the glow of a flame. */
static struct splat tracer_splat(const struct gas *gas, vec3 position, rgb albedo) {
    const struct grid *grid = &gas->setup.grid;
    const vec3 point = grid_from_world(grid, position);
    const float opacity =
        saturate(1.5F * grid_sample(grid, gas->content[GAS_SMOKE], GRID_CENTRE, point));
    struct splat splat = {position, rgb_scale(albedo, 0.7F + 0.3F * opacity), opacity};
    if (gas->setup.burns) {
        const float heat = grid_sample(grid, gas->content[GAS_HEAT], GRID_CENTRE, point);
        const rgb glow = black_body_light(heat + GAS_AMBIENT_KELVIN);
        splat.color = rgb_add(splat.color, glow);
        splat.opacity = saturate(opacity + rgb_largest(glow));
    }
    return splat;
}

static void draw_tracers(const struct gas_scene *scene, const struct gas_look *look,
                         struct display_list *list) {
    const float radius = look->veil > 0 ? 0 : TRACER_RADIUS * grid_high(&scene->gas.setup.grid).z;
    struct splat *splats = splats_add(list, (size_t)scene->tracers.count, radius);
    for (int n = 0; splats && n < scene->tracers.count; n++)
        splats[n] = tracer_splat(&scene->gas, scene->tracers.position[n], look->volume.albedo);
}

static struct volume_cells cells_of(const struct gas *gas) {
    const struct grid *grid = &gas->setup.grid;
    return (struct volume_cells){{grid->size[GRID_X], grid->size[GRID_Y], grid->size[GRID_Z]},
                                 grid->stride[GRID_Y],
                                 grid->stride[GRID_Z],
                                 grid->spacing,
                                 grid->low,
                                 gas->content[GAS_SMOKE],
                                 gas->content[GAS_HEAT],
                                 GAS_AMBIENT_KELVIN};
}

struct floor *gas_scene_draw(const struct gas_scene *scene, const struct gas_look *look,
                             struct display_list *list) {
    struct volume_style style = look->volume;
    const float floor_radius = look->floor_radius;
    const struct grid *grid = &scene->gas.setup.grid;
    list->framing = framing_of_box(grid->low, grid_high(grid));
    if (gas_scene_shows_slice(scene)) {
        draw_slice(scene, list);
        list->framing.half_size.y = 0;
        return NULL;
    }
    if (scene_int(scene->context, GAS_PARAM_WALLS) != WALL_OPEN) {
        style.rim = 0;
        lines_add_box(list, grid->low, grid_high(grid), rgb_from_hex(BOX_COLOR));
    } else {
        list->framing = framing_of_box(look->low, look->high);
    }
    list->ramp = scene->gas.setup.burns ? FLAME_RAMP : SMOKE_RAMP;
    const struct volume_cells cells = cells_of(&scene->gas);
    struct volume_style shown = style;
    if (render_of(scene) == RENDER_TRACERS) {
        draw_tracers(scene, look, list);
        shown.extinction *= look->veil;
    }
    if (shown.extinction > 0)
        volume_add(list, &cells, shown);
    if (floor_radius == 0)
        return NULL;
    struct floor *floor = floor_add(
        list,
        (struct floor_style){
            {0, 0, 0}, floor_radius, floor_radius, floor_radius / 5, rgb_from_hex(FLOOR_COLOR)});
    volume_shade_floor(&cells, style, floor);
    return floor;
}
