#include "guides.h"

#include "kinetty/render/labels.h"
#include "kinetty/render/lines.h"
#include "survey.h"

#include <string.h>

static const rgb BOX_COLOR = {0.16F, 0.2F, 0.3F}, HIDDEN_COLOR = {0.04F, 0.04F, 0.05F};
static const rgb TITLE_COLOR = {0.85F, 0.85F, 0.85F}, QUIET_COLOR = {0.35F, 0.37F, 0.42F};

static void draw_box(const struct view *view, struct display_list *list) {
    vec3 corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = view_box_corner(view, corner);
    lines_add_edges(list, corners, BOX_COLOR);
}

static struct key_entry title_of(const struct view *view) {
    const struct series *series = &view->series;
    const char *path = series->entries[series->entry].path, *slash = strrchr(path, '/');
    struct key_entry entry = {TITLE_COLOR};
    snprintf(entry.text, sizeof entry.text, "%.40s",
             strcmp(path, "-") == 0 ? "standard input"
             : slash                ? slash + 1
                                    : path);
    text_sanitize(entry.text);
    return entry;
}

/* Frames count from 0, as in the stats. */
static struct key_entry moment_of(const struct view *view) {
    const struct series *series = &view->series;
    const struct dataset *table = view_table(view);
    struct key_entry entry = {QUIET_COLOR};
    if (series->frame > 0 || series->places.count > 1)
        text_append(entry.text, sizeof entry.text, "frame %zu, ", series->frame);
    if (table->has_time && (table->time != 0 || *entry.text))
        text_append(entry.text, sizeof entry.text, "t = %.6g, ", table->time);
    text_append(entry.text, sizeof entry.text, "%zu bod%s", table->count,
                table->count == 1 ? "y" : "ies");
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
        text_append(entry.text, sizeof entry.text, "(%zu)", view_table(view)->types[type].count);
    else
        text_append(entry.text, sizeof entry.text, "hidden");
    return entry;
}

static void draw_key(const struct view *view, const struct coloring *coloring,
                     struct display_list *list) {
    const struct dataset *table = view_table(view);
    const bool colored = coloring->source == FROM_TYPE;
    const bool complains = colored && *coloring->title;
    const size_t type_count = colored || table->type_count > 1 ? table->type_count : 0;
    struct key_entry *entry = labels_add_key(list, 2 + complains + type_count);
    if (!entry)
        return;
    *entry++ = title_of(view);
    *entry++ = moment_of(view);
    if (complains) {
        *entry = (struct key_entry){TITLE_COLOR};
        snprintf(entry++->text, sizeof entry->text, "%.63s", coloring->title);
    }
    for (size_t kind = 0; kind < view->kind_count; kind++)
        for (size_t type = 0; type < type_count; type++)
            if (view->kind_of_type[type] == kind)
                *entry++ = entry_of_type(view, type, colored);
}

void guides_draw(const struct view *view, const struct coloring *coloring,
                 struct display_list *list) {
    if (view_table(view)->has_box)
        draw_box(view, list);
    draw_key(view, coloring, list);
    if (coloring->source == FROM_NUMBER) {
        char title[sizeof coloring->title + 8];
        snprintf(title, sizeof title, "%s%s", coloring->title,
                 coloring->logarithmic ? " (log)" : "");
        labels_add_hue_bar(list, title, coloring->map, coloring->low, coloring->high);
    }
    labels_add_scale_bar(list, view->stage.unit);
    labels_add_axes(list);
}
