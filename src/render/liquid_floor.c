/* The tank's tiled bottom, and the light that the waves gather on it. */
#include "liquid_view.h"

static const float TILE_CONTRAST = 0.22F, TILE_SHARPNESS = 12, CAUSTIC_CONTRAST = 0.2F;

/* From the surface's curvature, in inverse spacings, to the strength of a crest. */
static const float CREST_GAIN = 0.7F, MIN_RELIEF = 0.08F;

static float top_of_column(const struct liquid_view *view, const float *column) {
    const struct liquid_lattice *lattice = &view->liquid->lattice;
    const ptrdiff_t layer = (ptrdiff_t)lattice->nx * lattice->ny;
    int k = (int)clamp_float(view->tank_low.z + 1, 0, (float)lattice->nz - 1);
    if (!(column[k * layer] < 0))
        return view->tank_low.z;
    for (; k + 1 < lattice->nz; k++) {
        const float here = column[k * layer], above = column[(k + 1) * layer];
        if (above >= 0)
            return (float)k + here / (here - above);
    }
    return view->tank_high.z;
}

/* A curved surface is a lens: to first order, the light under it goes with the Laplacian. This one
 * compares a small cross with a wide ring, so that it passes over bumps of a single sample. */
static float crest_at(const struct liquid_view *view, const struct liquid_column *columns, int i,
                      int j) {
    static const struct {
        int x, y;
        float weight;
    } TAPS[] = {{0, 0, 2},    {1, 0, 1.5F}, {0, 1, 1.5F}, {-1, 0, 1.5F}, {0, -1, 1.5F},
                {3, 0, -1},   {2, 2, -1},   {0, 3, -1},   {-2, 2, -1},   {-3, 0, -1},
                {-2, -2, -1}, {0, -3, -1},  {2, -2, -1}};
    const int nx = view->liquid->lattice.nx, ny = view->liquid->lattice.ny;
    float bulge = 0;
    for (size_t n = 0; n < COUNT_OF(TAPS); n++) {
        const int x = clamp_int(i + TAPS[n].x, 0, nx - 1), y = clamp_int(j + TAPS[n].y, 0, ny - 1);
        bulge += TAPS[n].weight * columns[y * nx + x].top;
    }
    bulge *= CREST_GAIN * (MIN_RELIEF + view->liquid->style.relief);
    return bulge / (1 + fabsf(bulge));
}

const struct liquid_column *liquid_survey(const struct liquid_view *view, struct scratch *scratch) {
    const int nx = view->liquid->lattice.nx, ny = view->liquid->lattice.ny;
    struct liquid_column *columns =
        SCRATCH_NEW(scratch, struct liquid_column, (size_t)nx * (size_t)ny);
    if (!columns)
        return NULL;
    for (int n = 0; n < nx * ny; n++)
        columns[n].top = top_of_column(view, view->liquid->distance + n);
    for (int j = 0; j < ny; j++)
        for (int i = 0; i < nx; i++)
            columns[j * nx + i].crest = crest_at(view, columns, i, j);
    return columns;
}

static struct liquid_column between(struct liquid_column a, struct liquid_column b, float t) {
    return (struct liquid_column){lerp(a.top, b.top, t), lerp(a.crest, b.crest, t)};
}

struct liquid_column liquid_column_at(const struct liquid_view *view, vec3 point) {
    const struct liquid_lattice *lattice = &view->liquid->lattice;
    const float x = clamp_float(point.x, 0, (float)lattice->nx - 1.001F);
    const float y = clamp_float(point.y, 0, (float)lattice->ny - 1.001F);
    const int i = (int)x, j = (int)y;
    const struct liquid_column *near = &view->columns[j * lattice->nx + i],
                               *far = near + lattice->nx;
    return between(between(near[0], near[1], x - (float)i), between(far[0], far[1], x - (float)i),
                   y - (float)j);
}

/* Folds a line back and forth into 0 to 1. */
static float folded(float position) {
    const float half = min_float(fabsf(position), 1e6F) / 2;
    return 1 - fabsf(2 * (half - (float)(int)half) - 1);
}

static float mirrored(float position, float low, float high) {
    return lerp(low, high, folded((position - low) / (high - low)));
}

static float stripes(float tiles) {
    return clamp_float((folded(tiles + 0.5F) - 0.5F) * TILE_SHARPNESS, -1, 1);
}

float liquid_tiles(const struct liquid_view *view, vec3 point) {
    point.x = mirrored(point.x, view->tank_low.x, view->tank_high.x);
    point.y = mirrored(point.y, view->tank_low.y, view->tank_high.y);
    const vec3 tiles = vec3_scale(vec3_sub(point, view->tank_low), view->per_tile);
    return (1 + TILE_CONTRAST * stripes(tiles.x) * stripes(tiles.y)) *
           (1 + CAUSTIC_CONTRAST * liquid_column_at(view, point).crest);
}
