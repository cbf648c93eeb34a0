/* The part of a world that shows its flow, as the key `flow` asks. It changes nothing. */
#include "internal.h"

#include "kinetty/world/air.h"

const char *const flow_show_names[] = {[SHOW_NONE] = "none",
                                       [SHOW_RAKE] = "rake",
                                       [SHOW_STREAMLINES] = "streamlines",
                                       [SHOW_ARROWS] = "arrows",
                                       [SHOW_VORTICES] = "vortices",
                                       [SHOW_PRESSURE] = "pressure",
                                       NULL};

static const struct key KEYS[] = {
    {KEY(struct flow_definition, show),
     "smoke lines, streamlines, arrows, vortices, or pressure on bodies",
     .choices = flow_show_names, .live = true},
    {KEY_ARRAY(struct flow_definition, rake),
     "the ends of the row of nozzles; else across the wind, or low and level", "m",
     KEY_ANY_IF_GIVEN, .live = true},
};

const struct key_table flow_keys = {"flow", KEY_ROWS(struct flow_definition, KEYS),
                                    .has_shorthand = true};

struct flow_state {
    struct world *world;
    struct rake rake;
};

enum flow_show flow_shown(const struct world_definition *definition) {
    if (definition->air && definition->air->render >= RENDER_STREAMLINES)
        return (enum flow_show)(SHOW_STREAMLINES + definition->air->render - RENDER_STREAMLINES);
    return definition->flow ? (enum flow_show)definition->flow->show : SHOW_NONE;
}

static bool is_in(const struct world_definition *definition) {
    return definition->flow || flow_shown(definition) != SHOW_NONE;
}

static void *create(struct world *world, struct error *error) {
    if (!world_has_flow(world->definition)) {
        (void)world_fail(world, world->definition->flow, error,
                         "there is no flow to show; add air, or water with method: grid");
        return NULL;
    }
    struct flow_state *state = ARENA_NEW(&world->context->arena, struct flow_state, 1);
    if (!arena_check(&world->context->arena, error))
        return NULL;
    state->world = world;
    return state;
}

static void end_step(void *state) {
    struct flow_state *part = state;
    if (flow_shown(part->world->definition) == SHOW_RAKE)
        rake_advance(&part->rake, part->world, scene_float(part->world->context, PARAM_DT));
    else
        part->rake.count = 0;
}

static void draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct flow_state *part = state;
    const struct slab slab = part->world->context->slab;
    struct flow_view view;
    if (flow_shown(part->world->definition) == SHOW_NONE ||
        !flow_view_make(part->world, slab, &view))
        return;
    flow_draw_free_surface(&view, list);
    switch (flow_shown(part->world->definition)) {
    case SHOW_NONE:
        break;
    case SHOW_RAKE:
        rake_draw(&part->rake, &view, slab, list);
        break;
    case SHOW_STREAMLINES:
        flow_draw_streamlines(&view, list);
        break;
    case SHOW_ARROWS:
        flow_draw_arrows(&view, list);
        break;
    case SHOW_VORTICES:
        flow_draw_vortices(&view, list);
        break;
    case SHOW_PRESSURE:
        flow_draw_body_pressure(&view, list);
        break;
    }
}

/* The surface that carries the pressure stands in for a body. */
static bool draws_body(const void *state, size_t index) {
    const struct world *world = ((const struct flow_state *)state)->world;
    struct flow_view view;
    return flow_shown(world->definition) == SHOW_PRESSURE &&
           world->definition->bodies.items[index].solid &&
           flow_view_make(world, world->context->slab, &view) && !view.is_planar;
}

static void visit(void *state, struct state_visitor *visitor) {
    struct rake *rake = &((struct flow_state *)state)->rake;
    STATE_VISIT(visitor, "rake", rake->points[0], (size_t)RAKE_LINES * RAKE_POINTS);
    STATE_VISIT(visitor, "rake_count", &rake->count, 1);
    STATE_VISIT(visitor, "rake_age", &rake->age, 1);
}

static bool restore(void *state, struct error *error) {
    return ((const struct flow_state *)state)->rake.count <= RAKE_POINTS ||
           error_fail(error, "the checkpoint's smoke lines are damaged");
}

const struct world_part flow_part = {"flow",         is_in,
                                     create,         .end_step = end_step,
                                     .draw = draw,   .draws_body = draws_body,
                                     .visit = visit, .restore = restore};
