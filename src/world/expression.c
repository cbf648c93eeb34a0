/* Recursive descent that evaluates as it parses: the texts are short, and most are read once. */
#include "expression.h"

#include "kinetty/base/random.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 32, MAX_ARGUMENTS = 3, NAME_SIZE = 64, MAX_SUGGESTED = 2 * PARAM_MAX };
static_assert(PARAM_MAX < 64, "each parameter needs a bit of its own");

struct reading {
    const char *at;
    const struct expression_inputs *inputs;
    const struct variable *variables;
    dependencies uses;
    int depth;
    bool failed;
    struct error *error;
};

static double fail(struct reading *reading, const char *expected) {
    if (!reading->failed && *reading->at)
        error_set(reading->error, ERROR_FAILURE, "expected %s at '%.30s'", expected, reading->at);
    else if (!reading->failed)
        error_set(reading->error, ERROR_FAILURE, "expected %s at its end", expected);
    reading->failed = true;
    reading->at = "";
    return 0;
}

static bool accept(struct reading *reading, const char *token) {
    reading->at += strspn(reading->at, " \t\n");
    const size_t length = strlen(token);
    const bool found = strncmp(reading->at, token, length) == 0;
    reading->at += found ? length : 0;
    return found;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

bool expression_is_name(const char *text) {
    const size_t length = name_length(text);
    return length > 0 && length < NAME_SIZE && !text[length];
}

static void read_word(struct reading *reading, size_t length, char word[NAME_SIZE]) {
    snprintf(word, NAME_SIZE, "%.*s", (int)length, reading->at);
    reading->at += length;
}

static const struct variable *find_variable(const struct variable *variable, const char *name) {
    while (variable && strcmp(variable->name, name) != 0)
        variable = variable->previous;
    return variable;
}

static int find_param(struct param_table params, const struct variable *variables,
                      const char *name) {
    return find_variable(variables, name)
               ? -1
               : name_list_find(NAME_LIST(params.rows, params.count), name);
}

int expression_bare_param(const char *text, struct param_table params,
                          const struct variable *variables) {
    return *text == '$' ? find_param(params, variables, text + 1) : -1;
}

static double unknown_name(struct reading *reading, const char *name) {
    const char *names[MAX_SUGGESTED] = {"time", "pi"};
    size_t count = 2;
    for (size_t row = 0; row < reading->inputs->params.count; row++)
        names[count++] = reading->inputs->params.rows[row].name;
    for (const struct variable *v = reading->variables; v && count < MAX_SUGGESTED; v = v->previous)
        names[count++] = v->name;
    if (!reading->failed)
        name_list_choose(NAME_LIST(names, count), name, "parameter", reading->error);
    reading->failed = true;
    return fail(reading, "");
}

/* A parameter that is a word can only be compared with a word. */
static double compare_word(struct reading *reading, int row) {
    char value[PARAM_TEXT_SIZE], word[NAME_SIZE];
    const bool equal = accept(reading, "==");
    if (!equal && !accept(reading, "!="))
        return fail(reading, "== or != after a parameter that is no number");
    accept(reading, "");
    read_word(reading, strcspn(reading->at, " ),&|"), word);
    param_format_row(reading->inputs->params, reading->inputs->values, (size_t)row, value);
    return (strcmp(value, word) == 0) == equal;
}

static double value_of(struct reading *reading, const char *name) {
    const struct expression_inputs *inputs = reading->inputs;
    const struct variable *variable = find_variable(reading->variables, name);
    if (variable) {
        reading->uses |= variable->uses;
        return variable->value;
    }
    const int row = find_param(inputs->params, NULL, name);
    if (row >= 0) {
        const struct param *param = &inputs->params.rows[row];
        reading->uses |= (dependencies)1 << row;
        return param_type_of(param) == PARAM_NUMBER || param->choices == param_off_on
                   ? inputs->values->value[row]
                   : compare_word(reading, row);
    }
    if (strcmp(name, "time") == 0) {
        reading->uses |= DEPENDS_ON_TIME;
        return inputs->time;
    }
    return strcmp(name, "pi") == 0 ? PI : unknown_name(reading, name);
}

static uint64_t stream_number(double number) {
    return isfinite(number) ? (uint64_t)fmod(fabs(number), 1e15) : 0;
}

/* The first whole number from `low` to `high` that makes `ratio` times it most nearly whole. */
static double best_fit(double ratio, double low, double high) {
    enum { MAX_TRIES = 1000 };
    double best = low;
    for (int n = 1; n < MAX_TRIES && low + n <= high; n++)
        if (fabs(remainder((low + n) * ratio, 1)) < fabs(remainder(best * ratio, 1)) - 1e-6)
            best = low + n;
    return best;
}

/* clang-format off */
enum function {
    SIN, COS, TAN, ASIN, ACOS, SQRT, CBRT, EXP, LOG, TANH, ABS, FLOOR, ROUND, RANDOM,
    ATAN2, MIN, MAX, MOD, HYPOT, NOISE,
    CLAMP, IF, FIT,
};
static const char *const FUNCTION_NAMES[] = {
    "sin", "cos", "tan", "asin", "acos", "sqrt", "cbrt", "exp", "log", "tanh", "abs", "floor",
    "round", "random", "atan2", "min", "max", "mod", "hypot", "noise", "clamp", "if", "fit",
};

static double apply(enum function function, const double x[MAX_ARGUMENTS], uint64_t seed) {
    const double degree = PI / 180;
    struct random random = random_stream(seed, 0, stream_number(x[0]));
    switch (function) {
    case SIN: return sin(x[0] * degree);
    case COS: return cos(x[0] * degree);
    case TAN: return tan(x[0] * degree);
    case ASIN: return asin(x[0]) / degree;
    case ACOS: return acos(x[0]) / degree;
    case SQRT: return sqrt(x[0]);
    case CBRT: return cbrt(x[0]);
    case EXP: return exp(x[0]);
    case LOG: return log(x[0]);
    case TANH: return tanh(x[0]);
    case ABS: return fabs(x[0]);
    case FLOOR: return floor(x[0]);
    case ROUND: return round(x[0]);
    case RANDOM: return random_unit(&random);
    case ATAN2: return atan2(x[0], x[1]) / degree;
    case MIN: return fmin(x[0], x[1]);
    case MAX: return fmax(x[0], x[1]);
    case MOD: return x[0] - x[1] * floor(x[0] / x[1]);
    case HYPOT: return hypot(x[0], x[1]);
    case NOISE: return random_noise(seed, stream_number(x[0]), isfinite(x[1]) ? x[1] : 0);
    case CLAMP: return fmin(fmax(x[0], x[1]), x[2]);
    case IF: return x[0] != 0 ? x[1] : x[2];
    case FIT: return best_fit(x[0], ceil(x[1]), x[2]);
    }
    return 0;
}
/* clang-format on */

static double disjunction(struct reading *reading);

static double call(struct reading *reading, const char *name) {
    const int function = name_list_choose(NAME_LIST(FUNCTION_NAMES, COUNT_OF(FUNCTION_NAMES)), name,
                                          "function", reading->error);
    reading->failed |= function < 0;
    double arguments[MAX_ARGUMENTS] = {0};
    const int count = 1 + (function >= ATAN2) + (function >= CLAMP);
    for (int i = 0; i < count; i++) {
        arguments[i] = disjunction(reading);
        if (!accept(reading, i + 1 < count ? "," : ")"))
            return fail(reading, i + 1 < count ? "a comma (inside [ ] or { }, put it all in quotes)"
                                               : "')'");
    }
    return reading->failed ? 0 : apply((enum function)function, arguments, reading->inputs->seed);
}

static double primary(struct reading *reading) {
    if (accept(reading, "(") || accept(reading, "$(")) {
        const double value = disjunction(reading);
        return accept(reading, ")") ? value : fail(reading, "')'");
    }
    const bool marked = accept(reading, "$");
    const size_t length = name_length(reading->at);
    if (length > 0) {
        char name[NAME_SIZE];
        read_word(reading, length, name);
        return !marked && accept(reading, "(") ? call(reading, name) : value_of(reading, name);
    }
    char *end = NULL;
    const double value = strtod(reading->at, &end);
    if (marked || end == reading->at)
        return fail(reading, marked ? "a parameter's name" : "a number");
    reading->at = end;
    return value;
}

static double unary(struct reading *reading) {
    double value;
    if (++reading->depth > MAX_NESTING) {
        value = fail(reading, "less nesting");
    } else if (accept(reading, "-")) {
        value = -unary(reading);
    } else {
        accept(reading, "+");
        value = primary(reading);
        if (accept(reading, "^") || accept(reading, "**"))
            value = pow(value, unary(reading));
    }
    reading->depth--;
    return value;
}

static double product(struct reading *reading) {
    double value = unary(reading);
    for (bool times; (times = accept(reading, "*")) || accept(reading, "/");)
        value = times ? value * unary(reading) : value / unary(reading);
    return value;
}

static double sum(struct reading *reading) {
    double value = product(reading);
    for (bool plus; (plus = accept(reading, "+")) || accept(reading, "-");)
        value = plus ? value + product(reading) : value - product(reading);
    return value;
}

static double comparison(struct reading *reading) {
    const double left = sum(reading);
    if (accept(reading, "=="))
        return left == sum(reading);
    if (accept(reading, "!="))
        return left != sum(reading);
    if (accept(reading, "<="))
        return left <= sum(reading);
    if (accept(reading, ">="))
        return left >= sum(reading);
    if (accept(reading, "<"))
        return left < sum(reading);
    return accept(reading, ">") ? left > sum(reading) : left;
}

static double conjunction(struct reading *reading) {
    double value = comparison(reading);
    while (accept(reading, "&&"))
        value = (comparison(reading) != 0) & (value != 0);
    return value;
}

static double disjunction(struct reading *reading) {
    double value = conjunction(reading);
    while (accept(reading, "||"))
        value = (conjunction(reading) != 0) | (value != 0);
    return value;
}

bool expression_evaluate(const char *text, const struct expression_inputs *inputs,
                         const struct variable *variables, double *result, dependencies *uses,
                         struct error *error) {
    if (text_to_number(text, result))
        return true;
    struct reading reading = {text, inputs, variables, .error = error};
    *result = disjunction(&reading);
    if (*reading.at == ',')
        fail(&reading, "a decimal point, or [ ] round a list,");
    else if (*reading.at)
        fail(&reading, "no unit or other text");
    *uses |= reading.uses;
    return !reading.failed;
}

static void interpolate_one(struct reading *reading, char value[PARAM_TEXT_SIZE]) {
    const struct expression_inputs *inputs = reading->inputs;
    if (*reading->at == '(') {
        text_from_number(primary(reading), value);
        return;
    }
    char name[NAME_SIZE];
    read_word(reading, name_length(reading->at), name);
    const int row = find_param(inputs->params, reading->variables, name);
    if (row < 0) {
        text_from_number(value_of(reading, name), value);
        return;
    }
    reading->uses |= (dependencies)1 << row;
    param_format_row(inputs->params, inputs->values, (size_t)row, value);
}

bool expression_interpolate(const char *text, const struct expression_inputs *inputs,
                            const struct variable *variables, char *result, size_t size,
                            dependencies *uses, struct error *error) {
    struct reading reading = {text, inputs, variables, .error = error};
    size_t used = 0;
    while (*reading.at) {
        char piece[PARAM_TEXT_SIZE] = {*reading.at++};
        if (*piece == '$' && (*reading.at == '(' || name_length(reading.at) > 0))
            interpolate_one(&reading, piece);
        else if (*piece == '$' && *reading.at == '$')
            reading.at++;
        const size_t length = strlen(piece);
        if (used + length >= size)
            return error_fail(error, "it is longer than the limit of %zu bytes", size - 1);
        memcpy(result + used, piece, length);
        used += length;
    }
    result[used] = '\0';
    *uses |= reading.uses;
    return !reading.failed;
}
