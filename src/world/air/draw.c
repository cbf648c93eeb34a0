#include "internal.h"

#include "kinetty/render/lines.h"
#include "kinetty/render/splats.h"
#include "kinetty/world/flow.h"

enum { LID_DASHES = 8, LID_COLOR = 0xffb040, WALL_COLOR = 0x8a96b0 };

static const float WALL_GAP = 0.025F; /* of the height, between the air and its outline */

/* In ASCII round letters make puffs, and faint soot would blur the edge of a flame. */
static const char SMOKE_RAMP[] = " .:~coO0@", FLAME_RAMP[] = "  .:;!*#%@";
static const char FAINT_RAMP[] = "   ..:::"; /* behind the lines of a flow */

static const rgb SMOKE_COLOR = {0.9F, 0.9F, 0.92F}, SOOT_COLOR = {0.17F, 0.17F, 0.2F};
static const rgb FIRELIGHT = {1, 0.22F, 0.015F};
/* Optical depths over the room's height. */
static const float SMOKE_DEPTH = 40, SOOT_DEPTH = 4.5F, FLAME_DEPTH = 33;

static const float FAINT_FLAME = 0.15F;    /* while it shares the picture with its flow */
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
    [RENDER_SPEED] = {"speed, m/s", COLORMAP_OCEAN},
    [RENDER_PRESSURE] = {"pressure, Pa", COLORMAP_DIVERGING},
    [RENDER_VORTICITY] = {"vorticity, 1/s", COLORMAP_DIVERGING},
    [RENDER_TEMPERATURE] = {"temperature, K", COLORMAP_HEAT},
};

static enum air_render render_of(const struct air *air) {
    return (enum air_render)air->keys->render;
}

bool air_shows_slice(const struct air *air) {
    return render_of(air) >= RENDER_DENSITY && render_of(air) <= RENDER_TEMPERATURE;
}

static bool shows_flow(const struct air *air) {
    return air->world && world_part_state(air->world, &flow_part) &&
           flow_shown(air->world->definition) != SHOW_NONE;
}

/* Positive anticlockwise, as the keys x, y and z look at the slice. */
static float vorticity_in_plane(vec3 vorticity, struct slab slab) {
    return slab_cuts(slab) && slab.axis != GRID_Y ? vec3_component(vorticity, slab.axis)
                                                  : -vorticity.y;
}

static float slice_value(const void *context, int i, int j, int k) {
    const struct air *air = context;
    const struct gas *gas = &air->gas;
    const ptrdiff_t at = grid_index(&gas->setup.grid, i, j, k);
    switch (render_of(air)) {
    case RENDER_SPEED:
        return vec3_length(gas_velocity_in(gas, at));
    case RENDER_PRESSURE:
        return air_density(air) * gas_pressure_in(gas, at);
    case RENDER_VORTICITY:
        return vorticity_in_plane(gas_vorticity_in(gas, i, j, k), air->context->slab);
    case RENDER_TEMPERATURE:
        return gas_kelvin_in(gas, at);
    default:
        return gas->content[GAS_SMOKE][at];
    }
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
    return flow_round_up(is_signed ? min_float(largest, BAR_IN_RMS * rms) : largest);
}

static void draw_slice(const struct air *air, struct display_list *list) {
    const struct grid *grid = &air->gas.setup.grid;
    const struct slice_kind kind = SLICE_KINDS[render_of(air)];
    const struct flow_slice slice =
        flow_slice_add(list, grid, air->context->slab, kind.map, slice_value, air);
    if (!slice.values)
        return;
    if (render_of(air) == RENDER_PRESSURE && !grid_has_open_wall(&air->gas.setup.walls))
        remove_mean(slice.values, slice.count);
    const bool is_signed = kind.map == COLORMAP_DIVERGING;
    const float high = bar_end(slice.values, slice.count, is_signed);
    const float low = is_signed                              ? -high
                      : render_of(air) == RENDER_TEMPERATURE ? GAS_AMBIENT_KELVIN
                                                             : 0;
    const struct color_scale scale = color_scale_make(kind.map, low, high, false);
    flow_slice_scale(slice, list, kind.title, &scale);
    if (!air->gas.inflow)
        list->framing = slice.framing;
    else if (!slab_cuts(air->context->slab))
        list->framing.half_size.y = 0;
    if (shows_flow(air))
        list->ramp = FAINT_RAMP;
}

/* The classic preset's rule for opacity and brightness, and the glow of a flame. */
static struct splat tracer_splat(const struct gas *gas, vec3 position, rgb albedo) {
    const struct grid *grid = &gas->setup.grid;
    const vec3 point = grid_from_world(grid, position);
    const float opacity =
        saturate(1.5F * grid_sample(grid, gas->content[GAS_SMOKE], GRID_CENTER, point));
    struct splat splat = {position, rgb_scale(albedo, 0.7F + 0.3F * opacity), opacity};
    if (gas->setup.burns) {
        const float heat = grid_sample(grid, gas->content[GAS_HEAT], GRID_CENTER, point);
        const rgb glow = black_body_light(heat + GAS_AMBIENT_KELVIN);
        splat.color = rgb_add(splat.color, glow);
        splat.opacity = saturate(opacity + rgb_largest(glow));
    }
    return splat;
}

static bool is_in_slab(const struct air *air, vec3 point) {
    return slab_contains(air->context->slab, vec3_component(point, air->context->slab.axis));
}

static size_t count_shown_tracers(const struct air *air) {
    size_t count = 0;
    for (int n = 0; n < air->tracers.count; n++)
        count += is_in_slab(air, air->tracers.position[n]);
    return count;
}

static void draw_tracers(const struct air *air, const struct air_look *look,
                         struct display_list *list) {
    const float radius = TRACER_RADIUS * air_height(air);
    struct splat *splat = splats_add(list, count_shown_tracers(air), radius);
    for (int n = 0; splat && n < air->tracers.count; n++)
        if (is_in_slab(air, air->tracers.position[n]))
            *splat++ = tracer_splat(&air->gas, air->tracers.position[n], look->color);
}

/* Those of the slab. */
static struct volume_cells cells_of(const struct gas *gas, struct slab slab) {
    const struct grid *grid = &gas->setup.grid;
    const struct grid_range range = flow_slab_range(grid, slab);
    const int *low = range.low, *high = range.high;
    const ptrdiff_t first = grid_index(grid, low[0], low[1], low[2]);
    return (struct volume_cells){
        {high[0] - low[0], high[1] - low[1], high[2] - low[2]},
        grid->stride[GRID_Y],
        grid->stride[GRID_Z],
        grid->spacing,
        vec3_add_scaled(grid->low, grid_point(GRID_CENTER, low[0], low[1], low[2]), grid->spacing),
        gas->content[GAS_SMOKE] + first,
        gas->content[GAS_HEAT] ? gas->content[GAS_HEAT] + first : NULL,
        GAS_AMBIENT_KELVIN};
}

/* With what it leaves open made to suit the room. */
static struct air_look look_of(const struct air *air) {
    const bool burns = air->gas.setup.burns;
    struct air_look look;
    keys_set_defaults(&air_look_keys, &look);
    if (air->keys->look)
        look = *air->keys->look;
    if (isnan(look.color.r))
        look.color = burns ? SOOT_COLOR : SMOKE_COLOR;
    if (isnan(look.opacity))
        look.opacity = (burns ? SOOT_DEPTH : SMOKE_DEPTH) / air_height(air);
    if (isnan(look.flame))
        look.flame = FLAME_DEPTH / air_height(air);
    if (air->gas.setup.walls.kind[SIDE_TOP] != WALL_OPEN || slab_cuts(air->context->slab))
        look.rim = 0;
    if (shows_flow(air))
        look.flame *= FAINT_FLAME;
    return look;
}

/* The flame as one lamp at its centre, as bright as it is large. Every second cell will do. */
static void light_floor(const struct gas *gas, float power, struct floor *floor) {
    const struct grid *grid = &gas->setup.grid;
    vec3 moment = {0, 0, 0};
    float flame = 0;
    for (int k = 0; k < grid->size[GRID_Z]; k += 2) {
        for (int j = 0; j < grid->size[GRID_Y]; j += 2) {
            for (int i = 0; i < grid->size[GRID_X]; i += 2) {
                const float glow = max_float(
                    gas->content[GAS_HEAT][grid_index(grid, i, j, k)] / GAS_FLAME_HEAT - 1, 0);
                moment = vec3_add_scaled(moment, grid_point(GRID_CENTER, i, j, k), glow);
                flame += glow;
            }
        }
    }
    const float size = sqrtf(flame * 8 / (float)grid_cells(grid));
    if (flame > 0)
        floor_lamp(floor, grid_to_world(grid, vec3_scale(moment, 1 / flame)),
                   rgb_scale(FIRELIGHT, power * size));
}

static void draw_volume(const struct air *air, struct display_list *list, struct floor *floor) {
    const struct gas *gas = &air->gas;
    const struct air_look look = look_of(air);
    const struct volume_style style = {
        look.color,      .extinction = look.opacity, .flame = gas->setup.burns ? look.flame : 0,
        .rim = look.rim, .haze = look.haze,          .lamp = gas->setup.burns ? look.glow : 0};
    const struct volume_cells cells = cells_of(gas, air->context->slab);
    if (cells.size[0] == 0 || cells.size[1] == 0 || cells.size[2] == 0)
        return;
    list->ramp = gas->setup.burns ? FLAME_RAMP : SMOKE_RAMP;
    if (render_of(air) == RENDER_TRACERS)
        draw_tracers(air, &look, list);
    else if (style.extinction > 0)
        volume_add(list, &cells, style);
    volume_shade_floor(&cells, style, floor);
    if (gas->setup.burns) {
        light_floor(gas, look.firelight, floor);
        sparks_draw(air, list);
    }
}

/* Where there is no smoke for tracers to take their opacity from, they are plain dots. */
static void draw_dots(const struct air *air, struct display_list *list) {
    struct splat *dot = splats_add(list, count_shown_tracers(air), 0);
    const vec3 forward = {0, -air->gas.setup.grid.spacing / 2, 0};
    for (int n = 0; dot && n < air->tracers.count; n++) {
        if (is_in_slab(air, air->tracers.position[n]))
            *dot++ = (struct splat){vec3_add(air->tracers.position[n], forward), rgb_gray(1), 1};
    }
}

/* Three walls, and dashes that slide along the fourth. */
static void draw_lid(const struct air *air, struct display_list *list) {
    const vec3 low = air->gas.setup.grid.low, high = grid_high(&air->gas.setup.grid);
    const float gap = WALL_GAP * air_height(air), y = (low.y + high.y) / 2;
    const float pitch = (high.x - low.x) / LID_DASHES;
    const double turns = air->context->time * air->keys->lid / pitch;
    const vec3 corners[] = {{low.x - gap, y, high.z},
                            {low.x - gap, y, low.z - gap},
                            {high.x + gap, y, low.z - gap},
                            {high.x + gap, y, high.z}};
    struct lines *lines = lines_add(list, LID_DASHES + COUNT_OF(corners));
    for (int n = 0; lines && n <= LID_DASHES; n++) {
        const float start = low.x + (float)(n - 1 + turns - floor(turns)) * pitch;
        lines->items[n] =
            (struct line){{clamp_float(start, low.x, high.x), y, high.z + gap},
                          {clamp_float(start + 0.6F * pitch, low.x, high.x), y, high.z + gap},
                          rgb_from_hex(LID_COLOR)};
    }
    for (size_t n = 1; lines && n < COUNT_OF(corners); n++)
        lines->items[LID_DASHES + n] =
            (struct line){corners[n - 1], corners[n], rgb_from_hex(WALL_COLOR)};
    list->framing.half_size = vec3_scale(list->framing.half_size, 1 + 2 * WALL_GAP);
}

void air_draw(void *state, struct display_list *list, struct floor *floor) {
    const struct air *air = state;
    /* Smoke would hide the flow, but for smoke lines, which are of its own kind. */
    const bool hides_smoke =
        shows_flow(air) && !air->gas.setup.burns && flow_shown(air->world->definition) != SHOW_RAKE;
    if (air_shows_slice(air))
        draw_slice(air, list);
    else if (!air->gas.is_clear && !hides_smoke)
        draw_volume(air, list, floor);
    const bool is_deep_slice = air_shows_slice(air) && air->gas.setup.grid.size[GRID_Y] > 1;
    if (air->gas.is_clear && !shows_flow(air) && !is_deep_slice)
        draw_dots(air, list);
    if (!isnan(air->keys->lid))
        draw_lid(air, list);
}
