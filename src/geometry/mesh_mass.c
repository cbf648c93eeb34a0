#include "mesh_distance.h"

/* The integrals over the volume of 1, x, y, z, xx, yy, zz, yz, zx and xy. */
enum { MOMENT_FIRST = 1, MOMENT_SQUARE = 4, MOMENT_PRODUCT = 7, MOMENT_COUNT = 10 };
enum { COLUMNS = 128, MAX_CROSSINGS = 256 };

static void add_point(double *moments, vec3 at, double weight) {
    const double p[3] = {at.x, at.y, at.z};
    moments[0] += weight;
    for (int i = 0; i < 3; i++) {
        moments[MOMENT_FIRST + i] += weight * p[i];
        moments[MOMENT_SQUARE + i] += weight * p[i] * p[i];
        moments[MOMENT_PRODUCT + i] += weight * p[(i + 1) % 3] * p[(i + 2) % 3];
    }
}

/* A quadrature that is exact for quadratics on a segment, a triangle or a tetrahedron. */
static void add_simplex(double *moments, const vec3 *corners, int count, double measure) {
    vec3 centroid = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        add_point(moments, corners[i], measure / (count * (count + 1)));
        centroid = vec3_add_scaled(centroid, corners[i], 1 / (float)count);
    }
    add_point(moments, centroid, measure * count / (count + 1));
}

struct column {
    struct {
        float z;
        int sign;
    } crossings[MAX_CROSSINGS]; /* from the top down */
    int count;
};

static void insert_crossing(void *context, float z, int sign) {
    struct column *column = context;
    int at = column->count++;
    if (at >= MAX_CROSSINGS)
        return;
    for (; at > 0 && column->crossings[at - 1].z < z; at--)
        column->crossings[at] = column->crossings[at - 1];
    column->crossings[at].z = z;
    column->crossings[at].sign = sign;
}

struct overlap_scan {
    const struct bvh *solid;
    vec3 half_size;
};

/* The tetrahedra count a point as often as its winding number says. This takes off the excess. */
static void subtract_overlaps(void *context, struct pool_chunk chunk, double *moments) {
    const struct overlap_scan *scan = context;
    const vec3 half = scan->half_size, cell = vec3_scale(half, 2.0F / COLUMNS);
    for (size_t n = chunk.begin; n < chunk.end; n++) {
        const size_t row = n / COLUMNS;
        const float x = ((float)(n % COLUMNS) + 0.5F) * cell.x - half.x,
                    y = ((float)row + 0.5F) * cell.y - half.y;
        struct column column;
        column.count = 0;
        bvh_visit_above(scan->solid, (vec3){x, y, -INFINITY}, insert_crossing, &column);
        int winding = 0;
        for (int i = 0; i + 1 < column.count && column.count <= MAX_CROSSINGS; i++) {
            winding += column.crossings[i].sign;
            const vec3 ends[2] = {{x, y, column.crossings[i].z}, {x, y, column.crossings[i + 1].z}};
            add_simplex(moments, ends, 2,
                        ((winding != 0) - winding) * (double)cell.x * cell.y *
                            (ends[0].z - ends[1].z));
        }
    }
}

static vec3 twice_area(const vec3 corner[3]) {
    return vec3_cross(vec3_sub(corner[1], corner[0]), vec3_sub(corner[2], corner[0]));
}

struct mass_properties mesh_mass_properties(const struct mesh_distance *mesh, vec3 half_size,
                                            struct pool *pool) {
    double m[MOMENT_COUNT];
    struct overlap_scan scan = {&mesh->solid, half_size};
    pool_sum(pool, (size_t)COLUMNS * COLUMNS, COLUMNS, subtract_overlaps, &scan, m, MOMENT_COUNT);
    for (size_t i = 0; i < mesh->solid.face_count; i++) {
        const vec3 *at = mesh->solid.faces[i].corner, tetrahedron[4] = {at[0], at[1], at[2]};
        add_simplex(m, tetrahedron, 4, vec3_dot(twice_area(at), at[0]) / 6.0);
    }
    for (size_t i = 0; i < mesh->sheets.face_count; i++) {
        const vec3 *at = mesh->sheets.faces[i].corner;
        add_simplex(m, at, 3, (double)vec3_length(twice_area(at)) * mesh->sheet_depth);
    }
    double c[3], square[3], product[3];
    for (int i = 0; i < 3; i++)
        c[i] = m[MOMENT_FIRST + i] / m[0];
    for (int i = 0; i < 3; i++) {
        square[i] = m[MOMENT_SQUARE + i] - m[0] * c[i] * c[i];
        product[i] = m[0] * c[(i + 1) % 3] * c[(i + 2) % 3] - m[MOMENT_PRODUCT + i];
    }
    return (struct mass_properties){
        (float)m[0],
        {(float)c[0], (float)c[1], (float)c[2]},
        {{(float)(square[1] + square[2]), (float)product[2], (float)product[1]},
         {(float)product[2], (float)(square[2] + square[0]), (float)product[0]},
         {(float)product[1], (float)product[0], (float)(square[0] + square[1])}}};
}
