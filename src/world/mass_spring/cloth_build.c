/* A cloth from its definition. */
#include "cloths.h"

#include "kinetty/base/random.h"

enum { USUAL_MASSES = 40, MAX_MASSES = 512 }; /* along a side */

static const float PIN_REACH = 2; /* spacings */

/* Either end of the last row may be given: it is the one that makes the cloth more nearly square.
 */
static vec3 side_down(const vec3 corners[3]) {
    const vec3 across = vec3_sub(corners[1], corners[0]);
    const vec3 from_first = vec3_sub(corners[2], corners[0]);
    const vec3 from_second = vec3_sub(corners[2], corners[1]);
    return fabsf(vec3_dot(from_first, across)) <= fabsf(vec3_dot(from_second, across))
               ? from_first
               : from_second;
}

static int count_along(float length, float spacing) {
    return (int)clamp_float(length / spacing + 1.5F, 2, MAX_MASSES);
}

static struct cloth_plan plan_for(struct cloth_piece *piece, vec3 across, vec3 down) {
    const struct cloth_definition *keys = piece->keys;
    const float width = vec3_length(across), height = vec3_length(down);
    const float wanted = keys->columns ? width / (float)(keys->columns - 1)
                         : keys->rows  ? height / (float)(keys->rows - 1)
                                       : max_float(width, height) / (USUAL_MASSES - 1);
    struct cloth_plan plan = {keys->columns ? keys->columns : count_along(width, wanted),
                              keys->rows ? keys->rows : count_along(height, wanted),
                              .corner = keys->corners[0],
                              .stretch = keys->stiffness,
                              .shear = keys->shear,
                              .bend = keys->bend,
                              .strength = keys->strength};
    const float gaps_across = (float)(plan.columns - 1), gaps_down = (float)(plan.rows - 1);
    plan.across = (vec3){across.x / gaps_across, across.y / gaps_across, across.z / gaps_across};
    plan.down = (vec3){down.x / gaps_down, down.y / gaps_down, down.z / gaps_down};
    piece->width = width;
    piece->spacing = min_float(vec3_length(plan.across), vec3_length(plan.down));
    const float mass = keys->density * vec3_length(vec3_cross(plan.across, plan.down));
    plan.each = (struct network_mass){
        .mass = mass, .radius = keys->thickness * piece->spacing / 2, .drag = mass * keys->damping};
    return plan;
}

static bool is_along(enum pin_place place, const struct cloth *cloth, int column, int row) {
    const bool top = row == 0, bottom = row == cloth->rows - 1;
    const bool left = column == 0, right = column == cloth->columns - 1;
    const bool answers[] = {[PIN_TOP] = top,
                            [PIN_BOTTOM] = bottom,
                            [PIN_LEFT] = left,
                            [PIN_RIGHT] = right,
                            [PIN_EDGES] = top || bottom || left || right,
                            [PIN_CORNERS] = (top || bottom) && (left || right),
                            [PIN_TOP_CORNERS] = top && (left || right)};
    return answers[place];
}

/* False if it is a point that the cloth does not come near. */
static bool add_pin(struct cloth_piece *piece, const struct pin_definition *pin) {
    const struct cloth *cloth = &piece->cloth;
    int32_t nearest = NO_SLOT;
    float least = PIN_REACH * piece->spacing;
    for (int n = 0; n < cloth->columns * cloth->rows; n++) {
        const int column = n % cloth->columns, row = n / cloth->columns;
        const int32_t mass = cloth_mass(cloth, column, row);
        if (pin->along >= 0 && is_along((enum pin_place)pin->along, cloth, column, row))
            mass_set_fixed(&piece->network, mass, true);
        if (pin->along < 0 && vec3_distance(cloth->home[mass], pin->at) < least) {
            least = vec3_distance(cloth->home[mass], pin->at);
            nearest = mass;
        }
    }
    if (nearest != NO_SLOT)
        mass_set_fixed(&piece->network, nearest, true);
    return pin->along >= 0 || nearest != NO_SLOT;
}

static void add_flaws(struct cloth_piece *piece, uint64_t seed) {
    const float flaws = piece->keys->flaws;
    for (int32_t link = 0; link < cloth_thread_end(&piece->cloth); link++) {
        struct random random = random_stream(seed, 0, (uint64_t)link);
        piece->network.links.strength[link] *= random_float(&random, 1 - flaws, 1 + flaws);
    }
}

bool cloth_piece_create(struct cloth_piece *piece, struct world *world, struct error *error) {
    const struct cloth_definition *keys = piece->keys;
    struct arena *arena = &world->context->arena;
    const vec3 across = vec3_sub(keys->corners[1], keys->corners[0]),
               down = side_down(keys->corners);
    const float area = vec3_length(vec3_cross(across, down));
    if (!(area > 1e-4F * max_float(vec3_dot(across, across), vec3_dot(down, down)) &&
          area > 1e-10F))
        return world_fail(world, keys, error, "this cloth's three corners lie on one line");
    const struct cloth_plan plan = plan_for(piece, across, down);
    const size_t slots = cloth_slots(plan.columns, plan.rows);
    if (!memory_require(cloth_bytes(plan.columns, plan.rows) + mass_contacts_bytes(slots), error,
                        "a cloth of %d by %d", plan.columns, plan.rows))
        return false;
    mass_contacts_init(&piece->contacts, arena, slots);
    if (!cloth_init(&piece->cloth, &piece->network, arena, plan, error))
        return false;
    piece->contacts.home = piece->cloth.home;
    if (plan.strength > 0)
        add_flaws(piece, world->context->seed);
    for (size_t i = 0; i < keys->pins.count; i++)
        if (!add_pin(piece, &keys->pins.items[i]))
            return world_fail(world, &keys->pins.items[i], error, "this pin is not on the cloth");
    cloth_print_make(&piece->print, keys, vec3_length(across) / vec3_length(down));
    return true;
}
