/* In ASCII a ramp alone makes a flame a blob. Strokes round it make tongues. */
#ifndef KINETTY_RENDER_VOLUME_OUTLINE_H
#define KINETTY_RENDER_VOLUME_OUTLINE_H

#include "kinetty/render/canvas.h"

/* `layers` holds the volume's mean for each cell of the canvas. */
void volume_outline(struct canvas *canvas, const struct pixel *layers);

#endif
