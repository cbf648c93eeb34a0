/* What a wind tunnel measures. */
#include "smoke.h"

/* A smaller swing of the lift coefficient is no shedding. */
static const double MIN_SWING = 0.02;
/* After this many periods without a swing the shedding has stopped. */
static const double MAX_SILENCE = 3;

static double reference_area(const struct air *air, float blockage) {
    const struct grid *grid = &air->gas.setup.grid;
    vec3 room = vec3_sub(grid_high(grid), grid->low);
    room.y = air->keys->flat ? air->gas.setup.width : room.y;
    const vec3 half = air->world->bodies.items[0].shape.half_size;
    return scene_int(air->context, SMOKE_PARAM_AREA) == AREA_PLAN
               ? 2 * half.x * (air->keys->flat ? room.y : min_float(2 * half.y, room.y))
               : blockage * room.y * room.z;
}

struct tunnel_reading tunnel_measure(const struct air *air, const struct shedding *shedding) {
    const struct gas_rules rules = air_rules(air, 0);
    const struct air_limits limits = air_limits(air);
    const vec3 force = air->world->fluid_force[0];
    const double wind = rules.wind[GRID_X];
    const double unit = rules.density * wind * wind / 2 * reference_area(air, limits.blockage);
    const bool sheds = shedding->period > 0 && wind > 0 &&
                       air->context->time - shedding->crossed < MAX_SILENCE * shedding->period;
    return (struct tunnel_reading){force.x,
                                   force.z,
                                   unit > 0 ? force.x / unit : 0,
                                   unit > 0 ? force.z / unit : 0,
                                   sheds ? limits.length / (wind * shedding->period) : 0,
                                   limits};
}

void tunnel_follow(const struct air *air, struct shedding *shedding) {
    const double lift = tunnel_measure(air, shedding).cl, dt = scene_param(air->context, PARAM_DT);
    const double sign = shedding->rising != 0 ? 1 : -1;
    if (sign * (lift - shedding->extreme) > 0) {
        shedding->extreme = lift;
    } else if (sign * (shedding->extreme - lift) > MIN_SWING) {
        shedding->middle = (shedding->extreme + shedding->turned) / 2;
        shedding->turned = shedding->extreme;
        shedding->extreme = lift;
        shedding->rising = shedding->rising == 0;
    }
    if (shedding->last < shedding->middle && lift >= shedding->middle &&
        shedding->turned < shedding->middle) {
        const double time =
            air->context->time + dt * (shedding->middle - shedding->last) / (lift - shedding->last);
        shedding->period = shedding->crossed > 0 ? time - shedding->crossed : 0;
        shedding->crossed = time;
    }
    shedding->last = lift;
}
