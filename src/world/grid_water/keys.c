/* The keys of `water` that only the grid reads. */
#include "kinetty/physics/grid_advect.h"
#include "kinetty/world/definition.h"

#define GRID(member) KEY(struct grid_water_definition, member)

static const char *const SCHEMES[] = {
    [ADVECTION_LINEAR] = "linear", [ADVECTION_MACCORMACK] = "maccormack", NULL};

static const struct key KEYS[] = {
    {GRID(wave), "grid: the height of a standing wave along x at the start", "m", 0, 0, 1e6},
    {GRID(beach), "grid: damping by the side walls, which keeps waves from coming back", "1/s", 0,
     0, 1e6, .live = true},
    {GRID(correction), "grid: gives back the volume that moving bodies gain or lose", .initial = 1,
     .live = true},
    {GRID(tolerance), "grid: the share of the divergence that the pressure may leave", NULL, 7e-4,
     1e-7, 0.1, .live = true},
    {GRID(advection), "grid: of the velocity; linear is smoother and faster, but damps the flow",
     .initial = ADVECTION_MACCORMACK, .choices = SCHEMES, .live = true},
    {GRID(drop_radius), "grid: of a drop; else it suits the room", "m", NAN, 0, 1e6, .live = true},
    {GRID(drop_fall), "grid: how far a drop falls; else it suits the room", "m", NAN, 0, 1e6,
     .live = true},
    {GRID(drop_interval), "grid: the time between drops that fall unasked; 0 for none", "s", 0, 0,
     1e6, .live = true},
    {GRID(freeboard), "grid: the glass is drawn this far above the water; else to the lid", "m",
     INFINITY, 0, 1e6},
    {GRID(relief), "grid: slopes are shaded as steeper by this much, so that ripples show", NULL, 1,
     0, 10, .live = true},
    {GRID(dye), "grid: how many level lines of dye lie in the water at the start", NULL, 0, 0, 64},
};

const struct key_table grid_water_keys = {"grid water",
                                          KEY_ROWS(struct grid_water_definition, KEYS)};
