#include "console.h"
#include "kinetty/formats/series.h"
#include "listing.h"

static void print_summary(const struct dataset *data) {
    const size_t *size = data->grid.size;
    if (data->kind == DATASET_GRID)
        printf("a grid of %zu x %zu x %zu", size[0], size[1], size[2]);
    else if (data->kind == DATASET_MESH)
        printf("%zu triangles on %zu vertices", data->triangle_count, data->count);
    else
        printf("%zu bod%s", data->count, data->count == 1 ? "y" : "ies");
    if (data->has_time)
        printf(" at time %.10g", data->time);
    printf("\n");
}

static void print_column(const struct dataset *data, size_t column) {
    double low = INFINITY, high = -INFINITY;
    const char *example = "";
    for (size_t row = 0; row < data->count; row++) {
        const double value = dataset_value(data, column, row);
        low = value < low ? value : low;
        high = value > high ? value : high;
        example = *example || !isnan(value) ? example : dataset_text(data, column, row);
    }
    const bool is_whole = low == floor(low) && high == floor(high) && high - low < 1e15;
    const int digits = is_whole && fabs(high) < 1e15 ? 15 : 7;
    printf("  %-24s",
           column < COLUMN_EXTRA ? dataset_column_name(column) : data->field[column].name.text);
    if (low <= high)
        printf(" %.*g to %.*g", digits, low + 0.0, digits, high + 0.0);
    if (*example)
        printf("%s text, as %.40s", low <= high ? "; also" : "", example);
    printf("\n");
}

static void print_frame(const struct series *series) {
    const struct dataset *data = &series->data;
    char name[MESSAGE_SIZE];
    snprintf(name, sizeof name, "%s", series->entries[series->entry].path);
    text_sanitize(name);
    printf("%s: %s, frame %zu, ", name, data->format, series->frame);
    print_summary(data);
    printf("\nColumns, for --where and --set color=:\n");
    for (size_t column = 0; column < dataset_column_count(data); column++)
        if (dataset_has(data, column) || (data->kind == DATASET_GRID && column <= COLUMN_Z))
            print_column(data, column);
    if (data->type_count > 0)
        printf("\nTypes:\n");
    for (size_t type = 0; type < data->type_count; type++)
        printf("  %-24s %zu\n", data->types[type].name.text, data->types[type].count);
}

bool listing_file(const struct run_request *request, struct error *error) {
    const struct scene_input *input = &request->input;
    const struct series_def def = {input->paths, input->count, input->options,
                                   .reporter = &console_reporter};
    struct series series;
    const bool done = series_open(&series, &def, error) &&
                      (!input->has_start || series_start_at(&series, input->start, error));
    console_clear_progress();
    if (done)
        print_frame(&series);
    series_close(&series);
    return done;
}
