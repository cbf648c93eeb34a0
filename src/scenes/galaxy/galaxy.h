/* The state of the galaxy scene, and the parts that its files lend each other. */
#ifndef KINETTY_SCENES_GALAXY_H
#define KINETTY_SCENES_GALAXY_H

#include "kinetty/physics/nbody.h"
#include "kinetty/render/trails.h"
#include "kinetty/world/scene.h"

enum galaxy_param {
    DT = PARAM_DT,
    BODIES,
    G,
    SOFTENING,
    INTEGRATOR,
    PRECISION,
    SOLVER,
    THETA,
    ACCURACY,
    PERICENTER,
    ECCENTRICITY,
    MASS_RATIO,
    INCLINATION1,
    ARGUMENT1,
    INCLINATION2,
    ARGUMENT2,
    ARMS,
    TOOMRE_Q,
    HALO_MASS,
    DARK_MATTER,
    EXPOSURE,
    DISTANCES,
    SUBSTEPS,
    ORBITS,
};

enum { INTEGRATOR_VERLET = NBODY_RK4 + 1 }; /* another name for leapfrog */
enum galaxy_substeps { SUBSTEPS_OFF, SUBSTEPS_AUTO };
enum galaxy_orbits { ORBITS_AUTO, ORBITS_TRAILS, ORBITS_ELLIPSES };

enum galaxy_preset { COLLISION, CLASSIC, ANTENNAE, DISK, PLUMMER, SOLAR, FIGURE8, PYTHAGOREAN };

enum galaxy_metric {
    METRIC_BODIES,
    METRIC_MASS,
    METRIC_KINETIC,
    METRIC_POTENTIAL,
    METRIC_ENERGY,
    METRIC_ENERGY_ERROR,
    METRIC_MOMENTUM,
    METRIC_ANGULAR_MOMENTUM,
    METRIC_VIRIAL,
    METRIC_HALF_MASS_RADIUS,
};

enum { MAX_ORBS = 64, TRAIL_POINTS = 500 };

/* What energy_error is measured from. */
struct baseline {
    double energy;
    double scale;        /* the initial energy, or the kinetic one if that is 0 */
    double g, softening; /* under which `energy` holds */
};

enum { ORB_NAME_SIZE = 32 }; /* as checkpoints hold it */

struct orb_name {
    char text[ORB_NAME_SIZE];
};

struct galaxy {
    struct scene_context *context;
    struct point_masses bodies;
    struct nbody *nbody;
    struct baseline baseline;

    /* For stars the length is the radius of a disc as large as the area with half their light. */
    struct picture_units units;
    rgb *light; /* of each body; none for dark matter */
    /* The first bodies of a small system are drawn as orbs, with a name and a trail. */
    size_t orb_count;
    struct orb_name *names;
    struct trail_history trails; /* in picture units */
    double *radii;               /* of the orbs, if a file gave them; else NULL */
};

extern const struct scene galaxy_scene;

/* simulation.c */
void *galaxy_create(struct scene_context *context, struct error *error);
enum step_result galaxy_step(void *state, struct error *error);
void galaxy_measure(void *state, struct readings *readings);
void galaxy_visit(void *state, struct state_visitor *visitor);
bool galaxy_restore(void *state, struct error *error);
bool galaxy_to_dataset(void *state, struct dataset *data, struct error *error);
/* Makes room for the bodies and their looks, all zero. */
bool galaxy_allocate(struct galaxy *galaxy, size_t count, size_t orb_count, struct error *error);

/* setup_stars.c and setup_few.c: each allocates, and fills in bodies, light and units. */
bool galaxy_set_up_collision(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_antennae(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_disk(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_plummer(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_classic(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_solar(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_figure8(struct galaxy *galaxy, struct error *error);
bool galaxy_set_up_pythagorean(struct galaxy *galaxy, struct error *error);

/* load.c: the same from a file. */
bool galaxy_load(struct galaxy *galaxy, struct error *error);

/* auto_params.c: chooses the parameters that the user has not, and says so. `file_g` may be 0. */
bool galaxy_choose_params(struct galaxy *galaxy, double file_g, struct error *error);

/* guess_g.c */
struct g_guess {
    double g;
    char remark[PARAM_TEXT_SIZE]; /* for the user, if there is doubt */
};
bool galaxy_guess_g(const struct point_masses *bodies, struct pool *pool, struct g_guess *guess,
                    struct error *error);

/* draw.c and draw_orbs.c */
void galaxy_draw(void *state, struct display_list *list);
void galaxy_draw_orbs(const struct galaxy *galaxy, struct display_list *list);
struct trail_history galaxy_new_trails(const struct galaxy *galaxy);
void galaxy_extend_trails(struct galaxy *galaxy, uint64_t step);
/* Where a point is drawn, and back. */
vec3 galaxy_to_picture(const struct galaxy *galaxy, dvec position);
dvec galaxy_from_picture(const struct galaxy *galaxy, vec3 point);
/* Trails are kept at true distances, as their compression can change at any time. */
vec3 galaxy_to_trail(const struct galaxy *galaxy, dvec position);
vec3 galaxy_trail_to_picture(const struct galaxy *galaxy, vec3 point);

/* pull.c: returns the work that it has done. */
double galaxy_pull(struct galaxy *galaxy);

/* Whether one body holds nearly all the mass. */
static inline bool galaxy_is_planetary(const struct point_masses *bodies) {
    return bodies->mass[point_masses_heaviest(bodies)] > 0.95 * point_masses_totals(bodies).mass;
}

static inline size_t galaxy_orbs_among(size_t count) {
    return count <= MAX_ORBS ? count : 0;
}

#endif
