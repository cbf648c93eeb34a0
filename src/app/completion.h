/* --complete: what the scripts in src/completions ask, answered from the tables. */
#ifndef KINETTY_APP_COMPLETION_H
#define KINETTY_APP_COMPLETION_H

/* `line` is a command up to the cursor, with the program's name. Prints each way to finish its last
 * word as "WORD<tab>HELP", or the single line "*" if that word is a file's name. */
void completion_print(const char *line);

#endif
