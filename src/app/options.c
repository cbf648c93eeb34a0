#include "options.h"

#include "kinetty/world/color_names.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CHOICES = 16, LARGEST_SIDE = 8192 };

static const double MAX_STEPS = 1e15;
static const char *const BACKGROUNDS[] = {"dark", "light"};

const char *const glyph_choice_names[GLYPH_CHOICE_COUNT] = {"mixed",   "ascii",   "half",  "quad",
                                                            "sextant", "braille", "pixels"};

#define CHOICES(names) .choices = {names, COUNT_OF(names), sizeof(names)[0]}

const struct option_row option_table[OPTION_COUNT] = {
    [OPTION_SET] = {"set", "NAME=VALUE", "set a parameter; SCENE --list names them",
                    .heading = "The run", .letter = 's'},
    [OPTION_SEED] = {"seed", "N", "random seed (1)"},
    [OPTION_THREADS] = {"threads", "N", "threads that compute (the cores, at most 4)",
                        .letter = 'j'},
    [OPTION_CPU] = {"cpu", "PERCENT", "stay within this share of one core"},
    [OPTION_SIMD] = {"simd", "SET", "the kernels", CHOICES(simd_set_names)},
    [OPTION_STEPS] = {"steps", "N", "stop at step N"},
    [OPTION_UNTIL] = {"until", "T", "stop at simulated time T"},
    [OPTION_SPEED] = {"speed", "X", "pace, or max (1; max if it ends and has no screen)"},
    [OPTION_PAUSED] = {"paused", NULL, "start paused"},
    [OPTION_REWIND] = {"rewind", "MB", "memory for going back and undoing (128)"},
    [OPTION_STATS] = {"stats", "FORMAT", "no screen, but metrics", .heading = "Output",
                      CHOICES(stats_format_names), .optional = true},
    [OPTION_LOG] = {"log", "FILE", "append the same lines to a file"},
    [OPTION_EVERY] = {"every", "N", "sample every N steps (about one a second)"},
    [OPTION_TIMING] = {"timing", NULL, "add ts and step_ms to each sample"},
    [OPTION_FRAME] = {"frame", NULL, "no screen, but the last picture as text"},
    [OPTION_PLOT] = {"plot", "METRIC[,METRIC]", "plot these; with --frame, print the plot"},
    [OPTION_SIZE] = {"size", "WxH", "cells for --frame, pixels for a picture"},
    [OPTION_LOAD] = {"load", "FILE", "start from a file of particles", .heading = "Files"},
    [OPTION_COLUMNS] = {"columns", "LIST", "name a table's columns, as m,x,y,z,_,vx"},
    [OPTION_FORMAT] = {"format", "NAME", "the format to read, where it is in doubt"},
    [OPTION_SPLIT] = {"split", "COLUMN|blank", "what tells a table's frames apart"},
    [OPTION_SAVE] = {"save", "FILE", ".csv .xyz .vtk .yaml .png .ppm .gif .mp4 .webm, or -"},
    [OPTION_SAVE_EVERY] = {"save-every", "N", "a frame every N steps; %05d in FILE numbers them"},
    [OPTION_AS_CELLS] = {"as-cells", NULL, "save pictures and films as a terminal shows them"},
    [OPTION_CHECKPOINT] = {"checkpoint", "FILE", "keep a restart file"},
    [OPTION_RESUME] = {"resume", "FILE", "go on from a restart file"},
    [OPTION_FOLLOW] = {"follow", NULL, "in view, wait for a growing file"},
    [OPTION_START] = {"start", "N|last", "in view, the first frame to show"},
    [OPTION_RECORD] = {"record", "FILE", "record the screen as asciicast v2"},
    [OPTION_GLYPHS] = {"glyphs", "SET", "draw in", .heading = "The picture",
                       CHOICES(glyph_choice_names), .or_auto = true},
    [OPTION_ASCII] = {"ascii", NULL, "the same as --glyphs ascii"},
    [OPTION_COLOR] = {"color", "DEPTH", "colours", CHOICES(color_depth_names), .or_auto = true},
    [OPTION_PALETTE] = {"palette", "NAME|LIST", "colours as navy,#ff8800,white, or",
                        CHOICES(palette_names)},
    [OPTION_BACKGROUND] = {"background", "SHADE", "the terminal's background", CHOICES(BACKGROUNDS),
                           .or_auto = true},
    [OPTION_CAMERA] = {"camera", "YAW,PITCH[,ZOOM]", "fix the camera, in degrees; then X,Y to pan"},
    [OPTION_CENTER] = {"center", "X,Y,Z", "keep this point in the middle"},
    [OPTION_WIDTH] = {"width", "W", "keep this much in the picture"},
    [OPTION_ORTHO] = {"ortho", NULL, "orthographic projection"},
    [OPTION_SLAB] = {"slab", "AXIS,MIDDLE,THICKNESS", "in view or a grid, show only this slab"},
    [OPTION_WHERE] = {"where", "TEST", "in view, show only what passes, as c_csp>4"},
    [OPTION_ASPECT] = {"aspect", "R", "a cell's height over its width"},
    [OPTION_FPS] = {"fps", "N", "at most N frames a second (30)"},
    [OPTION_BANDWIDTH] = {"bandwidth", "KBIT", "at most KBIT kbit/s; 0 for no cap"},
    [OPTION_NO_HUD] = {"no-hud", NULL, "show the picture alone"},
    [OPTION_NO_MOUSE] = {"no-mouse", NULL, "leave the mouse to the terminal"},
    [OPTION_TOUR] = {"tour", "SECONDS", "cycle through the scenes (30 s each)", .optional = true},
    [OPTION_SCREENSAVER] = {"screensaver", NULL,
                            "a tour at --cpu 25 without HUD, ended by any key"},
    [OPTION_PLAYLIST] = {"playlist", "LIST", "tour these scenes, presets and world files"},
    [OPTION_SHUFFLE] = {"shuffle", NULL, "tour in a random order"},
    [OPTION_SCENE] = {"scene", "SCENE[:PRESET]", "the scene, for a config file",
                      .heading = "Other"},
    [OPTION_CONFIG] = {"config", "FILE", "read long options from a file, one a line"},
    [OPTION_LIST] = {"list", NULL, "list the scenes, or one scene's parameters"},
    [OPTION_COMPLETE] = {"complete", "LINE", "print the words that could end a command line"},
    [OPTION_HELP] = {"help", NULL, "print this help", .letter = 'h'},
    [OPTION_VERSION] = {"version", NULL, "print the version"},
};

struct options options_defaults(void) {
    return (struct options){
        .choice = {[OPTION_GLYPHS] = OPTION_AUTO,
                   [OPTION_COLOR] = OPTION_AUTO,
                   [OPTION_BACKGROUND] = OPTION_AUTO},
        .seed = 1,
        .end = {-1, -1},
        .speed = 1,
        .rewind_megabytes = 128,
        .fps = 30,
        .tour_seconds = 30,
        .camera = {.zoom = 1},
    };
}

double options_cpu_share(const struct options *options) {
    static const double SCREENSAVER_SHARE = 0.25;
    if (options->given[OPTION_CPU])
        return options->cpu_percent / 100;
    return options->given[OPTION_SCREENSAVER] ? SCREENSAVER_SHARE : 0;
}

int options_find(const char *name, struct error *error) {
    return name_list_choose(NAME_LIST(option_table, OPTION_COUNT), name, "option", error);
}

void option_format_choices(const struct option_row *row, char separator, char *text, size_t size) {
    snprintf(text, size, "%s", row->or_auto ? "auto" : "");
    for (size_t i = 0; i < row->choices.count; i++)
        text_append(text, size, "%.*s%s", *text != '\0', &separator, name_list_at(row->choices, i));
}

static bool parse_choice(const struct option_row *row, const char *text, const char *what,
                         int *choice, struct error *error) {
    const char *names[MAX_CHOICES] = {"auto"};
    const size_t first = row->or_auto;
    for (size_t i = 0; i < row->choices.count; i++)
        names[first + i] = name_list_at(row->choices, i);
    const int index =
        name_list_choose_any_case(NAME_LIST(names, first + row->choices.count), text, what, error);
    *choice = index - (int)first;
    return index >= 0;
}

static void choose_glyphs(struct options *options, int choice) {
    options->pixels = choice == GLYPH_CHOICE_PIXELS;
    options->choice[OPTION_GLYPHS] = options->pixels ? OPTION_AUTO : choice;
}

static bool parse_gradient(const char *text, struct gradient *gradient, struct error *error) {
    gradient->count = 0;
    for (char word[PARAM_TEXT_SIZE]; text_next_item(&text, word, sizeof word);) {
        rgb color;
        if (gradient->count == GRADIENT_MAX_COLORS)
            return error_usage(error, "at most %d colours may be given", GRADIENT_MAX_COLORS);
        if (!color_from_text(word, &color, error))
            return false;
        gradient->colors[gradient->count++] = rgb_to_srgb(color);
    }
    return true;
}

/* A single word is a palette's name before it is a colour's. */
static bool parse_palette(const char *text, struct options *options, struct error *error) {
    int *choice = &options->choice[OPTION_PALETTE];
    if (parse_choice(&option_table[OPTION_PALETTE], text, "--palette", choice, error))
        return true;
    struct error as_list;
    *choice = PALETTE_OWN;
    if (parse_gradient(text, &options->own_palette, &as_list))
        return true;
    if (strpbrk(text, ",#"))
        error_usage(error, "--palette: %.300s", as_list.message);
    return false;
}

static bool parse_seed(const char *text, uint64_t *seed, struct error *error) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return (*text >= '0' && *text <= '9' && !*end && errno == 0) ||
           error_usage(error, "--seed must be a whole number from 0 to 2^64 - 1, not '%.60s'",
                       text);
}

static bool parse_size(const char *text, struct options *options, struct error *error) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE)
        return error_usage(error, "--size must be WIDTHxHEIGHT, each from 1 to %d, not '%.60s'",
                           LARGEST_SIDE, text);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool parse_camera(const char *text, struct camera *camera, struct error *error) {
    static const struct {
        const char *name;
        double low, high;
    } parts[] = {{"--camera's yaw", -3600, 3600},
                 {"--camera's pitch", -90, 90},
                 {"--camera's zoom", 0.001, 10000},
                 {"--camera's pan", -1e6, 1e6},
                 {"--camera's pan", -1e6, 1e6}};
    double values[] = {0, 0, 1, 0, 0};
    size_t count = 0;
    const char *rest = text;
    do {
        char word[NUMBER_TEXT_SIZE];
        const size_t length = strcspn(rest, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, rest);
        if (!text_to_real(word, parts[count].name, parts[count].low, parts[count].high,
                          &values[count], error))
            return false;
        rest += length;
    } while (++count < COUNT_OF(parts) && *rest == ',' && rest[1] && ++rest);
    if (count < 2 || count == 4 || *rest)
        return error_usage(error, "--camera must be YAW,PITCH or YAW,PITCH,ZOOM[,X,Y], not '%.60s'",
                           text);
    *camera = (struct camera){(float)values[0], (float)values[1], (float)values[2],
                              (float)values[3], (float)values[4]};
    return true;
}

static bool parse_center(const char *text, struct fixed_framing *framing, struct error *error) {
    static const struct param center = {"--center", .low = -1e300, .high = 1e300, .length = 3};
    struct param_values values;
    framing->has_center = param_set((struct param_table){&center, 1}, &values, 0, text, error);
    if (framing->has_center)
        memcpy(framing->center, param_vector(&values, 0), sizeof framing->center);
    return framing->has_center;
}

static bool add_save(struct options *options, const char *text, struct error *error) {
    for (size_t i = 0; i < options->save_count; i++)
        if (strcmp(options->saves[i], text) == 0)
            return true;
    if (options->save_count == OPTIONS_MAX_SAVES)
        return error_usage(error, "--save may be given at most %d times", OPTIONS_MAX_SAVES);
    options->saves[options->save_count++] = text;
    return *text || error_usage(error, "--save needs a FILE");
}

static bool add_setting(struct options *options, const char *text, struct error *error) {
    if (options->setting_count == OPTIONS_MAX_SETTINGS)
        return error_usage(error, "--set may be given at most %d times", OPTIONS_MAX_SETTINGS);
    options->settings[options->setting_count++] = (struct setting){.assignment = text};
    return true;
}

static bool parse_start(const char *text, size_t *start, struct error *error) {
    double frame = 0;
    const bool is_last = strcmp(text, "last") == 0;
    if (!is_last && !text_to_whole(text, "--start, unless last,", 0, INT32_MAX, &frame, error))
        return false;
    *start = is_last ? SIZE_MAX : (size_t)frame;
    return true;
}

static bool add_test(struct options *options, const char *text, struct error *error) {
    const char *joint = *options->where ? " and " : "";
    if (strlen(options->where) + strlen(joint) + strlen(text) >= sizeof options->where)
        return error_usage(error, "all of --where may have at most %d letters",
                           PARAM_TEXT_SIZE - 1);
    text_append(options->where, sizeof options->where, "%s%s", joint, text);
    return true;
}

static bool parse_playlist(const char *text, struct options *options, struct error *error) {
    size_t room = strlen(text) + 1;
    char *item = ARENA_NEW(&options->arena, char, room);
    if (!arena_check(&options->arena, error))
        return false;
    for (options->playlist_count = 0; text_next_item(&text, item, room); item += strlen(item) + 1) {
        if (!*item || options->playlist_count == OPTIONS_MAX_PLAYLIST)
            return error_usage(error, "--playlist needs 1 to %d names, with commas between",
                               OPTIONS_MAX_PLAYLIST);
        options->playlist[options->playlist_count++] = item;
        room -= strlen(item) + 1;
    }
    return true;
}

static bool parse_argument(struct options *options, enum option_id id, const char *text,
                           struct error *error) {
    char what[PARAM_TEXT_SIZE];
    snprintf(what, sizeof what, "--%s", option_table[id].name);
    if (id == OPTION_PALETTE)
        return parse_palette(text, options, error);
    if (option_table[id].choices.count > 0)
        return parse_choice(&option_table[id], text, what, &options->choice[id], error);
    switch (id) {
    case OPTION_SET:
        return add_setting(options, text, error);
    case OPTION_SEED:
        return parse_seed(text, &options->seed, error);
    case OPTION_THREADS:
        return text_to_whole(text, what, 1, POOL_MAX_THREADS, &options->threads, error);
    case OPTION_STEPS:
        return text_to_whole(text, what, 0, MAX_STEPS, &options->end.steps, error);
    case OPTION_UNTIL:
        return text_to_real(text, what, 0, 1e300, &options->end.time, error);
    case OPTION_SPEED:
        options->speed = INFINITY;
        return strcmp(text, "max") == 0 ||
               text_to_real(text, "--speed, unless max,", 0.001, 1e6, &options->speed, error);
    case OPTION_EVERY:
        return text_to_whole(text, what, 1, MAX_STEPS, &options->every, error);
    case OPTION_SAVE:
        return add_save(options, text, error);
    case OPTION_SAVE_EVERY:
        return text_to_whole(text, what, 1, MAX_STEPS, &options->save_every, error);
    case OPTION_REWIND:
        return text_to_real(text, what, 0, 1e6, &options->rewind_megabytes, error);
    case OPTION_CENTER:
        return parse_center(text, &options->framing, error);
    case OPTION_WIDTH:
        return text_to_real(text, what, 1e-300, 1e300, &options->framing.width, error);
    case OPTION_SIZE:
        return parse_size(text, options, error);
    case OPTION_CAMERA:
        return parse_camera(text, &options->camera, error);
    case OPTION_FORMAT:
        return name_list_choose(source_format_names(), text, what, error) >= 0;
    case OPTION_START:
        return parse_start(text, &options->start, error);
    case OPTION_SLAB:
        return slab_parse(text, &options->slab, error);
    case OPTION_WHERE:
        return add_test(options, text, error);
    case OPTION_ASPECT:
        return text_to_real(text, what, 0.25, 8, &options->aspect, error);
    case OPTION_FPS:
        return text_to_real(text, what, 0.1, 240, &options->fps, error);
    case OPTION_BANDWIDTH:
        return text_to_real(text, what, 0, 1e7, &options->bandwidth, error);
    case OPTION_CPU:
        return text_to_real(text, what, 1, 100 * POOL_MAX_THREADS, &options->cpu_percent, error);
    case OPTION_PLAYLIST:
        return parse_playlist(text, options, error);
    case OPTION_TOUR:
        return text_to_real(text, what, 0.1, 86400, &options->tour_seconds, error);
    default:
        return *text || error_usage(error, "%s needs a %s", what, option_table[id].argument);
    }
}

bool options_apply(struct options *options, enum option_id id, const char *argument,
                   struct error *error) {
    const struct option_row *row = &option_table[id];
    if (argument && !row->argument)
        return error_usage(error, "--%s takes no value", row->name);
    if (!argument && row->argument && !row->optional)
        return error_usage(error, "--%s needs a value: --%s %s", row->name, row->name,
                           row->argument);
    options->given[id] = true;
    options->text[id] = argument;
    if (argument && !parse_argument(options, id, argument, error))
        return false;
    if (id == OPTION_ASCII || id == OPTION_GLYPHS)
        choose_glyphs(options, id == OPTION_ASCII ? GLYPHS_ASCII : options->choice[id]);
    return true;
}
