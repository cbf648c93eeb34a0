/* Two small discs of stars under their own gravity, summed pair by pair. */
#include "kinetty/base/random.h"
#include "kinetty/formats/particles.h"
#include "kinetty/render/spheres.h"
#include "kinetty/scenes/scene.h"

enum { DT = PARAM_DT, BODIES, SOFTENING };
enum { METRIC_BODIES, METRIC_KINETIC };

static const struct param PARAMS[] = {
    [DT] = {"dt", "time step", .initial = 0.01, .low = 1e-6, .high = 10, .live = true},
    [BODIES] = {"bodies", "number of bodies", .initial = 50, .low = 2, .high = 1e8, .whole = true},
    [SOFTENING] = {"softening", "softening length", .initial = 0.5, .low = 0.001, .high = 10,
                   .live = true},
};

static const struct preset PRESETS[] = {
    {"classic", "two discs of 25 stars pass through each other", "bodies=50", .pace = 3,
     .duration = 60, .view = {.pitch = 22, .orbit = 3}},
};

static const struct metric METRICS[] = {
    [METRIC_BODIES] = {"bodies", "number of bodies"},
    [METRIC_KINETIC] = {"kinetic", "kinetic energy", .headline = true},
};

struct galaxy {
    struct scene_context *context;
    size_t count;
    vec3 *position, *velocity;
};

static void *create(struct scene_context *context, struct error *error) {
    const size_t count = (size_t)scene_param(context, BODIES);
    if (!memory_require(2.0 * sizeof(vec3) * (double)count, error, "%zu bodies", count))
        return NULL;
    struct galaxy *galaxy = ARENA_NEW(&context->arena, struct galaxy, 1);
    vec3 *position = ARENA_NEW(&context->arena, vec3, count);
    vec3 *velocity = ARENA_NEW(&context->arena, vec3, count);
    if (!arena_check(&context->arena, error))
        return NULL;
    *galaxy = (struct galaxy){context, count, position, velocity};
    for (size_t i = 0; i < count; i++) {
        struct random random = random_stream(context->seed, 0, i);
        const float side = i < count / 2 ? -1.0F : 1.0F, radius = random_float(&random, 2, 15);
        const float angle = random_float(&random, 0, 2 * PI_F), speed = 1.5F / sqrtf(radius);
        position[i] = (vec3){30 * side + radius * cosf(angle), radius * sinf(angle),
                             random_float(&random, -2, 2)};
        velocity[i] = (vec3){-2 * side - speed * sinf(angle), speed * cosf(angle), 0};
    }
    return galaxy;
}

static void kick(void *state, struct pool_chunk chunk) {
    const struct galaxy *galaxy = state;
    const float dt = scene_float(galaxy->context, DT),
                soft = scene_float(galaxy->context, SOFTENING);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        for (size_t j = 0; j < galaxy->count; j++) {
            const vec3 gap = vec3_sub(galaxy->position[j], galaxy->position[i]);
            const float square = vec3_dot(gap, gap) + soft * soft;
            galaxy->velocity[i] =
                vec3_add_scaled(galaxy->velocity[i], gap, dt / (square * sqrtf(square)));
        }
    }
}

static enum step_result step(void *state, struct error *error) {
    (void)error;
    struct galaxy *galaxy = state;
    pool_for(galaxy->context->pool, galaxy->count, 16, kick, galaxy);
    for (size_t i = 0; i < galaxy->count; i++)
        galaxy->position[i] = vec3_add_scaled(galaxy->position[i], galaxy->velocity[i],
                                              scene_float(galaxy->context, DT));
    return STEP_DONE;
}

static void measure(void *state, struct readings *readings) {
    const struct galaxy *galaxy = state;
    readings->value[METRIC_BODIES] = (double)galaxy->count;
    for (size_t i = 0; i < galaxy->count; i++)
        readings->value[METRIC_KINETIC] += 0.5 * vec3_dot(galaxy->velocity[i], galaxy->velocity[i]);
}

static void draw(void *state, struct display_list *list) {
    const struct galaxy *galaxy = state;
    struct sphere *spheres = spheres_add(list, galaxy->count);
    for (size_t i = 0; spheres && i < galaxy->count; i++)
        spheres[i] = (struct sphere){galaxy->position[i], 2,
                                     rgb_from_hex(i < galaxy->count / 2 ? 0x5090ff : 0xff6040), 0};
    list->framing = (struct framing){.half_size = {46, 30, 10}, .round = true};
}

static void visit(void *state, struct state_visitor *visitor) {
    struct galaxy *galaxy = state;
    STATE_VISIT(visitor, "position", galaxy->position, galaxy->count);
    STATE_VISIT(visitor, "velocity", galaxy->velocity, galaxy->count);
}

const struct scene galaxy_scene = {
    .name = "galaxy",
    .summary = "stars under their own gravity",
    .about = "Every star pulls on every other by Newton's law.",
    .best_glyphs = GLYPHS_MIXED,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .create = create,
    .step = step,
    .measure = measure,
    .draw = draw,
    .visit = visit,
};
