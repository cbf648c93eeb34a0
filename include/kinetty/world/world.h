/* A running world: its definition, its bodies, and a part for each engine that it needs.
 *
 * The parts push each other only through the bodies. A step is cut into as many sub-steps as the
 * parts ask for, and in each they advance in the order of parts.c: the fluids and the cloths see
 * the bodies where they are and add to their `impulse`, and then one part moves the free bodies.
 * The world itself moves the fixed ones, and clears the impulses. */
#ifndef KINETTY_WORLD_WORLD_H
#define KINETTY_WORLD_WORLD_H

#include "kinetty/physics/body.h"
#include "kinetty/render/floor.h"
#include "kinetty/world/model.h"
#include "kinetty/world/scene.h"

enum { WORLD_MAX_PARTS = 12, WORLD_MAX_TOOLS = 24 };

/* The part that moves the bodies keeps the last three up to date. */
struct link_state {
    vec3 anchor[2]; /* its ends, or a joint's place, in each body's local coordinates */
    float length;   /* at rest */
    float force;    /* tension is positive */
    float energy;
    bool broken;
};

#define PICK_REACH 1.5F /* heights of a cell */

/* Something under the pointer. */
struct pick {
    const struct world_part *part; /* NULL for a body */
    int32_t id;                    /* the body's index, or whatever that part calls it */
    vec3 point;                    /* by which it is held */
    float miss;                    /* how far the ray passes from it; 0 or less for a hit */
};

/* The one thing that the tool `grab` holds. Whichever part moves it draws it to the target. */
struct grab {
    bool holding;
    const struct world_part *part;
    int32_t id;
    vec3 anchor; /* where it was picked; for a body, in its local coordinates */
    vec3 target;
    float depth;          /* of the target along the ray, over that of the event's point */
    float lag, top_speed; /* the time in which it would close a gap, and a limit to that */
};

struct grid_flow;

struct probe_reading {
    double pressure, speed, level;
};

struct world {
    struct scene_context *context;
    struct world_model model;
    const struct world_definition *definition; /* its live members are those of the step's start */
    bool has_room;
    struct bounds room;       /* infinite without one */
    vec3 gravity;             /* the definition's, unless a part turns it in begin_step */
    double time;              /* at the start of the present sub-step */
    struct body_list bodies;  /* by index in the definition */
    struct link_state *links; /* the same */
    vec3 *fluid_force;        /* on each body, as a mean over the last step */
    struct grab grab;

    /* The rest is private to src/world. */
    struct {
        const struct world_part *part;
        void *state;
    } parts[WORLD_MAX_PARTS];
    size_t part_count;
    struct body_store *body_store;
    struct shape_store *shape_store;
    const char *text; /* that a checkpoint keeps */
    size_t text_size;
    const struct checkpoint *migrating; /* one that holds no world, while it is being read */
    struct bounds first_extent, extent; /* of the bodies: at the start, and so far */
    bool said_too_long;
};

/* One engine in a world. Its state lives in context->arena. All but the first three may be NULL. */
struct world_part {
    const char *name; /* with a dot, it comes before the names of its state in a checkpoint */
    bool (*is_in)(const struct world_definition *definition);
    /* The bodies and the parts before it exist. NULL on an error: see world_fail. */
    void *(*create)(struct world *world, struct error *error);

    bool (*begin_step)(void *state, struct error *error);
    /* The longest sub-step in which it stays coupled to the others; INFINITY for any. */
    float (*longest_substep)(void *state);
    bool (*advance)(void *state, float duration, struct error *error);
    void (*end_step)(void *state);
    bool is_fluid; /* what it does to bodies counts as the fluid's force */

    /* The list has its framing, the room and the bodies; `floor` may be NULL. */
    void (*draw)(void *state, struct display_list *list, struct floor *floor);
    bool draws_room;                                     /* then the world leaves it out */
    bool (*draws_body)(const void *state, size_t index); /* likewise */
    bool (*hides_scenery)(const void *state); /* the room, and bodies that are not solid */

    /* Widens what the picture shows of a world without a room, and says if any of it is fixed. */
    bool (*include)(const void *state, struct bounds *bounds);

    /* As a scene's. */
    void (*visit)(void *state, struct state_visitor *visitor);
    bool (*restore)(void *state, struct error *error);
    /* A checkpoint from before there were worlds is shown only to parts that have this function.
     * `visit` reads those of its records that are there, by their bare names; then this fills in
     * the rest, and the bodies; then `restore` runs. */
    bool (*migrate)(void *state, const struct checkpoint *checkpoint, struct error *error);

    /* A scene's tools are found among the parts' by name. */
    const struct tool *tools;
    size_t tool_count;
    bool (*has_tool)(const struct world_definition *definition, size_t tool); /* else it has all */
    /* `tool` is a row of its own tools. */
    void (*use_tool)(void *state, size_t tool, const struct tool_event *event);
    /* Offers what it has under the pointer to pick_consider. */
    void (*pick)(void *state, const struct tool_event *event, struct pick *best);

    /* Fills in what it knows of this point; water comes after air, and overrides it if wet. */
    void (*probe)(void *state, vec3 point, struct probe_reading *reading);
    /* A fluid on a grid: see flow.h. It must have `probe` too. */
    void (*describe_flow)(const void *state, struct grid_flow *flow);
    void (*measure_volume)(void *state, double *error, double *restored);
    bool (*to_dataset)(void *state, struct dataset *data, struct error *error);
    unsigned save_formats;
    /* For --save x.yaml: may replace the bodies and links in a copy of the definition. An item
     * whose `source` is NULL is written from its members. True if it has changed any. */
    bool (*capture)(void *state, struct world_definition *definition, struct arena *arena);
};

/* What a scene may change in its preset's file, as for --load. Either half may be NULL. */
struct world_patch {
    const char *text;      /* YAML, whose top-level keys replace the file's */
    const char *mesh_name; /* `mesh: NAME` then stands for `mesh`, and opens no file */
    const struct triangle_mesh *mesh;
};

/* Builds the world of the context's preset, or of its checkpoint. It belongs to context->arena. */
struct world *world_create(struct scene_context *context, const struct world_patch *patch,
                           struct error *error);

/* The definition, with its live members brought up to date between two steps. */
const struct world_definition *world_refresh(struct world *world);

/* Whether any of its parts is a fluid on a grid. */
bool world_has_flow(const struct world_definition *definition);

/* The state of a part; NULL if this world has none. */
void *world_part_state(const struct world *world, const struct world_part *part);

/* Builds a shape at its scale; the error names the line. Meshes and texts are built once. */
bool world_shape(struct world *world, const struct shape_definition *definition,
                 const struct node *source, struct shape *shape, struct error *error);

static inline struct transform world_placement(const struct shape_definition *definition) {
    return transform_from_euler(definition->at, definition->rotate);
}

/* The last event of a part's tool, while it is held down; else NULL. */
const struct tool_event *world_held_tool(const struct world *world, const struct world_part *part,
                                         size_t tool);

/* Keeps the nearest hit, or failing that the nearest miss. */
void pick_consider(struct pick *best, struct pick candidate, struct ray ray);
/* False if nothing is within a cell or two of the pointer. */
bool world_pick(struct world *world, const struct tool_event *event, struct pick *pick);

/* For things that have no colour of their own: neighbours differ plainly. */
enum { WORLD_COLOR_COUNT = 6 };
rgb world_cycle_color(size_t index);
/* Of the free bodies and the links; the potential is zero at the origin. */
struct world_energy {
    double kinetic, potential;
};
struct world_energy world_energy(const struct world *world);

rgb world_body_color(const struct world *world, size_t index);

/* What fills the picture, unless a part knows better. */
struct framing world_framing(const struct world *world);

/* An error at the line of a definition. Always false. */
#define world_fail(world, record, error, ...) \
    world_model_fail(&(world)->model, record, error, __VA_ARGS__)

#define WORLD_GRAB_TOOL \
    { "grab", "drag a thing; let go on the move to throw it", .held = true }

/* The functions of a scene whose state is a world. */
void *world_scene_create(struct scene_context *context, struct error *error);
enum step_result world_step(void *state, struct error *error);
void world_draw(void *state, struct display_list *list);
void world_visit(void *state, struct state_visitor *visitor);
void world_visit_definition(void *state, struct state_visitor *visitor);
bool world_restore(void *state, struct error *error);
void world_use_tool(void *state, const struct tool_event *event);
bool world_to_dataset(void *state, struct dataset *data, struct error *error);
bool world_save(void *state, const char *path, FILE *out, struct error *error);

/* All but `create` and `measure`, for a scene's initialiser. Its formats need SAVE_WORLD. */
#define WORLD_SCENE_FUNCTIONS                                                               \
    .step = world_step, .draw = world_draw, .visit = world_visit, .restore = world_restore, \
    .visit_definition = world_visit_definition, .use_tool = world_use_tool,                 \
    .save_world = world_save, .to_dataset = world_to_dataset

#endif
