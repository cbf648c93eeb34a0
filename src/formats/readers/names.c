/* The names that people give to columns. */
#include "layout.h"

#include "units.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* In lower case and without gaps; '*' stands for x, y or z, and '#' for ParaView's 0, 1 or 2. */
static const struct {
    const char *pattern;
    enum role role;
} SPELLINGS[] = {
    {"*", ROLE_X},
    {"pos*", ROLE_X},
    {"*pos", ROLE_X},
    {"position*", ROLE_X},
    {"*position", ROLE_X},
    {"coord*", ROLE_X},
    {"*coord", ROLE_X},
    {"*coordinate", ROLE_X},
    {"v*", ROLE_VX},
    {"vel*", ROLE_VX},
    {"*vel", ROLE_VX},
    {"velocity*", ROLE_VX},
    {"*velocity", ROLE_VX},
    {"m", ROLE_MASS},
    {"mass", ROLE_MASS},
    {"masses", ROLE_MASS},
    {"type", ROLE_TYPE},
    {"particletype", ROLE_TYPE},
    {"species", ROLE_TYPE},
    {"element", ROLE_TYPE},
    {"name", ROLE_NAME},
    {"color", ROLE_COLOR},
    {"colour", ROLE_COLOR},
    {"radius", ROLE_RADIUS},
    {"typelabel", ROLE_TYPE},
    {"particleposition*", ROLE_X},
    {"particlevelocity*", ROLE_VX},
    {"particlemass", ROLE_MASS},
    {"points:#", ROLE_X},
    {"coordinates:#", ROLE_X},
    {"velocity:#", ROLE_VX},
    {"velocities:#", ROLE_VX},
    {"vel:#", ROLE_VX},
    {"v:#", ROLE_VX},
    {"u:#", ROLE_VX},
    {"", ROLE_SKIPPED},
};

/* Returns what follows the pattern in the name, or NULL. */
static const char *match(const char *pattern, const char *name, int *axis) {
    for (; *pattern; pattern++, name++) {
        if (*pattern == '*' && *name >= 'x' && *name <= 'z')
            *axis = *name - 'x';
        else if (*pattern == '#' && *name >= '0' && *name <= '2')
            *axis = *name - '0';
        else if (*pattern != *name || *pattern == '#' || *pattern == '*')
            return NULL;
    }
    return name;
}

/* Whether the text, up to any bracket or slash, is a unit for such a column. */
static bool is_unit_for(enum role role, const char *text) {
    const enum dimension dimension = unit_parse(text, strcspn(text, "([{/")).dimension;
    if (role == ROLE_MASS)
        return dimension == DIMENSION_MASS;
    return (role < ROLE_MASS || role == ROLE_RADIUS) &&
           (dimension == DIMENSION_LENGTH || dimension == DIMENSION_SPEED);
}

/* `*unit` gets what follows the name proper. */
static enum role parse_name(const char *name, const char **unit) {
    char plain[DATASET_NAME_SIZE] = "";
    const char *after[DATASET_NAME_SIZE] = {name}; /* so many letters */
    bool begins_word[DATASET_NAME_SIZE] = {false};
    size_t length = 0;
    for (; *name && !strchr("([{/", *name) && length + 1 < sizeof plain; name++) {
        if (strchr(" _-.'$\t", *name) || skip_spaces(name) > name) {
            begins_word[length] = length > 0;
        } else if (*name != '\xa0') {
            plain[length++] = (char)tolower((unsigned char)*name);
            after[length] = name + 1;
        }
    }
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        int axis = 0;
        const char *rest = match(SPELLINGS[i].pattern, plain, &axis);
        const size_t matched = rest ? (size_t)(rest - plain) : 0;
        *unit = after[matched];
        if (rest &&
            (*rest == '\0' || (begins_word[matched] && is_unit_for(SPELLINGS[i].role, *unit))))
            return (enum role)((int)SPELLINGS[i].role + axis);
    }
    return ROLE_EXTRA;
}

enum role role_of_name(const char *name) {
    return parse_name(name, &name);
}

/* In SI; 0 unless the columns of these roles name one unit of this dimension. */
static double unit_of(const struct layout *layout, enum role first, enum role last,
                      enum dimension dimension) {
    double in_si = 0;
    for (const struct layout_field *field = layout->field; field < layout->field + layout->count;
         field++) {
        if (field->role < first || field->role > last)
            continue;
        const char *text = NULL;
        parse_name(field->name.text, &text);
        const struct unit unit = unit_parse(text, strlen(text));
        if (unit.dimension != dimension || (in_si > 0 && unit.in_si != in_si))
            return 0;
        in_si = unit.in_si;
    }
    return in_si;
}

double layout_gravity(const struct layout *layout) {
    const double length = unit_of(layout, ROLE_X, ROLE_Z, DIMENSION_LENGTH);
    const double speed = unit_of(layout, ROLE_VX, ROLE_VZ, DIMENSION_SPEED);
    const double mass = unit_of(layout, ROLE_MASS, ROLE_MASS, DIMENSION_MASS);
    const double g = GRAVITATIONAL_CONSTANT * mass / (length * speed * speed);
    return isfinite(g) ? g : 0;
}
