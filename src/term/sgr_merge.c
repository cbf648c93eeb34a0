#include "sgr_merge.h"

#include <string.h>

/* Part of the update, or a constant. */
struct substring {
    const char *text;
    size_t size;
};

enum color_layer { FOREGROUND, BACKGROUND, SIDES };

static const struct substring OWN_COLORS[SIDES] = {{"39", 2}, {"49", 2}};

struct pens {
    struct substring sent[SIDES], wanted[SIDES];
};

static bool same(struct substring a, struct substring b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

static void want(struct pens *pens, struct substring parameters) {
    if (parameters.size == 0 || same(parameters, (struct substring){"39;49", 5}))
        memcpy(pens->wanted, OWN_COLORS, sizeof OWN_COLORS);
    else if (parameters.text[0] != '2') /* the end of an attribute that we never use */
        pens->wanted[parameters.text[0] == '3' || parameters.text[0] == '9' ? FOREGROUND
                                                                            : BACKGROUND] =
            parameters;
}

static void send_changes(struct pens *pens, enum color_layer first, byte_array *out) {
    bool begun = false;
    for (enum color_layer side = first; side < SIDES; side++) {
        if (same(pens->sent[side], pens->wanted[side]))
            continue;
        bytes_append_text(out, begun ? ";" : "\033[");
        bytes_append(out, pens->wanted[side].text, pens->wanted[side].size);
        pens->sent[side] = pens->wanted[side];
        begun = true;
    }
    if (begun)
        bytes_append_text(out, "m");
}

/* Of the control sequence that begins here, or 0 if none does. */
static size_t sequence_size(const char *at, const char *end) {
    if (end - at < 3 || at[0] != '\033' || at[1] != '[')
        return 0;
    const char *last = at + 2;
    while (last + 1 < end && *last < '@')
        last++;
    return (size_t)(last + 1 - at);
}

void sgr_merge(const byte_array *update, byte_array *out) {
    struct pens pens;
    memcpy(pens.sent, OWN_COLORS, sizeof OWN_COLORS);
    memcpy(pens.wanted, OWN_COLORS, sizeof OWN_COLORS);
    for (size_t offset = 0; offset < update->count;) {
        const char *at = update->items + offset, *end = update->items + update->count;
        size_t size = sequence_size(at, end);
        if (size > 0 && at[size - 1] == 'm') {
            want(&pens, (struct substring){at + 2, size - 3});
        } else if (size > 0 && strchr("ABCDGHd", at[size - 1])) { /* only moves the cursor */
            bytes_append(out, at, size);
        } else {
            /* Erasing and spaces show no foreground. */
            send_changes(&pens, size > 0 || *at == ' ' ? BACKGROUND : FOREGROUND, out);
            if (size == 0)
                for (size = 1;
                     at + size < end && at[size] != '\033' && (at[size] == ' ') == (*at == ' ');)
                    size++;
            bytes_append(out, at, size);
        }
        offset += size;
    }
    send_changes(&pens, FOREGROUND, out);
}
