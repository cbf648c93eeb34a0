#include "downsize.h"

#include <string.h>

enum { MAX_FACTORS = 3 };

static const double REFERENCE_SHARE = 0.25, SMALLEST_SHARE = 0.1;

/* The work of a step is about the product of some parameters, to a power. */
static const struct size_rule {
    const char *scene, *factors[MAX_FACTORS];
    double power;
    double product; /* that leaves about half of REFERENCE_SHARE for the picture */
} RULES[] = {
    {"galaxy", {"bodies"}, 1, 6000},
    {"boids", {"boids"}, 1, 1500},
    {"smoke", {"nx", "ny", "nz"}, 1, 25000},
    {"smoke", {"tracers"}, 1, 5000},
    {"fire", {"nx", "ny", "nz"}, 1, 25000},
    {"water", {"particles"}, 1.3, 1200},
    {"waves", {"cells"}, 4, 36},
    {"cloth", {"columns", "rows"}, 1.5, 900},
};

/* On a coarser grid the rings break up and the wing's boundary layer is lost, so these slow down.
 */
static const char *const KEPT_WHOLE[] = {"smoke:ring", "smoke:tunnel"};

static void apply_rule(const struct size_rule *rule, struct run_request *request, double share) {
    const struct param_table table = request->scene->params;
    struct param_values *values = &request->params;
    int rows[MAX_FACTORS], count = 0;
    double product = 1;
    for (; count < MAX_FACTORS && rule->factors[count]; count++) {
        rows[count] = param_find(table, rule->factors[count], &(struct error){0});
        if (rows[count] < 0 || values->set_by_user[rows[count]])
            return;
        product *= values->value[rows[count]];
    }
    const double allowed = rule->product * pow(share / REFERENCE_SHARE, 1 / rule->power);
    for (int i = 0; i < count && product > allowed; i++) {
        const double scaled = values->value[rows[i]] * pow(allowed / product, 1.0 / count);
        char text[NUMBER_TEXT_SIZE];
        text_from_number(fmax(round(scaled), table.rows[rows[i]].low), text);
        param_set(table, values, (size_t)rows[i], text, &(struct error){0});
    }
}

void downsize(struct run_request *request, double cpu_share) {
    char name[2 * PARAM_TEXT_SIZE];
    snprintf(name, sizeof name, "%s:%s", request->scene->name,
             request->scene->presets[request->preset].name);
    if (cpu_share == 0 || request->world || request->resume || request->input.count > 0 ||
        name_list_find(NAME_LIST(KEPT_WHOLE, COUNT_OF(KEPT_WHOLE)), name) >= 0)
        return;
    for (size_t i = 0; i < COUNT_OF(RULES); i++)
        if (strcmp(RULES[i].scene, request->scene->name) == 0)
            apply_rule(&RULES[i], request, fmax(cpu_share, SMALLEST_SHARE));
}
