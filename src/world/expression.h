/* The arithmetic that may stand for any number in a world file. kinetty(5) gives the grammar. */
#ifndef KINETTY_WORLD_EXPRESSION_H
#define KINETTY_WORLD_EXPRESSION_H

#include "kinetty/base/param.h"

/* What a value depends on: bit n is row n of the parameters. */
typedef uint64_t dependencies;
#define DEPENDS_ON_TIME ((dependencies)1 << 63)

/* A name from `let`, or the index of a repeat. Each sees those that were made before it. */
struct variable {
    const char *name;
    double value;
    dependencies uses;
    const struct variable *previous;
};

struct expression_inputs {
    struct param_table params;
    const struct param_values *values;
    double time;
    uint64_t seed;
};

/* Adds to `*uses`. The result may be infinite or NaN. */
bool expression_evaluate(const char *text, const struct expression_inputs *inputs,
                         const struct variable *variables, double *result, dependencies *uses,
                         struct error *error);

/* Replaces $name and $(expression) in a text, and $$ by $. */
bool expression_interpolate(const char *text, const struct expression_inputs *inputs,
                            const struct variable *variables, char *result, size_t size,
                            dependencies *uses, struct error *error);

/* The row of the parameter if the text is nothing but its $name, else -1. */
int expression_bare_param(const char *text, struct param_table params,
                          const struct variable *variables);

/* Letters, digits and _, with no digit first. */
bool expression_is_name(const char *text);

#endif
