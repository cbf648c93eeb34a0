/* Moving through the frames of the files. These are the scene's functions. */
#ifndef KINETTY_SCENES_VIEW_PLAYBACK_H
#define KINETTY_SCENES_VIEW_PLAYBACK_H

#include "view.h"

void *view_create(struct scene_context *context, struct error *error);
void view_destroy(void *state);
enum step_result view_step(void *state, struct error *error);
enum step_result view_seek(void *state, int frames, struct error *error);

#endif
