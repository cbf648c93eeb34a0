/* Metrics against simulated time, with axes, in braille or ASCII. */
#ifndef KINETTY_UI_PLOT_H
#define KINETTY_UI_PLOT_H

#include "kinetty/base/curve.h"
#include "kinetty/ui/chrome.h"

/* From names with commas between. */
bool plot_choice_parse(const char *names, const struct scene *scene, size_t preset,
                       struct plot_choice *choice, struct error *error);

/* The metric after or before the one that is plotted, headlines first; none after the last. */
struct plot_choice plot_choice_next(struct plot_choice choice, const struct scene *scene,
                                    size_t preset, int direction);

/* The same names in another scene or preset, or else its first metric. */
struct plot_choice plot_choice_carry(struct plot_choice choice, const struct scene *from,
                                     const struct scene *scene, size_t preset);

/* In fewer rows than these, the last metrics are left out. */
int plot_rows_needed(const struct plot *plot, const struct scene *scene);

/* Metrics of one unit share their axes, and the others stand one above another. */
void plot_draw(struct cell_grid *grid, struct cell_box box, const struct plot *plot,
               const struct scene *scene, struct theme theme);

#endif
