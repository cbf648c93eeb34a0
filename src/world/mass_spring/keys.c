#include "keys.h"

const char *const mass_spring_method_names[] = {
    [METHOD_EXPLICIT] = "explicit", [METHOD_XPBD] = "xpbd", NULL};
const char *const cloth_render_names[] = {
    [CLOTH_AS_SURFACE] = "surface", [CLOTH_AS_LINKS] = "links", NULL};

static const struct key SOLVER_KEYS[] = {
    {KEY(struct solver_definition, method), "explicit blows up when dt is too long; xpbd holds",
     .initial = METHOD_XPBD, .choices = mass_spring_method_names, .live = true},
    {KEY(struct solver_definition, substeps),
     "in a step; else 1800 in a second, or more for a laden cloth", NULL, 0, 1, 1000, .live = true},
    {KEY(struct solver_definition, friction), "Coulomb's coefficient at every contact", NULL, 0.5,
     0, 10, .live = true},
};

static const struct key_table solver_keys = {"solver",
                                             KEY_ROWS(struct solver_definition, SOLVER_KEYS)};

static const char *const PIN_PLACES[] = {"top",   "bottom",  "left",        "right",
                                         "edges", "corners", "top-corners", NULL};

static const struct key PIN_KEYS[] = {
    {KEY(struct pin_definition, along), "the first row is the top, and the first column the left",
     .initial = -1, .choices = PIN_PLACES},
    {KEY(struct pin_definition, at), "the mass nearest to this point", "m", NAN, -1e6, 1e6},
};

static bool check_pin(void *record, struct error *error) {
    const struct pin_definition *pin = record;
    return (pin->along < 0) != (isnan(pin->at.x) != 0) ||
           error_fail(error, "a pin is either a word, as top, or a point, as [0, 0, 1]");
}

static const struct key_table pin_keys = {"pin", KEY_ROWS(struct pin_definition, PIN_KEYS),
                                          check_pin, .has_shorthand = true};

#define CLOTH(member) KEY(struct cloth_definition, member)

static const char *const PATTERNS[] = {[PATTERN_CHECKS] = "checks",
                                       [PATTERN_PLAIN] = "plain",
                                       [PATTERN_PLANET] = "planet",
                                       [PATTERN_TARGET] = "target",
                                       NULL};

static const struct key CLOTH_KEYS[] = {
    {CLOTH(name), "for the reader"},
    {KEY_ARRAY(struct cloth_definition, corners),
     "the two ends of its first row, and an end of its last", "m", 0, -1e6, 1e6, .required = true},
    {CLOTH(columns), "masses in a row; else its cells are square", NULL, 0, 2, 512},
    {CLOTH(rows), "masses in a column; with neither, its longer side has 40", NULL, 0, 2, 512},
    {KEY_NESTED(KEY_LIST, struct cloth_definition, pins, pin_keys),
     "what is held still; each may be just the word or the point"},
    {KEY_NESTED(KEY_GROUP, struct cloth_definition, solver, solver_keys)},
    {CLOTH(density), "its mass by area", "kg/m^2", 0.2, 0.001, 100},
    {CLOTH(stiffness), "of a thread against stretching", "N/m", 20000, 0.01, 1e7},
    {CLOTH(shear), "stiffness of the diagonal links", "N/m", 15, 0, 1e7},
    {CLOTH(bend), "stiffness of the links that skip a mass", "N/m", 2, 0, 1e7},
    {CLOTH(strength), "the pull that breaks a thread; 0 for never", "N", 0, 0, 1e9},
    {CLOTH(flaws), "threads are up to this share weaker or stronger", NULL, 0, 0, 0.9},
    {CLOTH(damping), "drag on each mass, over that mass", "1/s", 0, 0, 100},
    {CLOTH(thickness), "over the spacing of its masses", NULL, 1, 0.1, 1},
    {CLOTH(self_collision), "it cannot pass through itself", .initial = 1, .live = true},
    {CLOTH(air), "density of the air round it; 0 is a vacuum", "kg/m^3", 1.2, 0, 10, .live = true},
    {CLOTH(wind), "mean speed of a wind that only it feels", "m/s", 0, 0, 40, .live = true},
    {CLOTH(wind_direction), "which is kept level", NULL, 0, -1e6, 1e6, .vector = {1, 0, 0},
     .live = true},
    {CLOTH(gusts), "gusts and eddies, as a share of the wind", NULL, 0.6, 0, 1, .live = true},
    {CLOTH(eddies), "length of an eddy, over the cloth's width", NULL, 0.34, 0.1, 4},
    {CLOTH(render), "a lit surface, or threads coloured by strain", .choices = cloth_render_names,
     .live = true},
    {CLOTH(pattern), "what is printed on it; plain if it has a color or a text", .initial = -1,
     .choices = PATTERNS},
    {CLOTH(color), "of a plain cloth, and of the checks"},
    {CLOTH(text), "words that are printed on it"},
    {CLOTH(relief), "how much light and shade are exaggerated, so that folds show", NULL, 0.4, 0, 1,
     .live = true},
};

const struct key_table cloth_keys = {"cloth", KEY_ROWS(struct cloth_definition, CLOTH_KEYS)};

#define MASSES(member) KEY(struct masses_definition, member)

static const struct key MASSES_KEYS[] = {
    {KEY_NESTED(KEY_GROUP, struct masses_definition, solver, solver_keys)},
    {MASSES(collisions), "balls bounce off each other", .initial = 1, .live = true},
    {MASSES(capacity), "how many balls there is room for, if that is more than there are", NULL,
     256, 1, 100000},
    {MASSES(skin), "the first N x N x N balls are a lattice, drawn as a die; 0 for none", NULL, 0,
     0, 8},
    {MASSES(kick), "speed at which the floor tosses what lies on it", "m/s", 0, 0, 1e6,
     .live = true},
    {MASSES(kick_interval), "time between two kicks", "s", 0.3, 1e-6, 1e6, .live = true},
    {MASSES(toss), "the most speed along each axis that a new ball gets", "m/s", 0, 0, 1e6,
     .live = true},
    {MASSES(mass), "of a new ball", "kg", 1, 1e-6, 1e9, .live = true},
    {MASSES(radius), "of a new ball", "m", 0.1, 1e-4, 1e6, .live = true},
    {MASSES(drag), "force on a new ball, over its speed", "kg/s", 0, 0, 1e6, .live = true},
    {MASSES(restitution), "share of its speed that a new ball keeps in a bounce", NULL, 0.5, 0, 1,
     .live = true},
    {MASSES(stiffness), "of a new spring", "N/m", 100, 1e-6, 1e9, .live = true},
    {MASSES(rest_length), "of a new spring; 0 for the length as placed", "m", 0, 0, 1e6,
     .live = true},
    {MASSES(strength), "pull that breaks a new spring; 0 for never", "N", 0, 0, 1e9, .live = true},
};

const struct key_table masses_keys = {"masses", KEY_ROWS(struct masses_definition, MASSES_KEYS)};
