/* Stanford PLY: a header lists elements and their properties, and the values follow in order. */
#include "binary.h"
#include "mesh_reader.h"
#include "number.h"

#include <string.h>
#include <strings.h>

enum { MAX_ELEMENTS = 16, MAX_PROPERTIES = 128 };

enum ply_role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_RED,
    ROLE_GREEN,
    ROLE_BLUE,
    ROLE_CORNERS,
    ROLE_STRIPS,
    ROLE_NONE
};
enum element_kind { ELEMENT_OTHER, ELEMENT_VERTEX, ELEMENT_FACE, ELEMENT_STRIPS };

struct property {
    struct number_type type, length_type; /* the second has a size of 0 unless it is a list */
    enum ply_role role;
};

struct element {
    enum element_kind kind;
    uint64_t count;
    struct property properties[MAX_PROPERTIES];
    size_t property_count;
    unsigned roles; /* a bit for each that it has */
};

struct header {
    bool has_format, is_binary;
    enum byte_order order;
    struct element elements[MAX_ELEMENTS];
    size_t element_count;
};

static const struct {
    const char *name, *sized_name;
    struct number_type type;
} TYPES[] = {
    {"char", "int8", {'i', 1}},     {"uchar", "uint8", {'u', 1}},    {"short", "int16", {'i', 2}},
    {"ushort", "uint16", {'u', 2}}, {"int", "int32", {'i', 4}},      {"uint", "uint32", {'u', 4}},
    {"float", "float32", {'f', 4}}, {"double", "float64", {'f', 8}}, {"int64", "int64", {'i', 8}},
    {"uint64", "uint64", {'u', 8}},
};

static bool is(const char *word, const char *keyword) {
    return word && strcasecmp(word, keyword) == 0;
}

static bool read_type(struct mesh_reader *reader, const char *word, struct number_type *type) {
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (is(word, TYPES[i].name) || is(word, TYPES[i].sized_name)) {
            *type = TYPES[i].type;
            return true;
        }
    return mesh_fail(reader, "'%.40s' is not a type of PLY, as float and int are",
                     word ? word : "");
}

static enum ply_role role_of(enum element_kind kind, const char *name, bool is_list) {
    static const char *const of_vertex[] = {"x", "y", "z", "red", "green", "blue"};
    for (enum ply_role role = ROLE_X; kind == ELEMENT_VERTEX && !is_list && role <= ROLE_BLUE;
         role++)
        if (is(name, of_vertex[role]))
            return role;
    if (!is_list || !(is(name, "vertex_indices") || is(name, "vertex_index")))
        return ROLE_NONE;
    return kind == ELEMENT_FACE ? ROLE_CORNERS : kind == ELEMENT_STRIPS ? ROLE_STRIPS : ROLE_NONE;
}

static bool read_property(struct mesh_reader *reader, struct header *header) {
    if (header->element_count == 0)
        return mesh_fail(reader, "a property comes before any element");
    struct element *element = &header->elements[header->element_count - 1];
    if (element->property_count == MAX_PROPERTIES)
        return mesh_fail(reader, "more than the limit of %d properties", MAX_PROPERTIES);
    struct property *property = &element->properties[element->property_count++];
    const char *word = mesh_word_in_line(reader);
    const bool is_list = is(word, "list");
    if ((is_list && !read_type(reader, mesh_word_in_line(reader), &property->length_type)) ||
        !read_type(reader, is_list ? mesh_word_in_line(reader) : word, &property->type))
        return false;
    property->role = role_of(element->kind, mesh_word_in_line(reader), is_list);
    element->roles |= 1U << property->role;
    return true;
}

static bool read_element(struct mesh_reader *reader, struct header *header) {
    if (header->element_count == MAX_ELEMENTS)
        return mesh_fail(reader, "more than the limit of %d elements", MAX_ELEMENTS);
    struct element *element = &header->elements[header->element_count++];
    const char *name = mesh_word_in_line(reader), *count = mesh_word_in_line(reader);
    if (!count || !count_parse(count, &element->count))
        return mesh_fail(reader, "an element needs a name and a count");
    element->kind = is(name, "vertex")      ? ELEMENT_VERTEX
                    : is(name, "face")      ? ELEMENT_FACE
                    : is(name, "tristrips") ? ELEMENT_STRIPS
                                            : ELEMENT_OTHER;
    const int limit = element->kind == ELEMENT_VERTEX ? MESH_MAX_VERTICES : MESH_MAX_TRIANGLES;
    return element->kind == ELEMENT_OTHER || element->count <= (uint64_t)limit ||
           mesh_fail(reader, "%.20s of '%s' are more than the limit of %d; simplify the mesh",
                     count, name, limit);
}

static bool read_format(struct mesh_reader *reader, struct header *header) {
    const char *word = mesh_word_in_line(reader);
    header->has_format = true;
    header->order = is(word, "binary_big_endian") ? ORDER_BIG : ORDER_LITTLE;
    header->is_binary = header->order == ORDER_BIG || is(word, "binary_little_endian");
    return header->is_binary || is(word, "ascii") ||
           mesh_fail(reader, "the format must be ascii, binary_little_endian or binary_big_endian");
}

static bool read_header(struct mesh_reader *reader, struct header *header) {
    while (mesh_next_line(reader)) {
        const char *word = mesh_word_in_line(reader);
        if (is(word, "end_header"))
            return header->has_format || mesh_fail(reader, "the header has no line 'format'");
        if ((is(word, "format") && !read_format(reader, header)) ||
            (is(word, "element") && !read_element(reader, header)) ||
            (is(word, "property") && !read_property(reader, header)))
            return false;
    }
    return mesh_fail(reader, "the header has no 'end_header'; was the file cut short?");
}

static bool read_value(struct mesh_reader *reader, const struct header *header,
                       struct number_type type, double *value) {
    if (!header->is_binary)
        return mesh_number(reader, mesh_word_in_line(reader), value);
    const uint8_t *bytes;
    if (!mesh_next_bytes(reader, type.size, &bytes))
        return mesh_fail(reader, "the file holds less than its header says; was it cut short?");
    *value = binary_number(bytes, type, header->order);
    return true;
}

/* Each index makes a triangle with the two before it, and -1 starts again. */
struct strip {
    double before[2];
    size_t length;
};

static bool extend_strip(struct mesh_reader *reader, struct strip *strip, double index) {
    if (index == -1) {
        strip->length = 0;
        return true;
    }
    const bool added =
        strip->length < 2 ||
        (mesh_add_corner(reader, strip->before[0]) && mesh_add_corner(reader, strip->before[1]) &&
         mesh_add_corner(reader, index) && mesh_end_face(reader));
    strip->before[strip->length++ % 2] = index;
    return added;
}

static bool read_list(struct mesh_reader *reader, const struct header *header,
                      const struct property *property) {
    double length = 0, value = 0;
    if (!read_value(reader, header, property->length_type, &length))
        return false;
    if (!(length >= 0 && length <= UINT32_MAX && length == floor(length)))
        return mesh_fail(reader, "a list cannot have %g items", length);
    struct strip strip = {0};
    for (uint32_t i = 0; i < (uint32_t)length; i++)
        if (!read_value(reader, header, property->type, &value) ||
            (property->role == ROLE_CORNERS && !mesh_add_corner(reader, value)) ||
            (property->role == ROLE_STRIPS && !extend_strip(reader, &strip, value)))
            return false;
    return property->role != ROLE_CORNERS || mesh_end_face(reader);
}

/* In text an item has a line to itself, so a count that is wrong shows at once. */
static bool start_line(struct mesh_reader *reader) {
    while (mesh_next_line(reader))
        if (reader->rest[strspn(reader->rest, " \t")])
            return true;
    return mesh_fail(reader, "the file holds less than its header says; was it cut short?");
}

/* A whole number counts up to the most that its type holds, and a real one up to 1. */
static bool add_color(struct mesh_reader *reader, const struct element *element,
                      const double *values) {
    enum { RGB = 1U << ROLE_RED | 1U << ROLE_GREEN | 1U << ROLE_BLUE };
    if ((element->roles & RGB) != RGB)
        return true;
    uint32_t color = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const struct property property = element->properties[i];
        const double full = property.type.kind == 'f' ? 1 : property.type.size == 2 ? 65535 : 255;
        if (RGB >> property.role & 1)
            color |= (uint32_t)lround(255 * fmin(fmax(values[property.role] / full, 0), 1))
                     << 8 * (ROLE_BLUE - property.role);
    }
    return ARRAY_PUSH(&reader->colors, color) || mesh_fail(reader, "out of memory");
}

static bool read_item(struct mesh_reader *reader, const struct header *header,
                      const struct element *element) {
    if (!header->is_binary && !start_line(reader))
        return false;
    double values[ROLE_NONE + 1] = {0};
    for (size_t i = 0; i < element->property_count; i++) {
        const struct property *property = &element->properties[i];
        if (property->length_type.size
                ? !read_list(reader, header, property)
                : !read_value(reader, header, property->type, &values[property->role]))
            return false;
    }
    if (mesh_word_in_line(reader))
        return mesh_fail(reader, "there are more numbers than the header lists");
    return element->kind != ELEMENT_VERTEX ||
           (mesh_add_vertex(reader, values) && add_color(reader, element, values));
}

bool mesh_read_ply(struct mesh_reader *reader) {
    enum { XYZ = 1U << ROLE_X | 1U << ROLE_Y | 1U << ROLE_Z };
    struct header header = {0};
    if (!read_header(reader, &header))
        return false;
    reader->rest = NULL;
    reader->is_binary = header.is_binary;
    for (size_t e = 0; e < header.element_count; e++) {
        const struct element *element = &header.elements[e];
        if (element->kind == ELEMENT_VERTEX && (element->roles & XYZ) != XYZ)
            return mesh_fail(reader, "the header gives the vertices no x, y and z");
        if (element->kind == ELEMENT_FACE && element->count > 0 &&
            !(element->roles & 1U << ROLE_CORNERS))
            return mesh_fail(reader, "the header gives the faces no list of vertex_indices");
        for (uint64_t i = 0; element->property_count > 0 && i < element->count; i++)
            if (!read_item(reader, &header, element))
                return false;
    }
    return true;
}
