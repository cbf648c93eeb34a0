/* The water that a run begins with: a lattice in the fill's shapes, or the points of a file. */
#include "particle_water.h"

#include "kinetty/physics/neighbors.h"

enum { MIN_SPARE_PARTICLES = 500, VOLUME_SAMPLES = 64, MAX_SITES = 400000000 };
enum { FINE_SITES = 2000000, FINEST_SPLIT = 5 };

static const float NARROWEST_ROOM = 2;     /* spacings */
static const float BODY_CLEARANCE = 0.35F; /* the same */
/* With BODY_CLEARANCE it exceeds a spacing, so that water does not rise through a thin lid. */
static const float RISE_CLEARANCE = 0.7F;
/* Without a fill, `particles` of them would take this share of the room. */
static const float SHARE_OF_SOURCES = 0.25F;

struct placed_shape {
    struct shape shape;
    struct transform transform;
};

struct region {
    struct placed_shape *items;
    size_t count;
    struct bounds bounds; /* within the room */
    bool is_block;        /* it fills its bounds */
};

/* Site (i, j, k) is at low + (i + 1/2, j + 1/2, k + 1/2) * pitch. */
struct fill_lattice {
    vec3 low, pitch;
    size_t nx, ny, nz;
    bool *wet;
};

bool water_allocate(struct particle_water *water, size_t capacity, struct error *error) {
    struct arena *arena = &water->world->context->arena;
    const size_t bodies = water->world->bodies.count;
    if (capacity > NEIGHBORS_MAX_POINTS)
        return error_fail(error, "%zu particles are too many; use fewer", capacity);
    const double scratch = (double)capacity * (sizeof(uint32_t) + sizeof(float));
    if (!memory_require(particle_fluid_bytes(capacity, bodies) + scratch, error,
                        "room for %zu particles", capacity))
        return false;
    const struct particle_fluid before = water->fluid;
    particle_fluid_init(&water->fluid, arena, capacity, bodies);
    water->fluid.spacing = before.spacing;
    water->fluid.tank = before.tank;
    water->slot_of_id = ARENA_NEW(arena, uint32_t, capacity);
    water->values = ARENA_NEW(arena, float, capacity);
    return arena_check(arena, error);
}

static bool has_sources(const struct world_definition *definition) {
    bool any = false;
    for (size_t i = 0; i < definition->sources.count; i++)
        any |= definition->sources.items[i].emits == EMITS_WATER;
    return any;
}

/* There is room for half as many again to be poured; sources may fill the room, within reason. */
static bool reserve(struct particle_water *water, size_t count, struct error *error) {
    enum { MAX_GROWTH = 20 };
    const struct world_definition *definition = water->world->definition;
    size_t capacity = count + max_size(count / 2, MIN_SPARE_PARTICLES);
    if (has_sources(definition) && !water_settings(water)->recycle) {
        const double full = vec3_volume(vec3_scale(water_room(water), 1 / water->fluid.spacing));
        capacity = max_size(
            capacity,
            (size_t)fmin(full, MAX_GROWTH * fmax((double)count, definition->water->particles)));
    }
    return water_allocate(water, capacity, error);
}

static bool read_region(struct world *world, struct region *region, struct arena *work,
                        struct error *error) {
    const struct water_definition *keys = world->definition->water;
    const struct bounds room = world->room;
    *region = (struct region){ARENA_NEW(work, struct placed_shape, keys->fill.count + 1),
                              .bounds = {room.high, room.low}};
    if (!arena_check(work, error))
        return false;
    if (keys->depth > 0) {
        const vec3 size = {world->definition->room.x, world->definition->room.y, keys->depth};
        region->items[region->count++] = (struct placed_shape){
            shape_box(size), transform_at(vec3_add_scaled(room.low, size, 0.5F))};
    }
    for (size_t i = 0; i < keys->fill.count; i++) {
        const struct fill_definition *fill = &keys->fill.items[i];
        struct placed_shape *item = &region->items[region->count++];
        item->transform = world_placement(&fill->shape);
        if (!world_shape(world, &fill->shape, fill->source, &item->shape, error))
            return false;
        const struct bounds bounds = shape_bounds(&item->shape, &item->transform);
        const vec3 inside =
            vec3_sub(vec3_min(bounds.high, room.high), vec3_max(bounds.low, room.low));
        if (!(inside.x > 0 && inside.y > 0 && inside.z > 0))
            return world_fail(world, fill, error,
                              "this fill is outside the room; at is the place of its centre");
    }
    for (size_t i = 0; i < region->count; i++) {
        const struct bounds bounds =
            shape_bounds(&region->items[i].shape, &region->items[i].transform);
        region->bounds =
            (struct bounds){vec3_max(vec3_min(region->bounds.low, bounds.low), room.low),
                            vec3_min(vec3_max(region->bounds.high, bounds.high), room.high)};
    }
    region->is_block = region->count == 1 && region->items->shape.kind == SHAPE_BOX &&
                       (keys->fill.count == 0 || vec3_length(keys->fill.items->shape.rotate) == 0);
    return true;
}

static vec3 site_at(const struct fill_lattice *lattice, size_t i, size_t j, size_t k) {
    return vec3_add(
        lattice->low,
        vec3_multiply((vec3){(float)i + 0.5F, (float)j + 0.5F, (float)k + 0.5F}, lattice->pitch));
}

static size_t sites_below(float position, float low, float pitch, size_t count) {
    return min_size((size_t)clamp_float((position - low) / pitch + 0.5F, 0, MAX_SITES), count);
}

static void mark(const struct fill_lattice *lattice, const struct shape *shape,
                 const struct transform *transform, float margin, bool wet) {
    const struct bounds bounds = shape_bounds(shape, transform);
    const vec3 low = lattice->low, pitch = lattice->pitch;
    for (size_t k = sites_below(bounds.low.z - margin, low.z, pitch.z, lattice->nz);
         k < sites_below(bounds.high.z + margin, low.z, pitch.z, lattice->nz); k++)
        for (size_t j = sites_below(bounds.low.y - margin, low.y, pitch.y, lattice->ny);
             j < sites_below(bounds.high.y + margin, low.y, pitch.y, lattice->ny); j++)
            for (size_t i = sites_below(bounds.low.x - margin, low.x, pitch.x, lattice->nx);
                 i < sites_below(bounds.high.x + margin, low.x, pitch.x, lattice->nx); i++) {
                bool *site = &lattice->wet[(k * lattice->ny + j) * lattice->nx + i];
                if (*site != wet &&
                    shape_distance(shape, transform_local_point(
                                              transform, site_at(lattice, i, j, k))) < margin)
                    *site = wet;
            }
}

/* Returns how many sites are wet; none if memory runs out. */
static size_t mark_sites(const struct world *world, const struct region *region,
                         struct fill_lattice *lattice, float clearance, struct arena *work) {
    const size_t sites = lattice->nx * lattice->ny * lattice->nz;
    size_t count = 0;
    lattice->wet = ARENA_NEW(work, bool, sites);
    if (!lattice->wet)
        return 0;
    for (size_t n = 0; n < sites; n++)
        lattice->wet[n] = region->is_block;
    for (size_t i = 0; i < region->count; i++)
        mark(lattice, &region->items[i].shape, &region->items[i].transform, 0, true);
    for (const struct body *body = world->bodies.items;
         body < world->bodies.items + world->bodies.count; body++)
        if (!body->absent)
            mark(lattice, &body->shape, &body->transform, clearance, false);
    for (size_t n = 0; n < sites; n++)
        count += lattice->wet[n];
    return count;
}

static double volume_of_region(const struct world *world, const struct region *region,
                               struct arena *work) {
    const vec3 size = vec3_sub(region->bounds.high, region->bounds.low);
    struct fill_lattice samples = {region->bounds.low, vec3_scale(size, 1.0F / VOLUME_SAMPLES),
                                   VOLUME_SAMPLES, VOLUME_SAMPLES, VOLUME_SAMPLES};
    return region->count
               ? (double)size.x * size.y * size.z *
                     (double)mark_sites(world, region, &samples, 0, work) / pow(VOLUME_SAMPLES, 3)
               : 0;
}

/* It fits the bounds' length and width, and is as dense as a cubic one. Balls may not start nearer
 * than a spacing, so theirs is looser. It rises above the bounds, to hold all the water. */
static bool fit_lattice(const struct particle_water *water, const struct region *region,
                        struct fill_lattice *lattice, struct error *error) {
    const bool balls = water_method(water) != PARTICLE_PBF;
    const float spacing = water->fluid.spacing, rounding = balls ? 0.01F : 0.5F;
    const vec3 size = vec3_max(vec3_sub(region->bounds.high, region->bounds.low),
                               (vec3){spacing, spacing, spacing});
    const float nx = floorf(size.x / spacing + rounding), ny = floorf(size.y / spacing + rounding);
    vec3 pitch = {size.x / nx, size.y / ny, spacing};
    if (!balls)
        pitch.z *= (spacing / pitch.x) * (spacing / pitch.y);
    const float layers = ceilf(size.z / pitch.z),
                below_lid = roundf((water->world->room.high.z - region->bounds.low.z) / pitch.z);
    const float nz = region->is_block ? 4 * layers : clamp_float(below_lid, 1, 2 * layers);
    if (!(nx * ny * nz <= MAX_SITES))
        return world_fail(water->world, water->world->definition->water, error,
                          "the fill spans too much for particles %.3g m apart; use fewer, or bring "
                          "its shapes together",
                          spacing);
    *lattice = (struct fill_lattice){region->bounds.low, pitch, (size_t)nx, (size_t)ny, (size_t)nz};
    return true;
}

/* From a finer lattice, which comes right up to the bodies. */
static size_t volume_in_sites(const struct world *world, const struct region *region,
                              const struct fill_lattice *lattice, struct arena *work) {
    const float sites = (float)(lattice->nx * lattice->ny * lattice->nz);
    const size_t split = (size_t)clamp_float(cbrtf(FINE_SITES / sites), 1, FINEST_SPLIT);
    struct fill_lattice fine = {lattice->low, vec3_scale(lattice->pitch, 1 / (float)split),
                                split * lattice->nx, split * lattice->ny, split * lattice->nz};
    return (size_t)round((double)mark_sites(world, region, &fine, 0, work) / pow((double)split, 3));
}

/* Whether a site is the top one of its water, and has room above it. */
static bool is_at_surface(const struct particle_water *water, const struct fill_lattice *lattice,
                          size_t n) {
    const size_t layer = lattice->nx * lattice->ny;
    if (!lattice->wet[n] || lattice->wet[n + layer])
        return false;
    const vec3 above = site_at(lattice, n % lattice->nx, n % layer / lattice->nx, n / layer + 1);
    const float clearance = RISE_CLEARANCE * max_float(water->fluid.spacing, lattice->pitch.z);
    return !water_is_in_body(water, above, clearance, true) &&
           !water_is_in_body(water, above, clearance, false);
}

/* Sites keep clear of the bodies and seldom fit between them, so their count misses the volume.
 * The surface rises or falls evenly to make that up, a layer at a time. Returns the new count. */
static size_t level_to(const struct particle_water *water, const struct fill_lattice *lattice,
                       size_t count, size_t wanted) {
    const size_t layer = lattice->nx * lattice->ny, end = layer * (lattice->nz - 1);
    const bool rises = count < wanted;
    for (size_t surface = 1; surface > 0 && count != wanted;) {
        const size_t changes = rises ? wanted - count : count - wanted;
        surface = 0;
        for (size_t n = 0; n < end; n++)
            surface += is_at_surface(water, lattice, n);
        /* In the order in which a change cannot make a surface site that is still to come. */
        for (size_t i = 0, due = 0; i < end && surface > 0; i++) {
            const size_t n = rises ? end - 1 - i : i;
            if (!is_at_surface(water, lattice, n) || (due += changes) < surface)
                continue;
            due -= surface;
            lattice->wet[rises ? n + layer : n] = rises;
            count = rises ? count + 1 : count - 1;
        }
    }
    return count;
}

static bool start_from_region(struct particle_water *water, const struct region *region,
                              double volume, struct arena *work, struct error *error) {
    struct particle_fluid *fluid = &water->fluid;
    const struct world *world = water->world;
    struct fill_lattice lattice;
    if (!fit_lattice(water, region, &lattice, error))
        return false;
    size_t count = mark_sites(world, region, &lattice, BODY_CLEARANCE * fluid->spacing, work);
    if (region->is_block)
        count = min_size(count, isnan(water_settings(water)->spacing)
                                    ? (size_t)world->definition->water->particles
                                    : (size_t)round(volume / pow(fluid->spacing, 3)));
    else if (count > 0)
        count = level_to(water, &lattice, count, volume_in_sites(world, region, &lattice, work));
    if (!arena_check(work, error) || !reserve(water, count, error))
        return false;
    for (size_t n = 0; fluid->count < count; n++) {
        const size_t j = n % lattice.ny, i = n / lattice.ny % lattice.nx,
                     k = n / lattice.ny / lattice.nx;
        if (lattice.wet[(k * lattice.ny + j) * lattice.nx + i])
            particle_fluid_add(
                fluid, bounds_clamp(fluid->tank, site_at(&lattice, i, j, k), 0.5F * fluid->spacing),
                (vec3){0, 0, 0});
    }
    return count > 0 ||
           world_fail(world, world->definition->water, error,
                      "the fill holds no particle: bodies take its place, or it is too thin");
}

static bool start_from_points(struct particle_water *water, struct error *error) {
    const struct dataset *points = &water->world->context->loaded;
    if (!reserve(water, points->count, error))
        return false;
    for (size_t row = 0; row < points->count; row++)
        particle_fluid_add(&water->fluid, dataset_vector(points, COLUMN_X, row),
                           dataset_vector(points, COLUMN_VX, row));
    return true;
}

static bool fill(struct particle_water *water, struct arena *work, struct error *error) {
    struct world *world = water->world;
    const struct water_definition *keys = world->definition->water;
    const vec3 room = water_room(water);
    struct region region;
    if (!read_region(world, &region, work, error))
        return false;
    const double volume = volume_of_region(world, &region, work);
    const float spacing = water->fluid.spacing =
        isnan(keys->particle.spacing)
            ? (float)cbrt((volume > 0 ? volume : SHARE_OF_SOURCES * vec3_volume(room)) /
                          keys->particles)
            : keys->particle.spacing;
    if (min_float(room.x, min_float(room.y, room.z)) < NARROWEST_ROOM * spacing)
        return error_usage(error,
                           "a tank of %g by %g by %g is too thin for particles %.3g apart; make "
                           "its sides more alike, or raise particles",
                           room.x, room.y, room.z, spacing);
    if (world->context->loaded.count > 0)
        return start_from_points(water, error);
    if (region.count > 0)
        return start_from_region(water, &region, volume, work, error);
    return has_sources(world->definition)
               ? reserve(water, 0, error)
               : world_fail(world, keys, error,
                            "there is no water; give it a depth, a fill or a source");
}

bool water_fill(struct particle_water *water, struct error *error) {
    struct arena work = {0};
    const bool filled = fill(water, &work, error);
    arena_free(&work);
    return filled;
}
