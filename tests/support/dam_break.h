/* The collapse of a column of water twice as high as wide, which two scenes must reproduce. */
#ifndef KINETTY_TESTS_DAM_BREAK_H
#define KINETTY_TESTS_DAM_BREAK_H

/* Runs a preset that has `dam_time` and `front`. `water` names it in the table of results. */
void check_dam_break(const char *preset, const char *water);

#endif
