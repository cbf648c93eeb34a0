/* Schaefer and Turek's periodic case 2D-2, from its start until the wake has shed a few vortices.
 * Both grids have about 15 cells across the cylinder; much coarser, neither keeps the bounds. */
#include "race.h"

#include "support/files.h"
#include "support/program.h"
#include "support/trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { OUR_CELLS = 330 };

static const double END = 2.5; /* as in cylinder.gfs */
static const double STROUHAL = 0.3, PEAK_DRAG = 3.23, STROUHAL_BOUND = 0.03, DRAG_BOUND = 0.05;
static const double DIAMETER = 0.1, PER_FORCE = 20; /* to a coefficient */
static const double SWING = 0.15; /* of the lift coefficient; less than this is noise */

/* Follows the lift from one rise through zero to the next. */
struct wake {
    double time, lift, lowest_lift;
    double crossed, peak_drag;
    double error; /* of the last whole period, as a share of the bounds */
};

static void follow(struct wake *wake, double time, double drag, double lift) {
    if (wake->lowest_lift < -SWING && lift >= 0) {
        const double crossed = time - (time - wake->time) * lift / (lift - wake->lift);
        wake->error =
            fmax(fabs(DIAMETER / (crossed - wake->crossed) / STROUHAL - 1) / STROUHAL_BOUND,
                 fabs(wake->peak_drag / PEAK_DRAG - 1) / DRAG_BOUND);
        wake->crossed = crossed;
        wake->peak_drag = wake->lowest_lift = 0;
    }
    wake->time = time;
    wake->lift = lift;
    wake->lowest_lift = fmin(wake->lowest_lift, lift);
    wake->peak_drag = fmax(wake->peak_drag, drag);
}

static void run_ours(void *state) {
    struct run *run =
        trial_start((struct trial){"src/scenes/worlds/validation/cylinder-in-channel.yaml",
                                   formatted("cells=%d dt=0.005", OUR_CELLS)});
    while (run->context.time < END) {
        trial_steps(run, 1);
        follow(state, run->context.time, PER_FORCE * trial_metric(run, "cylinder_fx"),
               PER_FORCE * trial_metric(run, "cylinder_fz"));
    }
    trial_end(run);
}

static double children_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* A line holds the time, the force of the pressure, that of viscosity, and then their moments. */
static struct lap run_gerris(void) {
    const double start = children_seconds();
    /* Alone, Open MPI would look for a daemon that its library's package lacks. */
    const struct outcome outcome =
        shell_run("OMPI_MCA_ess_singleton_isolated=1 gerris2D tests/peers/cylinder.gfs");
    struct wake wake = {.error = INFINITY};
    if (outcome.status != 0)
        fputs(outcome.err, stderr);
    for (const char *line = outcome.out; line; line = strchr(line + 1, '\n')) {
        char *rest = (char *)line;
        double field[6];
        for (size_t i = 0; i < COUNT_OF(field); i++)
            field[i] = strtod(rest, &rest);
        if (rest != line)
            follow(&wake, field[0], PER_FORCE * (field[1] + field[4]),
                   PER_FORCE * (field[2] + field[5]));
    }
    return (struct lap){children_seconds() - start, wake.error};
}

bool race_cylinder(struct pool *pool) {
    (void)pool;
    struct wake wake = {.error = INFINITY};
    const double seconds = race_time_once(run_ours, &wake);
    return race_report(&(struct race){"Cylinder 2D-2, the first 2.5 s",
                                      "Gerris, double, adaptive to level 6",
                                      "Strouhal number over 3%, or peak drag over 5%",
                                      1,
                                      {seconds, wake.error},
                                      run_gerris()});
}
