#include "disc_profile.h"

enum { RING_POINTS = 64 };

/* Bulge and halo have Plummer's profile, tapered to nothing at an edge. */
#define HALO_EDGE 11.0
static const double CORE[PART_COUNT] = {[PART_BULGE] = 0.42, [PART_HALO] = 4.2};
static const double EDGE[PART_COUNT] = {DISC_GALAXY_RADIUS, 2.2, HALO_EDGE};

static const double BODY_SCALE_LENGTH = 2.1;
static const double TOOMRE_FACTOR = 3.36;

/* The mass of each part in each shell; for the disc, a shell is a ring. */
struct shells {
    double mass[PART_COUNT][PROFILE_SHELLS];
};

/* Shells are thinner towards the centre. */
static double radius_at(double shell) {
    return HALO_EDGE * shell * shell / (PROFILE_SHELLS * PROFILE_SHELLS);
}

double radial_table_value(const struct radial_table *table, double radius) {
    const double place = PROFILE_SHELLS * sqrt(fmin(radius / HALO_EDGE, 1));
    const int shell = min_int((int)place, PROFILE_SHELLS - 1);
    return table->at[shell] + (table->at[shell + 1] - table->at[shell]) * (place - shell);
}

double radial_table_radius(const struct radial_table *table, double value) {
    int shell = 0;
    while (shell < PROFILE_SHELLS - 1 && table->at[shell + 1] <= value)
        shell++;
    const double rise = table->at[shell + 1] - table->at[shell];
    return radius_at(shell + (rise > 0 ? (value - table->at[shell]) / rise : 0));
}

double disc_body_weight(double radius) {
    return exp(radius / BODY_SCALE_LENGTH - radius);
}

/* Up to a factor: by area for the disc, and by volume for the others. */
static double density(enum galaxy_part part, double radius) {
    const double outward = fmin(radius / EDGE[part], 1);
    if (part == PART_DISC)
        return exp(-radius) * (1 - pow(outward, 6));
    return pow(1 + pow(radius / CORE[part], 2), -2.5) * (1 - outward * outward);
}

/* Returns the factor that makes `density` hold the part's mass. */
static double lay_shells(enum galaxy_part part, double total_mass, double *mass,
                         struct radial_table *bodies_within) {
    double sum = 0;
    bodies_within->at[0] = 0;
    for (int shell = 0; shell < PROFILE_SHELLS; shell++) {
        const double radius = radius_at(shell + 0.5);
        const double width = radius_at(shell + 1) - radius_at(shell);
        const double size = 2 * PI * radius * width * (part == PART_DISC ? 1 : 2 * radius);
        mass[shell] = density(part, radius) * size;
        sum += mass[shell];
        bodies_within->at[shell + 1] =
            bodies_within->at[shell] +
            mass[shell] / (part == PART_DISC ? disc_body_weight(radius) : 1);
    }
    for (int shell = 0; shell < PROFILE_SHELLS; shell++) {
        mass[shell] *= total_mass / sum;
        bodies_within->at[shell + 1] /= bodies_within->at[PROFILE_SHELLS];
    }
    return total_mass / sum;
}

struct field {
    double potential;
    double inward;    /* acceleration */
    double stiffness; /* the acceleration towards the plane z = 0, over the height */
};

/* Of one part, taken as spherical shells. A softened shell's potential has a closed form. */
static struct field sphere_field(const double *mass, double radius, double softening) {
    struct field field = {0};
    for (int shell = 0; shell < PROFILE_SHELLS; shell++) {
        const double far = radius + radius_at(shell + 0.5), near = radius - radius_at(shell + 0.5);
        const double to_far = hypot(far, softening), to_near = hypot(near, softening);
        const double depth = 2 * mass[shell] / (to_far + to_near);
        field.potential -= depth;
        field.inward += depth * (far / to_far + near / to_near) / (to_far + to_near);
    }
    field.stiffness = field.inward / radius;
    return field;
}

/* Of the disc, in its own plane. Its thickness acts as more softening. */
static struct field disc_field(const double *mass, double radius, double softening) {
    const double blur = softening * softening + 3 * DISC_THICKNESS * DISC_THICKNESS;
    struct field field = {0};
    for (int point = 0; point < RING_POINTS; point++) {
        const double cosine = cos(PI * (point + 0.5) / RING_POINTS);
        for (int shell = 0; shell < PROFILE_SHELLS && mass[shell] > 0; shell++) {
            const double ring = radius_at(shell + 0.5);
            const double square = radius * radius + ring * ring - 2 * radius * ring * cosine + blur;
            const double strength = mass[shell] / RING_POINTS / (square * sqrt(square));
            field.inward += strength * (radius - ring * cosine);
            field.stiffness += strength;
        }
    }
    return field;
}

/* Fills in the speeds that follow from the field alone, and the mean pull over each sphere. */
static void find_field(struct disc_profile *profile, const struct shells *shells, double softening,
                       struct radial_table *mean_inward) {
    for (int edge = 1; edge <= PROFILE_SHELLS; edge++) {
        const double radius = radius_at(edge);
        struct field in_disc = disc_field(shells->mass[PART_DISC], radius, softening);
        double potential = 0;
        for (int part = 0; part < PART_COUNT; part++) {
            const struct field field = sphere_field(shells->mass[part], radius, softening);
            potential += field.potential;
            mean_inward->at[edge] += field.inward;
            in_disc.inward += part == PART_DISC ? 0 : field.inward;
            in_disc.stiffness += part == PART_DISC ? 0 : field.stiffness;
        }
        profile->escape_speed.at[edge] = sqrt(-2 * potential);
        profile->circular_speed.at[edge] = sqrt(fmax(in_disc.inward * radius, 0));
        profile->vertical_dispersion.at[edge] = DISC_THICKNESS * sqrt(fmax(in_disc.stiffness, 0));
    }
}

/* The isotropic Jeans equation: pressure holds up the weight of everything farther out. */
static void support_sphere(struct radial_table *dispersion, enum galaxy_part part,
                           const struct radial_table *mean_inward) {
    double pressure = 0;
    for (int shell = PROFILE_SHELLS - 1; shell >= 0; shell--) {
        const double middle = radius_at(shell + 0.5), here = density(part, radius_at(shell));
        pressure += density(part, middle) * radial_table_value(mean_inward, middle) *
                    (radius_at(shell + 1) - radius_at(shell));
        dispersion->at[shell] = here > 0 ? sqrt(fmax(pressure, 0) / here) : 0;
    }
}

/* The radial dispersion that gives Toomre's Q, short of the centre, where Q loses its meaning. */
static void warm_disc(struct disc_profile *profile, double toomre_q, double central_density) {
    const double *speed = profile->circular_speed.at;
    for (int edge = 1; edge < PROFILE_SHELLS; edge++) {
        const double radius = radius_at(edge);
        const double slope = (speed[edge + 1] - speed[edge - 1]) /
                             (radius_at(edge + 1) - radius_at(edge - 1)) * radius / speed[edge];
        const double ratio = sqrt(fmin(fmax((1 + slope) / 2, 0.25), 1));
        const double kappa = 2 * ratio * speed[edge] / radius;
        const double wanted =
            toomre_q * TOOMRE_FACTOR * central_density * density(PART_DISC, radius) / kappa;
        profile->epicycle_ratio.at[edge] = ratio;
        profile->dispersion[PART_DISC].at[edge] = fmin(wanted, speed[edge] / 2);
    }
    profile->epicycle_ratio.at[0] = 1;
}

void disc_profile_make(struct disc_profile *profile, const struct disc_galaxy *model) {
    *profile = (struct disc_profile){0};
    struct shells shells;
    double density_factor[PART_COUNT];
    for (int part = 0; part < PART_COUNT; part++)
        density_factor[part] = lay_shells((enum galaxy_part)part, model->mass[part],
                                          shells.mass[part], &profile->bodies_within[part]);
    struct radial_table mean_inward = {0};
    find_field(profile, &shells, model->softening, &mean_inward);
    support_sphere(&profile->dispersion[PART_BULGE], PART_BULGE, &mean_inward);
    support_sphere(&profile->dispersion[PART_HALO], PART_HALO, &mean_inward);
    warm_disc(profile, model->toomre_q, density_factor[PART_DISC]);
}
