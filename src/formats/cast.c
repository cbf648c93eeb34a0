#include "kinetty/formats/cast.h"

#include <errno.h>
#include <string.h>

static void end_line(struct cast *cast) {
    if ((fputc('\n', cast->out) == EOF || fflush(cast->out) != 0) && !cast->failure)
        cast->failure = errno;
}

static bool check(const struct cast *cast, struct error *error) {
    return !cast->failure ||
           error_fail(error, "cannot write %.300s: %s", cast->path, strerror(cast->failure));
}

bool cast_open(struct cast *cast, const char *path, int columns, int rows, struct error *error) {
    *cast = (struct cast){fopen(path, "w"), path, columns, rows, 0};
    if (cast->out) {
        fprintf(cast->out,
                "{\"version\": 2, \"width\": %d, \"height\": %d, \"title\": \"kinetty\"}", columns,
                rows);
        end_line(cast);
    } else {
        cast->failure = errno;
    }
    return check(cast, error);
}

void cast_output(struct cast *cast, double time, const char *bytes, size_t size) {
    if (!cast->out || size == 0)
        return;
    fprintf(cast->out, "[%.6f, \"o\", \"", time);
    for (size_t i = 0; i < size; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\033')
            fputs("\\u001b", cast->out);
        else if (byte < ' ' || byte == '"' || byte == '\\')
            fprintf(cast->out, "\\u%04x", byte);
        else
            putc_unlocked(byte, cast->out);
    }
    fputs("\"]", cast->out);
    end_line(cast);
}

void cast_resize(struct cast *cast, double time, int columns, int rows) {
    if (!cast->out || (columns == cast->columns && rows == cast->rows))
        return;
    cast->columns = columns;
    cast->rows = rows;
    fprintf(cast->out, "[%.6f, \"r\", \"%dx%d\"]", time, columns, rows);
    end_line(cast);
}

bool cast_close(struct cast *cast, struct error *error) {
    if (cast->out && fclose(cast->out) != 0 && !cast->failure)
        cast->failure = errno;
    cast->out = NULL;
    return check(cast, error);
}
