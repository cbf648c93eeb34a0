/* The legend, the box, the colour bar and the ticks. */
#include "draw.h"

#include "kinds.h"
#include "kinetty/base/path.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/ticks.h"

#include <stdarg.h>
#include <string.h>

enum { MAX_OTHER_ENTRIES = 8 + READOUT_LINES };

static const rgb BOX_COLOR = {0.16F, 0.2F, 0.3F}, HIDDEN_COLOR = {0.04F, 0.04F, 0.05F};
static const rgb READOUT_COLOR = {1, 0.8F, 0.2F}, ERROR_COLOR = {1, 0.25F, 0.2F};
static const rgb TITLE_COLOR = {0.85F, 0.85F, 0.85F}, QUIET_COLOR = {0.35F, 0.37F, 0.42F};

static void draw_box(const struct view *view, struct display_list *list) {
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = view_box_corner(view, corner);
    lines_add_edges(list, corners, BOX_COLOR);
}

static struct key_entry title_of(const struct view *view) {
    const struct series *series = &view->series;
    const char *path = series->entries[series->entry].path;
    struct key_entry entry = {TITLE_COLOR};
    snprintf(entry.text, sizeof entry.text, "%.40s",
             strcmp(path, "-") == 0 ? "standard input" : path_name(path));
    text_sanitize(entry.text);
    return entry;
}

/* Frames count from 0, as in the stats. */
static struct key_entry moment_of(const struct view *view) {
    const struct series *series = &view->series;
    const struct dataset *data = view_data(view);
    struct key_entry entry = {QUIET_COLOR};
    if (series->frame > 0 || series->places.count > 1)
        text_append(entry.text, sizeof entry.text, "frame %zu, ", series->frame);
    if (data->has_time && (data->time != 0 || *entry.text))
        text_append(entry.text, sizeof entry.text, "t = %.6g, ", data->time);
    const size_t *size = data->grid.size, shown = view->selection.shown.count;
    if (data->kind == DATASET_GRID)
        text_append(entry.text, sizeof entry.text, "%zu x %zu x %zu", size[0], size[1], size[2]);
    else if (data->kind == DATASET_MESH)
        text_append(entry.text, sizeof entry.text, "%zu triangles", data->triangle_count);
    else if (shown < data->count)
        text_append(entry.text, sizeof entry.text, "%zu of %zu bodies", shown, data->count);
    else
        text_append(entry.text, sizeof entry.text, "%zu bod%s", shown, shown == 1 ? "y" : "ies");
    return entry;
}

static struct key_entry entry_of_type(const struct view *view, size_t type, bool colored) {
    const size_t number = view->kind_of_type[type];
    const struct kind *kind = &view->kinds[number];
    const bool shown = kind_is_shown(view, number);
    struct key_entry entry = {!colored ? QUIET_COLOR : shown ? kind->color : HIDDEN_COLOR, colored};
    char digits[NUMBER_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%zu", number + 1);
    const bool is_its_number = strcmp(digits, kind->name.text) == 0;
    text_append(entry.text, sizeof entry.text, "%s %.20s ", is_its_number ? "type" : digits,
                kind->name.text);
    if (shown)
        text_append(entry.text, sizeof entry.text, "(%zu)", view_data(view)->types[type].count);
    else
        text_append(entry.text, sizeof entry.text, "hidden");
    return entry;
}

struct legend {
    struct key_entry entries[MAX_OTHER_ENTRIES + DATASET_MAX_TYPES];
    size_t count;
};

PRINTF_LIKE(3, 4) static void add_line(struct legend *legend, rgb color, const char *format, ...) {
    struct key_entry *entry = &legend->entries[legend->count++];
    *entry = (struct key_entry){color};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->text, sizeof entry->text, format, arguments);
    va_end(arguments);
    text_sanitize(entry->text);
}

static void describe_cuts(const struct view *view, struct legend *legend) {
    const struct slab slab = view->slab;
    const struct coloring *coloring = &view->coloring;
    const char *name = quantity_name(view_data(view), coloring->quantity);
    const char *where = scene_text(view->context, VIEW_WHERE);
    if (view->param_error.kind)
        add_line(legend, ERROR_COLOR, "%s", view->param_error.message);
    if (*where)
        add_line(legend, QUIET_COLOR, "%s", where);
    if (slab_cuts(slab))
        add_line(legend, QUIET_COLOR, "%c = %.7g to %.7g", 'x' + slab.axis,
                 slab.middle - slab.thickness / 2, slab.middle + slab.thickness / 2);
    if (view_style_of(view) == STYLE_SURFACE)
        add_line(legend, QUIET_COLOR, "%s = %g", name, view->level);
    if (view_style_of(view) == STYLE_VOLUME)
        add_line(legend, QUIET_COLOR, "%s %.4g to %.4g", name, coloring->scale.low,
                 coloring->scale.high);
}

static void draw_key(const struct view *view, struct display_list *list) {
    const struct dataset *data = view_data(view);
    struct legend legend = {{title_of(view), moment_of(view)}, 2};
    char lines[READOUT_LINES][READOUT_LINE_SIZE];
    describe_cuts(view, &legend);
    for (size_t i = 0, count = readout_describe(view, lines); i < count; i++)
        add_line(&legend, READOUT_COLOR, "%s", lines[i]);
    const bool colored = view->coloring.source == FROM_TYPE && view_style_of(view) != STYLE_COLUMN;
    const size_t type_count = colored || data->type_count > 1 ? data->type_count : 0;
    for (size_t kind = 0; kind < view->kind_count; kind++)
        for (size_t type = 0; type < type_count; type++)
            if (view->kind_of_type[type] == kind)
                legend.entries[legend.count++] = entry_of_type(view, type, colored);
    struct key_entry *entries = labels_add_key(list, legend.count);
    if (entries)
        memcpy(entries, legend.entries, legend.count * sizeof *entries);
}

/* A column map has a bar of its own, and in a slice brightness shows the value too. */
static void draw_color_bar(const struct view *view, struct display_list *list) {
    const struct color_scale *scale = &view->coloring.scale;
    const enum view_style style = view_style_of(view);
    if (view->coloring.source != FROM_NUMBER || (style >= STYLE_COLUMN && style != STYLE_SLICE))
        return;
    char title[DATASET_NAME_SIZE];
    snprintf(title, sizeof title, "%.28s%s",
             quantity_name(view_data(view), view->coloring.quantity),
             scale->logarithmic ? " (log)" : "");
    (style == STYLE_SLICE ? labels_add_color_bar : labels_add_hue_bar)(list, title, scale->map,
                                                                       scale->low, scale->high);
}

void draw_guides(const struct view *view, struct display_list *list) {
    const enum view_style style = view_style_of(view);
    if (view_data(view)->has_box && !slab_cuts(view->slab))
        draw_box(view, list);
    if (style == STYLE_VOLUME || style == STYLE_SURFACE)
        lines_add_box(list, vec3_sub(list->framing.center, list->framing.half_size),
                      vec3_add(list->framing.center, list->framing.half_size), BOX_COLOR);
    draw_key(view, list);
    draw_color_bar(view, list);
    ticks_add(list);
    struct label *marker = view->readout.is_there ? labels_add(list, 1) : NULL;
    if (marker)
        *marker =
            (struct label){view_to_display(view, view->readout.position), READOUT_COLOR, "<-"};
}
