#include "kinetty/world/air.h"

const char *const air_advection_names[] = {
    [GAS_LINEAR] = "linear", [GAS_MACCORMACK] = "maccormack", [GAS_UPWIND] = "upwind", NULL};
const char *const air_pressure_names[] = {"auto", "gauss-seidel", "none", NULL};

static const char *const PROFILES[] = {"uniform", "parabolic", NULL};
static const char *const WALLS[] = {[AIR_SLIP] = "slip",
                                    [AIR_NO_SLIP] = "no-slip",
                                    [AIR_OPEN] = "open",
                                    [AIR_FREE_SLIP] = "free-slip",
                                    NULL};
static const char *const RENDERS[] = {AIR_RENDER_NAMES, "temperature", AIR_FLOW_RENDER_NAMES, NULL};

#define LOOK(member) KEY(struct air_look, member)

static const struct key LOOK_KEYS[] = {
    {LOOK(color), "of smoke; else white, or dark if the air burns"},
    {LOOK(opacity), "of smoke at full density; else it suits the room", "1/m", NAN, 0, 1e6,
     .live = true},
    {LOOK(flame), "the same for flame", "1/m", NAN, 0, 1e6, .live = true},
    {LOOK(rim), "the share of the room over which smoke fades at open walls", NULL, 0.1, 0, 0.5},
    {LOOK(haze), "a density of smoke that is too thin to be drawn", NULL, 0.025, 0, 1},
    {LOOK(glow), "how much a fire lights its smoke", NULL, 0.1, 0, 10},
    {LOOK(firelight), "how much a fire lights the floor", NULL, 40, 0, 1e4},
};

const struct key_table air_look_keys = {"look", KEY_ROWS(struct air_look, LOOK_KEYS)};

#define AIR(member) KEY(struct air_definition, member)
#define BURNING(name, member) KEY_NAMED(name, struct air_definition, combustion.member)

static const struct key AIR_KEYS[] = {
    {AIR(cells), "along the room's longest side", NULL, 64, 1, 4096},
    {AIR(flat), "the flow is that of the x-z plane; forces are for the room's width"},
    {AIR(density), "1.2 unless it is given, and then the air also lifts bodies", "kg/m^3", NAN,
     1e-6, 1e6, .live = true},
    {AIR(viscosity), "kinematic", "m^2/s", 1.5e-5, 0, 1e3, .live = true},
    {AIR(wind), "the mean speed of air that enters at the low end of x and leaves at the other",
     "m/s", NAN, 0, 300, .live = true},
    {AIR(profile), "of the wind as it enters", .choices = PROFILES},
    {AIR(walls), "with a wind the other four; without one the floor is never open",
     .choices = WALLS},
    {AIR(lid), "the top is a no-slip wall that slides along x at this speed", "m/s", NAN, -300,
     300},
    {KEY_ARRAY(struct air_definition, breeze), "of the air beyond open walls, along x and y", "m/s",
     0, -300, 300, .live = true},
    {AIR(advection), "upwind is accurate; the others take a step of any length", NULL, GAS_UPWIND,
     .choices = air_advection_names, .live = true},
    {AIR(pressure), "solved in full, by 20 sweeps, or not at all", .choices = air_pressure_names,
     .live = true},
    {AIR(buoyancy), "of smoke at full density (1, or 0 in a wind), or with fuel of 1000 K (8)",
     "m/s^2", NAN, -1e3, 1e3, .live = true},
    {AIR(confinement), "how hard small eddies are spun up again", "1/s", 0, 0, 50, .live = true},
    {AIR(fade), "how fast smoke and fuel thin away", "1/s", 0.2, 0, 1e3, .live = true},
    {AIR(diffusivity), "of what the flow carries", "m^2/s", 0, 0, 1e3, .live = true},
    {BURNING("ignition", ignition), "the temperature at which fuel catches", "K", 600, 300, 3000,
     .live = true},
    {BURNING("burn_rate", rate), "how fast hot fuel burns", "1/s", 9, 0, 200, .live = true},
    {BURNING("heat", heat), "the warming from a unit of fuel", "K", 2900, 0, 10000, .live = true},
    {BURNING("soot", soot), "the smoke from a unit of fuel", NULL, 0.5, 0, 10, .live = true},
    {BURNING("expansion", expansion), "the volumes of gas from a unit of fuel", NULL, 0.2, 0, 5,
     .live = true},
    {BURNING("cooling", cooling), "radiation at 1000 K, growing as T^4", "1/s", 1.8, 0, 100,
     .live = true},
    {AIR(sparks), "how many would fly if the whole room were alight", "1/s", 0, 0, 1e6,
     .live = true},
    {AIR(tracers), "the most tracer particles; else 2000 from the sources, or 400 without any",
     NULL, -1, 0, 1e6},
    {AIR(lifetime), "of a tracer; else the time to cross the room", "s", NAN, 1e-6, 1e6},
    {AIR(typical_speed), "scales the tools and the sparks; else the wind's, the lid's or 1", "m/s",
     NAN, 1e-6, 300},
    {AIR(render), "ray cast, particles, a slice coloured by a quantity, or the flow",
     .choices = RENDERS, .live = true},
    {KEY_NESTED(KEY_RECORD, struct air_definition, look, air_look_keys),
     "how smoke and flame are drawn"},
};

const struct key_table air_keys = {"air", KEY_ROWS(struct air_definition, AIR_KEYS)};
