/* Tables of the keys of a world file. One table reads a mapping into a plain struct, keeps its live
 * members up to date, writes it out again, and gives the manual. Any number may be an expression,
 * and any item of a list may be repeated; a table's user sees neither.
 *
 *     struct gauge_definition { const struct node *source; const char *name; vec3 at; };
 *     static const struct key KEYS[] = {
 *         {KEY(struct gauge_definition, name), "what its stats are called", .required = true},
 *         {KEY(struct gauge_definition, at), "where it stands", "m", KEY_ANY, .live = true},
 *     };
 *     const struct key_table gauge_keys = {"gauge", KEY_ROWS(struct gauge_definition, KEYS)};
 */
#ifndef KINETTY_WORLD_KEYS_H
#define KINETTY_WORLD_KEYS_H

#include "kinetty/base/vec.h"
#include "kinetty/formats/document.h"
#include "kinetty/render/color.h"

enum key_type {
    KEY_FLOAT,
    KEY_DOUBLE,
    KEY_INT,    /* a whole number, or with `choices` the index of a word */
    KEY_SWITCH, /* bool */
    KEY_VECTOR, /* vec3 */
    KEY_COLOR,  /* rgb; NaN if absent, unless `text` gives a default */
    KEY_TEXT,   /* const char *; NULL if absent, unless `text` gives a default */
    KEY_GROUP,  /* an embedded struct, whose keys stand among ours */
    KEY_RECORD, /* a pointer to a struct, from a mapping; NULL if absent */
    KEY_LIST,   /* a KEY_LIST_OF struct, from a sequence of mappings */
};

/* clang-format off */
#define KEY_LIST_OF(type) struct { type *items; size_t count; }

#define KEY_TYPE_OF(member) _Generic((member), float: KEY_FLOAT, double: KEY_DOUBLE, int: KEY_INT, \
    bool: KEY_SWITCH, vec3: KEY_VECTOR, rgb: KEY_COLOR, const char *: KEY_TEXT)
/* clang-format on */

/* Each of these begins a row; its help comes next. The key is named as the member is. */
#define KEY(type, member) KEY_NAMED(#member, type, member)
#define KEY_NAMED(name, type, member) \
    name, offsetof(type, member), KEY_TYPE_OF(((type *)0)->member), 0, NULL
#define KEY_ARRAY(type, member)                                           \
#member, offsetof(type, member), KEY_TYPE_OF(((type *)0)->member[0]), \
        COUNT_OF(((type *)0)->member), NULL
#define KEY_NESTED(kind, type, member, table) #member, offsetof(type, member), kind, 0, &(table)

/* The initial value and the range, for what has no limits but those of arithmetic. */
#define KEY_LARGEST 1e12
#define KEY_ANY 0, -KEY_LARGEST, KEY_LARGEST
#define KEY_ANY_IF_GIVEN NAN, -KEY_LARGEST, KEY_LARGEST

struct key {
    const char *name;
    size_t offset;
    enum key_type type;
    size_t length; /* of an array, written as a sequence of just so many; else 0 */
    const struct key_table *table;
    const char *help; /* a short phrase, without a full stop */
    const char *unit;
    /* `initial` may lie outside the range, or be NaN, to show that the key was not given. */
    double initial, low, high;
    const char *const *choices; /* ends with NULL */
    const char *text;           /* the default of a text or a colour */
    vec3 vector;                /* if not zero, the default of a vector */
    bool required;
    /* Its user reads it at every step. So it may depend on $time, and a parameter that only such
     * keys use is live. Not for a text. */
    bool live;
    /* For a nested table: if this says so of the struct read so far, none of its keys is live. */
    bool (*is_initial_only)(const void *record);
};

/* The struct of a record or of a list's item begins with `const struct node *source`. */
struct key_table {
    const char *name;
    const struct key *keys;
    size_t count, size;
    /* May be NULL. Runs once its struct is read; the error gets the file and the line. */
    bool (*check)(void *record, struct error *error);
    /* A value in place of the mapping belongs to the first key that takes its kind of value. */
    bool has_shorthand;
};

#define KEY_ROWS(type, rows) rows, COUNT_OF(rows), sizeof(type)

/* Fills a struct as an empty mapping would. */
void keys_set_defaults(const struct key_table *table, void *record);

/* A mapping, on one line, of the members that differ from their defaults. */
struct node *keys_write(const struct key_table *table, const void *record, struct arena *arena);

#endif
