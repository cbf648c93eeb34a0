#include "springs.h"

/* The jelly, the densest thing that a preset builds, has just over eight links to a mass. */
enum { LINKS_PER_MASS = 9 };

static const struct param PARAMS[] = {
    WEB_PARAMS(30, 0.05),
    [SPRINGS_COLLIDE] = {"collisions", "balls bounce off each other", .initial = 1,
                         .choices = param_off_on, .live = true},
    [SPRINGS_KICK] = {"kick", "speed at which the floor tosses what lies on it", "m/s", 8, 0, 30,
                      .live = true},
    [SPRINGS_MASS] = {"mass", "of a new ball", "kg", 1, 0.01, 1000, .live = true},
    [SPRINGS_RADIUS] = {"radius", "of a new ball", "m", 0.48, 0.01, 100, .live = true},
    [SPRINGS_DRAG] = {"drag", "force on a new ball, over its speed", "kg/s", 0.02, 0, 100,
                      .live = true},
    [SPRINGS_RESTITUTION] = {"restitution", "share of its speed that a new ball keeps in a bounce",
                             NULL, 0.88, 0, 1, .live = true},
    [SPRINGS_STIFFNESS] = {"stiffness", "of a new spring", "N/m", 60, 0.001, 1e6, .live = true},
    [SPRINGS_REST_LENGTH] = {"rest_length", "of a new spring; 0 for the length as placed", "m", 0,
                             0, 1000, .live = true},
    [SPRINGS_STRENGTH] = {"strength", "pull that breaks a new spring; 0 for never", "N", 150, 0,
                          1e6, .live = true},
    [SPRINGS_BALLS] = {"balls", "loose balls at the start", NULL, 3, 0, 2000, .whole = true},
    [SPRINGS_CAPACITY] = {"capacity", "most balls that the scene can hold", NULL, 256, 1, 4096,
                          .whole = true},
};

static const struct preset PRESETS[SPRINGS_PRESET_COUNT] = {
    [SPRINGS_SANDBOX] = {"sandbox", "balls and springs in a box, to add to and to throw", "",
                         .pace = 0.6, .view = {.yaw = 8, .pitch = 16, .orbit = 3, .sway = 12}},
    [SPRINGS_CLASSIC] = {"classic", "the teaching program: an empty box that waits for your clicks",
                         "dt=1 method=explicit substeps=1 gravity=0.1 friction=0 kick=0 mass=10 "
                         "radius=30 drag=0.01 "
                         "restitution=0.95 stiffness=0.01 rest_length=20 strength=5 balls=0",
                         .pace = 60, .view = {.yaw = 15, .pitch = 15}},
    [SPRINGS_SLINKY] = {"slinky", "a slinky is dropped, and its bottom waits for the news",
                        "dt=1 method=explicit substeps=1 gravity=0.5 friction=0 collisions=off "
                        "kick=0 mass=0.1 radius=10 "
                        "drag=0.01 stiffness=0.02 rest_length=5 strength=0 balls=0",
                        .pace = 30, .head_start = 530, .duration = 700, .view = {.pitch = 14}},
    [SPRINGS_CRADLE] = {"cradle", "Newton's cradle passes an impulse down its row",
                        "substeps=100 friction=0 kick=0 radius=0.3 drag=0 restitution=1 balls=0",
                        .pace = 1, .duration = 40,
                        .view = {.yaw = 10, .pitch = 16, .orbit = 3, .sway = 14}},
    [SPRINGS_JELLY] = {"jelly", "a die made of jelly is tossed, and wobbles",
                       "friction=0.6 kick=5.5 mass=0.1 radius=0.16 drag=0.01 restitution=0.2 "
                       "stiffness=22 strength=0 balls=0",
                       .pace = 0.8, .view = {.yaw = 20, .pitch = 16, .orbit = 3, .sway = 14}},
};

enum { MASSES, LINKS, BROKEN, COLLISIONS, KINETIC, POTENTIAL, ENERGY, MOMENTUM, HIGHEST, LOWEST };

static const struct metric METRICS[] = {
    [MASSES] = {"masses", "number of balls, fixed ones too", .headline = true},
    [LINKS] = {"springs", "springs that still hold", .headline = true},
    [BROKEN] = {"broken", "springs that broke, or were cut or deleted"},
    [COLLISIONS] = {"collisions", "impacts of one ball on another so far"},
    [KINETIC] = {"kinetic", "kinetic energy", "J"},
    [POTENTIAL] = {"potential", "energy of height above z = 0, and of the springs", "J"},
    [ENERGY] = {"energy", "kinetic and potential together", "J", .headline = true},
    [MOMENTUM] = {"momentum", "size of the total momentum", "kg m/s"},
    [HIGHEST] = {"highest", "height of the highest free ball", "m"},
    [LOWEST] = {"lowest", "height of the lowest free ball", "m"},
};

static const struct tool TOOLS[] = {
    [SPRINGS_PLACE] = {"place", "click for a ball, right-click for a fixed one", .builds = true},
    [SPRINGS_FIX] = {"fix", "click to place a fixed ball", .builds = true},
    [SPRINGS_CHAIN] = {"chain", "each click ties a ball to the last; twice ends", .builds = true},
    [SPRINGS_GRAB] = {"grab", "drag a ball; let go on the move to throw it", .held = true},
    [SPRINGS_CUT] = {"cut", "drag across springs to cut them", .held = true, .builds = true},
    [SPRINGS_DELETE] = {"delete", "click a ball to delete it", .builds = true},
};

static void scatter_balls(struct springs *springs, int count) {
    const struct framing room = framing_of_box(springs->rig->room.low, springs->rig->room.high);
    for (int i = 0; i < count; i++) {
        struct random random = random_stream(springs->context->seed, 0, (uint64_t)i);
        struct web_mass ball = springs_ball(springs, room.center);
        const vec3 share = random_in_cube(&random, 1);
        ball.position.x += share.x * (room.half_size.x - ball.radius);
        ball.position.y += share.y * (room.half_size.y - ball.radius);
        ball.position.z += share.z * (room.half_size.z - ball.radius);
        ball.velocity =
            random_in_cube(&random, room.half_size.x / (float)springs->context->pace / 2);
        springs_add_ball(springs, ball);
    }
}

static void *create(struct scene_context *context, struct error *error) {
    const struct springs_rig *rig = &springs_rigs[context->preset];
    const int balls = scene_int(context, SPRINGS_BALLS), needed = rig->masses + balls;
    double *capacity = &context->params.value[SPRINGS_CAPACITY];
    if (needed > *capacity && context->params.set_by_user[SPRINGS_CAPACITY]) {
        error_set(error, ERROR_USAGE,
                  "this preset starts with %d balls; raise capacity to that or more", needed);
        return NULL;
    }
    *capacity = fmax(*capacity, needed);
    const size_t slots = (size_t)*capacity;
    struct springs *springs = ARENA_NEW(&context->arena, struct springs, 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    *springs = (struct springs){context, rig, .chain_end = WEB_NONE};
    springs->color = ARENA_NEW(&context->arena, uint8_t, slots);
    web_init(&springs->web, &context->arena, slots, LINKS_PER_MASS * slots);
    web_contacts_init(&springs->contacts, &context->arena, slots);
    if (!arena_check(&context->arena, error))
        return NULL;
    if (rig->build)
        rig->build(springs);
    scatter_balls(springs, balls);
    return springs;
}

static enum step_result step(void *state, struct error *error) {
    static const struct web_box NO_WALLS = {{-INFINITY, -INFINITY, -INFINITY},
                                            {INFINITY, INFINITY, INFINITY}};
    struct springs *springs = state;
    const struct scene_context *context = springs->context;
    const struct springs_rig *rig = springs->rig;
    if (rig->act)
        rig->act(springs);
    struct web_rules rules = web_scene_rules(context, rig->open ? NO_WALLS : rig->room,
                                             &springs->pointer, rig->room.high.z - rig->room.low.z);
    rules.contacts = scene_int(context, SPRINGS_COLLIDE) ? &springs->contacts : NULL;
    return web_step(&springs->web, &rules, context->pool, error) ? STEP_DONE : STEP_FAILED;
}

static void measure(void *state, struct readings *readings) {
    const struct springs *springs = state;
    const struct web_totals totals =
        web_totals(&springs->web, scene_float(springs->context, WEB_GRAVITY));
    readings->value[MASSES] = (double)totals.masses;
    readings->value[LINKS] = (double)totals.links;
    readings->value[BROKEN] = (double)springs->web.broken;
    readings->value[COLLISIONS] = (double)springs->web.collisions;
    readings->value[KINETIC] = totals.kinetic;
    readings->value[POTENTIAL] = totals.potential;
    readings->value[ENERGY] = totals.kinetic + totals.potential;
    readings->value[MOMENTUM] = totals.momentum;
    readings->value[HIGHEST] = totals.highest;
    readings->value[LOWEST] = totals.lowest;
}

static void visit(void *state, struct state_visitor *visitor) {
    struct springs *springs = state;
    web_visit_motion(&springs->web, visitor);
    web_visit_structure(&springs->web, visitor);
    web_pointer_visit(&springs->pointer, visitor);
    STATE_VISIT(visitor, "color", springs->color, springs->web.masses.capacity);
    STATE_VISIT(visitor, "balls_made", &springs->made, 1);
    STATE_VISIT(visitor, "chain_end", &springs->chain_end, 1);
}

static bool restore(void *state, struct error *error) {
    struct springs *springs = state;
    struct web *web = &springs->web;
    if (!web_check(web, error) || !web_pointer_restore(&springs->pointer, web, error))
        return false;
    const int32_t end = springs->chain_end;
    bool sound = end == WEB_NONE || (end >= 0 && end < web->masses.end && web_has_mass(web, end));
    for (size_t i = 0; i < web->masses.capacity; i++)
        sound &= springs->color[i] <= COLOR_OF_PROP;
    return sound || error_fail(error, "its chain or its colours are out of range; start afresh");
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct web *web = &((const struct springs *)state)->web;
    const struct dataset_def def = {
        .count = web_totals(web, 0).masses, .precision = PRECISION_SINGLE, .has_mass = true};
    if (!dataset_create(data, &def, error))
        return false;
    size_t row = 0;
    for (int32_t slot = 0; row < def.count; slot++)
        if (web_has_mass(web, slot))
            web_scene_row(web, slot, data, row++);
    return true;
}

const struct scene springs_scene = {
    .name = "springs",
    .summary = "a sandbox of balls and springs",
    .about =
        "Balls fall, bounce and collide, and springs pull by Hooke's law until they break. Choose "
        "a tool to place balls, chain them, throw them or cut them loose. The parameters describe "
        "the next ball and the next spring that you make.",
    .best_glyphs = GLYPHS_MIXED,
    .save_formats = POINT_SAVE_FORMATS,
    .params = {PARAMS, COUNT_OF(PARAMS)},
    .presets = PRESETS,
    .preset_count = COUNT_OF(PRESETS),
    .metrics = METRICS,
    .metric_count = COUNT_OF(METRICS),
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .create = create,
    .step = step,
    .measure = measure,
    .draw = springs_draw,
    .visit = visit,
    .use_tool = springs_use_tool,
    .restore = restore,
    .to_dataset = to_dataset,
};
