/* Legacy VTK as its parts read it: lines of keywords, each followed by numbers in text or in
 * big-endian bytes. The first failure is kept, and nothing is read after it. */
#ifndef KINETTY_FORMATS_READERS_VTK_INPUT_H
#define KINETTY_FORMATS_READERS_VTK_INPUT_H

#include "binary.h"
#include "fields.h"

struct vtk_input {
    const struct reading *reading;
    enum read_result result;
    bool binary;
    bool has_offsets;       /* version 5 lists cells in two arrays */
    struct split_copy line; /* of keywords */
    char *rest;             /* of the line that numbers are taken from; NULL between arrays */
    struct number_type type;
};

#define vtk_refuse(input, ...)                                                   \
    ((input)->result == READ_DONE                                                \
         ? (void)((input)->result = reading_fail((input)->reading, __VA_ARGS__)) \
         : (void)0)

static inline bool vtk_ok(const struct vtk_input *input) {
    return input->result == READ_DONE;
}

/* Takes the outcome of a call that has set the error if it failed. */
bool vtk_check(struct vtk_input *input, bool succeeded);

/* Passes over blank lines and METADATA. False at the end of the file too, which is no failure. */
bool vtk_next_line(struct vtk_input *input);

/* The same, where the file must go on with this keyword, or with anything for NULL. */
bool vtk_expect(struct vtk_input *input, const char *keyword);

/* Of the line of keywords; "" past its end. */
const char *vtk_word(const struct vtk_input *input, size_t index);
bool vtk_is(const struct vtk_input *input, const char *keyword);
size_t vtk_count(struct vtk_input *input, size_t index);

/* Checks that the file is long enough for so many numbers of this type, which then follow. */
bool vtk_begin_array(struct vtk_input *input, const char *type, double count);
double vtk_number(struct vtk_input *input);
void vtk_skip_array(struct vtk_input *input, const char *type, double count);

/* Reads the section that the line of keywords begins, and turns its faces into triangles. */
void vtk_read_cells(struct vtk_input *input);

#endif
