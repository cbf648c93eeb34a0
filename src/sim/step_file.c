#include "kinetty/sim/step_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHECKED_BYTES = 1024, MAX_STARTS = 1 << 20, POLL_MILLISECONDS = 100 };

struct step_file step_file_make(const char *role, int (*must_end)(void)) {
    struct step_file file = {.descriptor = -1, .must_end = must_end};
    snprintf(file.record, sizeof file.record, "output.%s", role);
    return file;
}

bool step_file_open(struct step_file *file, const char *path, struct error *error) {
    struct stat status;
    step_file_close(file);
    file->name = path ? path : "standard output";
    file->descriptor = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)
                            : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return error_cannot_write(error, file->name);
    file->is_regular = path && S_ISREG(status.st_mode);
    return true;
}

void step_file_close(struct step_file *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
    ARRAY_FREE(&file->starts);
    step_file_begin_run(file);
}

void step_file_begin_run(struct step_file *file) {
    file->has_step = false;
    file->starts.count = 0;
}

bool step_file_holds(const struct step_file *file, const struct run *run) {
    return file->has_step && file->step == run->context.step;
}

uint64_t step_file_size(const struct step_file *file) {
    struct stat status;
    return file->is_regular && fstat(file->descriptor, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* False if we must end while the reader takes nothing. */
static bool wait_for_room(const struct step_file *file) {
    struct pollfd waiting = {.fd = file->descriptor, .events = POLLOUT};
    for (int ready; (ready = poll(&waiting, 1, POLL_MILLISECONDS)) <= 0;)
        if (ready == 0 && file->must_end && file->must_end())
            return false;
    return true;
}

static bool write_all(struct step_file *file, const char *bytes, size_t size, struct error *error) {
    for (size_t done = 0; done < size && !file->closed;) {
        if (!file->is_regular && !wait_for_room(file)) {
            file->closed = true;
            break;
        }
        /* A pipe that has room takes PIPE_BUF bytes without blocking. */
        const ssize_t written = write(file->descriptor, bytes + done,
                                      min_size(size - done, file->is_regular ? size : PIPE_BUF));
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno == EPIPE) {
            file->closed = true;
        } else if (errno != EINTR && errno != EAGAIN) {
            error_cannot_write(error, file->name);
            const off_t end = lseek(file->descriptor, 0, SEEK_CUR);
            if (done > 0 && end >= (off_t)done && ftruncate(file->descriptor, end - (off_t)done))
                text_append(error->message, sizeof error->message, "; its end is incomplete");
            return false;
        }
    }
    return true;
}

static void remember_start(struct step_file *file, uint64_t step, size_t size) {
    const uint64_t end = step_file_size(file);
    if (end != file->end + size || file->starts.count == MAX_STARTS)
        file->starts.count = 0;
    file->end = end;
    if (!ARRAY_PUSH(&file->starts, (struct step_offset){step, end - size}))
        file->starts.count = 0;
}

bool step_file_append(struct step_file *file, const struct run *run, const char *bytes, size_t size,
                      struct error *error) {
    if (!write_all(file, bytes, size, error))
        return false;
    file->has_step = true;
    file->step = run->context.step;
    if (file->is_regular && run->context.on_screen)
        remember_start(file, file->step, size);
    return true;
}

void step_file_rewind(struct step_file *file, const struct run *run) {
    size_t kept = file->starts.count;
    while (kept > 0 && file->starts.items[kept - 1].step > run->context.step)
        kept--;
    if (kept == file->starts.count || step_file_size(file) != file->end ||
        ftruncate(file->descriptor, (off_t)file->starts.items[kept].offset) != 0)
        return;
    file->end = file->starts.items[kept].offset;
    file->starts.count = kept;
    file->has_step = kept > 0;
    file->step = kept > 0 ? file->starts.items[kept - 1].step : 0;
}

static bool checksum_before(const struct step_file *file, uint64_t size, uint64_t *checksum) {
    uint8_t bytes[CHECKED_BYTES];
    const size_t count = size < sizeof bytes ? (size_t)size : sizeof bytes;
    const int reader = file->is_regular ? open(file->name, O_RDONLY | O_CLOEXEC) : -1;
    if (reader < 0)
        return false;
    const bool whole = pread(reader, bytes, count, (off_t)(size - count)) == (ssize_t)count;
    close(reader);
    *checksum = whole ? crc32(0, bytes, (uInt)count) : 0;
    return whole;
}

void step_file_visit_mark(const struct step_file *file, const struct run *run,
                          struct state_visitor *visitor) {
    uint64_t mark[] = {step_file_size(file), 0, step_file_holds(file, run)};
    if (checksum_before(file, mark[0], &mark[1]) && fsync(file->descriptor) == 0)
        STATE_VISIT(visitor, file->record, mark + 0, COUNT_OF(mark));
}

bool step_file_find_mark(const struct step_file *file, const struct checkpoint *checkpoint,
                         struct step_mark *mark) {
    uint64_t stored[3], checksum = 0;
    const struct state_field field = {file->record, STATE_U64, stored, COUNT_OF(stored)};
    if (!checkpoint || !checkpoint_read(checkpoint, field, &(struct error){0}))
        return false;
    *mark = (struct step_mark){stored[0], stored[1], stored[2]};
    return checksum_before(file, mark->size, &checksum) && checksum == mark->checksum;
}

bool step_file_resume(struct step_file *file, const struct run *run, struct step_mark mark,
                      bool keep_copy, struct error *error) {
    if (keep_copy && !output_back_up(file->name, BACKUP_COPY, run->context.reporter, error))
        return false;
    file->has_step = mark.holds_step;
    file->step = run->context.step;
    return ftruncate(file->descriptor, (off_t)mark.size) == 0 ||
           error_cannot_write(error, file->name);
}
