#include "kinetty/base/machine.h"

#include "kinetty/base/common.h"
#include "kinetty/base/text.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PATH_SIZE = 1024 };

/* Reads "AMOUNT" or "AMOUNT PERIOD". Infinite if the file is missing or says "max" or -1. */
static double read_limit(const char *folder, const char *name) {
    char path[2 * PATH_SIZE], line[64];
    snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return INFINITY;
    const bool read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    char *rest = line;
    const double amount = read ? strtod(line, &rest) : 0;
    if (amount <= 0)
        return INFINITY;
    const double period = strtod(rest, NULL);
    return period > 0 ? amount / period : amount;
}

/* The tightest limit on our version 2 cgroup or on any group above it. */
static double cgroup_limit(const char *name) {
    char folder[PATH_SIZE] = "", line[PATH_SIZE];
    FILE *file = fopen("/proc/self/cgroup", "r");
    while (file && fgets(line, sizeof line, file))
        if (text_starts_with(line, "0::"))
            snprintf(folder, sizeof folder, "%.*s", (int)strcspn(line + 3, "\n"), line + 3);
    if (file)
        fclose(file);
    double limit = read_limit(folder, name);
    for (char *slash; (slash = strrchr(folder, '/')) != NULL;) {
        *slash = '\0';
        limit = fmin(limit, read_limit(folder, name));
    }
    return limit;
}

static double cgroup_v1_cores(void) {
    const double period = read_limit("/cpu", "cpu.cfs_period_us");
    return isfinite(period) ? read_limit("/cpu", "cpu.cfs_quota_us") / period : INFINITY;
}

int machine_cores(void) {
    double cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    return max_int(1, (int)fmin(cores, fmin(cgroup_limit("cpu.max"), cgroup_v1_cores())));
}

double machine_memory_bytes(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    bytes = fmin(bytes, read_limit("/memory", "memory.limit_in_bytes"));
    return fmin(bytes, cgroup_limit("memory.max"));
}
