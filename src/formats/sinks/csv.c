#include "writer.h"

#include "kinetty/base/text.h"

#include <inttypes.h>
#include <string.h>

bool csv_is_stamp(const struct dataset *data, size_t column) {
    const char *name = data->field[column].name.text;
    return strcmp(name, "step") == 0 || strcmp(name, "time") == 0 || strcmp(name, "id") == 0;
}

static bool is_written(const struct dataset *data, size_t column, const uint64_t *step) {
    return column < COLUMN_MASS ||
           (dataset_has(data, column) && !(step && csv_is_stamp(data, column)));
}

/* An apostrophe keeps a spreadsheet from running the text as a formula; the reader removes it. */
static void write_text(const char *text, FILE *out) {
    const char first = text[strspn(text, "' ")];
    double number = 0;
    const bool is_formula = first && strchr("=+-@", first) && !text_to_number(text, &number);
    const bool quoted = strpbrk(text, ",;\"# ") != NULL;
    fputs(quoted ? "\"" : "", out);
    fputs(is_formula ? "'" : "", out);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', out);
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}

static void write_cell(const struct dataset *data, size_t column, size_t row, FILE *out) {
    const char *text = dataset_text(data, column, row);
    if (*text)
        write_text(text, out);
    else if (!isnan(dataset_value(data, column, row)))
        write_number(data, column, row, out);
}

void csv_write_header(const struct dataset *data, const uint64_t *step, FILE *out) {
    fputs("x,y,z,vx,vy,vz", out);
    for (size_t column = COLUMN_MASS; column < dataset_column_count(data); column++) {
        if (is_written(data, column, step)) {
            fputc(',', out);
            write_text(data->field[column].name.text, out);
        }
    }
    fputs(step ? ",step,time,id\n" : "\n", out);
}

void csv_write_rows(const struct dataset *data, const uint64_t *step, FILE *out) {
    const int id = dataset_find(data, "id");
    char time[NUMBER_TEXT_SIZE];
    text_from_number(data->time, time);
    for (size_t row = 0; row < data->count && !ferror(out); row++) {
        for (size_t column = 0; column < dataset_column_count(data); column++) {
            if (!is_written(data, column, step))
                continue;
            if (column > 0)
                fputc(',', out);
            write_cell(data, column, row, out);
        }
        if (step)
            fprintf(out, ",%" PRIu64 ",%s,", *step, time);
        if (step && id >= 0)
            write_cell(data, (size_t)id, row, out);
        else if (step)
            fprintf(out, "%zu", row);
        fputc('\n', out);
    }
}
