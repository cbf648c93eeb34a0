#include "kinetty/world/color_names.h"

#include "kinetty/base/color_text.h"
#include "kinetty/world/world.h"

static rgb lit_color(const struct named_color *named) {
    return (rgb){named->linear.x, named->linear.y, named->linear.z};
}

bool color_from_text(const char *text, rgb *color, struct error *error) {
    uint32_t hex = 0;
    if (color_parse_hex(text, &hex)) {
        *color = rgb_from_hex(hex);
        return true;
    }
    const struct named_color *named = color_find_name(text);
    if (!named) {
        const int chosen =
            name_list_choose(NAME_LIST(named_colors, NAMED_COLOR_COUNT), text, "colour", error);
        if (chosen < 0)
            return false;
        named = &named_colors[chosen];
    }
    *color = lit_color(named);
    return true;
}

const char *color_name(rgb color) {
    for (size_t i = 0; i < NAMED_COLOR_COUNT; i++) {
        const rgb named = lit_color(&named_colors[i]);
        if (named.r == color.r && named.g == color.g && named.b == color.b)
            return named_colors[i].name;
    }
    return NULL;
}

rgb world_cycle_color(size_t index) {
    return lit_color(&named_colors[index % WORLD_COLOR_COUNT]);
}
