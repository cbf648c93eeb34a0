/* What the scenes `cloth` and `springs` share: the pointer's work on a web, and its looks. */
#ifndef KINETTY_SCENES_WEB_SCENE_H
#define KINETTY_SCENES_WEB_SCENE_H

#include "kinetty/physics/web_step.h"
#include "kinetty/render/floor.h"
#include "kinetty/scenes/scene.h"

/* Both tables of parameters begin with these rows. */
enum {
    WEB_METHOD = PARAM_DT + 1,
    WEB_SUBSTEPS,
    WEB_GRAVITY,
    WEB_FRICTION,
    WEB_PARAM_COUNT,
};

extern const char *const web_method_names[];

/* clang-format off */
#define WEB_PARAMS(substeps, friction)                                                            \
    [PARAM_DT] = {"dt", "time step", "s", 1.0 / 60, 1e-4, 5, .live = true},                       \
    [WEB_METHOD] = {"method", "explicit blows up when dt is too long; xpbd holds",                \
                    .initial = WEB_XPBD, .choices = web_method_names, .live = true},              \
    [WEB_SUBSTEPS] = {"substeps", "sub-steps in a step", NULL, substeps, 1, 1000, .whole = true,  \
                      .live = true},                                                              \
    [WEB_GRAVITY] = {"gravity", "acceleration of a free fall", "m/s^2", 9.81, 0, 100,             \
                     .live = true},                                                               \
    [WEB_FRICTION] = {"friction", "Coulomb friction at every contact", NULL, friction, 0, 2,      \
                      .live = true}
/* clang-format on */

struct web_box {
    vec3 low, high;
};

/* What the pointer remembers from one event to the next. Start from {0}. */
struct web_pointer {
    struct web_hand hand;
    float depth; /* of what it holds, as a multiple of the distance to the event's point */
    struct ray last_ray;
};

/* The shared parameters, the walls and the hand. `size` is that of the subject. */
struct web_rules web_scene_rules(const struct scene_context *context, struct web_box walls,
                                 struct web_pointer *pointer, float size);

/* One mass as a row of a saved file. */
void web_scene_row(const struct web *web, int32_t mass, struct dataset *data, size_t row);

/* How far the ray passes from a point. */
float web_pointer_miss(struct ray ray, vec3 point);

/* The mass in front under the pointer, else the nearest within a cell or two, else WEB_NONE. */
int32_t web_pointer_pick(const struct web *web, const struct tool_event *event);

/* Holds the mass under the pointer, and the free ones within `patch` of it, inside the room. */
void web_pointer_grab(struct web_pointer *pointer, struct web *web, const struct tool_event *event,
                      float patch, struct web_box room);

/* What was held keeps its speed, which is a throw. */
void web_pointer_let_go(struct web_pointer *pointer, struct web *web);

/* Breaks the links before slot `end` that the pointer is on or has just crossed, at any depth. */
void web_pointer_cut(struct web_pointer *pointer, struct web *web, const struct tool_event *event,
                     int32_t end);

void web_pointer_visit(struct web_pointer *pointer, struct state_visitor *visitor);
/* Checks what a checkpoint says that it holds, and lets go of that. */
bool web_pointer_restore(struct web_pointer *pointer, struct web *web, struct error *error);

/* Blue when squeezed, pale at rest, and through yellow to red at the breaking point. A link that
 * cannot break is red at `full_strain`. */
rgb web_strain_color(const struct web *web, int32_t link, float full_strain);

/* A polished bar of a stand or a frame. */
void web_add_bar(struct display_list *list, vec3 from, vec3 to, float radius, rgb color);

/* Under the box, in the family's slate. */
struct floor *web_add_floor(struct display_list *list, struct web_box box, bool square);

#endif
