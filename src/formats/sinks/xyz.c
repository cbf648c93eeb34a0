/* Extended XYZ. ASE takes only elements for species, and only momenta for motion, so other types
 * get a column of their own, and the momenta come last. */
#include "writer.h"

#include "kinetty/base/text.h"
#include "kinetty/formats/elements.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

struct xyz_plan {
    int element[DATASET_MAX_TYPES]; /* by type */
    bool types_are_elements;
    bool has_momenta;
    bool as_text[COLUMN_EXTRA + DATASET_MAX_EXTRAS];
};

static struct xyz_plan plan_for(const struct dataset *data) {
    struct xyz_plan plan = {.types_are_elements = true};
    for (size_t type = 0; type < data->type_count; type++) {
        plan.element[type] = element_number(data->types[type].name.text);
        plan.types_are_elements &= plan.element[type] > 0;
    }
    for (size_t column = COLUMN_VX; column <= COLUMN_MASS; column++)
        plan.has_momenta |= dataset_has(data, column);
    for (size_t column = COLUMN_TYPE; column < dataset_column_count(data); column++)
        plan.as_text[column] = column < COLUMN_RADIUS || data->field[column].text;
    return plan;
}

static bool is_written(const struct dataset *data, const struct xyz_plan *plan, size_t column) {
    return column < COLUMN_MASS ||
           (dataset_has(data, column) && !(column == COLUMN_TYPE && plan->types_are_elements));
}

static void write_numbers(const char *key, const double *numbers, size_t count, FILE *out) {
    fprintf(out, " %s=", key);
    for (size_t i = 0; i < count; i++) {
        char text[NUMBER_TEXT_SIZE];
        text_from_number(numbers[i], text);
        fprintf(out, "%s%s", i > 0 ? " " : count > 1 ? "\"" : "", text);
    }
    fputs(count > 1 ? "\"" : "", out);
}

static void write_comment(const struct dataset *data, const struct xyz_plan *plan,
                          const uint64_t *step, FILE *out) {
    fputs("Properties=species:S:1:pos:R:3:velo:R:3", out);
    for (size_t column = COLUMN_MASS, width = 1; column < dataset_column_count(data);
         column += width) {
        struct dataset_name name;
        width = vector_at(data, column, &name);
        if (strcmp(name.text, "species") == 0)
            name = dataset_name_from(column == COLUMN_TYPE ? "type" : "species_other");
        if (!is_written(data, plan, column))
            continue;
        fputc(':', out);
        write_percent_encoded(name.text, ":=,'\\[]{}", out);
        fprintf(out, ":%c:%zu", plan->as_text[column] ? 'S' : 'R', width);
    }
    if (plan->has_momenta)
        fprintf(out, "%s:momenta:R:3", dataset_has(data, COLUMN_MASS) ? ":masses:R:1" : "");
    write_numbers("Time", &data->time, 1, out);
    if (step)
        fprintf(out, " Step=%" PRIu64, *step);
    if (data->has_box) {
        double edges[9];
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            edges[i] = data->box.edge[i / 3][i % 3];
        write_numbers("Lattice", edges, COUNT_OF(edges), out);
        write_numbers("Origin", data->box.origin, 3, out);
    }
    fputc('\n', out);
}

static void write_momentum(const struct dataset *data, size_t row, int element, FILE *out) {
    const bool has_mass = dataset_has(data, COLUMN_MASS);
    const double mass = has_mass ? dataset_value(data, COLUMN_MASS, row) : element_mass(element);
    const bool single = data->field[COLUMN_VX].precision == PRECISION_SINGLE;
    if (has_mass) {
        fputc(' ', out);
        write_number(data, COLUMN_MASS, row, out);
    }
    for (size_t column = COLUMN_VX; column <= COLUMN_VZ; column++)
        fprintf(out, " %.*g", single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG,
                mass * dataset_value(data, column, row));
}

void xyz_write(const struct dataset *data, const uint64_t *step, FILE *out) {
    const struct xyz_plan plan = plan_for(data);
    fprintf(out, "%zu\n", data->count);
    write_comment(data, &plan, step, out);
    for (size_t row = 0; row < data->count && !ferror(out); row++) {
        const int element =
            data->type && plan.types_are_elements ? plan.element[data->type[row]] : 0;
        fputs(element_symbol(element), out);
        for (size_t column = 0; column < dataset_column_count(data); column++) {
            if (!is_written(data, &plan, column))
                continue;
            const char *text = dataset_text(data, column, row);
            fputc(' ', out);
            if (*text)
                write_percent_encoded(text, "#", out);
            else if (plan.as_text[column] && isnan(dataset_value(data, column, row)))
                fputs("\"\"", out);
            else
                write_number(data, column, row, out);
        }
        if (plan.has_momenta)
            write_momentum(data, row, element, out);
        fputc('\n', out);
    }
}
