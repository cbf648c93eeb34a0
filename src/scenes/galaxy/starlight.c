#include "starlight.h"

static const double KNOT_SHARE = 0.02;
static const float KNOT_BRIGHTNESS = 3;

struct starlight starlight_of(enum star_family family) {
    if (family == FAMILY_BLUE)
        return (struct starlight){rgb_from_hex(0xffd9a0), rgb_from_hex(0x8fc4ff),
                                  rgb_from_hex(0x3f7dff), rgb_from_hex(0xa8f0ff)};
    return (struct starlight){rgb_from_hex(0xffd690), rgb_from_hex(0xffa04e),
                              rgb_from_hex(0xff4f78), rgb_from_hex(0xffd8b0)};
}

rgb starlight_in_disc(const struct starlight *starlight, double radius, double arm,
                      struct random *random) {
    const float outward = (float)radius, crest = 0.5F + 0.5F * (float)arm;
    /* Young, bright stars mark the arms of a real galaxy far more than its mass does. */
    const float youth = lerp(1, 0.3F + 1.9F * crest * crest, smoothstep(0.15F, 0.45F, outward));
    if (outward > 0.5F && random_unit(random) < KNOT_SHARE * youth)
        return rgb_scale(starlight->knot, KNOT_BRIGHTNESS);
    const rgb middle = rgb_lerp(starlight->core, starlight->inner, smoothstep(0.1F, 0.5F, outward));
    return rgb_scale(rgb_lerp(middle, starlight->outer, smoothstep(0.4F, 1.25F, outward)), youth);
}

rgb starlight_in_cluster(struct random *random) {
    static const rgb RED_GIANT = {5, 1, 0.2F}, BLUE_STRAGGLER = {1, 2, 5};
    static const rgb GOLD = {1.4F, 0.85F, 0.2F}, PALE = {1.4F, 1.15F, 0.5F};
    const double draw = random_unit(random);
    return draw < 0.012   ? RED_GIANT
           : draw < 0.035 ? BLUE_STRAGGLER
                          : rgb_lerp(GOLD, PALE, (float)draw);
}

rgb starlight_of_orb(size_t index) {
    static const uint32_t COLORS[] = {0xffb83d, 0x4da6ff, 0xff5c8a, 0x5ce6a8,
                                      0xb78cff, 0xff8547, 0x5ce1ff, 0xf2ee70};
    return rgb_from_hex(COLORS[index % COUNT_OF(COLORS)]);
}
