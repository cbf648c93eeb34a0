#include "kinetty/render/picture.h"
#include "kinetty/sim/run.h"
#include "support/bench.h"
#include "support/check.h"
#include "support/snapshot.h"

#include <sys/socket.h>
#include <unistd.h>

enum { MILLION = 1000000, MAX_BALLS = 20000, COLUMNS = 94, ROWS = 39 };

/* The targets are in seconds, on a machine whose yardstick takes this long. */
#define YARDSTICK 0.065

struct viewing {
    struct snapshot snapshot;
    char path[32];
    const char *paths[1];
    struct pool *pool;
    struct run *run;
    struct display_list list;
    struct canvas canvas;
    struct cell_grid grid;
    struct camera camera;
    bool as_map;
};

static void turn(void *state) {
    struct viewing *viewing = state;
    const struct style style = {.glyphs = GLYPHS_MIXED, .colors = COLORS_TRUE, .cell_aspect = 2};
    viewing->camera.yaw += 5;
    require(picture_paint(&viewing->canvas, picture_shape(&style, COLUMNS, ROWS), &viewing->list,
                          viewing->camera, viewing->list.framing) &&
            cell_grid_reset(&viewing->grid, COLUMNS, ROWS));
    picture_to_cells(&viewing->canvas, &style, &viewing->grid);
}

/* From the file's name to the cells of its first picture. */
static void open_and_show(void *state) {
    struct viewing *viewing = state;
    struct error error;
    struct run_request request;
    require_done(run_request_parse("view", 1, &request, &error), &error);
    request.input = (struct scene_input){viewing->paths, 1};
    require_done(!viewing->as_map ||
                     param_assign(request.scene->params, &request.params, "style=column", &error),
                 &error);
    run_destroy(viewing->run);
    viewing->run = run_create(&request, viewing->pool, NULL, &error);
    require_done(viewing->run, &error);
    run_draw(viewing->run, &viewing->list);
    turn(viewing);
}

/* A child writes the file, so that its memory does not count, and removes it when we end. */
static void *prepare(struct snapshot snapshot, struct pool *pool) {
    static struct viewing viewing;
    viewing = (struct viewing){snapshot,
                               "/tmp/kinetty-bench-XXXXXX",
                               {viewing.path},
                               pool,
                               .camera = {.pitch = 25, .zoom = 1}};
    FILE *file = fdopen(mkstemp(viewing.path), "wb");
    int ends[2];
    char byte = 0;
    require(file && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    if (fork() == 0) {
        close(ends[0]);
        snapshot_write(&snapshot, file);
        const bool served =
            fclose(file) == 0 && write(ends[1], &byte, 1) == 1 && read(ends[1], &byte, 1) == 0;
        _exit(unlink(viewing.path) != 0 || !served);
    }
    close(ends[1]);
    require(fclose(file) == 0 && read(ends[0], &byte, 1) == 1);
    return &viewing;
}

static void *prepare_gadget(int scale, struct pool *pool) {
    return prepare(
        (struct snapshot){AS_GADGET_2, 2, (size_t)scale * MILLION, .single_precision = true}, pool);
}

static void *prepare_csv(int scale, struct pool *pool) {
    return prepare((struct snapshot){AS_CSV, 1, (size_t)scale * MILLION}, pool);
}

static void *prepare_lammps(int scale, struct pool *pool) {
    return prepare((struct snapshot){AS_LAMMPS, 1, (size_t)scale * MILLION / 40}, pool);
}

static void *prepare_turning(int scale, struct pool *pool) {
    void *viewing = prepare_gadget(scale, pool);
    open_and_show(viewing);
    return viewing;
}

#if KINETTY_HAS_HDF5
static void *prepare_hdf5(int scale, struct pool *pool) {
    return prepare(
        (struct snapshot){AS_HDF5, 2, (size_t)scale * 10 * MILLION, .single_precision = true},
        pool);
}
#endif

static void *prepare_map(int scale, struct pool *pool) {
    struct viewing *viewing = prepare_gadget(scale, pool);
    viewing->as_map = viewing->camera.orthographic = true;
    open_and_show(viewing);
    return viewing;
}

/* A change of a parameter makes it find the smoothing lengths again. */
static void smooth_and_map(void *state) {
    struct viewing *viewing = state;
    struct error error;
    const struct param_table table = viewing->run->scene->params;
    const size_t row = (size_t)param_find(table, "size", &error);
    run_set_param(viewing->run, row, 3 - viewing->run->context.params.value[row]);
    run_draw(viewing->run, &viewing->list);
    turn(viewing);
}

static void *prepare_balls(int scale, struct pool *pool) {
    void *viewing = prepare((struct snapshot){AS_LAMMPS, 1, (size_t)scale * MAX_BALLS}, pool);
    open_and_show(viewing);
    return viewing;
}

static bool check(void *state, char text[BENCH_TEXT_SIZE]) {
    struct viewing *viewing = state;
    const struct scene *scene = viewing->run->scene;
    struct error error;
    require_done(run_measure(viewing->run, &error), &error);
    double mass = 0;
    for (size_t row = 0; row < viewing->snapshot.count; row++)
        mass += snapshot_value(&viewing->snapshot, row, COLUMN_MASS);
    const int metric = name_list_find(NAME_LIST(scene->metrics, scene->metric_count), "mass");
    const double miss = fabs(viewing->run->readings.value[metric] / mass - 1);
    snprintf(text, BENCH_TEXT_SIZE, "total mass within %.0e", miss);
    return miss < 1e-11 &&
           cell_grid_at(&viewing->grid, COLUMNS / 2, ROWS / 2)->background != CELL_DEFAULT;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"View: open and show GADGET, 1,000,000 bodies", 1 / YARDSTICK, prepare_gadget,
         open_and_show, check, .serial = true, .scalar = true, .fixed_size = true},
        {"View: open and show CSV of 17 digits, 1,000,000 bodies", 3 / YARDSTICK, prepare_csv,
         open_and_show, check, .serial = true, .scalar = true, .fixed_size = true},
        {"View: open and show a LAMMPS dump, 25,000 atoms", 0, prepare_lammps, open_and_show, check,
         .serial = true, .scalar = true},
        {"View: turn 1,000,000 bodies", 1 / (20 * YARDSTICK), prepare_turning, turn, check,
         .serial = true, .scalar = true, .fixed_size = true},
#if KINETTY_HAS_HDF5
        {"View: open and show HDF5, 10,000,000 bodies", 5 / YARDSTICK, prepare_hdf5, open_and_show,
         check, .serial = true, .scalar = true, .fixed_size = true},
#endif
        {"View: column map of 1,000,000 bodies, smoothing lengths included", 3, prepare_map,
         smooth_and_map, check, .serial = true, .scalar = true, .fixed_size = true},
        {"View: turn that map", 1 / (20 * YARDSTICK), prepare_map, turn, check, .serial = true,
         .scalar = true, .fixed_size = true},
        {"View: turn 20,000 atoms as balls", 1 / (20 * YARDSTICK), prepare_balls, turn, check,
         .serial = true, .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
