#include "kinetty/ui/viewpoint.h"

static const float EASING_SECONDS = 0.8F;
static const float SETTLED = 0.002F; /* of the framing's size */
static const float USUAL_ORBIT = 8;  /* degrees a second, for a preset that has none */
static const float MIN_ZOOM = 0.001F, MAX_ZOOM = 10000;

struct viewpoint viewpoint_make(struct camera home, struct preset_view view, bool orbits) {
    struct viewpoint viewpoint = {
        .home = home, .view = view, .orbits_at_home = orbits && view.orbit != 0};
    viewpoint_reset(&viewpoint);
    return viewpoint;
}

void viewpoint_reset(struct viewpoint *viewpoint) {
    viewpoint->camera = viewpoint->home;
    viewpoint->orbiting = viewpoint->orbits_at_home;
    viewpoint->taken = false;
    viewpoint->sway_phase = 0;
}

static void take(struct viewpoint *viewpoint) {
    viewpoint->orbiting = false;
    viewpoint->taken = true;
}

void viewpoint_turn(struct viewpoint *viewpoint, float right, float up) {
    struct camera *camera = &viewpoint->camera;
    camera->yaw = remainderf(camera->yaw + right, 360);
    camera->pitch = clamp_float(camera->pitch + up, -90, 90);
    take(viewpoint);
}

void viewpoint_pan(struct viewpoint *viewpoint, float right, float up) {
    viewpoint->camera.pan_right += right / viewpoint->camera.zoom;
    viewpoint->camera.pan_up += up / viewpoint->camera.zoom;
    take(viewpoint);
}

void viewpoint_look_along(struct viewpoint *viewpoint, int axis) {
    viewpoint->camera.yaw = axis == 0 ? 90 : 0;
    viewpoint->camera.pitch = axis == (viewpoint->framing.y_is_up ? 1 : 2) ? 90 : 0;
    take(viewpoint);
}

void viewpoint_take_first_look(struct viewpoint *viewpoint, const struct display_list *list) {
    const struct first_look look = list->first_look;
    viewpoint->framing.y_is_up = list->framing.y_is_up;
    const struct first_look old = viewpoint->first_look;
    viewpoint->first_look = look;
    if (!look.is_set || viewpoint->taken ||
        (old.is_set && old.axis == look.axis && old.orthographic == look.orthographic))
        return;
    viewpoint_look_along(viewpoint, look.axis);
    viewpoint->camera.orthographic |= look.orthographic;
    viewpoint->home = viewpoint->camera;
    viewpoint->orbits_at_home = false;
    viewpoint_reset(viewpoint);
}

void viewpoint_zoom(struct viewpoint *viewpoint, float factor) {
    viewpoint->camera.zoom = clamp_float(viewpoint->camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
    viewpoint->taken = true;
}

static void orbit(struct viewpoint *viewpoint, float seconds) {
    const struct preset_view view = viewpoint->view;
    float turn = (view.orbit != 0 ? view.orbit : USUAL_ORBIT) * seconds;
    if (view.sway > 0 && !viewpoint->taken) {
        const float before = sinf(viewpoint->sway_phase);
        viewpoint->sway_phase = fmodf(viewpoint->sway_phase + turn / view.sway, 2 * PI_F);
        turn = view.sway * (sinf(viewpoint->sway_phase) - before);
    }
    viewpoint->camera.yaw = remainderf(viewpoint->camera.yaw + turn, 360);
}

static bool ease(struct viewpoint *viewpoint, struct framing target, float seconds, bool at_once) {
    const struct framing now = viewpoint->framing;
    const float gap =
        vec3_distance(now.center, target.center) + vec3_distance(now.half_size, target.half_size);
    if (!isfinite(gap) || (gap == 0 && viewpoint->framed))
        return false;
    if (at_once || !viewpoint->framed || gap < SETTLED * vec3_length(target.half_size))
        viewpoint->framing = target;
    else
        viewpoint->framing = framing_lerp(now, target, 1 - expf(-seconds / EASING_SECONDS));
    viewpoint->framed = true;
    return true;
}

bool viewpoint_advance(struct viewpoint *viewpoint, struct framing target, float seconds,
                       bool paused) {
    const bool orbits = viewpoint->orbiting && !paused;
    if (orbits)
        orbit(viewpoint, seconds);
    /* A paused picture settles at once, to be the exact frame of its step. */
    return ease(viewpoint, target, seconds, paused) || orbits;
}
