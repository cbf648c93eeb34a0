/* Sizes at which a scene's step costs next to nothing. */
#ifndef KINETTY_TESTS_SMALL_H
#define KINETTY_TESTS_SMALL_H

/* Options for the command line. A scene that is not known here fails the test. */
const char *small_options(const char *scene);

/* The same as "a=1 b=2". */
const char *small_settings(const char *scene);

#endif
