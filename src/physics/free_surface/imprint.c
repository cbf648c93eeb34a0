#include "kinetty/physics/grid_extend.h"
#include "work.h"

/* Narrower gaps are shut, as the flow through them would be very fast. */
static const float NARROWEST_GAP = 0.1F;
enum { ROUNDS_INTO_SOLIDS = 2 };

float rounded_box_distance(const struct rounded_box *box, vec3 point) {
    const vec3 offset = vec3_sub(point, box->center);
    const vec3 gap = vec3_sub(vec3_max(offset, vec3_scale(offset, -1)), box->half_size);
    const float within = min_float(max_float(gap.x, max_float(gap.y, gap.z)), 0);
    return vec3_length(vec3_max(gap, (vec3){0, 0, 0})) + within - box->radius;
}

void rounded_box_visit(const struct grid *grid, const struct rounded_box *box, float margin,
                       entry_visitor *visit, void *context) {
    const vec3 reach =
        vec3_add_scaled(box->half_size, (vec3){1, 1, 1}, box->radius + margin * grid->spacing);
    const vec3 last =
        grid_point(GRID_CENTRE, grid->size[0] - 1, grid->size[1] - 1, grid->size[2] - 1);
    const vec3 low =
        vec3_clamp(grid_from_world(grid, vec3_sub(box->center, reach)), (vec3){0, 0, 0}, last);
    const vec3 high = vec3_clamp(grid_from_world(grid, vec3_add(box->center, reach)), low, last);
    const float velocity[] = {box->velocity.x, box->velocity.y, box->velocity.z, 0};
    for (enum grid_place place = GRID_X; place <= GRID_CENTRE; place++) {
        for (int k = (int)low.z; k <= (int)high.z; k++) {
            for (int j = (int)low.y; j <= (int)high.y; j++) {
                for (int i = (int)low.x; i <= (int)high.x; i++) {
                    const vec3 point = grid_to_world(grid, grid_point(place, i, j, k));
                    visit(context,
                          (struct box_entry){place, grid_index(grid, i, j, k),
                                             rounded_box_distance(box, point) / grid->spacing,
                                             velocity[place]});
                }
            }
        }
    }
}

static void imprint_entry(void *context, struct box_entry entry) {
    const struct imprint *imprint = context;
    const float clear = 1 - level_set_fill(entry.distance);
    if (entry.place == GRID_CENTRE) {
        imprint->room[entry.at] = min_float(imprint->room[entry.at], clear);
    } else if (clear < imprint->open.along[entry.place][entry.at]) {
        imprint->open.along[entry.place][entry.at] = clear < NARROWEST_GAP ? 0 : clear;
        imprint->velocity.along[entry.place][entry.at] = entry.velocity;
    }
}

void imprint_solids(struct free_surface *water, float elapsed) {
    struct imprint *imprint = &water->work->imprint;
    if (imprint->count == 0)
        return;
    grid_fill(&water->grid, imprint->room, 1);
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_fill(&water->grid, imprint->open.along[axis], 1);
    for (size_t n = 0; n < imprint->count; n++) {
        struct rounded_box solid = imprint->solids[n];
        solid.center = vec3_add_scaled(solid.center, solid.velocity, elapsed);
        rounded_box_visit(&water->grid, &solid, 2, imprint_entry, imprint);
    }
}

void free_surface_place_solids(struct free_surface *water, const struct rounded_box *solids,
                               size_t count) {
    water->work->imprint.solids = solids;
    water->work->imprint.count = count;
    imprint_solids(water, 0);
}

void imprint_continue_level(struct free_surface *water) {
    const struct free_surface_work *work = water->work;
    const struct grid *grid = &water->grid;
    if (work->imprint.count == 0)
        return;
    const ptrdiff_t end = grid_index(grid, 0, 0, grid->size[GRID_Z]);
    for (ptrdiff_t at = 0; at < end; at++)
        if (work->imprint.room[at] < NARROWEST_GAP)
            water->level.distance[at] = GRID_UNKNOWN;
    grid_extend(&(struct grid_extension){grid, work->pool, GRID_CENTRE, ROUNDS_INTO_SOLIDS,
                                         .fallback = 1, work->scratch},
                water->level.distance);
    level_set_fill_ghosts(&water->level);
}
