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

struct evaluation {
    const char *at;
    const struct expression_inputs *inputs;
    const struct variable *variables;
    dependencies uses;
    int depth;
    bool failed;
    struct error *error;
};

static double fail(struct evaluation *evaluation, const char *expected) {
    if (!evaluation->failed && *evaluation->at)
        error_set(evaluation->error, ERROR_FAILURE, "expected %s at '%.30s'", expected,
                  evaluation->at);
    else if (!evaluation->failed)
        error_set(evaluation->error, ERROR_FAILURE, "expected %s at its end", expected);
    evaluation->failed = true;
    evaluation->at = "";
    return 0;
}

static bool accept(struct evaluation *evaluation, const char *token) {
    evaluation->at += strspn(evaluation->at, " \t\n");
    const size_t length = strlen(token);
    const bool found = strncmp(evaluation->at, token, length) == 0;
    evaluation->at += found ? length : 0;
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

static void read_word(struct evaluation *evaluation, size_t length, char word[NAME_SIZE]) {
    snprintf(word, NAME_SIZE, "%.*s", (int)length, evaluation->at);
    evaluation->at += length;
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

static double unknown_name(struct evaluation *evaluation, const char *name) {
    const char *names[MAX_SUGGESTED] = {"time", "pi"};
    size_t count = 2;
    for (size_t row = 0; row < evaluation->inputs->params.count; row++)
        names[count++] = evaluation->inputs->params.rows[row].name;
    for (const struct variable *v = evaluation->variables; v && count < MAX_SUGGESTED;
         v = v->previous)
        names[count++] = v->name;
    if (!evaluation->failed)
        name_list_choose(NAME_LIST(names, count), name, "parameter", evaluation->error);
    evaluation->failed = true;
    return fail(evaluation, "");
}

/* A parameter that is a word can only be compared with a word. */
static double compare_word(struct evaluation *evaluation, int row) {
    char value[PARAM_TEXT_SIZE], word[NAME_SIZE];
    const bool equal = accept(evaluation, "==");
    if (!equal && !accept(evaluation, "!="))
        return fail(evaluation, "== or != after a parameter that is no number");
    accept(evaluation, "");
    read_word(evaluation, strcspn(evaluation->at, " ),&|"), word);
    param_format_row(evaluation->inputs->params, evaluation->inputs->values, (size_t)row, value);
    return (strcmp(value, word) == 0) == equal;
}

static double value_of(struct evaluation *evaluation, const char *name) {
    const struct expression_inputs *inputs = evaluation->inputs;
    const struct variable *variable = find_variable(evaluation->variables, name);
    if (variable) {
        evaluation->uses |= variable->uses;
        return variable->value;
    }
    const int row = find_param(inputs->params, NULL, name);
    if (row >= 0) {
        const struct param *param = &inputs->params.rows[row];
        evaluation->uses |= (dependencies)1 << row;
        return param_type_of(param) == PARAM_NUMBER || param->choices == param_off_on
                   ? inputs->values->value[row]
                   : compare_word(evaluation, row);
    }
    if (strcmp(name, "time") == 0) {
        evaluation->uses |= DEPENDS_ON_TIME;
        return inputs->time;
    }
    return strcmp(name, "pi") == 0 ? PI : unknown_name(evaluation, name);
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

static double disjunction(struct evaluation *evaluation);

static double call(struct evaluation *evaluation, const char *name) {
    const int function = name_list_choose(NAME_LIST(FUNCTION_NAMES, COUNT_OF(FUNCTION_NAMES)), name,
                                          "function", evaluation->error);
    evaluation->failed |= function < 0;
    double arguments[MAX_ARGUMENTS] = {0};
    const int count = 1 + (function >= ATAN2) + (function >= CLAMP);
    for (int i = 0; i < count; i++) {
        arguments[i] = disjunction(evaluation);
        if (!accept(evaluation, i + 1 < count ? "," : ")"))
            return fail(evaluation, i + 1 < count
                                        ? "a comma (inside [ ] or { }, put it all in quotes)"
                                        : "')'");
    }
    return evaluation->failed ? 0
                              : apply((enum function)function, arguments, evaluation->inputs->seed);
}

static double primary(struct evaluation *evaluation) {
    if (accept(evaluation, "(") || accept(evaluation, "$(")) {
        const double value = disjunction(evaluation);
        return accept(evaluation, ")") ? value : fail(evaluation, "')'");
    }
    const bool marked = accept(evaluation, "$");
    const size_t length = name_length(evaluation->at);
    if (length > 0) {
        char name[NAME_SIZE];
        read_word(evaluation, length, name);
        return !marked && accept(evaluation, "(") ? call(evaluation, name)
                                                  : value_of(evaluation, name);
    }
    char *end = NULL;
    const double value = strtod(evaluation->at, &end);
    if (marked || end == evaluation->at)
        return fail(evaluation, marked ? "a parameter's name" : "a number");
    evaluation->at = end;
    return value;
}

static double unary(struct evaluation *evaluation) {
    double value;
    if (++evaluation->depth > MAX_NESTING) {
        value = fail(evaluation, "less nesting");
    } else if (accept(evaluation, "-")) {
        value = -unary(evaluation);
    } else {
        accept(evaluation, "+");
        value = primary(evaluation);
        if (accept(evaluation, "^") || accept(evaluation, "**"))
            value = pow(value, unary(evaluation));
    }
    evaluation->depth--;
    return value;
}

static double product(struct evaluation *evaluation) {
    double value = unary(evaluation);
    for (bool times; (times = accept(evaluation, "*")) || accept(evaluation, "/");)
        value = times ? value * unary(evaluation) : value / unary(evaluation);
    return value;
}

static double sum(struct evaluation *evaluation) {
    double value = product(evaluation);
    for (bool plus; (plus = accept(evaluation, "+")) || accept(evaluation, "-");)
        value = plus ? value + product(evaluation) : value - product(evaluation);
    return value;
}

static double comparison(struct evaluation *evaluation) {
    const double left = sum(evaluation);
    if (accept(evaluation, "=="))
        return left == sum(evaluation);
    if (accept(evaluation, "!="))
        return left != sum(evaluation);
    if (accept(evaluation, "<="))
        return left <= sum(evaluation);
    if (accept(evaluation, ">="))
        return left >= sum(evaluation);
    if (accept(evaluation, "<"))
        return left < sum(evaluation);
    return accept(evaluation, ">") ? left > sum(evaluation) : left;
}

static double conjunction(struct evaluation *evaluation) {
    double value = comparison(evaluation);
    while (accept(evaluation, "&&"))
        value = (comparison(evaluation) != 0) & (value != 0);
    return value;
}

static double disjunction(struct evaluation *evaluation) {
    double value = conjunction(evaluation);
    while (accept(evaluation, "||"))
        value = (conjunction(evaluation) != 0) | (value != 0);
    return value;
}

bool expression_evaluate(const char *text, const struct expression_inputs *inputs,
                         const struct variable *variables, double *result, dependencies *uses,
                         struct error *error) {
    if (text_to_number(text, result))
        return true;
    struct evaluation evaluation = {text, inputs, variables, .error = error};
    *result = disjunction(&evaluation);
    if (*evaluation.at == ',')
        fail(&evaluation, "a decimal point, or [ ] round a list,");
    else if (*evaluation.at)
        fail(&evaluation, "no unit or other text");
    *uses |= evaluation.uses;
    return !evaluation.failed;
}

static void interpolate_one(struct evaluation *evaluation, char value[PARAM_TEXT_SIZE]) {
    const struct expression_inputs *inputs = evaluation->inputs;
    if (*evaluation->at == '(') {
        text_from_number(primary(evaluation), value);
        return;
    }
    char name[NAME_SIZE];
    read_word(evaluation, name_length(evaluation->at), name);
    const int row = find_param(inputs->params, evaluation->variables, name);
    if (row < 0) {
        text_from_number(value_of(evaluation, name), value);
        return;
    }
    evaluation->uses |= (dependencies)1 << row;
    param_format_row(inputs->params, inputs->values, (size_t)row, value);
}

bool expression_interpolate(const char *text, const struct expression_inputs *inputs,
                            const struct variable *variables, char *result, size_t size,
                            dependencies *uses, struct error *error) {
    struct evaluation evaluation = {text, inputs, variables, .error = error};
    size_t used = 0;
    while (*evaluation.at) {
        char piece[PARAM_TEXT_SIZE] = {*evaluation.at++};
        if (*piece == '$' && (*evaluation.at == '(' || name_length(evaluation.at) > 0))
            interpolate_one(&evaluation, piece);
        else if (*piece == '$' && *evaluation.at == '$')
            evaluation.at++;
        const size_t length = strlen(piece);
        if (used + length >= size)
            return error_fail(error, "it is longer than the limit of %zu bytes", size - 1);
        memcpy(result + used, piece, length);
        used += length;
    }
    result[used] = '\0';
    *uses |= evaluation.uses;
    return !evaluation.failed;
}
