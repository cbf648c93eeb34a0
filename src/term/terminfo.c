#include "terminfo.h"

#include <curses.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>

enum { ENTRY_SIZE = 8192, MAGIC_WITH_32_BIT_NUMBERS = 01036, ABSENT = -1, MAX_PAIRS = 32767 };

#define SET_COLOR(basic, bright)                                                               \
    "\033[%?%p1%{8}%<%t" basic "%p1%d%e%p1%{16}%<%t" bright "%p1%{8}%-%d%e%p1%{256}%<%t" basic \
    "8;5;%p1%d%e" basic "8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d%;m"

/* NULL drops a capability: we never change the palette, and rep breaks on wide characters. */
static const struct {
    const char *name, *value;
} REPLACED[] = {
    {"setaf", SET_COLOR("3", "9")},
    {"setab", SET_COLOR("4", "10")},
    {"op", "\033[39;49m"},
    {"sgr0", "\033[m"},
    {"sgr", NULL},
    {"setf", NULL},
    {"setb", NULL},
    {"initc", NULL},
    {"initp", NULL},
    {"oc", NULL},
    {"scp", NULL},
    {"rep", NULL},
};

struct entry {
    uint8_t bytes[ENTRY_SIZE];
    size_t size; /* may pass ENTRY_SIZE: then the entry is too large */
};

static void put(struct entry *entry, long value, int size) {
    for (int i = 0; i < size; i++, entry->size++)
        if (entry->size < ENTRY_SIZE)
            entry->bytes[entry->size] = (uint8_t)((unsigned long)value >> 8 * i);
}

static void put_text(struct entry *entry, const char *text) {
    do
        put(entry, *text, 1);
    while (*text++);
}

static void align(struct entry *entry) {
    put(entry, 0, (int)(entry->size % 2));
}

static const char *string_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(REPLACED); i++)
        if (strcmp(name, REPLACED[i].name) == 0)
            return REPLACED[i].value;
    const char *value = name[0] == 'k' ? NULL : tigetstr(name); /* we decode keys ourselves */
    return (intptr_t)value == ABSENT ? NULL : value;
}

static long number_of(const char *name) {
    if (strcmp(name, "colors") == 0)
        return 1 << 24;
    return strcmp(name, "pairs") == 0 ? MAX_PAIRS : max_int(tigetnum(name), ABSENT);
}

static long length_of(const char *const *names) {
    long count = 0;
    while (names[count])
        count++;
    return count;
}

static void put_standard_part(struct entry *entry) {
    long table_size = 0;
    for (size_t i = 0; strnames[i]; i++)
        table_size += string_of(strnames[i]) ? (long)strlen(string_of(strnames[i])) + 1 : 0;
    const long header[] = {MAGIC_WITH_32_BIT_NUMBERS, sizeof TERMINFO_OWN_NAME,
                           length_of(boolnames),      length_of(numnames),
                           length_of(strnames),       table_size};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put(entry, header[i], 2);
    put_text(entry, TERMINFO_OWN_NAME);
    for (size_t i = 0; boolnames[i]; i++)
        put(entry, tigetflag(boolnames[i]) > 0 && strcmp(boolnames[i], "ccc") != 0, 1);
    align(entry);
    for (size_t i = 0; numnames[i]; i++)
        put(entry, number_of(numnames[i]), 4);
    long offset = 0;
    for (size_t i = 0; strnames[i]; i++) {
        const char *value = string_of(strnames[i]);
        put(entry, value ? offset : ABSENT, 2);
        offset += value ? (long)strlen(value) + 1 : 0;
    }
    for (size_t i = 0; strnames[i]; i++)
        if (string_of(strnames[i]))
            put_text(entry, string_of(strnames[i]));
}

/* Two flags: AX (SGR 39 and 49 work) and RGB (a colour's number is its value). */
static void put_extended_part(struct entry *entry) {
    const long header[] = {2, 0, 0, 2, sizeof "AX" + sizeof "RGB"};
    align(entry);
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put(entry, header[i], 2);
    put(entry, true, 1);
    put(entry, true, 1);
    put(entry, 0, 2);
    put(entry, sizeof "AX", 2);
    put_text(entry, "AX");
    put_text(entry, "RGB");
}

char *terminfo_with_all_colors(void) {
    static const char prefix[] = "hex:";
    struct entry entry = {0};
    put_standard_part(&entry);
    put_extended_part(&entry);
    char *text = entry.size <= ENTRY_SIZE ? malloc(sizeof prefix + 2 * entry.size) : NULL;
    if (!text)
        return NULL;
    memcpy(text, prefix, sizeof prefix);
    for (size_t i = 0; i < entry.size; i++)
        snprintf(text + strlen(prefix) + 2 * i, 3, "%02X", entry.bytes[i]);
    return text;
}
