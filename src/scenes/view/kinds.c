#include "kinds.h"

#include <stdlib.h>
#include <string.h>

/* Chemists' conventional hues, brightened for a dark screen, with covalent radii in angstroms. */
static const struct element_look {
    const char *symbol;
    uint32_t color;
    float radius;
} ELEMENTS[] = {
    {"H", 0xf2f2f2, 0.31F},  {"He", 0x8fe8f0, 0.28F}, {"Li", 0xc884ff, 1.28F},
    {"Be", 0xb8f020, 0.96F}, {"B", 0xffb0a8, 0.84F},  {"C", 0x74849c, 0.76F},
    {"N", 0x4870ff, 0.71F},  {"O", 0xff3830, 0.66F},  {"F", 0x98e858, 0.57F},
    {"Ne", 0xa8e0f8, 0.58F}, {"Na", 0xb068f8, 1.66F}, {"Mg", 0x88f020, 1.41F},
    {"Al", 0xc0aca8, 1.21F}, {"Si", 0xf0c498, 1.11F}, {"P", 0xff8818, 1.07F},
    {"S", 0xffe830, 1.05F},  {"Cl", 0x38e840, 1.02F}, {"Ar", 0x78d0e8, 1.06F},
    {"K", 0x9850e0, 2.03F},  {"Ca", 0x58e030, 1.76F}, {"Ti", 0xb8c0c8, 1.60F},
    {"Cr", 0x889cd0, 1.39F}, {"Mn", 0xa078d0, 1.39F}, {"Fe", 0xe86830, 1.32F},
    {"Co", 0xf088a0, 1.26F}, {"Ni", 0x58d058, 1.24F}, {"Cu", 0xe08840, 1.32F},
    {"Zn", 0x8888c0, 1.22F}, {"Ga", 0xc89090, 1.22F}, {"Ge", 0x68a0a0, 1.20F},
    {"As", 0xc080e8, 1.19F}, {"Se", 0xffa010, 1.20F}, {"Br", 0xc83830, 1.20F},
    {"Kr", 0x58b8d8, 1.16F}, {"Zr", 0x90e0e0, 1.75F}, {"Mo", 0x50b8b8, 1.54F},
    {"Pd", 0x2890b0, 1.39F}, {"Ag", 0xd0d0d8, 1.45F}, {"I", 0xb030b8, 1.39F},
    {"Xe", 0x40a0b8, 1.40F}, {"W", 0x3098e0, 1.62F},  {"Pt", 0xd0d0e8, 1.36F},
    {"Au", 0xffd028, 1.36F}, {"Pb", 0x80848e, 1.46F}, {"U", 0x1890ff, 1.96F},
};

static const uint32_t PALETTE[] = {0x48a8ff, 0xff9838, 0x50d878, 0xf860a8, 0xf8e048,
                                   0xb080ff, 0x40e0e0, 0xf85850, 0xb0e850, 0xd8d8e8};

rgb color_for_name(const char *name, size_t number) {
    const uint32_t known = dataset_conventional_color(name);
    return rgb_from_hex(known != DATASET_NO_COLOR ? known : PALETTE[number % COUNT_OF(PALETTE)]);
}

static struct kind kind_named(struct dataset_name name, size_t number) {
    for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++)
        if (strcmp(name.text, ELEMENTS[i].symbol) == 0)
            return (struct kind){name, rgb_from_hex(ELEMENTS[i].color),
                                 0.45F + 0.6F * ELEMENTS[i].radius, true};
    return (struct kind){name, color_for_name(name.text, number), 1};
}

static size_t find_kind(const struct view *view, const char *name) {
    size_t kind = 0;
    while (kind < view->kind_count && strcmp(view->kinds[kind].name.text, name) != 0)
        kind++;
    return kind;
}

/* The new type that comes next: numbered ones in their order, as rows may come in any. */
static const struct dataset_type *next_new_type(const struct view *view) {
    const struct dataset *data = view_data(view);
    const struct dataset_type *next = NULL;
    for (const struct dataset_type *type = data->types; type < data->types + data->type_count;
         type++)
        if (find_kind(view, type->name.text) == view->kind_count &&
            (!next || strtol(type->name.text, NULL, 10) < strtol(next->name.text, NULL, 10)))
            next = type;
    return next;
}

void kinds_update(struct view *view) {
    const struct dataset *data = view_data(view);
    if (!data->type || view->kind_count + data->type_count > DATASET_MAX_TYPES)
        view->kind_count = 0;
    if (!data->type)
        view->kinds[0] = kind_named((struct dataset_name){""}, 0);
    for (const struct dataset_type *type; (type = next_new_type(view)) != NULL; view->kind_count++)
        view->kinds[view->kind_count] = kind_named(type->name, view->kind_count);
    for (size_t type = 0; type < data->type_count; type++)
        view->kind_of_type[type] = (uint8_t)find_kind(view, data->types[type].name.text);
}

bool kind_is_shown(const struct view *view, size_t kind) {
    const size_t number = kind + 1, only = (size_t)scene_int(view->context, VIEW_ONLY);
    for (size_t digits = (size_t)scene_int(view->context, VIEW_HIDE); digits > 0; digits /= 10)
        if (digits % 10 == number)
            return false;
    return only == 0 || only == number;
}
