#include "kinetty/physics/cloth_wind.h"

#include "kinetty/base/random.h"

/* A swirl is a sideways wave. Its crests lean, so that the folds that it makes run slantwise. */
struct swirl {
    float strength, wavenumber, lean; /* the wavenumber is in units of the largest eddy's */
};

static const struct swirl SWIRLS[] = {
    {1.3F, 1, 0.35F}, {0.35F, 1.62F, -0.1F}, {0.25F, 0.43F, 0.3F}};

enum { SWIRL_COUNT = COUNT_OF(SWIRLS) };

/* Eddies shed by a pole travel more slowly than the stream. */
static const double EDDY_SPEED = 0.55;

/* In turns for each eddy that passes. They share no period, so the wind never repeats. */
static const double SLOW_GUST_RATE = 0.0713, QUICK_GUST_RATE = 0.171, UPDRAUGHT_RATE = 0.113;

/* Reduced in double precision, so that it stays smooth after days. */
static float phase_of(double turns, struct random *random) {
    turns += random_unit(random);
    return (float)(2 * PI * (turns - floor(turns)));
}

void cloth_set_wind(struct cloth *cloth, struct wind wind, double time) {
    struct random random = {wind.seed};
    const double eddies = EDDY_SPEED * wind.speed * time / wind.eddy_size;
    float gust = 0.5F * sinf(phase_of(SLOW_GUST_RATE * eddies, &random));
    gust += 0.25F * sinf(phase_of(QUICK_GUST_RATE * eddies, &random));
    vec3 stream = vec3_scale(wind.direction, wind.speed * (1 + wind.gusts * gust));
    stream.z = 0.2F * wind.speed * wind.gusts * sinf(phase_of(UPDRAUGHT_RATE * eddies, &random));
    float phases[SWIRL_COUNT];
    for (int i = 0; i < SWIRL_COUNT; i++)
        phases[i] = phase_of(SWIRLS[i].wavenumber * eddies, &random);

    const vec3 sideways =
        vec3_scale(vec3_cross((vec3){0, 0, 1}, wind.direction), wind.speed * wind.gusts);
    for (int32_t slot = 0; slot < cloth->network->masses.end; slot++) {
        const vec3 place =
            vec3_scale(mass_position(cloth->network, slot), 2 * PI_F / wind.eddy_size);
        const float downwind = vec3_dot(place, wind.direction);
        float swirl = 0;
        for (int i = 0; wind.speed > 0 && i < SWIRL_COUNT; i++)
            swirl += SWIRLS[i].strength *
                     sinf(SWIRLS[i].wavenumber * (downwind + SWIRLS[i].lean * place.z) - phases[i]);
        const vec3 velocity = vec3_add_scaled(stream, sideways, swirl);
        cloth->wind_x[slot] = velocity.x;
        cloth->wind_y[slot] = velocity.y;
        cloth->wind_z[slot] = velocity.z;
    }
}
