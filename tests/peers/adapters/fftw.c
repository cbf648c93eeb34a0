/* Cosine transforms on all three axes turn the equation into one division for each mode. */
#include "peers/adapters.h"
#include "peers/race.h"

#include <fftw3.h>
#include <math.h>
#include <string.h>

struct fftw_box {
    size_t cells;
    float *right, *spectrum, *solution;
    float *gain; /* for each mode; it also undoes the transforms' scale */
    fftwf_plan analysis, synthesis;
};

static float gain_of(const int size[3], size_t mode) {
    double eigenvalue = 0, scale = 1;
    for (int axis = 0; axis < 3; axis++) {
        const size_t length = (size_t)size[axis];
        eigenvalue += 2 - 2 * cos(PI * (double)(mode % length) / (double)length);
        scale *= 2 * (double)length;
        mode /= length;
    }
    return eigenvalue > 0 ? (float)(1 / (eigenvalue * scale)) : 0;
}

static fftwf_plan plan(const int size[3], float *from, float *to, fftwf_r2r_kind kind) {
    return fftwf_plan_r2r_3d(size[2], size[1], size[0], from, to, kind, kind, kind, FFTW_PATIENT);
}

struct fftw_box *fftw_box_create(const int size[3], const float *right) {
    struct fftw_box *box = RACE_NEW(struct fftw_box, 1);
    box->cells = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    box->right = RACE_NEW(float, box->cells);
    box->spectrum = RACE_NEW(float, box->cells);
    box->solution = RACE_NEW(float, box->cells);
    box->gain = RACE_NEW(float, box->cells);
    fftwf_set_timelimit(10);
    box->analysis = plan(size, box->right, box->spectrum, FFTW_REDFT10);
    box->synthesis = plan(size, box->spectrum, box->solution, FFTW_REDFT01);
    memcpy(box->right, right, box->cells * sizeof *right); /* planning writes over the arrays */
    for (size_t mode = 0; mode < box->cells; mode++)
        box->gain[mode] = gain_of(size, mode);
    return box;
}

void fftw_box_solve(void *state) {
    const struct fftw_box *box = state;
    fftwf_execute(box->analysis);
    for (size_t mode = 0; mode < box->cells; mode++)
        box->spectrum[mode] *= box->gain[mode];
    fftwf_execute(box->synthesis);
}

const float *fftw_box_solution(const struct fftw_box *box) {
    return box->solution;
}

const char *fftw_box_version(void) {
    return fftwf_version + strlen("fftw-");
}
