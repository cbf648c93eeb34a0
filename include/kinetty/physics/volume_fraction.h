/* A liquid held as the fraction of each cell that it fills (volume of fluid: Hirt and Nichols
 * 1981), so that carrying it along a flow neither makes nor loses any. A level set is derived from
 * the fractions, for the pressure and the picture. Lengths and volumes are in cells. The surface
 * meets the walls at right angles, and is continued through solids. */
#ifndef KINETTY_PHYSICS_VOLUME_FRACTION_H
#define KINETTY_PHYSICS_VOLUME_FRACTION_H

#include "kinetty/physics/grid_solids.h"

/* The most cells that one advection may move along an axis. */
#define VOLUME_FRACTION_COURANT 0.5F

/* The level is cut off at this. */
#define VOLUME_FRACTION_BAND 1.5F

enum { VOLUME_FRACTION_FIELDS = 6 };

struct volume_fraction {
    const struct grid *grid;
    struct pool *pool;
    const struct grid_solids *solids; /* or NULL */
    /* It exceeds 1 where the flow has converged, until volume_fraction_find_source relieves it. */
    float *fraction;
    /* From a cell's centre to the surface, along the nearest axis. It is negative exactly where the
     * fraction is above a half. */
    float *level;
    int32_t reversed; /* whether the next advection takes the axes in reverse order */
    float *spare[2], *outflow[2];
};

/* Empty. After a failure, see arena_check. */
struct volume_fraction volume_fraction_make(const struct grid *grid,
                                            const struct grid_solids *solids, struct pool *pool,
                                            struct arena *arena);

/* The signed distance to a region from a point in grid coordinates. */
typedef float region_distance(const void *region, vec3 point);

/* Fills what lies within both the region and the range. `bounding` has the solids that the region
 * may end at; NULL if it goes on through them. Call volume_fraction_update next. */
void volume_fraction_unite(struct volume_fraction *liquid, const struct grid_solids *bounding,
                           region_distance *distance_to, const void *region,
                           struct grid_range range);

/* The share of the region that holds liquid. */
float volume_fraction_wet_share(const struct volume_fraction *liquid, region_distance *distance_to,
                                const void *region, struct grid_range range);

/* Adds what the region's liquid vacates by moving this far. Filling the region again would add
 * more, as advection rounds its upstream edges off. Call volume_fraction_update next. */
void volume_fraction_feed(struct volume_fraction *liquid, region_distance *distance_to,
                          const void *region, struct grid_range range, vec3 travel);

/* After the fractions or the solids have changed: continues the surface, and derives the level. */
void volume_fraction_update(struct volume_fraction *liquid);

/* Only the second half of that, for fractions that come from a checkpoint. */
void volume_fraction_derive_level(struct volume_fraction *liquid);

/* The other way, from a level that is a signed distance. */
void volume_fraction_from_level(struct volume_fraction *liquid);

/* One axis at a time (Weymouth and Yue 2010), with the surface a plane in each cell (Youngs 1982).
 * It leaves the level as it was. */
void volume_fraction_advect(struct volume_fraction *liquid, const struct grid_faces *velocity,
                            float dt);

/* The divergence that empties overfull cells and closes voids inside the liquid, at this rate. */
void volume_fraction_find_source(const struct volume_fraction *liquid, float rate, float *source);

/* Returns a field with the fraction of each cell that holds liquid but has no cell of liquid beside
 * it, and zero elsewhere; NULL if there is none. It lasts until the next call of this module. */
const float *volume_fraction_find_detached(const struct volume_fraction *liquid);

/* The volume that a fraction of 1 stands for in this cell: what the solids leave of it, but at
 * least half of its widest face, so that one advection cannot overfill it; 0 if all are shut. */
float volume_fraction_capacity(const struct volume_fraction *liquid, ptrdiff_t at);

/* Moves the whole surface outwards by a part of a cell. */
void volume_fraction_offset(struct volume_fraction *liquid, float by);

struct liquid_measure {
    double volume, area; /* outside the solids */
};

struct liquid_measure volume_fraction_measure(const struct volume_fraction *liquid);

/* From a cell of liquid, how far along an axis the surface first lies, in grid coordinates: the far
 * wall if there is none, and the cell's low face if the cell is dry. */
float volume_fraction_crossing(const struct volume_fraction *liquid, const int cell[GRID_AXES],
                               int axis);

/* How much of a cell lies inside a plane along its sides, at this distance from its centre. */
static inline float fraction_at_distance(float distance) {
    return saturate(0.5F - distance);
}

#endif
