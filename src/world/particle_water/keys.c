/* The keys of `water` that only the particles read. */
#include "particle_water.h"

const char *const particle_water_solvers[] = {
    [PARTICLE_POSITION] = "position", [PARTICLE_FORCE] = "force", [PARTICLE_PBF] = "pbf", NULL};
const char *const particle_water_views[] = {
    [SHOW_LIQUID] = "liquid", [SHOW_SPEED] = "speed", [SHOW_PRESSURE] = "pressure", NULL};

#define PADDLE(member) KEY(struct paddle_definition, member)

static const struct key PADDLE_KEYS[] = {
    {PADDLE(body), "the name of a fixed body, which is kept against the moving wall",
     .required = true},
    {PADDLE(stroke), "how far the wall advances", "m", 0, 0, 1e6, .required = true, .live = true},
    {PADDLE(period), "the time of one stroke", "s", 1.7, 1e-6, 1e6, .live = true},
};

static const struct key_table paddle_keys = {"paddle",
                                             KEY_ROWS(struct paddle_definition, PADDLE_KEYS)};

#define PARTICLE(member) KEY(struct particle_water_definition, member)

static const struct key KEYS[] = {
    {PARTICLE(spacing), "particles: the distance between two, in place of their number", "m", NAN,
     1e-10, 1e9},
    {PARTICLE(solver), "particles: how they keep apart", .initial = PARTICLE_PBF,
     .choices = particle_water_solvers},
    {PARTICLE(iterations), "particles: rounds of corrections in a sub-step", NULL, 3, 1, 50,
     .live = true},
    {PARTICLE(substeps), "particles: in a step; 0 for as many as the depth needs", NULL, 0, 0, 100,
     .live = true},
    {PARTICLE(recycle), "particles: sources pump their water up from the floor"},
    {PARTICLE(show), "particles: the liquid, or each one coloured by its speed or pressure",
     .choices = particle_water_views, .live = true},
    {KEY_NESTED(KEY_RECORD, struct particle_water_definition, paddle, paddle_keys),
     "particles: the left wall moves to and fro, and makes waves"},
};

const struct key_table particle_water_keys = {"particle water",
                                              KEY_ROWS(struct particle_water_definition, KEYS)};
