#include "bodies_file.h"

#include "check.h"
#include "files.h"

#include <stdio.h>

const char *bodies_file(const struct point_masses *bodies) {
    const char *path = temporary_path("bodies.csv");
    FILE *out = fopen(path, "w");
    require(out);
    fputs("x,y,z,vx,vy,vz,mass\n", out);
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        fprintf(out, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n", body.position.x,
                body.position.y, body.position.z, body.velocity.x, body.velocity.y, body.velocity.z,
                body.mass);
    }
    require(fclose(out) == 0);
    return path;
}
