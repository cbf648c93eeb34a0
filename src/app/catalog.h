/* What the menu offers: every preset, the files that are open, and the worlds in this folder. */
#ifndef KINETTY_APP_CATALOG_H
#define KINETTY_APP_CATALOG_H

#include "kinetty/ui/menu.h"
#include "playlist.h"

/* With what is running now as the chosen item. */
void catalog_fill(struct menu *menu, const struct playlist *playlist);

void catalog_open(const struct menu_item *item, struct playlist *playlist);

#endif
