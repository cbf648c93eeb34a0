/* The keys at the top of a world file. */
#include "kinetty/world/air.h"
#include "kinetty/world/definition.h"
#include "kinetty/world/flow.h"
#include "kinetty/world/mass_spring_parts.h"

#define CAMERA(member) KEY(struct camera_definition, member)

static bool check_camera(void *record, struct error *error) {
    const struct camera_definition *camera = record;
    return isnan(camera->low.x) == isnan(camera->high.x) ||
           error_fail(error, "camera: give both low and high, or neither");
}

static const struct key CAMERA_KEYS[] = {
    {CAMERA(yaw), "its turn round the world, from looking along y", "degrees", 15, -360, 360},
    {CAMERA(pitch), "its lift above the level", "degrees", 18, -90, 90},
    {CAMERA(orbit), "how fast it goes round until you take it", "degrees/s", 3, -90, 90},
    {CAMERA(sway), "how far the orbit swings to each side; 0 goes right round", "degrees", 14, 0,
     180},
    {CAMERA(orthographic), "no perspective"},
    {CAMERA(low), "a corner of what fills the picture; else the room or the bodies do", "m",
     KEY_ANY_IF_GIVEN, .live = true},
    {CAMERA(high), "the opposite corner", "m", KEY_ANY_IF_GIVEN, .live = true},
};

const struct key_table camera_keys = {"camera", KEY_ROWS(struct camera_definition, CAMERA_KEYS),
                                      check_camera};

/* An item that is read at all has passed its `if`. */
static bool check_refusal(void *record, struct error *error) {
    return error_usage(error, "%s", ((const struct refusal_definition *)record)->because);
}

static const struct key REFUSAL_KEYS[] = {
    {KEY(struct refusal_definition, because), "what the user is told", .required = true},
};

static const struct key_table refusal_keys = {
    "refusal", KEY_ROWS(struct refusal_definition, REFUSAL_KEYS), check_refusal};

/* There the user goes on building, and the file's balls are only the first. */
static bool is_sandbox(const void *record) {
    return ((const struct world_definition *)record)->masses != NULL;
}

#define WORLD(member) KEY(struct world_definition, member)
#define NESTED(kind, member, table) KEY_NESTED(kind, struct world_definition, member, table)

static const struct key WORLD_KEYS[] = {
    {WORLD(about), "one line, for --list and the help"},
    {NESTED(KEY_LIST, refuse, refusal_keys),
     "parameters that do not go together, each under an if"},
    {WORLD(dt), "the simulated time of one step", "s", 0.01, 1e-9, 1e6},
    {WORLD(pace), "simulated time in a second on the screen", "s", 1, 1e-9, 1e9},
    {WORLD(head_start), "simulated time that the screen hurries through at first", "s", 0, 0, 1e9},
    {WORLD(duration), "the time at which a tour starts it again; 0 for never", "s", 0, 0, 1e9},
    {WORLD(gravity), "the acceleration of a free fall", "m/s^2", 0, -1e6, 1e6,
     .vector = {0, 0, -9.81F}, .live = true},
    {WORLD(room), "the length, width and height of a closed box", "m", NAN, 1e-6, 1e6},
    {WORLD(origin), "the room's lowest corner", "m", 0, -1e6, 1e6},
    {WORLD(floor), "the radius of a round floor, drawn in place of the room's; 0 for none", "m",
     NAN, 0, 1e6},
    {WORLD(edges), "the room's edges are drawn", .initial = 1},
    {NESTED(KEY_RECORD, camera, camera_keys), "where the view begins"},
    {NESTED(KEY_RECORD, masses, masses_keys), "makes it a sandbox, whose balls are point masses"},
    {NESTED(KEY_LIST, bodies, body_keys), "solid things, fixed or free",
     .is_initial_only = is_sandbox},
    {NESTED(KEY_LIST, links, link_keys), "what ties two bodies together"},
    {NESTED(KEY_LIST, cloths, cloth_keys), "sheets of masses and threads"},
    {NESTED(KEY_RECORD, water, water_keys), "water in the room"},
    {NESTED(KEY_RECORD, tank, tank_keys), "how the room is held"},
    {NESTED(KEY_RECORD, flock, flock_keys), "birds or fish in the room, which avoid the bodies"},
    {NESTED(KEY_RECORD, air, air_keys), "air in the room"},
    {NESTED(KEY_RECORD, flow, flow_keys), "how the flow of air or of grid water is shown"},
    {NESTED(KEY_LIST, sources, source_keys), "where smoke, fuel or water comes from"},
    {NESTED(KEY_LIST, probes, probe_keys), "points at which the fluid is measured"},
};

static bool check_world(void *record, struct error *error) {
    const struct world_definition *world = record;
    if (world->air && isnan(world->room.x))
        return error_fail(error, "air needs a room; add room: [LENGTH, WIDTH, HEIGHT]");
    return !world->water || !isnan(world->room.x) ||
           error_fail(error, "water needs a room; add room: [LENGTH, WIDTH, HEIGHT]");
}

const struct key_table world_keys = {"world", KEY_ROWS(struct world_definition, WORLD_KEYS),
                                     check_world};
