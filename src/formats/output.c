#include "kinetty/formats/output.h"

#include "kinetty/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const save_format_endings[SAVE_FORMAT_COUNT] = {".csv", ".xyz", ".vtk", ".png",
                                                            ".yaml"};

bool save_format_of(const char *path, unsigned allowed, enum save_format *format,
                    struct error *error) {
    const char *ending = strrchr(path, '.');
    char choices[64] = "";
    for (int i = 0; i < SAVE_FORMAT_COUNT; i++) {
        if (!(allowed >> i & 1))
            continue;
        if (ending && strcasecmp(ending, save_format_endings[i]) == 0) {
            *format = (enum save_format)i;
            return true;
        }
        text_append(choices, sizeof choices, "%s%s", *choices ? ", " : "", save_format_endings[i]);
    }
    return error_usage(error, "cannot save as '%.200s': the name must end in one of %s", path,
                       choices);
}

struct output {
    char target[PATH_MAX];
    char temporary[PATH_MAX + 32]; /* empty when the target is written directly */
    FILE *stream;
};

static bool cannot_write(const char *path, struct error *error) {
    return error_fail(error, "cannot write %.300s: %s", path, strerror(errno));
}

static bool is_special(const struct stat *status) {
    return !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode);
}

/* Leaves errno set on failure. */
static bool open_temporary(struct output *output, const char *path, const struct stat *old) {
    if (old && S_ISDIR(old->st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (old && (access(path, W_OK) != 0 || !realpath(path, output->target)))
        return false;
    if (!old)
        snprintf(output->target, sizeof output->target, "%s", path);
    int file = -1;
    /* A killed run may have left a file of our name behind. */
    for (int attempt = 0; file < 0 && attempt < 100 && (attempt == 0 || errno == EEXIST);
         attempt++) {
        snprintf(output->temporary, sizeof output->temporary, "%s.%ld-%d.tmp", output->target,
                 (long)getpid(), attempt);
        file = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (file < 0)
        return false;
    if (old)
        (void)fchmod(file, old->st_mode & 0777); /* some file systems have no modes */
    output->stream = fdopen(file, "wb");
    if (!output->stream) {
        close(file);
        unlink(output->temporary);
    }
    return output->stream != NULL;
}

static const char *name_in_folder(const char *path, struct stat *folder) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char here[PATH_MAX];
    snprintf(here, sizeof here, "%.*s.", (int)(name - path), path);
    return stat(here, folder) == 0 ? name : NULL;
}

bool output_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
               first.st_ino == second.st_ino;
    const char *first_name = name_in_folder(a, &first), *second_name = name_in_folder(b, &second);
    return first_name && second_name && strcmp(first_name, second_name) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool output_check(const char *path, struct error *error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && is_special(&status))
        return access(path, W_OK) == 0 || cannot_write(path, error);
    struct output output = {0};
    if (!open_temporary(&output, path, exists ? &status : NULL))
        return cannot_write(path, error);
    fclose(output.stream);
    unlink(output.temporary);
    return true;
}

bool output_write(const char *path, output_writer *write, void *context, struct error *error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0, direct = exists && is_special(&status);
    struct output output = {.stream = direct ? fopen(path, "wb") : NULL};
    if (direct ? !output.stream : !open_temporary(&output, path, exists ? &status : NULL))
        return cannot_write(path, error);

    bool done = write(context, output.stream, error);
    if (fflush(output.stream) != 0 || ferror(output.stream) ||
        (!direct && fsync(fileno(output.stream)) != 0))
        done = cannot_write(path, error);
    if (fclose(output.stream) != 0 && done)
        done = cannot_write(path, error);
    if (direct)
        return done;
    if (done && rename(output.temporary, output.target) != 0)
        done = cannot_write(path, error);
    if (!done)
        unlink(output.temporary);
    return done;
}
