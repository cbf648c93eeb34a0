/* Our own algorithm, with FFTW's transforms: cosine transforms on x and y leave one tridiagonal
 * system along z for each mode, and Thomas's algorithm solves a whole plane of them at a time. */
#include "peers/adapters.h"
#include "peers/race.h"

#include <fftw3.h>
#include <math.h>
#include <string.h>

struct fftw_box {
    size_t plane, layers;
    float scale; /* undoes that of the transforms */
    float *right, *spectrum, *solution;
    float *inverse_pivot;
    fftwf_plan analysis, synthesis;
};

static void factor(const struct fftw_box *box, const int size[3], size_t mode) {
    const size_t along_x = mode % (size_t)size[0], along_y = mode / (size_t)size[0];
    const double eigenvalue =
        4 - 2 * cos(PI * (double)along_x / size[0]) - 2 * cos(PI * (double)along_y / size[1]);
    double inverse = 0;
    for (size_t layer = 0; layer < box->layers; layer++) {
        const bool last = layer + 1 == box->layers;
        const double pivot = eigenvalue + (layer > 0) + !last - inverse;
        inverse = mode == 0 && last ? 0 : 1 / pivot; /* the constant is free */
        box->inverse_pivot[layer * box->plane + mode] = (float)inverse;
    }
}

static fftwf_plan plan(const int size[3], float *from, float *to, fftwf_r2r_kind kind) {
    const int plane = size[0] * size[1];
    return fftwf_plan_many_r2r(2, (const int[]){size[1], size[0]}, size[2], from, NULL, 1, plane,
                               to, NULL, 1, plane, (const fftwf_r2r_kind[]){kind, kind},
                               FFTW_PATIENT);
}

struct fftw_box *fftw_box_create(const int size[3], const float *right) {
    struct fftw_box *box = RACE_NEW(struct fftw_box, 1);
    box->plane = (size_t)size[0] * (size_t)size[1];
    box->layers = (size_t)size[2];
    box->scale = 1 / (4 * (float)box->plane);
    const size_t cells = box->plane * box->layers;
    box->right = RACE_NEW(float, cells);
    box->spectrum = RACE_NEW(float, cells);
    box->solution = RACE_NEW(float, cells);
    box->inverse_pivot = RACE_NEW(float, cells);
    fftwf_set_timelimit(10);
    box->analysis = plan(size, box->right, box->spectrum, FFTW_REDFT10);
    box->synthesis = plan(size, box->spectrum, box->solution, FFTW_REDFT01);
    memcpy(box->right, right, cells * sizeof *right); /* planning writes over the arrays */
    for (size_t mode = 0; mode < box->plane; mode++)
        factor(box, size, mode);
    return box;
}

static void solve_along_z(const struct fftw_box *box) {
    const size_t plane = box->plane, cells = plane * box->layers;
    const float scale = box->scale, *restrict inverse_pivot = box->inverse_pivot;
    float *restrict value = box->spectrum;
    for (size_t i = 0; i < plane; i++)
        value[i] *= scale * inverse_pivot[i];
    for (size_t i = plane; i < cells; i++)
        value[i] = (scale * value[i] + value[i - plane]) * inverse_pivot[i];
    for (size_t first = cells - plane; first > 0; first -= plane)
        for (size_t i = first - plane; i < first; i++)
            value[i] += inverse_pivot[i] * value[i + plane];
}

void fftw_box_solve(void *state) {
    const struct fftw_box *box = state;
    fftwf_execute(box->analysis);
    solve_along_z(box);
    fftwf_execute(box->synthesis);
}

const float *fftw_box_solution(const struct fftw_box *box) {
    return box->solution;
}

const char *fftw_box_version(void) {
    return fftwf_version + strlen("fftw-");
}
