#include "kinetty/physics/cloth.h"

/* With shorter strips, the two ends of a bundle that wraps round would overlap. */
enum { SHORTEST_STRIP = 4 };

/* In rows: no kind of link sweeps more than three behind the one before. */
enum { LONGEST_LAG = 3 * CLOTH_LINK_KINDS };

struct offset {
    int column, row;
};

static const struct offset LINK_ENDS[CLOTH_LINK_KINDS][2] = {
    [CLOTH_ACROSS] = {{0, 0}, {1, 0}},      [CLOTH_DOWN] = {{0, 0}, {0, 1}},
    [CLOTH_SHEAR_RIGHT] = {{0, 0}, {1, 1}}, [CLOTH_SHEAR_LEFT] = {{1, 0}, {0, 1}},
    [CLOTH_BEND_ACROSS] = {{0, 0}, {2, 0}}, [CLOTH_BEND_DOWN] = {{0, 0}, {0, 2}},
};

static const struct offset TRIANGLE_CORNERS[2][3] = {{{0, 0}, {1, 0}, {0, 1}},
                                                     {{1, 0}, {1, 1}, {0, 1}}};

static int strip_for(int columns) {
    return max_int((columns + BUNDLE_SIZE - 1) / BUNDLE_SIZE, SHORTEST_STRIP);
}

size_t cloth_slots(int columns, int rows) {
    return (size_t)strip_for(columns) * BUNDLE_SIZE * (size_t)rows;
}

double cloth_bytes(int columns, int rows) {
    const size_t slots = cloth_slots(columns, rows);
    const size_t per_bundle =
        CLOTH_LINK_KINDS * sizeof(struct spring_bundle) + 2 * sizeof(struct cloth_triangles);
    return mass_spring_bytes(slots, CLOTH_LINK_KINDS * slots) +
           (double)slots * (sizeof(vec3) + 4 * sizeof(float) + (double)per_bundle / BUNDLE_SIZE);
}

static int32_t mass_at(const struct cloth *cloth, int column, int row, struct offset offset) {
    return cloth_mass(cloth, column + offset.column, row + offset.row);
}

/* The places of a strip, the even ones first. Bundles that follow each other then share no mass,
 * and the processor can work on several at once. */
static int place_in_turn(const struct cloth *cloth, int turn) {
    const int evens = (cloth->strip + 1) / 2;
    return turn < evens ? 2 * turn : 2 * (turn - evens) + 1;
}

static void place_masses(struct cloth *cloth, const struct cloth_plan *plan) {
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            struct network_mass mass = plan->each;
            mass.position = vec3_add_scaled(plan->corner, plan->across, (float)column);
            mass.position = vec3_add_scaled(mass.position, plan->down, (float)row);
            mass_set(cloth->network, cloth_mass(cloth, column, row), mass);
            cloth->home[cloth_mass(cloth, column, row)] = mass.position;
        }
    }
}

static void add_links(struct cloth *cloth, enum cloth_link kind, const struct cloth_plan *plan,
                      struct spring link) {
    struct mass_spring *network = cloth->network;
    const struct offset from = LINK_ENDS[kind][0], to = LINK_ENDS[kind][1];
    const int width = max_int(from.column, to.column), height = to.row;
    link.rest = vec3_length(vec3_add_scaled(vec3_scale(plan->down, (float)height), plan->across,
                                            (float)(to.column - from.column)));
    for (int row = 0; link.stiffness > 0 && row + height < cloth->rows; row++) {
        for (int column = 0; column + width < cloth->columns; column++) {
            link.a = mass_at(cloth, column, row, from);
            link.b = mass_at(cloth, column, row, to);
            spring_set(network, cloth_link(cloth, kind, column, row), link);
        }
    }
}

/* The order of solving. Each kind of link sweeps down the cloth a few rows behind the one before,
 * which gives the same result as whole sweeps one after the other. But the rows stay in the cache,
 * and bundles that follow each other share no mass, so the processor works on several at once. */
static void list_bundles(struct cloth *cloth) {
    /* The threads come last, because the last links to be solved are the best kept. */
    static const enum cloth_link KINDS[CLOTH_LINK_KINDS] = {CLOTH_BEND_ACROSS, CLOTH_BEND_DOWN,
                                                            CLOTH_SHEAR_RIGHT, CLOTH_SHEAR_LEFT,
                                                            CLOTH_ACROSS,      CLOTH_DOWN};
    struct mass_spring *network = cloth->network;
    for (int front = 0; front < cloth->rows + LONGEST_LAG; front++) {
        for (int turn = 0; turn < cloth->strip; turn++) {
            const int place = place_in_turn(cloth, turn);
            for (int i = 0, row = front; i < CLOTH_LINK_KINDS; i++, row--) {
                const struct offset from = LINK_ENDS[KINDS[i]][0], to = LINK_ENDS[KINDS[i]][1];
                row -= to.row;
                if (row >= 0 && row + to.row < cloth->rows &&
                    spring_exists(network, cloth_link(cloth, KINDS[i], 0, row)))
                    network->bundles[network->bundle_count++] = (struct spring_bundle){
                        cloth_link(cloth, KINDS[i], place, row), mass_at(cloth, place, row, from),
                        mass_at(cloth, place, row, to)};
            }
        }
    }
}

static void list_triangles(struct cloth *cloth, const struct offset corners[3]) {
    for (int row = 0; row + 1 < cloth->rows; row++) {
        for (int turn = 0; turn < cloth->strip; turn++) {
            const int place = place_in_turn(cloth, turn);
            cloth->triangles[cloth->triangle_count++] = (struct cloth_triangles){
                cloth_mass(cloth, place, row), mass_at(cloth, place, row, corners[0]),
                mass_at(cloth, place, row, corners[1]), mass_at(cloth, place, row, corners[2])};
        }
    }
}

bool cloth_init(struct cloth *cloth, struct mass_spring *network, struct arena *arena,
                struct cloth_plan plan, struct error *error) {
    const size_t slots = cloth_slots(plan.columns, plan.rows);
    *cloth = (struct cloth){network, plan.columns, plan.rows, strip_for(plan.columns)};
    mass_spring_init(network, arena, slots, CLOTH_LINK_KINDS * slots);
    network->bundles =
        ARENA_NEW(arena, struct spring_bundle, CLOTH_LINK_KINDS * slots / BUNDLE_SIZE);
    cloth->triangles = ARENA_NEW(arena, struct cloth_triangles, 2 * slots / BUNDLE_SIZE);
    cloth->home = ARENA_NEW(arena, vec3, slots);
    cloth->whole = ARENA_NEW(arena, float, slots);
    cloth->wind_x = ARENA_NEW(arena, float, slots);
    cloth->wind_y = ARENA_NEW(arena, float, slots);
    cloth->wind_z = ARENA_NEW(arena, float, slots);
    if (!arena_check(arena, error))
        return false;
    place_masses(cloth, &plan);
    const struct spring thread = {.stiffness = plan.stretch, .strength = plan.strength};
    const struct spring shear = {.stiffness = plan.shear}, bend = {.stiffness = plan.bend};
    add_links(cloth, CLOTH_BEND_ACROSS, &plan, bend);
    add_links(cloth, CLOTH_BEND_DOWN, &plan, bend);
    add_links(cloth, CLOTH_SHEAR_RIGHT, &plan, shear);
    add_links(cloth, CLOTH_SHEAR_LEFT, &plan, shear);
    add_links(cloth, CLOTH_ACROSS, &plan, thread);
    add_links(cloth, CLOTH_DOWN, &plan, thread);
    list_bundles(cloth);
    list_triangles(cloth, TRIANGLE_CORNERS[0]);
    list_triangles(cloth, TRIANGLE_CORNERS[1]);
    cloth_update_tears(cloth);
    return true;
}

static bool holds(const struct cloth *cloth, enum cloth_link kind, int column, int row) {
    return column < cloth->columns && row < cloth->rows &&
           spring_exists(cloth->network, cloth_link(cloth, kind, column, row));
}

static void keep_if(struct cloth *cloth, bool keep, enum cloth_link kind, int column, int row) {
    if (!keep)
        spring_break(cloth->network, cloth_link(cloth, kind, column, row));
}

void cloth_update_tears(struct cloth *cloth) {
    for (int row = 0; row < cloth->rows; row++) {
        for (int column = 0; column < cloth->columns; column++) {
            const bool across = holds(cloth, CLOTH_ACROSS, column, row);
            const bool down = holds(cloth, CLOTH_DOWN, column, row);
            const bool whole = across && down && holds(cloth, CLOTH_ACROSS, column, row + 1) &&
                               holds(cloth, CLOTH_DOWN, column + 1, row);
            cloth->whole[cloth_mass(cloth, column, row)] = whole;
            keep_if(cloth, whole, CLOTH_SHEAR_RIGHT, column, row);
            keep_if(cloth, whole, CLOTH_SHEAR_LEFT, column, row);
            keep_if(cloth, across && holds(cloth, CLOTH_ACROSS, column + 1, row), CLOTH_BEND_ACROSS,
                    column, row);
            keep_if(cloth, down && holds(cloth, CLOTH_DOWN, column, row + 1), CLOTH_BEND_DOWN,
                    column, row);
        }
    }
}

struct cloth_strain cloth_strain(const struct cloth *cloth) {
    float largest = 0;
    double sum = 0, count = 0;
    for (int32_t link = 0; link < cloth_thread_end(cloth); link++) {
        if (!spring_exists(cloth->network, link))
            continue;
        const float strain = spring_strain(cloth->network, link);
        largest = max_float(strain, largest);
        sum += fabsf(strain);
        count++;
    }
    return (struct cloth_strain){largest, sum / fmax(count, 1)};
}
