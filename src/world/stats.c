/* The stats of a user's world. One walk over the definition gives either names or values. */
#include "internal.h"

#include <string.h>

enum { NAME_SIZE = 64 };

/* clang-format off */
static const struct metric TOTALS[] = {
    {"kinetic", "kinetic energy of the bodies", "J", .headline = true, .label = "motion"},
    {"potential", "energy of their height above the origin, and of the links", "J"},
    {"energy", "kinetic and potential together", "J", .headline = true},
};
static const struct metric BODY[] = {
    {"x", "of its centre of mass", "m"}, {"y", "of its centre of mass", "m"},
    {"z", "of its centre of mass", "m"}, {"vx", "velocity", "m/s"}, {"vy", "velocity", "m/s"},
    {"vz", "velocity", "m/s"}, {"wx", "spin about its own x", "rad/s"},
    {"wy", "spin about its own y", "rad/s"}, {"wz", "spin about its own z", "rad/s"},
    {"tilt", "angle between its z and the world's", "degrees"},
    {"fx", "force of the fluid on it", "N"}, {"fy", "force of the fluid on it", "N"},
    {"fz", "force of the fluid on it", "N"},
};
static const struct metric LINK[] = {{"force", "tension is positive", "N"}, {"broken", "1 if it is"}};
static const struct metric PROBE[] = {
    {"pressure", "above the surroundings", "Pa", .headline = true}, {"speed", "of the fluid", "m/s"},
    {"level", "height of the water's surface there", "m"},
};
static const struct metric VOLUME[] = {
    {"volume_error", "relative error of the water's volume", .headline = true, .label = "volume error"},
    {"volume_restored", "all that the correction has given back, over the volume"},
};
/* clang-format on */

enum { FLUID_FIELDS = 3, WATER_FIELDS = 1 };

struct walk {
    const struct world_model *model;
    const struct world *world; /* with `values` */
    double *values;
    struct metric *metrics; /* with `arena` */
    struct arena *arena;
    size_t count;
};

static void add(struct walk *walk, const char *prefix, const struct metric *fields, size_t count,
                const double *values) {
    for (size_t i = 0; i < count; i++, walk->count++) {
        char name[NAME_SIZE];
        if (walk->values)
            walk->values[walk->count] = values[i];
        if (!walk->metrics)
            continue;
        snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "_" : "", fields[i].name);
        walk->metrics[walk->count] = fields[i];
        walk->metrics[walk->count].name = arena_text(walk->arena, name);
    }
}

/* Of the metric that was added `back` places before the end. */
static void set_headline(struct walk *walk, size_t back, bool headline) {
    if (walk->metrics)
        walk->metrics[walk->count - back].headline = headline;
}

struct world_energy world_energy(const struct world *world) {
    double kinetic = 0, potential = 0;
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        if (body->absent || body_is_fixed(body))
            continue;
        kinetic += body_kinetic_energy(body);
        potential -= (double)body->mass * vec3_dot(world->definition->gravity, body_center(body));
    }
    for (size_t i = 0; i < world->definition->links.count; i++)
        potential += world->links[i].broken ? 0 : world->links[i].energy;
    return (struct world_energy){kinetic, potential};
}

static void add_totals(struct walk *walk) {
    const struct world_definition *definition = &walk->model->definition;
    bool moves = definition->masses != NULL;
    for (size_t i = 0; i < definition->bodies.count && !moves; i++)
        moves = !definition->bodies.items[i].fixed;
    const struct world_energy energy =
        walk->world ? world_energy(walk->world) : (struct world_energy){0};
    add(walk, "", TOTALS, COUNT_OF(TOTALS),
        (double[]){energy.kinetic, energy.potential, energy.kinetic + energy.potential});
    set_headline(walk, COUNT_OF(TOTALS), moves);
    set_headline(walk, 1, moves);
}

static void add_bodies(struct walk *walk) {
    const struct world_definition *definition = &walk->model->definition;
    const bool has_fluid = definition->water || definition->air;
    for (size_t i = 0; i < definition->bodies.count; i++) {
        const struct body_definition *keys = &definition->bodies.items[i];
        if (!keys->name || !keys->log)
            continue;
        const struct body *body = walk->world ? &walk->world->bodies.items[i] : &(struct body){0};
        const vec3 at = body_center(body), v = body->velocity, up = body->transform.axis[2];
        const vec3 w = transform_local_vector(&body->transform, body->spin);
        const vec3 f = walk->world ? walk->world->fluid_force[i] : (vec3){0, 0, 0};
        const double tilt = atan2(hypotf(up.x, up.y), (double)up.z) * 180 / PI;
        add(walk, keys->name, BODY, COUNT_OF(BODY) - (has_fluid ? 0 : FLUID_FIELDS),
            (double[]){at.x, at.y, at.z, v.x, v.y, v.z, w.x, w.y, w.z, tilt, f.x, f.y, f.z});
        if (has_fluid && keys->fixed) {
            set_headline(walk, FLUID_FIELDS, true);
            set_headline(walk, 1, true);
        }
    }
}

static void add_links(struct walk *walk) {
    for (size_t i = 0; i < walk->model->definition.links.count; i++) {
        const struct link_definition *keys = &walk->model->definition.links.items[i];
        const struct link_state link = walk->world ? walk->world->links[i] : (struct link_state){0};
        if (keys->name && keys->log)
            add(walk, keys->name, LINK, COUNT_OF(LINK),
                (double[]){link.broken ? 0 : link.force, link.broken});
    }
}

static void add_probes(struct walk *walk) {
    const struct world_definition *definition = &walk->model->definition;
    const struct world *world = walk->world;
    for (size_t i = 0; i < definition->probes.count; i++) {
        const struct probe_definition *keys = &definition->probes.items[i];
        struct probe_reading reading = {0};
        if (!keys->log)
            continue;
        for (size_t part = 0; world && part < world->part_count; part++)
            if (world->parts[part].part->probe)
                world->parts[part].part->probe(world->parts[part].state, keys->at, &reading);
        add(walk, keys->name, PROBE, COUNT_OF(PROBE) - (definition->water ? 0 : WATER_FIELDS),
            (double[]){reading.pressure, reading.speed, reading.level});
    }
}

static void add_volume(struct walk *walk) {
    const struct world *world = walk->world;
    double values[COUNT_OF(VOLUME)] = {0};
    for (size_t i = 0; world && i < world->part_count; i++)
        if (world->parts[i].part->measure_volume)
            world->parts[i].part->measure_volume(world->parts[i].state, &values[0], &values[1]);
    add(walk, "", VOLUME, COUNT_OF(VOLUME), values);
}

static void walk_all(struct walk *walk) {
    add_totals(walk);
    for (const struct node_item *item = walk->model->root->first; item; item = item->next) {
        if (strcmp(item->key->text, "bodies") == 0)
            add_bodies(walk);
        else if (strcmp(item->key->text, "links") == 0)
            add_links(walk);
        else if (strcmp(item->key->text, "probes") == 0)
            add_probes(walk);
    }
    if (walk->model->definition.water)
        add_volume(walk);
}

const struct metric *world_list_metrics(const struct world_model *model, size_t *count,
                                        struct arena *arena) {
    struct walk walk = {model};
    walk_all(&walk);
    *count = walk.count;
    if (!arena)
        return NULL;
    walk = (struct walk){model, .metrics = ARENA_NEW(arena, struct metric, *count), .arena = arena};
    walk_all(&walk);
    return arena->failed ? NULL : walk.metrics;
}

void world_measure(void *state, struct readings *readings) {
    struct world *world = state;
    world_refresh(world);
    walk_all(&(struct walk){&world->model, world, readings->value});
}
