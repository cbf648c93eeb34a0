/* The chemical elements, as files of atoms name them. */
#ifndef KINETTY_FORMATS_ELEMENTS_H
#define KINETTY_FORMATS_ELEMENTS_H

enum { ELEMENT_COUNT = 118 };

/* The atomic number of a symbol such as "Cu", or 0. */
int element_number(const char *symbol);

/* These take 0 for the placeholder "X", whose mass is 1. */
const char *element_symbol(int number);
double element_mass(int number); /* in daltons */

#endif
