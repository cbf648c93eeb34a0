/* The keys of shapes, bodies and links. */
#include "kinetty/world/definition.h"

#define SIZE NAN, 1e-6, 1e6
#define PLACE 0, -1e6, 1e6

static const struct key SHAPE_KEYS[] = {
    {KEY(struct shape_definition, sphere), "a ball of this radius", "m", SIZE},
    {KEY(struct shape_definition, box), "a box with these sides", "m", SIZE},
    {KEY_ARRAY(struct shape_definition, cylinder), "radius, and length along its z", "m", SIZE},
    {KEY_ARRAY(struct shape_definition, capsule), "radius, and length of its straight part", "m",
     SIZE},
    {KEY_ARRAY(struct shape_definition, wing),
     "a NACA four-digit number, and the span in chords of 1", NULL, NAN, 0.01, 9999},
    {KEY(struct shape_definition, mesh), "an STL, OBJ or PLY file, relative to the world's"},
    {KEY(struct shape_definition, text), "solid letters that stand in the x-z plane"},
    {KEY(struct shape_definition, scale), "multiplies its size; the height of letters", NULL, 1,
     1e-9, 1e9},
    {KEY(struct shape_definition, fit), "in place of scale: it is as large as fits in these sides",
     "m", SIZE},
    {KEY(struct shape_definition, at), "the place of its centre", "m", PLACE, .live = true},
    {KEY(struct shape_definition, rotate), "turns it about x, then y, then z", "degrees", KEY_ANY,
     .live = true},
};

static bool check_shape(void *record, struct error *error) {
    const struct shape_definition *shape = record;
    const int count = !isnan(shape->sphere) + !isnan(shape->box.x) + !isnan(shape->cylinder[0]) +
                      !isnan(shape->capsule[0]) + !isnan(shape->wing[0]) + (shape->mesh != NULL) +
                      (shape->text != NULL);
    return count <= 1 || error_fail(error, "it has %d shapes; give each a line of its own", count);
}

const struct key_table shape_keys = {"shape", KEY_ROWS(struct shape_definition, SHAPE_KEYS),
                                     check_shape};

bool shape_definition_require(const struct shape_definition *shape, const char *what,
                              struct error *error) {
    return shape_definition_is_given(shape) ||
           error_fail(error, "%s needs a shape: sphere, box, cylinder, capsule, wing, mesh or text",
                      what);
}

/* A free body's place is only where it starts. */
static bool is_free(const void *record) {
    return !((const struct body_definition *)record)->fixed;
}

#define BODY(member) KEY(struct body_definition, member)

static const struct key BODY_KEYS[] = {
    {BODY(name), "what links and stats call it"},
    {BODY(fixed), "nothing moves it but its own at, rotate, velocity and spin"},
    {KEY_NESTED(KEY_GROUP, struct body_definition, shape, shape_keys), .is_initial_only = is_free},
    {BODY(velocity), "at the start", "m/s", PLACE},
    {BODY(spin), "at the start, about its own axes", "rad/s", PLACE},
    {BODY(density), "1000 unless it or mass is given", "kg/m^3", NAN, 1e-6, 1e9, .live = true},
    {BODY(mass), "in place of density", "kg", NAN, 1e-12, 1e15, .live = true},
    {BODY(friction), "Coulomb's coefficient", NULL, 0.5, 0, 10, .live = true},
    {BODY(restitution), "the share of its speed that it keeps in a bounce", NULL, 0, 0, 1,
     .live = true},
    {BODY(drag), "a force against its motion, over its speed", "kg/s", 0, 0, 1e9, .live = true},
    {BODY(color), "else free bodies take six in turn"},
    {BODY(solid), "off for scenery, which is fixed and touches nothing", .initial = 1},
    {BODY(visible), "it is drawn", .initial = 1, .live = true},
    {BODY(spare), "it is not there until a tool puts it in"},
    {BODY(trail), "its path is drawn"},
    {BODY(log), "with a name, it has stats", .initial = 1},
};

static bool check_body(void *record, struct error *error) {
    struct body_definition *body = record;
    body->fixed |= !body->solid;
    if (!isnan(body->density) && !isnan(body->mass))
        return error_fail(error, "a body takes density or mass, not both");
    return shape_definition_require(&body->shape, "a body", error);
}

const struct key_table body_keys = {"body", KEY_ROWS(struct body_definition, BODY_KEYS),
                                    check_body};

#define LINK(member) KEY(struct link_definition, member)

static const char *const LINK_KINDS[] = {
    [LINK_ROD] = "rod",   [LINK_SPRING] = "spring", [LINK_ROPE] = "rope",
    [LINK_BALL] = "ball", [LINK_HINGE] = "hinge",   NULL};

static const struct key LINK_KEYS[] = {
    {LINK(name), "what its stats are called"},
    {KEY_ARRAY(struct link_definition, between), "the names of two bodies", .required = true},
    {LINK(kind), "a rod pulls and pushes, a rope only pulls; ball and hinge are joints",
     .choices = LINK_KINDS},
    {KEY_ARRAY(struct link_definition, ends), "a point in each body's own axes; else their centres",
     "m", NAN, -1e6, 1e6},
    {LINK(length), "at rest; else as it is placed", "m", NAN, 0, 1e6},
    {LINK(stiffness), "100 for a spring unless it is given; the others are rigid", "N/m", NAN, 1e-9,
     1e15},
    {LINK(damping), "a force against its stretching, over the speed of that", "kg/s", 0, 0, 1e12},
    {LINK(strength), "the force that breaks it; 0 for never", "N", 0, 0, 1e15},
    {LINK(at), "the place of a joint; else midway between the bodies", "m", NAN, -1e6, 1e6},
    {LINK(axis), "of a hinge, in the world's axes", NULL, PLACE, .vector = {0, 1, 0}},
    {LINK(speed), "a motor turns the hinge's second body at this rate", "rad/s", NAN, -1e6, 1e6,
     .live = true},
    {LINK(torque), "the most that the motor gives; 0 for no limit", "N m", 0, 0, 1e15,
     .live = true},
    {LINK(until), "the time at which it lets go", "s", INFINITY, 0, KEY_LARGEST},
    {LINK(radius), "of a spring's coils, as it is drawn", "m", NAN, 0, 1e6},
    {LINK(wire), "the radius of a solid wire, which is drawn with one turn", "m", 0, 0, 1e6},
    {LINK(color), "else it is coloured by its force"},
    {LINK(visible), "it is drawn", .initial = 1, .live = true},
    {LINK(log), "with a name, it has stats", .initial = 1},
};

static bool check_link(void *record, struct error *error) {
    static const float DEFAULT_STIFFNESS = 100;
    struct link_definition *link = record;
    const bool joint = link->kind == LINK_BALL || link->kind == LINK_HINGE;
    if (link->kind == LINK_SPRING && isnan(link->stiffness))
        link->stiffness = DEFAULT_STIFFNESS;
    if (!isnan(link->speed) && link->kind != LINK_HINGE)
        return error_fail(error, "only a hinge has a motor's speed; add kind: hinge");
    if (link->torque > 0 && isnan(link->speed))
        return error_fail(error, "torque is the most that a motor gives; add the motor's speed");
    if (joint && !(isnan(link->length) && isnan(link->ends[0].x)))
        return error_fail(error, "a joint has no length and no ends; place it with at");
    if (!joint && !isnan(link->at.x))
        return error_fail(error, "only a ball or a hinge is placed with at; use ends");
    return vec3_length(link->axis) > 0 || error_fail(error, "a hinge's axis cannot be zero");
}

const struct key_table link_keys = {"link", KEY_ROWS(struct link_definition, LINK_KEYS),
                                    check_link};
