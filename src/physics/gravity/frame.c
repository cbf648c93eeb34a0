#include "frame.h"

#include <math.h>

enum { SAMPLES = 15, GRAIN = 8192 };
enum { TOTAL_MASS, TOTAL_DISTANCE, TOTAL_COUNT };

struct frame_survey {
    struct gravity_bodies bodies;
    const double *origin;
};

struct gravity_frame frame_unscaled(const struct gravity_settings *settings) {
    return (struct gravity_frame){
        .per_length = 1,
        .per_mass = 1,
        .acceleration_unit = settings->g,
        .energy_unit = settings->g,
        .softening_square =
            fmax(settings->softening * settings->softening, FRAME_MIN_DOUBLE_SQUARE)};
}

static double median(double *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const double value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
    return values[count / 2];
}

static double distance_from(const double origin[3], const struct gravity_bodies *bodies, size_t i) {
    return fabs(bodies->x[i] - origin[0]) + fabs(bodies->y[i] - origin[1]) +
           fabs(bodies->z[i] - origin[2]);
}

/* Finds the middle of the bodies, and returns their usual distance from it. These are medians of a
 * sample, as a single escaper would carry off a mean or a bounding box. */
static double locate_bulk(const struct gravity_bodies *bodies, double origin[3]) {
    const double *const axes[3] = {bodies->x, bodies->y, bodies->z};
    const size_t count = min_size(bodies->count, SAMPLES);
    const size_t stride = bodies->count / count, first = (bodies->count - (count - 1) * stride) / 2;
    double values[SAMPLES] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            values[i] = axes[axis][first + i * stride];
        origin[axis] = median(values, count);
    }
    for (size_t i = 0; i < count; i++)
        values[i] = distance_from(origin, bodies, first + i * stride);
    return median(values, count);
}

static void add_up(void *context, struct pool_chunk chunk, double *totals) {
    const struct frame_survey *survey = context;
    double mass = 0, distance = 0;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        mass += fabs(survey->bodies.mass[i]);
        distance += distance_from(survey->origin, &survey->bodies, i);
    }
    totals[TOTAL_MASS] = mass;
    totals[TOTAL_DISTANCE] = distance;
}

/* Scaling by a power of two rounds nothing. Zero gives 1. */
static double power_of_two_above(double value) {
    int exponent = 0;
    frexp(value, &exponent);
    return ldexp(1, exponent);
}

bool frame_fit(struct gravity_frame *frame, struct pool *pool,
               const struct gravity_settings *settings, struct gravity_bodies bodies) {
    const double usual = locate_bulk(&bodies, frame->origin);
    struct frame_survey survey = {bodies, frame->origin};
    double totals[TOTAL_COUNT];
    pool_sum(pool, bodies.count, GRAIN, add_up, &survey, totals, TOTAL_COUNT);
    if (!isfinite(totals[TOTAL_MASS] + totals[TOTAL_DISTANCE]))
        return false;
    const double size = usual > 0 ? usual : totals[TOTAL_DISTANCE] / (double)bodies.count;
    const double mass = power_of_two_above(totals[TOTAL_MASS]);
    frame->per_length = 1 / power_of_two_above(fmax(size, settings->softening));
    frame->per_mass = 1 / mass;
    frame->acceleration_unit = settings->g * mass * frame->per_length * frame->per_length;
    frame->energy_unit = settings->g * mass * frame->per_length * mass;
    const double softening = settings->softening * frame->per_length;
    frame->softening_square = fmax(softening * softening, FRAME_MIN_SQUARE);
    return true;
}

void frame_convert(const struct gravity_job *job, size_t begin, size_t end, float *const to[4]) {
    const double *const axes[3] = {job->bodies.x, job->bodies.y, job->bodies.z};
    const struct gravity_frame frame = job->frame;
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = begin; i < end; i++) {
            const float place = (float)((axes[axis][i] - frame.origin[axis]) * frame.per_length);
            to[axis][i] = clamp_float(place, -FRAME_REACH, FRAME_REACH);
        }
    for (size_t i = begin; i < end; i++)
        to[3][i] = (float)(job->bodies.mass[i] * frame.per_mass);
}
