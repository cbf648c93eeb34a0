/* The options. One table drives the command line, config files, --help and the completions. */
#ifndef KINETTY_APP_OPTIONS_H
#define KINETTY_APP_OPTIONS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/sim/stats.h"

enum { OPTIONS_MAX_SETTINGS = 256, OPTIONS_MAX_SAVES = 16, OPTION_AUTO = -1 };

enum { OPTIONS_MAX_PLAYLIST = 256 };

enum option_id {
    OPTION_SET,
    OPTION_SEED,
    OPTION_THREADS,
    OPTION_CPU,
    OPTION_SIMD,
    OPTION_STEPS,
    OPTION_UNTIL,
    OPTION_SPEED,
    OPTION_PAUSED,
    OPTION_REWIND,
    OPTION_STATS,
    OPTION_LOG,
    OPTION_EVERY,
    OPTION_TIMING,
    OPTION_FRAME,
    OPTION_PLOT,
    OPTION_SIZE,
    OPTION_LOAD,
    OPTION_COLUMNS,
    OPTION_FORMAT,
    OPTION_SPLIT,
    OPTION_SAVE,
    OPTION_SAVE_EVERY,
    OPTION_AS_CELLS,
    OPTION_CHECKPOINT,
    OPTION_RESUME,
    OPTION_FOLLOW,
    OPTION_START,
    OPTION_RECORD,
    OPTION_GLYPHS,
    OPTION_ASCII,
    OPTION_COLOR,
    OPTION_PALETTE,
    OPTION_BACKGROUND,
    OPTION_CAMERA,
    OPTION_CENTER,
    OPTION_WIDTH,
    OPTION_ORTHO,
    OPTION_SLAB,
    OPTION_WHERE,
    OPTION_ASPECT,
    OPTION_FPS,
    OPTION_BANDWIDTH,
    OPTION_NO_HUD,
    OPTION_NO_MOUSE,
    OPTION_TOUR,
    OPTION_SCREENSAVER,
    OPTION_PLAYLIST,
    OPTION_SHUFFLE,
    OPTION_SCENE,
    OPTION_CONFIG,
    OPTION_LIST,
    OPTION_COMPLETE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

struct option_row {
    const char *name;
    const char *argument; /* its name in --help; NULL if it takes none */
    const char *help;
    const char *heading; /* begins a group in --help */
    struct name_list choices;
    bool or_auto;  /* "auto" is a choice too, and gives OPTION_AUTO */
    bool optional; /* the argument may be left out, so it must be joined with '=' */
    char letter;
};

extern const struct option_row option_table[OPTION_COUNT];

/* The choices of --glyphs: each glyph_set, and then real pixels. */
enum { GLYPH_CHOICE_PIXELS = GLYPH_SET_COUNT, GLYPH_CHOICE_COUNT };
extern const char *const glyph_choice_names[GLYPH_CHOICE_COUNT];

enum background { BACKGROUND_DARK, BACKGROUND_LIGHT };

struct setting {
    const char *assignment;
    bool from_config; /* then it applies only to a scene that has the parameter */
};

struct options {
    bool given[OPTION_COUNT];
    const char *text[OPTION_COUNT]; /* the last argument of each */
    int choice[OPTION_COUNT];       /* its index among the choices */
    struct setting settings[OPTIONS_MAX_SETTINGS];
    size_t setting_count;
    const char *saves[OPTIONS_MAX_SAVES];
    size_t save_count;
    const char *const *files; /* the words after the scene's name */
    size_t file_count;
    char *playlist[OPTIONS_MAX_PLAYLIST];
    size_t playlist_count;
    uint64_t seed, shuffle_seed;
    double cpu_percent;
    struct run_end end;
    double threads, every, save_every, rewind_megabytes, speed, aspect, fps, bandwidth,
        tour_seconds;
    int width, height;
    bool pixels; /* then the choice of glyphs is OPTION_AUTO */
    struct gradient own_palette;
    struct camera camera;
    struct slab slab;
    size_t start;
    char where[PARAM_TEXT_SIZE]; /* every --where, with "and" between */
    struct fixed_framing framing;
    struct arena arena; /* holds the text of config files */
};

struct options options_defaults(void);

/* Checks the argument, which may be NULL and must outlive the options, and takes it in. */
bool options_apply(struct options *options, enum option_id id, const char *argument,
                   struct error *error);

/* The share of one core to stay within, or 0 for no limit. */
double options_cpu_share(const struct options *options);

/* The option of this name, or -1 and a usage error that names the nearest. */
int options_find(const char *name, struct error *error);

/* "a|b|c", with "auto" first if it is allowed. */
void option_format_choices(const struct option_row *row, char separator, char *text, size_t size);

#endif
