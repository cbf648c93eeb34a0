/* What this process may use of the machine, counting affinity, rlimits and cgroup quotas. */
#ifndef KINETTY_BASE_MACHINE_H
#define KINETTY_BASE_MACHINE_H

int machine_cores(void);
double machine_memory_bytes(void);

#endif
