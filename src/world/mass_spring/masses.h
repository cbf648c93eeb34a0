/* The state of the part that moves a world's balls as point masses, and lets the user build. */
#ifndef KINETTY_WORLD_MASS_SPRING_MASSES_H
#define KINETTY_WORLD_MASS_SPRING_MASSES_H

#include "shared.h"

#include "kinetty/base/random.h"

/* A link this stiff is a rod, and is drawn straight. */
#define ROD_STIFFNESS 1e7F

enum masses_tool { MASSES_PLACE, MASSES_FIX, MASSES_CHAIN, MASSES_CUT, MASSES_DELETE };

/* Masses and links begin in the slots of the definition's order; a tool may empty and reuse any. */
struct masses {
    struct world *world;
    const struct masses_definition *keys;
    struct mass_spring network;
    struct mass_contacts contacts;
    struct mass_grip grip;
    struct body_proxy *proxies;
    struct ray last_ray; /* of the tool `cut` */

    int32_t *body_of;  /* by slot: the body that began in it, or NO_SLOT */
    uint8_t *original; /* by slot: it still holds that body */
    uint8_t *original_link;
    uint8_t *color;    /* by slot: in the cycle, for a ball that a tool made */
    uint64_t made;     /* how many balls so far: it picks their colours and random numbers */
    int32_t chain_end; /* the ball that the chain tool ties the next one to, or NO_SLOT */
};

static inline bool masses_moves(const struct body_definition *body) {
    return body->solid && !isnan(body->shape.sphere);
}

/* NULL for what a tool made. */
static inline const struct body_definition *masses_body(const struct masses *masses, int32_t slot) {
    return masses->original[slot] ? &masses->world->definition->bodies.items[masses->body_of[slot]]
                                  : NULL;
}

static inline const struct link_definition *masses_link(const struct masses *masses, int32_t slot) {
    return masses->original_link[slot] ? &masses->world->definition->links.items[slot] : NULL;
}

static inline int32_t masses_skin_count(const struct masses *masses) {
    return masses->keys->skin * masses->keys->skin * masses->keys->skin;
}

/* masses_tools.c */
/* The rest length for two balls as they lie, which leaves them clear of each other. */
float masses_length_as_placed(const struct masses *masses, int32_t a, int32_t b);
void masses_kick(struct masses *masses);
void masses_use_tool(void *state, size_t tool, const struct tool_event *event);

/* masses_state.c */
void masses_visit(void *state, struct state_visitor *visitor);
bool masses_migrate(void *state, const struct checkpoint *checkpoint, struct error *error);
bool masses_restore(void *state, struct error *error);
bool masses_capture(void *state, struct world_definition *definition, struct arena *arena);
bool masses_to_dataset(void *state, struct dataset *data, struct error *error);

/* masses_draw.c */
/* Where balls may be put, which is also what the camera shows. */
struct framing masses_framing(const struct masses *masses);
rgb masses_color(const struct masses *masses, int32_t slot);
void masses_draw(void *state, struct display_list *list, struct floor *floor);

/* skin.c: false, with nothing drawn, once a part of the lattice is missing. */
bool masses_draw_skin(const struct masses *masses, struct display_list *list);

#endif
