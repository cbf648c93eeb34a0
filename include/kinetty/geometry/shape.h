/* The one kind of solid that every engine knows. A shape lies in its own local coordinates, with
 * the centre of its bounds at the origin; a transform places it. */
#ifndef KINETTY_GEOMETRY_SHAPE_H
#define KINETTY_GEOMETRY_SHAPE_H

#include "kinetty/base/bounds.h"
#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/base/transform.h"
#include "kinetty/geometry/triangle_mesh.h"

enum shape_kind { SHAPE_SPHERE, SHAPE_BOX, SHAPE_CYLINDER, SHAPE_CAPSULE, SHAPE_MESH };

/* A value: copy it freely. What it points to belongs to the arena that built it. */
struct shape {
    enum shape_kind kind;
    vec3 half_size;                   /* of its bounds; x is the radius of a round shape */
    const struct triangle_mesh *mesh; /* of SHAPE_MESH: centred, and to be multiplied by `scale` */
    const struct mesh_distance *distance;
    float scale;
    const struct surface *surface; /* the mesh, for drawing */
};

/* For a density of 1. */
struct mass_properties {
    float volume;
    vec3 centroid;
    vec3 inertia[3]; /* the tensor's rows, about the centroid */
};

struct shape shape_sphere(float radius);
struct shape shape_box(vec3 size);
/* Both lie along z. A capsule's length is that of its straight part. */
struct shape shape_cylinder(float radius, float length);
struct shape shape_capsule(float radius, float length);

/* The mesh need not be closed, nor its triangles oriented alike. It is copied. Holes are capped;
 * a part that is flat, or whose holes exceed a third of its area, becomes a sheet a hundredth of
 * the mesh's size thick. Near the surface, distances are right to about 0.2% of that size. */
bool shape_from_mesh(struct shape *shape, const struct triangle_mesh *mesh, struct pool *pool,
                     struct arena *arena, struct error *error);

/* Of a mesh: the share of its surface that is caps, and how thick its walls are on average, which
 * is infinite for a bulky one. */
float shape_capped_share(const struct shape *shape);
float shape_wall_thickness(const struct shape *shape);

/* Letters of height 1 that stand in the x-z plane, to be read from -y. */
bool shape_from_text(struct shape *shape, const char *text, struct pool *pool, struct arena *arena,
                     struct error *error);

/* It shares a mesh's data, so it costs nothing. */
struct shape shape_scaled(const struct shape *shape, float factor);

/* Signed: negative inside. */
float shape_distance(const struct shape *shape, vec3 point);

/* The same, with the outward unit normal at the nearest point of the surface. */
float shape_distance_and_normal(const struct shape *shape, vec3 point, vec3 *normal);

/* How far along the ray it first meets the surface; infinity for a miss. */
float shape_raycast(const struct shape *shape, struct ray ray);

/* The box along the world's axes that holds the placed shape. */
struct bounds shape_bounds(const struct shape *shape, const struct transform *transform);

struct mass_properties shape_mass_properties(const struct shape *shape);

#endif
