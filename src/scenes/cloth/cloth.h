/* The scene `cloth`. Metres, kilograms and seconds, but for the preset `classic`. */
#ifndef KINETTY_SCENES_CLOTH_H
#define KINETTY_SCENES_CLOTH_H

#include "kinetty/scenes/web_scene.h"

enum cloth_param {
    CLOTH_COLUMNS = WEB_PARAM_COUNT,
    CLOTH_ROWS,
    CLOTH_WIND,
    CLOTH_GUSTS,
    CLOTH_EDDIES,
    CLOTH_AIR,
    CLOTH_SELF_COLLISION,
    CLOTH_RENDER,
    CLOTH_DENSITY,
    CLOTH_STIFFNESS,
    CLOTH_SHEAR,
    CLOTH_BEND,
    CLOTH_STRENGTH,
    CLOTH_DAMPING,
};

enum cloth_preset { CLOTH_FLAG, CLOTH_CLASSIC, CLOTH_DRAPE, CLOTH_TEAR, CLOTH_PRESET_COUNT };
enum cloth_render { CLOTH_SURFACE, CLOTH_LINKS };
enum cloth_tool { CLOTH_BLOW, CLOTH_GRAB, CLOTH_CUT, CLOTH_PIN };

struct cloth;

/* Where a preset hangs its sheet, and what stands round it. */
struct cloth_rig {
    float width, height; /* the sheet is the largest of its shape that fits these */
    vec3 anchor;         /* its first corner, or its middle if it is centred */
    bool centred;
    vec3 down;    /* rows follow each other this way; columns run along x */
    float radius; /* of a mass, in spacings */
    float flaws;  /* threads are up to this share weaker or stronger, which makes a tear ragged */
    vec3 wind_direction;
    float breath;        /* how much of the blow tool's push goes into the picture */
    struct web_box room; /* its walls */
    struct web_box view;
    /* Any of these may be NULL. */
    bool (*is_pinned)(const struct sheet *sheet, int column, int row);
    struct web_obstacle (*obstacle)(const struct cloth *cloth); /* where it is now */
};

struct cloth {
    struct scene_context *context;
    const struct cloth_rig *rig;
    float spacing;
    struct web web;
    struct sheet sheet;
    struct web_contacts contacts;
    struct web_pointer pointer;
};

extern const struct cloth_rig cloth_rigs[CLOTH_PRESET_COUNT];

void cloth_use_tool(void *state, const struct tool_event *event);
void cloth_draw(void *state, struct display_list *list);

/* The cloth's colours; u runs along the rows and v down the columns, both from 0 to 1. */
rgb cloth_planet(float u, float v);
rgb cloth_checks(float u, float v);
rgb cloth_target(float u, float v);

#endif
