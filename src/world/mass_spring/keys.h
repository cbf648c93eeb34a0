/* What `cloths` and `masses` say in a world file. */
#ifndef KINETTY_WORLD_MASS_SPRING_KEYS_H
#define KINETTY_WORLD_MASS_SPRING_KEYS_H

#include "kinetty/world/mass_spring_parts.h"

struct solver_definition {
    int method, substeps;
    float friction;
};

enum pin_place {
    PIN_TOP,
    PIN_BOTTOM,
    PIN_LEFT,
    PIN_RIGHT,
    PIN_EDGES,
    PIN_CORNERS,
    PIN_TOP_CORNERS
};

struct pin_definition {
    const struct node *source;
    int along; /* -1 if it is a point */
    vec3 at;
};

enum cloth_render { CLOTH_AS_SURFACE, CLOTH_AS_LINKS };
enum cloth_pattern { PATTERN_CHECKS, PATTERN_PLAIN, PATTERN_PLANET, PATTERN_TARGET };

struct cloth_definition {
    const struct node *source;
    const char *name;
    vec3 corners[3];
    int columns, rows;
    KEY_LIST_OF(struct pin_definition) pins;
    struct solver_definition solver;
    float density, stiffness, shear, bend, strength, flaws, damping, thickness;
    bool self_collision;
    float air, wind, gusts, eddies;
    vec3 wind_direction;
    int render, pattern;
    rgb color;
    const char *text;
    float relief;
};

struct masses_definition {
    const struct node *source;
    struct solver_definition solver;
    bool collisions;
    int capacity, skin;
    float kick, kick_interval, toss;
    float mass, radius, drag, restitution;
    float stiffness, rest_length, strength;
};

#endif
