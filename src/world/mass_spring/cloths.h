/* The state of the part that moves a world's cloths. They meet bodies, but not each other. */
#ifndef KINETTY_WORLD_MASS_SPRING_CLOTHS_H
#define KINETTY_WORLD_MASS_SPRING_CLOTHS_H

#include "shared.h"

enum cloth_tool { CLOTH_TOOL_BLOW, CLOTH_TOOL_CUT, CLOTH_TOOL_PIN };

/* What is printed on a cloth. It is plain data, so that a display list can hold a copy. */
enum { PRINT_WIDTH = 192, PRINT_HEIGHT = 96 };
struct cloth_print {
    int pattern;
    rgb color;
    float aspect; /* width over height */
    bool has_text;
    uint8_t ink[PRINT_HEIGHT][PRINT_WIDTH];
};

struct cloth_piece {
    const struct cloth_definition *keys;
    struct mass_spring network;
    struct cloth cloth;
    struct mass_contacts contacts;
    struct mass_grip grip;
    float spacing, width;
    int32_t first_id; /* of its masses, when one is picked */
    struct cloth_print print;
};

struct cloths {
    struct world *world;
    struct cloth_piece *pieces;
    size_t count;
    struct body_proxy *proxies;
    struct ray last_ray; /* of the tool `cut` */
    bool reported_overstretched;
};

/* cloth_build.c */
bool cloth_piece_create(struct cloth_piece *piece, struct world *world, struct error *error);

/* cloth_print.c: u runs along the rows and v down the columns, both from 0 to 1. */
void cloth_print_make(struct cloth_print *print, const struct cloth_definition *keys, float aspect);
rgb cloth_print_at(const void *data, float u, float v);

/* cloth_tools.c */
void cloths_use_tool(void *state, size_t tool, const struct tool_event *event);

/* cloth_draw.c */
void cloths_draw(void *state, struct display_list *list, struct floor *floor);

#endif
