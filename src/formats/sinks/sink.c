#include "writer.h"

#include "kinetty/base/text.h"

#include <assert.h>
#include <float.h>
#include <string.h>

enum { GRID_POSITION_DIGITS = 7 };

void write_number(const struct dataset *data, size_t column, size_t row, FILE *out) {
    const struct dataset_field *field = &data->field[column];
    const double value = dataset_value(data, column, row);
    char text[NUMBER_TEXT_SIZE];
    if (data->kind == DATASET_GRID && column <= COLUMN_Z) {
        fprintf(out, "%.*g", GRID_POSITION_DIGITS, value);
    } else if (field->precision == PRECISION_SINGLE) {
        fprintf(out, "%.*g", FLT_DECIMAL_DIG, value);
    } else if (column < DATASET_STATE_COLUMNS) {
        fprintf(out, "%.*g", DBL_DECIMAL_DIG, value);
    } else {
        text_from_number(value, text);
        fputs(text, out);
    }
}

void write_percent_encoded(const char *text, const char *reserved, FILE *out) {
    for (; *text; text++) {
        if (strchr(" %\"\xc2", *text) || strchr(reserved, *text)) /* 0xc2 begins a no-break space */
            fprintf(out, "%%%02X", (unsigned char)*text);
        else
            fputc(*text, out);
        if (*text == '\xc2' && text[1])
            fprintf(out, "%%%02X", (unsigned char)*++text);
    }
}

size_t vector_at(const struct dataset *data, size_t column, struct dataset_name *name) {
    *name = data->field[column].name;
    char *bracket = strrchr(name->text, '[');
    size_t width = 0;
    for (; bracket > name->text && column + width < dataset_column_count(data); width++) {
        const struct dataset_field *field = &data->field[column + width];
        char wanted[2 * DATASET_NAME_SIZE];
        snprintf(wanted, sizeof wanted, "%.*s[%zu]", (int)(bracket - name->text), name->text,
                 width + 1);
        if (strcmp(field->name.text, wanted) != 0 || field->text)
            break;
    }
    if (width < 2)
        return 1;
    *bracket = '\0';
    return width;
}

void sink_write(const struct dataset *data, enum save_format format, FILE *out) {
    assert(POINT_SAVE_FORMATS >> format & 1);
    if (format == SAVE_VTK) {
        vtk_write(data, out);
    } else if (format == SAVE_XYZ) {
        xyz_write(data, NULL, out);
    } else {
        csv_write_header(data, NULL, out);
        csv_write_rows(data, NULL, out);
    }
}

static uint32_t hash_of_columns(const struct dataset *data) {
    uint32_t hash = 0;
    for (size_t column = COLUMN_MASS; column < dataset_column_count(data); column++)
        for (const char *c = data->field[column].name.text; *c && !csv_is_stamp(data, column); c++)
            hash = hash * 31 + (uint8_t)*c;
    return hash | 1U << 31;
}

bool sink_append(struct sink_series *series, const struct dataset *data, uint64_t step, FILE *out,
                 struct error *error) {
    assert(SERIES_SAVE_FORMATS >> series->format & 1);
    if (series->format == SAVE_XYZ) {
        xyz_write(data, &step, out);
        return true;
    }
    if (series->columns && series->columns != hash_of_columns(data))
        return error_fail(error, "the frames differ in their columns, so one CSV cannot hold them; "
                                 "save as .xyz, or put %%d in the name");
    if (!series->has_header)
        csv_write_header(data, &step, out);
    csv_write_rows(data, &step, out);
    series->has_header = true;
    series->columns = hash_of_columns(data);
    return true;
}
