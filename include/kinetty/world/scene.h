/* What a scene is: tables, and a few functions over a state of its own.
 *
 * The functions run on one thread and see no clock, camera or terminal. A run is a function of
 * preset, parameters, seed and events: neither the thread count nor the calls to `measure` and
 * `draw` may change it. A steady step allocates nothing. */
#ifndef KINETTY_WORLD_SCENE_H
#define KINETTY_WORLD_SCENE_H

#include "kinetty/base/param.h"
#include "kinetty/base/pool.h"
#include "kinetty/base/report.h"
#include "kinetty/base/slab.h"
#include "kinetty/base/state.h"
#include "kinetty/formats/checkpoint.h"
#include "kinetty/formats/sink.h"
#include "kinetty/formats/source.h"
#include "kinetty/render/display_list.h"
#include "kinetty/render/style.h"

/* Every scene's first parameter is "dt", the simulated time of one step. */
enum { PARAM_DT = 0 };

struct preset_view {
    float yaw, pitch; /* degrees */
    float orbit;      /* degrees a second, until the user takes the camera */
    float sway;       /* if not 0, the orbit swings this far to each side and does not go round */
    bool orthographic;
};

/* A preset that has a file src/scenes/worlds/SCENE/NAME.yaml needs only its name: the registry
 * fills in the rest from that. */
struct preset {
    const char *name;
    const char *help;
    const char *settings; /* as "bodies=50 integrator=euler", over the table's initial values */
    double pace;          /* simulated time to a second of wall time, at speed 1 */
    double head_start;    /* the screen fast-forwards through this much simulated time at first */
    double duration;      /* when it has played out and a tour restarts it; 0 for never */
    struct preset_view view;
    const struct world_file *world; /* NULL unless it is a world */
};

struct metric {
    const char *name;
    const char *help;
    const char *unit;   /* NULL for none */
    const char *preset; /* if not NULL, only these have it: "ring", or "ring and plume" */
    bool headline;      /* one of the two or three that the brief HUD shows */
    const char *label;  /* a headline's name in plain words, at most 16 letters; NULL for `name` */
    /* What to do when it is HEALTH_CRITICAL, as "try a smaller dt". The run then says so, once. */
    const char *remedy;
};

/* What a preset is about: a headline that the others lack. */
static inline bool metric_is_subject(const struct metric *metric) {
    return metric->headline && metric->preset;
}

/* HEALTH_CRITICAL is for a result that is physically wrong, and needs a remedy in its metric. */
enum health { HEALTH_UNJUDGED, HEALTH_GOOD, HEALTH_BAD, HEALTH_CRITICAL };

/* By row of the scene's metrics. `measure` finds them zeroed. */
struct readings {
    double *value;
    enum health *health;
};

struct tool {
    const char *name;
    const char *help; /* for the status line: what a click or a drag does, in under 50 letters */
    bool held;        /* works from press to release; on the keyboard, Enter toggles it */
    bool builds;   /* it edits the model: `r` returns to just after the last use of such a tool */
    bool on_click; /* of the first tool: while none is chosen, a click without a drag uses it */
};

enum tool_phase { TOOL_PRESS, TOOL_DRAG, TOOL_RELEASE };

/* The pointer, in world space. The point may lie far outside the scene. */
struct tool_event {
    size_t tool; /* a row of the scene's tools */
    enum tool_phase phase;
    bool secondary; /* the right button */
    struct ray ray; /* from the eye through the pointer */
    vec3 point;     /* where the ray meets the plane through the centre that faces the camera */
    vec3 motion;    /* of that point since the last event; zero on a press */
    float reach;    /* the height of one cell there */
};

/* The files of --load (one path) or of `view` (any number; "-" is standard input). */
struct scene_input {
    const char *const *paths;
    size_t count;
    struct source_options options;
    bool follow;
    bool has_start;
    size_t start; /* the first frame to show; SIZE_MAX for the last */
};

/* --center and --width, in the units of the scene's data. */
struct fixed_framing {
    bool has_center;
    double center[3];
    double width; /* 0 for the scene's own */
};

enum { STAGE_COUNT = 4 };

/* Asks a fluid on a grid to draw itself, during `step`, after one of the stages of that step. */
struct stage_view {
    int shown;
    struct display_list *list;

    /* The scene's: what it has found so far, and the slice that is yet to be scaled. */
    int done;
    const char *names[STAGE_COUNT];
    float divergence[STAGE_COUNT];
    float *values;
    size_t value_count;
};

/* Everything around a scene. It outlives the state and does not move, so the state may keep it. */
struct scene_context {
    const struct scene *scene;
    size_t preset;
    bool preset_named; /* else, with an input, `create` suits the parameters to the file */
    /* Live ones may change between steps. `create` may change those that the user did not set. */
    struct param_values params;
    uint64_t seed;
    uint64_t step; /* how many steps are done; inside `step`, the current one is not counted */
    double time;
    double until; /* where the run is to stop, or 0: a dt that the scene chooses lands on it */
    double pace;  /* the preset's; `create` may change it */
    /* What the screen shows in place of scene:preset, unless it is empty. With --load it is the
     * file's name; `create` may change it. */
    char title[PARAM_TEXT_SIZE];
    /* The newest event, and whether a `held` tool is at work. A resumed run holds none. */
    struct held_tool {
        bool down;
        struct tool_event event;
    } held;
    struct scene_input input;
    /* `create` loads its input into this. The run then keeps all but the positions and velocities,
     * and adds to what `to_dataset` gives, row for row, the columns that that lacks. */
    struct dataset loaded;
    /* With takes_slab: `draw` shows only what lies in the slab, which may move between steps. The
     * scene sets the room, in the units of --slab. */
    struct slab slab;
    struct data_bounds slab_room;
    struct stage_view *stage_view; /* mostly NULL */
    struct fixed_framing framing;  /* overrides what `draw` sets; a tool may move it */
    /* During `create` of a resumed run, which has no input: build arrays of the sizes that
     * checkpoint_count gives, and `visit` will fill them. NULL otherwise. */
    const struct checkpoint *resumed;
    bool on_screen;
    struct arena arena; /* freed with the run, also when `create` fails */
    struct pool *pool;
    const struct reporter *reporter;
};

enum step_result {
    STEP_DONE,
    STEP_FAILED,  /* with an error */
    STEP_WAITING, /* the next frame of a file is not there yet; ask again */
    STEP_ENDED,   /* there is no next frame */
};

struct scene {
    const char *name;
    const char *summary; /* one line, for --list */
    const char *about;   /* for the help overlay: what it simulates, and what to try */
    enum glyph_set best_glyphs;
    bool loads_files;
    bool takes_slab;
    bool plays_frames;     /* a step is a frame of its input, and the scene sets context->time */
    unsigned save_formats; /* a set of (1 << enum save_format); PNG needs no mention */

    struct param_table params;
    const struct preset *presets; /* the first is the default */
    size_t preset_count;
    const struct metric *metrics;
    size_t metric_count;
    size_t metrics_after_timing; /* the last so many follow `ts` and `step_ms`, which are older */
    const struct tool *tools;
    size_t tool_count;

    /* NULL on an error. A size is checked with memory_require before it is allocated. */
    void *(*create)(struct scene_context *context, struct error *error);
    /* A state that turns non-finite is noticed within a few steps, and must not crash meanwhile. */
    enum step_result (*step)(void *state, struct error *error);
    void (*measure)(void *state, struct readings *readings);
    /* Fills an empty list, and sets its framing; the screen eases towards that. */
    void (*draw)(void *state, struct display_list *list);
    /* Everything that the next step or `measure` depends on. All of it must be finite. */
    void (*visit)(void *state, struct state_visitor *visitor);

    /* The rest may be NULL. */
    void (*destroy)(void *state); /* for what the arena does not own */
    void (*use_tool)(void *state, const struct tool_event *event); /* after `held` is updated */
    /* After `visit` has filled the state from a checkpoint: checks the counts and indices in it,
     * rebuilds what follows from them, and lets go of a tool, which nobody holds any more. */
    bool (*restore)(void *state, struct error *error);
    /* Fills an empty dataset with what --save writes, but for the time. The caller frees it. */
    bool (*to_dataset)(void *state, struct dataset *data, struct error *error);
    /* What `create` needs from a checkpoint, and never changes: only a checkpoint's writer asks. */
    void (*visit_definition)(void *state, struct state_visitor *visitor);
    /* With SAVE_WORLD. `out` will become the file at `path`. */
    bool (*save_world)(void *state, const char *path, FILE *out, struct error *error);
    /* With plays_frames: moves by this many frames, forwards or back. */
    enum step_result (*seek)(void *state, int frames, struct error *error);
};

static inline double scene_param(const struct scene_context *context, int row) {
    return context->params.value[row];
}

static inline float scene_float(const struct scene_context *context, int row) {
    return (float)context->params.value[row];
}

static inline const char *scene_text(const struct scene_context *context, int row) {
    return param_text(&context->params, row);
}

/* For a whole number or a choice. */
static inline int scene_int(const struct scene_context *context, int row) {
    return (int)context->params.value[row];
}

#endif
