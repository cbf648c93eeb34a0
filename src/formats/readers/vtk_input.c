#include "vtk_input.h"

#include "number.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    struct number_type type;
} TYPES[] = {{"float", {'f', 4}},          {"double", {'f', 8}},        {"char", {'i', 1}},
             {"signed_char", {'i', 1}},    {"unsigned_char", {'u', 1}}, {"short", {'i', 2}},
             {"unsigned_short", {'u', 2}}, {"int", {'i', 4}},           {"unsigned_int", {'u', 4}},
             {"long", {'i', 8}},           {"unsigned_long", {'u', 8}}, {"vtkidtype", {'i', 4}},
             {"vtktypeint8", {'i', 1}},    {"vtktypeuint8", {'u', 1}},  {"vtktypeint16", {'i', 2}},
             {"vtktypeuint16", {'u', 2}},  {"vtktypeint32", {'i', 4}},  {"vtktypeuint32", {'u', 4}},
             {"vtktypeint64", {'i', 8}},   {"vtktypeuint64", {'u', 8}}};

bool vtk_check(struct vtk_input *input, bool succeeded) {
    if (vtk_ok(input) && !succeeded)
        input->result = READ_FAILED;
    return vtk_ok(input);
}

bool vtk_next_line(struct vtk_input *input) {
    /* A read that has failed has taken the last line with it. */
    if (vtk_ok(input) && input->rest && !line_is_blank(input->rest))
        vtk_refuse(input, "more numbers than were announced");
    input->rest = NULL;
    for (bool in_metadata = false; vtk_ok(input);) {
        char *line = NULL;
        const enum read_result result =
            stream_line(input->reading->stream, &line, input->reading->error);
        if (result != READ_DONE) {
            input->result = result == READ_FAILED || stream_is_sequential(input->reading->stream)
                                ? result
                                : READ_DONE;
            input->result = input->result == READ_ENDED ? READ_DONE : input->result;
            return false;
        }
        const bool is_blank = split_copy(&input->line, line, BY_SPACES)->count == 0;
        in_metadata = !is_blank && (in_metadata || vtk_is(input, "METADATA"));
        if (!is_blank && !in_metadata)
            return true;
    }
    return false;
}

bool vtk_expect(struct vtk_input *input, const char *keyword) {
    const bool has_line = vtk_next_line(input);
    if (has_line && keyword && !vtk_is(input, keyword))
        vtk_refuse(input, "expected %s, not '%.40s'", keyword, vtk_word(input, 0));
    if (!has_line && vtk_ok(input)) {
        reading_set_error(input->reading, "the file ends before %s",
                          keyword ? keyword : "an array");
        input->result = stream_shortage(input->reading->stream);
    }
    return vtk_ok(input);
}

const char *vtk_word(const struct vtk_input *input, size_t index) {
    return index < input->line.fields.count ? input->line.fields.text[index] : "";
}

bool vtk_is(const struct vtk_input *input, const char *keyword) {
    return strcasecmp(vtk_word(input, 0), keyword) == 0;
}

size_t vtk_count(struct vtk_input *input, size_t index) {
    uint64_t count = 0;
    if (count_parse(vtk_word(input, index), &count) && count <= INT32_MAX)
        return (size_t)count;
    vtk_refuse(input, "%.40s needs a count of at most %d, not '%.40s'", vtk_word(input, 0),
               INT32_MAX, vtk_word(input, index));
    return 0;
}

bool vtk_begin_array(struct vtk_input *input, const char *type, double count) {
    size_t row = 0;
    while (row < COUNT_OF(TYPES) && strcasecmp(TYPES[row].name, type) != 0)
        row++;
    if (row == COUNT_OF(TYPES))
        vtk_refuse(input, "arrays of the type '%.40s' are not read; save it without them", type);
    if (!vtk_ok(input))
        return false;
    input->type = TYPES[row].type;
    const double least = input->binary ? count * input->type.size : fmax(2 * count - 1, 0);
    input->result = binary_require(input->reading, (uint64_t)fmin(least, 1e18), "the array");
    return vtk_ok(input);
}

static double number_in_text(struct vtk_input *input) {
    while (vtk_ok(input) && (!input->rest || line_is_blank(input->rest)))
        input->result = reading_line(input->reading, &input->rest, "the array does");
    if (!vtk_ok(input))
        return 0;
    char *word = input->rest + (skip_spaces(input->rest) - input->rest);
    char *end = word + strcspn(word, " \t");
    input->rest = *end ? end + 1 : end;
    *end = '\0';
    double number = 0;
    if (!number_parse(word, '.', &number))
        vtk_refuse(input, "expected a number, not '%.40s'", word);
    return number;
}

double vtk_number(struct vtk_input *input) {
    const uint8_t *bytes = NULL;
    if (!input->binary)
        return number_in_text(input);
    if (vtk_ok(input))
        input->result = binary_peek(input->reading, input->type.size, &bytes, "an array");
    if (!vtk_ok(input))
        return 0;
    stream_skip(input->reading->stream, input->type.size);
    return binary_number(bytes, input->type, ORDER_BIG);
}

void vtk_skip_array(struct vtk_input *input, const char *type, double count) {
    vtk_begin_array(input, type, count);
    for (uint64_t i = 0; vtk_ok(input) && (double)i < count; i++)
        vtk_number(input);
}
