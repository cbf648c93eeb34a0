/* Links. Soft ones are explicit forces. The others are rows of constraints, in groups that share
 * free bodies; a group's rows are solved together. */
#ifndef KINETTY_RIGID_LINKS_H
#define KINETTY_RIGID_LINKS_H

#include "pose.h"

#include "kinetty/physics/rigid.h"

enum { MAX_LINK_ROWS = 6 };

struct rigid;
struct substep;

struct link {
    struct rigid_link definition;
    dvec arm[2];    /* local, from each centre of mass */
    dvec axis;      /* of a hinge, local to the first body */
    dvec across[2]; /* at right angles to it, local to the second */
    double length;
    double stiffness; /* a rigid link's is large, and that of a bar of one section */
    bool soft;
    bool spacer; /* a rod between centres */
    /* The rows that hold a position come first, and then those that hold a spin. */
    uint32_t first_row, position_rows, rows;
    dvec impulse; /* so far in this step: along the link in x, or a joint's vector */
};

struct link_row {
    dvec linear, angular[2]; /* the Jacobian; the first body takes -linear */
    dvec response[2];        /* the spin that a unit impulse gives */
    double error;            /* as the sub-step begins */
    double bias, curvature;  /* speeds that add to the Jacobian's */
    double softness, mobility;
    double impulse, low, high;
    double force; /* of the last sub-step */
    uint32_t body[2];
    bool active;     /* it is not at a bound */
    bool shortening; /* a rigid rope that was too long as the sub-step began */
};

struct link_group {
    uint32_t first_link, link_count; /* in `order` */
    uint32_t first_row, row_count;
    bool direct; /* else its factors would be too large, and Gauss-Seidel solves it */
    float work;  /* of a sub-step, in units of one body's */
};

/* A symmetric matrix that stores each row from its first nonzero column to the diagonal. */
struct skyline {
    uint32_t *first_column;
    size_t *start; /* entry (i, j) is values[start[i] + j - first_column[i]] */
    double *values;
};

struct links {
    struct link *items;
    size_t count;
    float *force;
    uint8_t *broken;
    uint32_t *body_start, *body_links; /* each body's links */
    uint32_t *order;                   /* the links with rows by group, and then the soft ones */
    size_t soft_start;
    struct link_group *groups;
    size_t group_count;
    struct link_row *rows;
    struct skyline matrix;
    double *residual;
    float spring_frequency; /* a bound on that of the soft links' fastest mode, in rad/s */
};

/* Sub-steps a second. */
struct link_demand {
    float accurate_rate;
    float spring_rate, tension_rate; /* below these it is unstable */
    float work;
};

static inline bool link_is_joint(const struct link *link) {
    return link->definition.kind == RIGID_BALL || link->definition.kind == RIGID_HINGE;
}

/* link_setup.c: a failure shows in the arena */
void links_create(struct links *links, const struct rigid_definition *definition,
                  struct arena *arena);

/* Finds what follows from the masses, which may change between steps. */
void links_weigh(struct links *links, struct body_list bodies);

/* links.c */
bool link_holds(const struct rigid *rigid, size_t link);
bool link_is_active(const struct rigid *rigid, size_t link);
bool links_prevent_contact(const struct rigid *rigid, uint32_t a, uint32_t b);
struct link_demand links_demand(const struct rigid *rigid);
void links_apply_springs(struct rigid *rigid, float dt);
void links_finish_step(struct rigid *rigid);

/* link_rows.c */
/* From the first end to the second. Fills in the arms, in world space. */
dvec link_span(const struct link *link, const struct rigid_pose poses[2], dvec arms[2]);
void link_prepare_rows(struct rigid *rigid, size_t index, struct substep substep);
/* What the Jacobian misses of the errors' change, if the bodies drift as they now move. */
void link_update_curvature(struct rigid *rigid, size_t index, double h);
double row_speed(const struct rigid *rigid, const struct link_row *row);
void row_add_impulse(struct rigid *rigid, struct link_row *row, double impulse);

/* link_solver.c */
void links_solve(struct rigid *rigid, struct substep substep);
/* After contacts have pushed. Else the bodies would drift apart, and the next sub-step would pull
 * them back so fast that a loaded wheel hops. */
void links_solve_again(struct rigid *rigid, struct substep substep);

/* skyline.c: both work on the block of rows [begin, end) */
void skyline_factor(const struct skyline *matrix, uint32_t begin, uint32_t end);
void skyline_solve(const struct skyline *matrix, uint32_t begin, uint32_t end, double *vector);

static inline double *skyline_at(const struct skyline *matrix, uint32_t row, uint32_t column) {
    return &matrix->values[matrix->start[row] + column - matrix->first_column[row]];
}

#endif
