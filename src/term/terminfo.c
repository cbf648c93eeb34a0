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

struct capability {
    const char *name, *value;
};

/* NULL drops a capability: we never change the palette, rep breaks on wide characters, and
 * scrolling or erasing to the left would damage an image. */
static const struct capability REPLACED[] = {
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
    {"el1", NULL},
    {"csr", NULL},
    {"ind", NULL},
    {"indn", NULL},
    {"ri", NULL},
    {"rin", NULL},
    {"il", NULL},
    {"il1", NULL},
    {"dl", NULL},
    {"dl1", NULL},
};

static const struct capability FALLBACK[] = {
    {"clear", "\033[H\033[2J"},
    {"cr", "\r"},
    {"cub1", "\b"},
    {"cud1", "\n"},
    {"cuf", "\033[%p1%dC"},
    {"cup", "\033[%i%p1%d;%p2%dH"},
    {"el", "\033[K"},
    {"civis", "\033[?25l"},
    {"cnorm", "\033[?25h"},
    {"smcup", "\033[?1049h"},
    {"rmcup", "\033[?1049l"},
    {"smam", "\033[?7h"},
    {"rmam", "\033[?7l"},
};

/* Where an entry's capabilities come from. */
struct capability_source {
    bool (*flag)(const char *name);
    long (*number)(const char *name);
    const char *(*string)(const char *name);
};

struct terminfo_entry {
    uint8_t bytes[ENTRY_SIZE];
    size_t size; /* may pass ENTRY_SIZE: then the entry is too large */
};

static void put(struct terminfo_entry *entry, long value, int size) {
    for (int i = 0; i < size; i++, entry->size++)
        if (entry->size < ENTRY_SIZE)
            entry->bytes[entry->size] = (uint8_t)((unsigned long)value >> 8 * i);
}

static void put_text(struct terminfo_entry *entry, const char *text) {
    do
        put(entry, *text, 1);
    while (*text++);
}

static void align(struct terminfo_entry *entry) {
    put(entry, 0, (int)(entry->size % 2));
}

static const struct capability *find(const struct capability *table, size_t count,
                                     const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, table[i].name) == 0)
            return &table[i];
    return NULL;
}

static bool loaded_flag(const char *name) {
    return tigetflag(name) > 0 && strcmp(name, "ccc") != 0;
}

static long loaded_number(const char *name) {
    if (strcmp(name, "colors") == 0)
        return 1 << 24;
    return strcmp(name, "pairs") == 0 ? MAX_PAIRS : max_int(tigetnum(name), ABSENT);
}

static const char *loaded_string(const char *name) {
    const struct capability *replaced = find(REPLACED, COUNT_OF(REPLACED), name);
    if (replaced)
        return replaced->value;
    const char *value = name[0] == 'k' ? NULL : tigetstr(name); /* we decode keys ourselves */
    return (intptr_t)value == ABSENT ? NULL : value;
}

static bool fallback_flag(const char *name) {
    return strcmp(name, "am") == 0 || strcmp(name, "xenl") == 0 || strcmp(name, "msgr") == 0;
}

static long fallback_number(const char *name) {
    return strcmp(name, "colors") == 0 ? 256 : ABSENT;
}

static const char *fallback_string(const char *name) {
    const struct capability *found = find(FALLBACK, COUNT_OF(FALLBACK), name);
    if (!found)
        found = find(REPLACED, COUNT_OF(REPLACED), name);
    return found ? found->value : NULL;
}

static long length_of(const char *const *names) {
    long count = 0;
    while (names[count])
        count++;
    return count;
}

static void put_standard_part(struct terminfo_entry *entry, struct capability_source source) {
    long table_size = 0;
    for (size_t i = 0; strnames[i]; i++)
        table_size += source.string(strnames[i]) ? (long)strlen(source.string(strnames[i])) + 1 : 0;
    const long header[] = {MAGIC_WITH_32_BIT_NUMBERS, sizeof TERMINFO_OWN_NAME,
                           length_of(boolnames),      length_of(numnames),
                           length_of(strnames),       table_size};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put(entry, header[i], 2);
    put_text(entry, TERMINFO_OWN_NAME);
    for (size_t i = 0; boolnames[i]; i++)
        put(entry, source.flag(boolnames[i]), 1);
    align(entry);
    for (size_t i = 0; numnames[i]; i++)
        put(entry, source.number(numnames[i]), 4);
    long offset = 0;
    for (size_t i = 0; strnames[i]; i++) {
        const char *value = source.string(strnames[i]);
        put(entry, value ? offset : ABSENT, 2);
        offset += value ? (long)strlen(value) + 1 : 0;
    }
    for (size_t i = 0; strnames[i]; i++)
        if (source.string(strnames[i]))
            put_text(entry, source.string(strnames[i]));
}

/* Two flags: AX (SGR 39 and 49 work) and RGB (a colour's number is its value). */
static void put_extended_part(struct terminfo_entry *entry) {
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

static char *compile(struct capability_source source) {
    static const char prefix[] = "hex:";
    struct terminfo_entry entry = {0};
    put_standard_part(&entry, source);
    put_extended_part(&entry);
    char *text = entry.size <= ENTRY_SIZE ? malloc(sizeof prefix + 2 * entry.size) : NULL;
    if (!text)
        return NULL;
    memcpy(text, prefix, sizeof prefix);
    for (size_t i = 0; i < entry.size; i++)
        snprintf(text + strlen(prefix) + 2 * i, 3, "%02X", entry.bytes[i]);
    return text;
}

char *terminfo_with_all_colors(void) {
    return compile((struct capability_source){loaded_flag, loaded_number, loaded_string});
}

char *terminfo_fallback(void) {
    return compile((struct capability_source){fallback_flag, fallback_number, fallback_string});
}
