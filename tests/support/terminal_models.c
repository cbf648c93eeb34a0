#include "terminal_models.h"

#include "check.h"

#include <string.h>

#define ON_BLACK "\033]11;rgb:0000/0000/0000\033\\"
#define ON_WHITE "\033]11;rgb:ffff/ffff/ffff\033\\"
#define VERSION(text) "\033P>|" text "\033\\"

/* Recorded from xterm 379, kitty 0.26.5, VTE 0.70, PuTTY 0.78, screen 4.9, mosh 1.4, zellij 0.43
 * and tmux. The sizes are for 80x24. The last four were not run: three are from sources and
 * reports, and one is made up. */
static const struct terminal_model MODELS[] = {
    {"plain", ON_BLACK},
    {"xterm", ON_WHITE, NULL, NULL, VERSION("XTerm(379)"), "\033[>41;379;0c",
     "\033[?64;1;2;6;9;15;16;17;18;21;22;28c", "\033P1$r0;48:2::1:2:3m\033\\"},
    {"kitty", ON_BLACK, "\033[6;18;9t", "\033[4;432;720t", VERSION("kitty(0.26.5)"),
     "\033[>1;4000;26c", "\033[?62;c", "\033P1$r48:2:1:2:3m\033\\",
     .kitty_images = "\033_Gi=31;OK\033\\", .image_cell = {9, 18}},
    {"vte", ON_BLACK, NULL, "\033[4;408;640t", NULL, "\033[>65;7006;1c", "\033[?65;1;9c",
     "\033P0$r\033\\"},
    {"putty", NULL, NULL, "\033[4;314;496t", NULL, "\033[>0;136;0c", "\033[?6c",
     .shows_strings = true},
    {"screen", ON_BLACK, NULL, NULL, NULL, "\033[>83;40900;0c", "\033[?1;2c", .shows_strings = true,
     .has_one_screen = true},
    {"mosh", NULL, NULL, NULL, NULL, "\033[>1;10;0c", "\033[?62c", .has_one_screen = true},
    {"zellij", ON_BLACK, NULL, NULL, VERSION("Zellij(4301)"), "\033[>0;4301;1c", "\033[?62;4c",
     .shows_strings = true},
    {"tmux 3.3a", NULL, NULL, NULL, VERSION("tmux 3.3a"), "\033[>84;0;0c", "\033[?1;2c",
     .shows_strings = true},
    {"tmux 3.4", ON_BLACK, "\033[6;14;7t", "\033[4;336;560t", VERSION("tmux 3.4"), "\033[>84;0;0c",
     "\033[?1;2;4c", .shows_strings = true},
    {"tmux 3.5a", ON_WHITE, "\033[6;14;7t", "\033[4;336;560t", VERSION("tmux 3.5a"),
     "\033[>84;0;0c", "\033[?1;2;4c", .shows_strings = true},
    {"Windows Terminal", NULL, "\033[6;20;10t", NULL, NULL, "\033[>0;10;1c",
     "\033[?61;4;6;7;22;23;24;28;32;42c", .image_cell = {10, 20}},
    {"Terminal.app", ON_WHITE, NULL, NULL, NULL, "\033[>1;95;0c", "\033[?1;2c",
     .shows_strings = true},
    {"Ghostty", ON_BLACK, NULL, NULL, VERSION("ghostty 1.1.3"), "\033[>1;10;0c", "\033[?62;22c"},
    {"refuses sixels", ON_BLACK, "\033[6;18;9t", NULL, NULL, "\033[>1;4000;0c", "\033[?62;4c",
     .sixel_colors = "\033[?1;3;0S"},
};

const struct terminal_model *terminal_model_named(const char *name) {
    size_t i = 0;
    while (name && strcmp(MODELS[i].name, name) != 0)
        require(++i < COUNT_OF(MODELS));
    return &MODELS[i];
}

const char *terminal_model_reply(const struct terminal_model *model, const char *sequence) {
    const char *const replies[][2] = {
        {"\033[5n", "\033[0n"},
        {"\033]11;?\033\\", model->background},
        {"\033[16t", model->cell_size},
        {"\033[14t", model->window_size},
        {"\033[>0q", model->version},
        {"\033[>c", model->secondary},
        {"\033[c", model->primary},
        {"\033P$qm\033\\", model->color},
        {"\033[?1;1;0S", model->sixel_colors},
        {"\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\", model->kitty_images},
    };
    for (size_t i = 0; i < COUNT_OF(replies); i++)
        if (strcmp(sequence, replies[i][0]) == 0)
            return replies[i][1];
    return NULL;
}
