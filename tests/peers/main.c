/* Prints the table of `make bench-peers`. An argument keeps the race of that name. */
#include "race.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    bool (*run)(struct pool *pool);
} RACES[] = {{"gravity", race_gravity},
             {"poisson", race_poisson},
             {"cloth", race_cloth},
             {"rigid", race_rigid},
             {"cylinder", race_cylinder}};

int main(int count, char **words) {
    struct error error;
    struct pool *pool = pool_create(1, &error);
    if (!pool) {
        fprintf(stderr, "peers: %s\n", error.message);
        return 1;
    }
    puts("| Work, one thread | Peer | Peer's ms | Our ms | Speed | Error | Peer's | Ours |\n"
         "|---|---|---|---|---|---|---|---|");
    bool accurate = true;
    for (size_t i = 0; i < COUNT_OF(RACES); i++)
        if (count < 2 || strstr(RACES[i].name, words[1]))
            accurate &= RACES[i].run(pool);
    return !accurate;
}
