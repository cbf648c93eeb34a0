#include "kinetty/formats/film.h"

#include "kinetty/base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { MAX_WORDS = 40 };

struct film {
    struct film_def def;
    struct output output;
    FILE *frames; /* ffmpeg's standard input */
    FILE *error_output;
    pid_t child;
};

/* Players want 4:2:0 colour, which needs even sides. */
#define EVEN_420 "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p"

static const char *const *encoding_of(enum save_format format) {
    static const char *const gif[] = {
        "-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=5", "-f",
        "gif", NULL};
    static const char *const mp4[] = {EVEN_420,     "-crf", "20",  "-movflags",
                                      "+faststart", "-f",   "mp4", NULL};
    static const char *const webm[] = {EVEN_420,    "-crf", "28", "-b:v", "0",
                                       "-cpu-used", "5",    "-f", "webm", NULL};
    return format == SAVE_GIF ? gif : format == SAVE_MP4 ? mp4 : webm;
}

/* In a process group of its own, so that after Ctrl-C it still finishes the file. */
static bool spawn(const char *const *words, int input, int errors, pid_t *child,
                  struct error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (input >= 0)
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &none);
    char *arguments[MAX_WORDS];
    memcpy((void *)arguments, (const void *)words, sizeof arguments); /* they are not changed */
    const int failure = posix_spawnp(child, words[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure == 0 ||
           error_fail(error,
                      "a film needs ffmpeg, which cannot be run (%s); install it, or save pictures "
                      "with --save-every N --save frame%%05d.png",
                      strerror(failure));
}

static bool ends_well(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool film_supported(struct error *error) {
    pid_t child = 0;
    const char *const words[MAX_WORDS] = {"ffmpeg", "-version"};
    return spawn(words, -1, STDERR_FILENO, &child, error) &&
           (ends_well(child) ||
            error_fail(error, "a film needs ffmpeg, but ffmpeg -version fails"));
}

static bool start_encoder(struct film *film, int input, struct error *error) {
    char size[NUMBER_TEXT_SIZE], rate[NUMBER_TEXT_SIZE], target[sizeof film->output.written + 8];
    snprintf(size, sizeof size, "%dx%d", film->def.width, film->def.height);
    snprintf(rate, sizeof rate, "%.4f", film->def.frames_per_second);
    /* With the protocol named, no name is read as an option or as another protocol. */
    snprintf(target, sizeof target, "file:%s", film->output.written);
    const char *words[MAX_WORDS] = {"ffmpeg", "-v",         "error",    "-xerror", "-y",
                                    "-f",     "rawvideo",   "-pix_fmt", "rgb24",   "-video_size",
                                    size,     "-framerate", rate,       "-i",      "pipe:0"};
    size_t count = 0;
    while (words[count])
        count++;
    for (const char *const *word = encoding_of(film->def.format); *word; word++)
        words[count++] = *word;
    words[count] = target;
    return spawn(words, input, fileno(film->error_output), &film->child, error);
}

static bool connect_encoder(struct film *film, struct error *error) {
    int ends[2];
    film->error_output = tmpfile();
    if (!film->error_output || pipe(ends) != 0)
        return error_fail(error, "cannot start ffmpeg: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    film->frames = fdopen(ends[1], "wb");
    if (!film->frames)
        close(ends[1]);
    const bool started =
        film->frames ? start_encoder(film, ends[0], error) : error_fail(error, "out of memory");
    close(ends[0]);
    return started;
}

static void destroy(struct film *film) {
    if (film->frames)
        fclose(film->frames);
    if (film->error_output)
        fclose(film->error_output);
    free(film);
}

struct film *film_open(struct film_def def, struct error *error) {
    struct film *film = calloc(1, sizeof *film);
    if (!film) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    film->def = def;
    if (output_open(&film->output, def.path, error)) {
        if (connect_encoder(film, error))
            return film;
        output_discard(&film->output);
    }
    destroy(film);
    return NULL;
}

bool film_add(struct film *film, struct image frame) {
    assert(frame.width == film->def.width && frame.height == film->def.height);
    const size_t pixels = (size_t)frame.width * (size_t)frame.height;
    return fwrite(frame.bytes, 3, pixels, film->frames) == pixels;
}

bool film_close(struct film *film, bool complete, const struct reporter *reporter,
                struct error *error) {
    bool encoded = !ferror(film->frames);
    encoded = fclose(film->frames) == 0 && encoded;
    film->frames = NULL;
    encoded = ends_well(film->child) && encoded;
    char reason[MESSAGE_SIZE / 2] = "";
    rewind(film->error_output);
    /* Some versions report a full disk and still end with status 0. */
    if (fgets(reason, sizeof reason, film->error_output))
        encoded = false;
    reason[strcspn(reason, "\r\n")] = '\0';
    const char *path = film->def.path;
    bool kept = (encoded || output_has_content(film->output.written)) &&
                ((encoded && complete) || output_back_up(path, BACKUP_LINK, reporter, error));
    if (kept)
        kept = output_commit(&film->output, error);
    else
        output_discard(&film->output);
    if (!encoded)
        error_set(error, ERROR_FAILURE, "ffmpeg failed on %.150s%s: %s", path,
                  kept ? ", which holds what was written" : "",
                  *reason ? reason : "it ended early");
    destroy(film);
    return encoded && kept;
}
