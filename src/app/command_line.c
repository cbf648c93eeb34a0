#include "command_line.h"

#include "config.h"
#include "tour.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256 };

struct argument {
    enum option_id id;
    const char *value;
};

struct command_words {
    struct argument *arguments;
    size_t argument_count;
    const char **operands;
    size_t operand_count;
};

static int id_of_code(int code) {
    for (int id = 0; id < OPTION_COUNT; id++)
        if (code == FIRST_LONG_CODE + id || (code != 0 && code == option_table[id].letter))
            return id;
    return -1;
}

/* getopt_long has refused this word: say why. */
static bool explain(const char *word, struct error *error) {
    const int id = id_of_code(optopt);
    struct options unused = options_defaults();
    if (id >= 0) {
        options_apply(&unused, (enum option_id)id, option_table[id].argument ? NULL : "", error);
        return false;
    }
    if (optopt != 0)
        return error_usage(error, "unknown option '-%c'; see --help", optopt);
    char name[PARAM_TEXT_SIZE];
    word += strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    char spelled[OPTION_COUNT][32];
    const char *names[OPTION_COUNT];
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        snprintf(spelled[i], sizeof spelled[i], "--%s", option_table[i].name);
        names[i] = spelled[i];
    }
    char typed[PARAM_TEXT_SIZE + 2];
    snprintf(typed, sizeof typed, "--%s", name);
    name_list_choose(NAME_LIST(names, OPTION_COUNT), typed, "option", error);
    return false;
}

/* musl's getopt would take "-" for the end of the options. */
static int next_code(int count, char **words, const char *letters, const struct option *options) {
    if (optind >= count || strcmp(words[optind], "-") != 0)
        return getopt_long(count, words, letters, options, NULL);
    optarg = words[optind++];
    return OPERAND_CODE;
}

static bool split(int count, char **words, struct command_words *command, struct error *error) {
    struct option long_options[OPTION_COUNT + 1] = {0};
    char letters[OPTION_COUNT] = "-:"; /* operands in place, whatever POSIXLY_CORRECT says */
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_table[id];
        const int needs = row->optional ? optional_argument : row->argument != NULL;
        long_options[id] = (struct option){row->name, needs, NULL, FIRST_LONG_CODE + id};
        if (row->letter)
            text_append(letters, sizeof letters, "%c%s", row->letter, row->argument ? ":" : "");
    }
    for (int code; (code = next_code(count, words, letters, long_options)) != -1;) {
        if (code == OPERAND_CODE)
            command->operands[command->operand_count++] = optarg;
        else if (id_of_code(code) >= 0)
            command->arguments[command->argument_count++] =
                (struct argument){(enum option_id)id_of_code(code), optarg};
        else
            return explain(words[optind - 1], error);
        if (code == 'h')
            return true; /* "-hhh" is the one way to have more options than words */
    }
    while (optind < count)
        command->operands[command->operand_count++] = words[optind++];
    return true;
}

static bool apply(const struct command_words *command, struct options *options,
                  struct error *error) {
    for (size_t i = 0; i < command->argument_count; i++)
        if (command->arguments[i].id == OPTION_SAVE)
            options->save_count = 0; /* those of a config file give way */
    for (size_t i = 0; i < command->argument_count; i++)
        if (!options_apply(options, command->arguments[i].id, command->arguments[i].value, error))
            return false;
    if (command->operand_count == 0)
        return true;
    options->files = command->operands + 1;
    options->file_count = command->operand_count - 1;
    return options_apply(options, OPTION_SCENE, command->operands[0], error);
}

static bool apply_all(const struct command_words *command, bool with_user_config,
                      struct options *options, struct error *error) {
    const struct arena arena = options->arena;
    *options = options_defaults();
    options->arena = arena;
    if (with_user_config && !config_read_users(options, error))
        return false;
    for (size_t i = 0; i < command->argument_count; i++)
        if (command->arguments[i].id == OPTION_CONFIG &&
            !config_read(command->arguments[i].value, options, error))
            return false;
    return apply(command, options, error);
}

bool options_want_screen(const struct options *options) {
    static const enum option_id without[] = {OPTION_STATS, OPTION_FRAME,   OPTION_LIST,
                                             OPTION_HELP,  OPTION_VERSION, OPTION_COMPLETE};
    for (size_t i = 0; i < COUNT_OF(without); i++)
        if (options->given[without[i]])
            return false;
    for (size_t i = 0; i < options->save_count; i++)
        if (strcmp(options->saves[i], "-") == 0 ||
            save_format_of(options->saves[i], FILM_FORMATS, &(enum save_format){0},
                           &(struct error){0}))
            return false;
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && *terminal && strcmp(terminal, "dumb") != 0;
}

bool command_line_read(int count, char **words, struct options *options, struct error *error) {
    *options = options_defaults();
    struct command_words command = {
        .arguments = ARENA_NEW(&options->arena, struct argument, (size_t)count),
        .operands = ARENA_NEW(&options->arena, const char *, (size_t)count),
    };
    if (!arena_check(&options->arena, error) || !split(count, words, &command, error) ||
        !apply_all(&command, false, options, error))
        return false;
    /* Scripts must not depend on a file that they never named. */
    if (options_want_screen(options) && !apply_all(&command, true, options, error))
        return false;
    if (options_want_screen(options))
        return tour_plan(options, error);
    return (!options->given[OPTION_PLAYLIST] && !options->given[OPTION_SHUFFLE]) ||
           options->given[OPTION_SCENE] || options->given[OPTION_RESUME] ||
           options->given[OPTION_HELP] || options->given[OPTION_LIST] ||
           error_usage(error, "a tour needs the screen; without one, name a scene");
}
