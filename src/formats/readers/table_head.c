#include "table_head.h"

#include "kinetty/base/text.h"
#include "number.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TITLES = 200, ROWS_SAMPLED = 100 };

/* Not so many that one mistyped mark would turn a file of 1.500 into 1500. */
enum { VOTES_OF_A_CERTAIN_MARK = 4 };

/* The rarer in a number, the earlier: a row with semicolons may well have commas too. */
static const char SEPARATORS[] = {';', '\t', '|', ',', BY_SPACES};

/* 1,5 and 1,234.5 show their mark for certain; 1,234 only suggests it. */
struct mark_votes {
    size_t certain, likely;
};

struct header_search {
    struct table_head *head;
    struct stream_mark after_line;
    bool header_is_comment;
    size_t rows_seen;
    char separator;             /* of the rows */
    char title[HEAD_LINE_SIZE]; /* the last one */
    bool is_indexed;            /* the first row begins with a whole number or a word */
    bool is_numbered;           /* the first row is 0, 1, 2 and so on */
    size_t index_width;         /* of the index below such a header */
    struct mark_votes point, comma;
    bool comma_came_first;
    struct split_copy copy;
};

/* "x and y in kpc" is a sentence, not a header. */
static bool is_prose(const struct fields *words) {
    static const char *const fillers[] = {"and", "are", "in",   "is", "of",
                                          "the", "for", "with", "vs"};
    for (size_t i = 0; i < words->count; i++)
        if (name_list_find(NAME_LIST(fillers, COUNT_OF(fillers)), words->text[i]) >= 0)
            return true;
    return false;
}

/* Of two columns with one role, the first has it, unless it is "Z" and the other is "z". */
static void add_column(struct layout *layout, const char *name, char doubled[DATASET_NAME_SIZE]) {
    enum role role = role_of_name(name);
    const int rival = role < ROLE_EXTRA ? layout_find(layout, role) : -1;
    if (rival >= 0) {
        struct layout_field *other = &layout->field[rival];
        if (role <= ROLE_MASS && strcmp(other->name.text, name) == 0)
            snprintf(doubled, DATASET_NAME_SIZE, "%s", name);
        const bool yields = strlen(other->name.text) == 1 &&
                            (strlen(name) > 1 ? role == ROLE_MASS : islower((unsigned char)*name));
        *(yields ? &other->role : &role) = ROLE_EXTRA;
    }
    layout_add(layout, role, name);
}

/* "columns: x y z" begins with a label, and "1:x 2:y" numbers its names. */
static const char *without_label(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon && colon < name + strcspn(name, "([") ? skip_spaces(colon + 1) : name;
}

/* Newer versions of ParaView write Points_0 for Points:0. */
static void respell_component(char *name) {
    char *bar = strrchr(name, '_');
    if (bar && bar[1] >= '0' && bar[1] <= '2' && bar[2] == '\0')
        *bar = ':';
}

bool table_parse_header(const char *line, char separator, struct layout *layout,
                        char doubled[DATASET_NAME_SIZE]) {
    struct split_copy copy;
    const struct fields *names = split_copy(&copy, line, separator);
    if (names->count < 2 || (separator == BY_SPACES && is_prose(names)))
        return false;
    *layout = (struct layout){.separator = separator};
    *doubled = '\0';
    bool in_unit = false;
    for (size_t i = 0; i < names->count; i++) {
        if (strstr(line, "Points_0"))
            respell_component(names->text[i]);
        const char *name = without_label(names->text[i]);
        const bool is_unit = in_unit || (*name && strchr("([", *name));
        if (separator != BY_SPACES || !(is_unit || (*name == '\0' && name > names->text[i])))
            add_column(layout, role_of_name(name) < ROLE_EXTRA ? name : names->text[i], doubled);
        in_unit = (in_unit || strpbrk(name, "([")) && !strpbrk(name, ")]");
    }
    return layout_find(layout, ROLE_X) >= 0 && layout_find(layout, ROLE_Y) >= 0;
}

static bool take_header(struct header_search *search, const char *line, char separator) {
    struct layout layout;
    char doubled[DATASET_NAME_SIZE];
    if (!table_parse_header(line, separator, &layout, doubled))
        return false;
    search->head->layout = layout;
    search->head->below_header = search->after_line;
    memcpy(search->head->doubled, doubled, sizeof doubled);
    return true;
}

static bool find_header(struct header_search *search, const char *line, bool is_comment) {
    if (is_comment && search->head->layout.count > 0 && !search->header_is_comment)
        return false;
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        if (strchr(line, SEPARATORS[i]) && take_header(search, line, SEPARATORS[i])) {
            search->header_is_comment = is_comment;
            search->rows_seen = search->head->skipped_line = 0;
            return true;
        }
    }
    return false;
}

static size_t count_numbers(const struct fields *row, size_t *filled) {
    size_t numbers = 0;
    *filled = 0;
    for (size_t i = 0; i < row->count; i++) {
        *filled += *row->text[i] != '\0';
        numbers += is_number(row->text[i]);
    }
    return numbers;
}

/* The separator that makes the line a row, or 0 if it is a title. A row with a bad value in it must
 * still count as one, so that it is refused and not passed over. */
static char separator_of_row(struct header_search *search, const char *line) {
    const struct layout *header = &search->head->layout;
    char best = 0;
    size_t most = 0, filled = 0;
    if (header->count > 0) {
        const struct fields *row = split_copy(&search->copy, line, header->separator);
        most = count_numbers(row, &filled);
        if (most >= 2)
            return header->separator;
        if (most > 0 && (row->count > 1 || !search->header_is_comment))
            best = header->separator;
    }
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        const struct fields *row = split_copy(&search->copy, line, SEPARATORS[i]);
        const size_t numbers = count_numbers(row, &filled);
        if (filled >= 2 && numbers == filled)
            return SEPARATORS[i];
        const bool mostly = 2 * numbers > filled || (filled == 2 && is_number(row->text[0]));
        if (filled >= 2 && (mostly || header->count > 0) && numbers > most) {
            most = numbers;
            best = SEPARATORS[i];
        }
    }
    return best;
}

static void weigh_marks(struct header_search *search, const struct fields *row) {
    const struct layout *header = &search->head->layout;
    for (size_t i = 0; i < row->count; i++) {
        if (i < header->count && row->count <= header->count && header->field[i].role > ROLE_MASS)
            continue;
        double number = 0;
        const bool by_point = number_parse_formatted(row->text[i], '.', &number);
        const bool by_comma = number_parse_formatted(row->text[i], ',', &number);
        const char *mark = strpbrk(row->text[i], ".,");
        if (search->point.certain + search->comma.certain == 0)
            search->comma_came_first = !by_point;
        if (by_point != by_comma)
            (by_point ? &search->point : &search->comma)->certain++;
        else if (by_point && mark)
            (*mark == '.' ? &search->point : &search->comma)->likely++;
    }
}

/* 0 if no number has shown one. Where nothing is certain, the point is the usual mark. */
static char elected_mark(const struct header_search *search) {
    const struct mark_votes point = search->point, comma = search->comma;
    if (point.certain + comma.certain == 0)
        return point.likely > 0 ? '.' : comma.likely > 0 ? ',' : '\0';
    const size_t for_point = VOTES_OF_A_CERTAIN_MARK * point.certain + point.likely;
    const size_t for_comma = VOTES_OF_A_CERTAIN_MARK * comma.certain + comma.likely;
    return for_comma + search->comma_came_first > for_point ? ',' : '.';
}

static void begin_rows(struct header_search *search, const char *line, char separator,
                       struct stream_mark at) {
    struct table_head *head = search->head;
    const struct fields *title = split_copy(&search->copy, search->title, separator);
    const size_t title_width = separator == BY_SPACES ? 0 : title->count;
    const struct fields *row = split_copy(&search->copy, line, separator);
    uint64_t index = 0;
    search->separator = separator;
    search->point = search->comma = (struct mark_votes){0};
    search->is_indexed = count_parse(row->text[0], &index) || !is_number(row->text[0]);
    head->first_row = at;
    head->width = row->count;
    head->has_unknown_header = title_width == row->count;
    head->margin = row->count;
}

/* pandas heads columns that have no names 0, 1, 2, after an empty field for any index. */
static bool counts_columns(const struct fields *row) {
    const size_t first = row->count > 0 && *row->text[0] == '\0';
    uint64_t number = 0;
    for (size_t i = first; i < row->count; i++)
        if (!count_parse(row->text[i], &number) || number != i - first)
            return false;
    return row->count >= 3; /* 0,1 is too likely a point */
}

/* Among whole numbers, 0,1,2 is as likely a body. */
static void drop_numbered_header(struct header_search *search, const struct fields *row,
                                 struct stream_mark at) {
    struct table_head *head = search->head;
    size_t fractions = 0;
    for (size_t i = head->margin; i < row->count; i++)
        fractions += strpbrk(row->text[i], ".,eE") != NULL;
    if (2 * fractions > row->count && row->count == head->width) {
        head->numbered_line = head->first_row.line + 1;
        head->first_row = at;
        search->index_width = head->margin;
    }
}

static bool has_only_separators(const char *line) {
    return *skip_spaces(line + strspn(line, ",;|\"\t -=+")) == '\0';
}

/* False when the line shows that there is nothing more to learn. */
static bool examine(struct header_search *search, const char *line, struct stream_mark at) {
    struct table_head *head = search->head;
    const char *comment = comment_text(&head->layout, line);
    const bool has_header = head->layout.count > 0;
    if (comment) {
        if (search->rows_seen == 0)
            find_header(search, comment, true);
        return true;
    }
    if (has_only_separators(line))
        return true;
    /* What looked like one or two rows above a header was a title with numbers in it. */
    if (search->rows_seen <= 2 && !(has_header && search->rows_seen > 0) &&
        find_header(search, line, false))
        return true;
    if (search->rows_seen == 0) {
        const char separator = separator_of_row(search, line);
        if (!separator) {
            snprintf(search->title, sizeof search->title, "%s", line);
            head->skipped_line = has_header ? at.line + 1 : 0;
            return ++head->title_count < MAX_TITLES;
        }
        begin_rows(search, line, separator, at);
    }
    const struct fields *row = split_copy(&search->copy, line, search->separator);
    weigh_marks(search, row);
    if (search->rows_seen == 0)
        search->is_numbered = !has_header && counts_columns(row);
    else if (search->rows_seen == 1 && search->is_numbered)
        drop_numbered_header(search, row, at);
    for (size_t i = search->index_width; i < min_size(row->count, head->margin); i++)
        if (*row->text[i])
            head->margin = i;
    return ++search->rows_seen < ROWS_SAMPLED;
}

/* R writes row names without a name of their own, so that its header is one short. */
static void allow_for_row_names(struct layout *layout) {
    memmove(layout->field + 1, layout->field, layout->count++ * sizeof *layout->field);
    layout->field[0] = (struct layout_field){.role = ROLE_SKIPPED};
}

enum read_result table_head_find(struct stream *stream, struct table_head *head,
                                 struct error *error) {
    *head = (struct table_head){0};
    struct header_search search = {.head = head};
    for (;;) {
        struct table_line line;
        const struct stream_mark at = stream_tell(stream);
        const enum read_result result = table_line_read(stream, &head->layout, &line, error);
        search.after_line = stream_tell(stream);
        if (result == READ_FAILED || (result == READ_WAITING && search.rows_seen == 0))
            return result;
        if (result != READ_DONE || !examine(&search, line.text, at))
            break;
    }
    struct layout *layout = &head->layout;
    head->has_rows = search.rows_seen > 0;
    layout->separator = search.separator;
    layout->mark = elected_mark(&search);
    head->mark_is_guessed = layout->mark == ',' && search.comma.certain == 0;
    head->has_row_names = layout->count > 0 && head->width == layout->count + 1 &&
                          search.is_indexed && !search.header_is_comment;
    if (head->has_row_names)
        allow_for_row_names(layout);
    return READ_DONE;
}
