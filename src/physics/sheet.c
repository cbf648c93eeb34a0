#include "kinetty/physics/sheet.h"

/* With shorter strips, the two ends of a bundle that wraps round would overlap. */
enum { SHORTEST_STRIP = 4 };

/* In rows: no kind of link sweeps more than three behind the one before. */
enum { LONGEST_LAG = 3 * SHEET_LINK_KINDS };

struct offset {
    int column, row;
};

static const struct offset LINK_ENDS[SHEET_LINK_KINDS][2] = {
    [SHEET_ACROSS] = {{0, 0}, {1, 0}},      [SHEET_DOWN] = {{0, 0}, {0, 1}},
    [SHEET_SHEAR_RIGHT] = {{0, 0}, {1, 1}}, [SHEET_SHEAR_LEFT] = {{1, 0}, {0, 1}},
    [SHEET_BEND_ACROSS] = {{0, 0}, {2, 0}}, [SHEET_BEND_DOWN] = {{0, 0}, {0, 2}},
};

static const struct offset TRIANGLE_CORNERS[2][3] = {{{0, 0}, {1, 0}, {0, 1}},
                                                     {{1, 0}, {1, 1}, {0, 1}}};

static int strip_for(int columns) {
    return max_int((columns + WEB_BUNDLE - 1) / WEB_BUNDLE, SHORTEST_STRIP);
}

size_t sheet_slots(int columns, int rows) {
    return (size_t)strip_for(columns) * WEB_BUNDLE * (size_t)rows;
}

double sheet_bytes(int columns, int rows) {
    const size_t slots = sheet_slots(columns, rows);
    const size_t per_bundle =
        SHEET_LINK_KINDS * sizeof(struct web_bundle) + 2 * sizeof(struct sheet_triangles);
    return web_bytes(slots, SHEET_LINK_KINDS * slots) +
           (double)slots * (sizeof(vec3) + 4 * sizeof(float) + (double)per_bundle / WEB_BUNDLE);
}

static int32_t mass_at(const struct sheet *sheet, int column, int row, struct offset offset) {
    return sheet_mass(sheet, column + offset.column, row + offset.row);
}

/* The places of a strip, the even ones first. Bundles that follow each other then share no mass,
 * and the processor can work on several at once. */
static int place_in_turn(const struct sheet *sheet, int turn) {
    const int evens = (sheet->strip + 1) / 2;
    return turn < evens ? 2 * turn : 2 * (turn - evens) + 1;
}

static void place_masses(struct sheet *sheet, const struct sheet_plan *plan) {
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            struct web_mass mass = plan->each;
            mass.position =
                vec3_add_scaled(plan->corner, plan->across, (float)column * plan->spacing);
            mass.position = vec3_add_scaled(mass.position, plan->down, (float)row * plan->spacing);
            web_set_mass(sheet->web, sheet_mass(sheet, column, row), mass);
            sheet->home[sheet_mass(sheet, column, row)] = mass.position;
        }
    }
}

static void weave(struct sheet *sheet, enum sheet_link kind, float spacing, struct web_link link) {
    struct web *web = sheet->web;
    const struct offset from = LINK_ENDS[kind][0], to = LINK_ENDS[kind][1];
    const int width = max_int(from.column, to.column), height = to.row;
    link.rest = spacing * hypotf((float)width, (float)height);
    for (int row = 0; link.stiffness > 0 && row + height < sheet->rows; row++) {
        for (int column = 0; column + width < sheet->columns; column++) {
            link.a = mass_at(sheet, column, row, from);
            link.b = mass_at(sheet, column, row, to);
            web_set_link(web, sheet_link(sheet, kind, column, row), link);
        }
    }
}

/* The order of solving. Each kind of link sweeps down the sheet a few rows behind the one before,
 * which gives the same result as whole sweeps one after the other. But the rows stay in the cache,
 * and bundles that follow each other share no mass, so the processor works on several at once. */
static void list_bundles(struct sheet *sheet) {
    /* The threads come last, because the last links to be solved are the best kept. */
    static const enum sheet_link KINDS[SHEET_LINK_KINDS] = {SHEET_BEND_ACROSS, SHEET_BEND_DOWN,
                                                            SHEET_SHEAR_RIGHT, SHEET_SHEAR_LEFT,
                                                            SHEET_ACROSS,      SHEET_DOWN};
    struct web *web = sheet->web;
    for (int front = 0; front < sheet->rows + LONGEST_LAG; front++) {
        for (int turn = 0; turn < sheet->strip; turn++) {
            const int place = place_in_turn(sheet, turn);
            for (int i = 0, row = front; i < SHEET_LINK_KINDS; i++, row--) {
                const struct offset from = LINK_ENDS[KINDS[i]][0], to = LINK_ENDS[KINDS[i]][1];
                row -= to.row;
                if (row >= 0 && row + to.row < sheet->rows &&
                    web_has_link(web, sheet_link(sheet, KINDS[i], 0, row)))
                    web->bundles[web->bundle_count++] = (struct web_bundle){
                        sheet_link(sheet, KINDS[i], place, row), mass_at(sheet, place, row, from),
                        mass_at(sheet, place, row, to)};
            }
        }
    }
}

static void list_triangles(struct sheet *sheet, const struct offset corners[3]) {
    for (int row = 0; row + 1 < sheet->rows; row++) {
        for (int turn = 0; turn < sheet->strip; turn++) {
            const int place = place_in_turn(sheet, turn);
            sheet->triangles[sheet->triangle_count++] = (struct sheet_triangles){
                sheet_mass(sheet, place, row), mass_at(sheet, place, row, corners[0]),
                mass_at(sheet, place, row, corners[1]), mass_at(sheet, place, row, corners[2])};
        }
    }
}

bool sheet_init(struct sheet *sheet, struct web *web, struct arena *arena, struct sheet_plan plan,
                struct error *error) {
    const size_t slots = sheet_slots(plan.columns, plan.rows);
    *sheet = (struct sheet){web, plan.columns, plan.rows, strip_for(plan.columns)};
    web_init(web, arena, slots, SHEET_LINK_KINDS * slots);
    web->bundles = ARENA_NEW(arena, struct web_bundle, SHEET_LINK_KINDS * slots / WEB_BUNDLE);
    sheet->triangles = ARENA_NEW(arena, struct sheet_triangles, 2 * slots / WEB_BUNDLE);
    sheet->home = ARENA_NEW(arena, vec3, slots);
    sheet->whole = ARENA_NEW(arena, float, slots);
    sheet->wind_x = ARENA_NEW(arena, float, slots);
    sheet->wind_y = ARENA_NEW(arena, float, slots);
    sheet->wind_z = ARENA_NEW(arena, float, slots);
    if (!arena_check(arena, error))
        return false;
    place_masses(sheet, &plan);
    const struct web_link thread = {.stiffness = plan.stretch, .strength = plan.strength};
    const struct web_link shear = {.stiffness = plan.shear}, bend = {.stiffness = plan.bend};
    weave(sheet, SHEET_BEND_ACROSS, plan.spacing, bend);
    weave(sheet, SHEET_BEND_DOWN, plan.spacing, bend);
    weave(sheet, SHEET_SHEAR_RIGHT, plan.spacing, shear);
    weave(sheet, SHEET_SHEAR_LEFT, plan.spacing, shear);
    weave(sheet, SHEET_ACROSS, plan.spacing, thread);
    weave(sheet, SHEET_DOWN, plan.spacing, thread);
    list_bundles(sheet);
    list_triangles(sheet, TRIANGLE_CORNERS[0]);
    list_triangles(sheet, TRIANGLE_CORNERS[1]);
    sheet_fray(sheet);
    return true;
}

static bool holds(const struct sheet *sheet, enum sheet_link kind, int column, int row) {
    return column < sheet->columns && row < sheet->rows &&
           web_has_link(sheet->web, sheet_link(sheet, kind, column, row));
}

static void keep_if(struct sheet *sheet, bool keep, enum sheet_link kind, int column, int row) {
    if (!keep)
        web_break_link(sheet->web, sheet_link(sheet, kind, column, row));
}

void sheet_fray(struct sheet *sheet) {
    for (int row = 0; row < sheet->rows; row++) {
        for (int column = 0; column < sheet->columns; column++) {
            const bool across = holds(sheet, SHEET_ACROSS, column, row);
            const bool down = holds(sheet, SHEET_DOWN, column, row);
            const bool whole = across && down && holds(sheet, SHEET_ACROSS, column, row + 1) &&
                               holds(sheet, SHEET_DOWN, column + 1, row);
            sheet->whole[sheet_mass(sheet, column, row)] = whole;
            keep_if(sheet, whole, SHEET_SHEAR_RIGHT, column, row);
            keep_if(sheet, whole, SHEET_SHEAR_LEFT, column, row);
            keep_if(sheet, across && holds(sheet, SHEET_ACROSS, column + 1, row), SHEET_BEND_ACROSS,
                    column, row);
            keep_if(sheet, down && holds(sheet, SHEET_DOWN, column, row + 1), SHEET_BEND_DOWN,
                    column, row);
        }
    }
}

struct sheet_strain sheet_strain(const struct sheet *sheet) {
    float largest = 0;
    double sum = 0, count = 0;
    for (int32_t link = 0; link < sheet_thread_end(sheet); link++) {
        if (!web_has_link(sheet->web, link))
            continue;
        const float strain = web_strain(sheet->web, link);
        largest = max_float(strain, largest);
        sum += fabsf(strain);
        count++;
    }
    return (struct sheet_strain){largest, sum / fmax(count, 1)};
}
