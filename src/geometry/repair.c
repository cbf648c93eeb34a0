#include "repair.h"

#include "kinetty/base/array.h"
#include "kinetty/base/union_find.h"
#include "topology.h"

#include <stdlib.h>
#include <string.h>

/* Holes are capped up to this share of a part's area: a box without a base is a solid, and a
 * hemisphere is a bowl. */
static const double MAX_HOLE_SHARE = 1.0 / 3;

static uint32_t *sets_create(size_t count, struct arena *arena) {
    uint32_t *parent = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; parent && i < count; i++)
        parent[i] = i;
    return parent;
}

static void flip(struct triangle *triangle) {
    *triangle = (struct triangle){{triangle->corner[0], triangle->corner[2], triangle->corner[1]}};
}

struct edge_use {
    int count, net; /* net counts those that run as the first does, less the others */
};

struct hole {
    vec3 area;
    float edges, fan_area;
    uint32_t apex; /* of its cap */
};

/* The triangles that hang together by vertices. */
struct part {
    double area, hole_area, volume;
    vec3 low, high;
    bool was_mixed, is_sheet, is_reversed;
};

struct repair {
    struct triangle_mesh *mesh;
    struct triangle_mesh capped; /* the caps follow the mesh's own triangles */
    ARRAY(struct triangle) caps; /* one on each boundary edge, with its apex last */
    uint32_t *part_of;           /* by vertex */
    struct part *parts;
    size_t part_count;
    struct arena *arena;
};

static struct part *part_at(const struct repair *repair, struct triangle triangle) {
    return &repair->parts[repair->part_of[triangle.corner[0]]];
}

static bool find_parts(struct repair *repair) {
    const struct triangle_mesh *mesh = repair->mesh;
    uint32_t *sets = sets_create(mesh->vertex_count, repair->arena);
    repair->part_of = ARENA_NEW(repair->arena, uint32_t, mesh->vertex_count);
    if (repair->arena->failed)
        return false;
    for (size_t edge = 0; edge < 3 * mesh->triangle_count; edge++)
        union_find_join(sets, half_edge_from(mesh, edge), half_edge_to(mesh, edge));
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        repair->part_of[v] = sets[v] == v ? (uint32_t)repair->part_count++
                                          : repair->part_of[union_find_root(sets, v)];
    repair->parts = ARENA_NEW(repair->arena, struct part, repair->part_count);
    for (uint32_t v = 0; repair->parts && v < mesh->vertex_count; v++) {
        struct part *part = &repair->parts[repair->part_of[v]];
        const vec3 at = mesh->vertices[v];
        part->low = sets[v] == v ? at : vec3_min(part->low, at);
        part->high = sets[v] == v ? at : vec3_max(part->high, at);
    }
    return repair->parts;
}

/* Set 2 t is triangle t as it is, and 2 t + 1 is it flipped. Neighbours that agree are joined,
 * and of the two sets that a patch then forms, the one with more unflipped area wins.
 * The edges that are then left without an opposite are the rims of holes. */
static bool orient_patches(struct repair *repair) {
    struct triangle_mesh *mesh = repair->mesh;
    const size_t count = mesh->triangle_count;
    uint32_t *first = mesh_first_half_edges(mesh, repair->arena);
    struct edge_use *uses = ARENA_NEW(repair->arena, struct edge_use, 3 * count);
    uint32_t *sets = sets_create(2 * count, repair->arena);
    double *area = ARENA_NEW(repair->arena, double, 2 * count);
    bool *flips = ARENA_NEW(repair->arena, bool, count);
    if (repair->arena->failed)
        return false;
    for (size_t edge = 0; edge < 3 * count; edge++)
        uses[first[edge]].count++;
    for (uint32_t edge = 0; edge < 3 * count; edge++) {
        if (first[edge] == edge || uses[first[edge]].count != 2)
            continue;
        const uint32_t clash = half_edge_from(mesh, edge) == half_edge_from(mesh, first[edge]);
        union_find_join(sets, edge / 3 * 2, first[edge] / 3 * 2 + clash);
        union_find_join(sets, edge / 3 * 2 + 1, first[edge] / 3 * 2 + 1 - clash);
    }
    for (uint32_t t = 0; t < count; t++)
        area[union_find_root(sets, 2 * t)] +=
            vec3_length(triangle_area(mesh->vertices, mesh->triangles[t]));
    for (uint32_t t = 0; t < count; t++) {
        const uint32_t kept = union_find_root(sets, 2 * t),
                       flipped = union_find_root(sets, 2 * t + 1);
        flips[t] = area[flipped] > area[kept] || (area[flipped] == area[kept] && flipped < kept);
        for (uint32_t edge = 3 * t; edge < 3 * t + 3; edge++)
            uses[first[edge]].net +=
                (half_edge_from(mesh, edge) == half_edge_from(mesh, first[edge])) != flips[t] ? 1
                                                                                              : -1;
    }
    for (uint32_t edge = 0; edge < 3 * count; edge++) {
        const uint32_t from = half_edge_from(mesh, edge), to = half_edge_to(mesh, edge);
        const struct triangle rim = {
            {uses[edge].net > 0 ? to : from, uses[edge].net > 0 ? from : to}};
        for (int n = abs(uses[edge].net); n > 0; n--)
            if (!ARRAY_PUSH(&repair->caps, rim))
                return false;
    }
    for (size_t t = 0; t < count; t++) {
        if (flips[t])
            flip(&mesh->triangles[t]);
        part_at(repair, mesh->triangles[t])->was_mixed |= flips[t];
    }
    return true;
}

/* Each loop of boundary edges gets a fan. A loop without area is a crack, and needs none. */
static bool cap_holes(struct repair *repair) {
    const struct triangle_mesh *mesh = repair->mesh;
    struct triangle_mesh *capped = &repair->capped;
    struct triangle *caps = repair->caps.items;
    const size_t count = repair->caps.count;
    uint32_t *loops = sets_create(mesh->vertex_count, repair->arena);
    struct hole *holes = ARENA_NEW(repair->arena, struct hole, mesh->vertex_count);
    *capped = *mesh;
    capped->vertices = ARENA_NEW(repair->arena, vec3, mesh->vertex_count + count);
    capped->triangles = ARENA_NEW(repair->arena, struct triangle, mesh->triangle_count + count);
    if (repair->arena->failed)
        return false;
    memcpy(capped->vertices, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    memcpy(capped->triangles, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
    for (size_t i = 0; i < count; i++)
        union_find_join(loops, caps[i].corner[0], caps[i].corner[1]);
    for (size_t i = 0; i < count; i++) {
        struct hole *hole = &holes[union_find_root(loops, caps[i].corner[0])];
        if (hole->edges++ == 0)
            hole->apex = (uint32_t)capped->vertex_count++;
        vec3 *apex = &capped->vertices[caps[i].corner[2] = hole->apex];
        *apex = vec3_lerp(*apex, mesh->vertices[caps[i].corner[0]], 1 / hole->edges);
    }
    for (size_t i = 0; i < count; i++) {
        struct hole *hole = &holes[union_find_root(loops, caps[i].corner[0])];
        const vec3 area = triangle_area(capped->vertices, caps[i]);
        hole->area = vec3_add(hole->area, area);
        hole->fan_area += vec3_length(area);
    }
    for (size_t i = 0; i < count; i++) {
        const struct hole *hole = &holes[union_find_root(loops, caps[i].corner[0])];
        if (vec3_length(hole->area) > 1e-3F * hole->fan_area)
            capped->triangles[capped->triangle_count++] = caps[i];
    }
    for (size_t v = 0; v < mesh->vertex_count; v++)
        repair->parts[repair->part_of[v]].hole_area += vec3_length(holes[v].area);
    return true;
}

static bool lies_within(const struct part *inner, const struct part *outer) {
    const vec3 margin =
        vec3_min(vec3_sub(inner->low, outer->low), vec3_sub(outer->high, inner->high));
    return margin.x > 0 && margin.y > 0 && margin.z > 0;
}

/* Every part is turned outwards, but for a cavity: one that was saved, without a flaw, facing the
 * other way inside the largest. */
static void classify_parts(struct repair *repair) {
    const struct triangle_mesh *capped = &repair->capped;
    for (size_t t = 0; t < capped->triangle_count; t++) {
        const struct triangle triangle = capped->triangles[t];
        struct part *part = part_at(repair, triangle);
        const vec3 area = triangle_area(capped->vertices, triangle);
        const vec3 arm = vec3_sub(capped->vertices[triangle.corner[0]], part->low);
        part->volume += vec3_dot(area, arm) / 3;
        part->area += t < repair->mesh->triangle_count ? vec3_length(area) : 0;
    }
    const struct part *largest = repair->parts;
    for (struct part *part = repair->parts; part < repair->parts + repair->part_count; part++) {
        part->is_sheet = part->hole_area > MAX_HOLE_SHARE * part->area ||
                         fabs(part->volume) <= 1e-6 * part->area * sqrt(part->area);
        if (!part->is_sheet && (largest->is_sheet || fabs(part->volume) > fabs(largest->volume)))
            largest = part;
    }
    for (struct part *part = repair->parts; part < repair->parts + repair->part_count; part++) {
        const bool is_cavity = !part->was_mixed && part->hole_area == 0 &&
                               (part->volume < 0) != (largest->volume < 0) &&
                               lies_within(part, largest);
        part->is_reversed = !part->is_sheet && (part->volume < 0) != is_cavity;
    }
}

static bool sort_triangles(const struct repair *repair, struct repaired_mesh *repaired) {
    const struct triangle_mesh *capped = &repair->capped;
    struct triangle_mesh *solid = &repaired->solid, *sheets = &repaired->sheets;
    *solid = *sheets =
        (struct triangle_mesh){capped->vertices, capped->triangles, capped->vertex_count};
    repaired->sheet_area = repaired->solid_area = repaired->cap_area = 0;
    for (const struct part *part = repair->parts; part < repair->parts + repair->part_count;
         part++) {
        repaired->sheet_area += part->is_sheet ? part->area : 0;
        repaired->solid_area += part->is_sheet ? 0 : part->area + part->hole_area;
        repaired->cap_area += part->is_sheet ? 0 : part->hole_area;
    }
    sheets->triangles = ARENA_NEW(repair->arena, struct triangle, repair->mesh->triangle_count);
    for (size_t t = 0; sheets->triangles && t < capped->triangle_count; t++) {
        struct triangle triangle = capped->triangles[t];
        const struct part *part = part_at(repair, triangle);
        const bool is_cap = t >= repair->mesh->triangle_count;
        if (part->is_reversed)
            flip(&triangle);
        if (!is_cap)
            repair->mesh->triangles[t] = triangle;
        if (!part->is_sheet)
            solid->triangles[solid->triangle_count++] = triangle;
        else if (!is_cap)
            sheets->triangles[sheets->triangle_count++] = triangle;
    }
    return sheets->triangles;
}

bool mesh_repair(struct triangle_mesh *mesh, struct repaired_mesh *repaired, struct arena *arena) {
    struct repair repair = {.mesh = mesh, .arena = arena};
    const bool capped = find_parts(&repair) && orient_patches(&repair) && cap_holes(&repair);
    ARRAY_FREE(&repair.caps);
    if (capped)
        classify_parts(&repair);
    return capped && sort_triangles(&repair, repaired);
}
