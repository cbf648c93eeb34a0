/* From the options to the run that they ask for. A request that these give may hold a world, which
 * the caller closes, also after a failure of request_first. */
#ifndef KINETTY_APP_REQUEST_H
#define KINETTY_APP_REQUEST_H

#include "options.h"

/* The scene, preset and parameters that the options name. */
bool request_named(const struct options *options, struct run_request *request, struct error *error);

bool request_attach_input(const struct options *options, struct run_request *request,
                          struct error *error);

/* That with its input files, or with --resume the checkpoint's run. */
bool request_first(const struct options *options, struct run_request *request,
                   struct checkpoint **resumed, struct resumption *resumption, struct error *error);

/* What the user turns to later: the config files' settings still apply. */
struct run_request request_default(const struct options *options, const struct scene *scene,
                                   size_t preset);
bool request_by_name(const struct options *options, const char *name, struct run_request *request,
                     struct error *error);

/* Takes over the seed, and those of the user's settings that still fit. */
void request_inherit(struct run_request *request, const struct run_request *old);

#endif
