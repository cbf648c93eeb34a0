#include "kinetty/formats/output.h"

#include "kinetty/base/path.h"
#include "kinetty/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const save_format_endings[SAVE_FORMAT_COUNT] = {".csv", ".xyz", ".vtk", ".png", ".yaml",
                                                            ".ppm", ".gif", ".mp4", ".webm"};

bool save_format_of(const char *path, unsigned allowed, enum save_format *format,
                    struct error *error) {
    const char *ending = path_extension(path);
    char choices[128] = "";
    if (strcasecmp(ending, ".yml") == 0)
        ending = save_format_endings[SAVE_WORLD];
    for (int i = 0; i < SAVE_FORMAT_COUNT; i++) {
        if (!(allowed >> i & 1))
            continue;
        if (strcasecmp(ending, save_format_endings[i]) == 0) {
            *format = (enum save_format)i;
            return true;
        }
        text_append(choices, sizeof choices, "%s%s", *choices ? ", " : "", save_format_endings[i]);
    }
    return error_usage(error, "cannot save as '%.200s': the name must end in one of %s", path,
                       choices);
}

static bool is_special(const struct stat *status) {
    return !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode);
}

/* The name is always the same, so that what a killed writer left is used again. A lock keeps two
 * writers apart, where the file system has locks. Leaves errno set on failure. */
static int open_locked(const char *name) {
    for (;;) {
        struct stat opened, named;
        const int file = open(name, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
        if (file < 0)
            return -1;
        (void)fcntl(file, F_SETLKW, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET});
        const bool known = fstat(file, &opened) == 0;
        const bool renamed = known && (lstat(name, &named) != 0 || named.st_ino != opened.st_ino);
        if (known && !renamed && S_ISREG(opened.st_mode) && opened.st_nlink == 1 &&
            ftruncate(file, 0) == 0)
            return file;
        close(file);
        errno = EEXIST;
        if (!renamed)
            return -1;
    }
}

static bool open_temporary(struct output *output, const struct stat *old) {
    if (old && S_ISDIR(old->st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (old && (access(output->path, W_OK) != 0 || !realpath(output->path, output->target)))
        return false;
    snprintf(output->written, sizeof output->written, "%s.kinetty.tmp", output->target);
    const int file = open_locked(output->written);
    if (file < 0)
        return false;
    if (old)
        (void)fchmod(file, old->st_mode & 0777); /* some file systems have no modes */
    output->stream = fdopen(file, "wb");
    if (!output->stream) {
        unlink(output->written);
        close(file);
    }
    return output->stream != NULL;
}

static bool is_direct(const struct output *output) {
    return strcmp(output->written, output->target) == 0;
}

bool output_open(struct output *output, const char *path, struct error *error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    output->path = path;
    snprintf(output->target, sizeof output->target, "%s", path);
    snprintf(output->written, sizeof output->written, "%s", output->target);
    if (!exists || !is_special(&status))
        return open_temporary(output, exists ? &status : NULL) || error_cannot_write(error, path);
    output->stream = fopen(path, "wb");
    return output->stream || error_cannot_write(error, path);
}

void output_discard(struct output *output) {
    if (!is_direct(output))
        unlink(output->written);
    fclose(output->stream);
}

/* Closing gives up the lock, so it comes last. */
bool output_commit(struct output *output, struct error *error) {
    if (fflush(output->stream) == 0 && !ferror(output->stream) &&
        (is_direct(output) ||
         (fsync(fileno(output->stream)) == 0 && rename(output->written, output->target) == 0)))
        return fclose(output->stream) == 0 || error_cannot_write(error, output->path);
    error_cannot_write(error, output->path);
    output_discard(output);
    return false;
}

static const char *name_in_folder(const char *path, struct stat *folder) {
    const char *name = path_name(path);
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
    if (stat(path, &status) == 0 && is_special(&status))
        return access(path, W_OK) == 0 || error_cannot_write(error, path);
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    output_discard(&output);
    return true;
}

bool output_write(const char *path, output_writer *write, void *context, struct error *error) {
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (write(context, output.stream, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

bool output_has_content(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static bool copy_file(void *path, FILE *out, struct error *error) {
    char block[1 << 16];
    FILE *in = fopen(path, "rb");
    for (size_t size; in && !feof(in) && !ferror(in) && (size = fread(block, 1, sizeof block, in));)
        fwrite(block, 1, size, out);
    const bool copied = (in && !ferror(in)) || error_fail(error, "cannot back up %.300s: %s",
                                                          (char *)path, strerror(errno));
    if (in)
        fclose(in);
    return copied;
}

bool output_back_up(const char *path, enum backup_kind kind, const struct reporter *reporter,
                    struct error *error) {
    char real[PATH_MAX], backup[PATH_MAX + 8];
    if (!output_has_content(path) || !realpath(path, real))
        return true;
    snprintf(backup, sizeof backup, "%s.bak%s", path, kind == BACKUP_SECOND ? "2" : "");
    unlink(backup);
    if ((kind == BACKUP_COPY || link(real, backup) != 0) &&
        !output_write(backup, copy_file, real, error))
        return false;
    report_note(reporter, "the old %.200s is kept as %.200s", path, backup);
    return true;
}
