/* Wall time, in seconds from an arbitrary start. It never runs backwards. */
#ifndef KINETTY_BASE_CLOCK_H
#define KINETTY_BASE_CLOCK_H

double clock_now(void);

/* Returns early if a signal handler runs. */
void clock_sleep(double seconds);

#endif
