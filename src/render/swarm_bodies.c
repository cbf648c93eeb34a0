/* Near members. Each shape is a few tapered limbs, painted as marks to get the finest dots. */
#include "kinetty/render/lines.h"
#include "swarm_parts.h"

#include "light.h"

static const float THINNEST = 0.55F; /* pixels: the radius at which a limb has no gaps */
static const float RIM = 1.1F, PROMINENT_RIM = 2.6F; /* pixels */
static const float AMBIENT = 0.55F; /* small things need more light than the rig gives */

/* A member's own axes, scaled by its size, and what it is painted with. */
struct body_job {
    vec3 origin, forward, left, up;
    float size;
    rgb color;
    float rim;      /* if not 0, the job clears marks, this far beyond the outline */
    bool prominent; /* it clears nearer marks too */
    const struct projection *projection;
    struct canvas *canvas;
};

/* In the member's axes and sizes: x forward, y left, z up. */
struct joint {
    vec3 place;
    float radius;
};

/* A limb on the canvas. Heights are stretched so that pixels are square. */
struct limb {
    struct projected from, to;
    float from_radius, to_radius;
    float length, along_x, along_y;
    float end_on; /* 1 if it points at the eye, so that its ends look round */
    vec3 across;  /* in the world: the normal at its edge */
};

static vec3 in_world(const struct body_job *job, vec3 place) {
    vec3 offset = vec3_scale(job->forward, place.x);
    offset = vec3_add_scaled(offset, job->left, place.y);
    offset = vec3_add_scaled(offset, job->up, place.z);
    return vec3_add_scaled(job->origin, offset, job->size);
}

static bool project_limb(const struct body_job *job, struct joint from, struct joint to,
                         struct limb *limb) {
    const struct projection *projection = job->projection;
    const vec3 start = in_world(job, from.place), end = in_world(job, to.place);
    if (!project(projection, start, &limb->from) || !project(projection, end, &limb->to))
        return false;
    const float scale =
        job->size * projection->focal_x * projection_shrink(projection, limb->from.depth);
    const float x = limb->to.x - limb->from.x;
    const float y = (limb->to.y - limb->from.y) * projection->focal_x / projection->focal_y;
    limb->from_radius = max_float(from.radius * scale, THINNEST) + job->rim;
    limb->to_radius = max_float(to.radius * scale, THINNEST) + job->rim;
    limb->length = sqrtf(x * x + y * y) + 1e-6F;
    limb->along_x = (x + 1e-6F) / limb->length;
    limb->along_y = y / limb->length;
    limb->end_on = fabsf(vec3_dot(vec3_normalize(vec3_sub(end, start)), projection->forward));
    limb->across = vec3_add_scaled(vec3_scale(projection->right, -limb->along_y), projection->up,
                                   -limb->along_x);
    return true;
}

/* `side` runs from -1 to 1 across the limb. */
static rgb shade(const struct body_job *job, const struct limb *limb, float side) {
    const vec3 to_eye = vec3_scale(job->projection->forward, -1);
    const vec3 normal =
        vec3_add_scaled(vec3_scale(limb->across, side), to_eye, sqrtf(1 - side * side));
    return rgb_add_scaled(light_shade((struct surface_point){job->color, normal, to_eye, 0.15F}),
                          job->color, AMBIENT);
}

static void clear(const struct body_job *job, size_t index, float depth) {
    struct mark *mark = &job->canvas->marks[index];
    if (depth <= job->canvas->pixels[index].depth && (job->prominent || mark->depth > depth))
        *mark = (struct mark){0};
}

static void paint_limb(const struct body_job *job, struct joint from, struct joint to) {
    struct limb limb;
    if (!project_limb(job, from, to, &limb))
        return;
    const float stretch = job->projection->focal_x / job->projection->focal_y;
    const float reach = max_float(limb.from_radius, limb.to_radius), reach_y = reach / stretch;
    const struct pixel_box box = canvas_clip(job->canvas, min_float(limb.from.x, limb.to.x) - reach,
                                             min_float(limb.from.y, limb.to.y) - reach_y,
                                             max_float(limb.from.x, limb.to.x) + reach,
                                             max_float(limb.from.y, limb.to.y) + reach_y);
    for (int row = box.top; row < box.bottom; row++)
        for (int column = box.left; column < box.right; column++) {
            struct projected at = {(float)column + 0.5F, (float)row + 0.5F};
            const float x = at.x - limb.from.x, y = (at.y - limb.from.y) * stretch;
            const float along = x * limb.along_x + y * limb.along_y;
            const float t = saturate(along / limb.length);
            const float radius = lerp(limb.from_radius, limb.to_radius, t);
            const float side = (y * limb.along_x - x * limb.along_y) / radius;
            const float beyond =
                (along - t * limb.length) / max_float(radius * limb.end_on, THINNEST + job->rim);
            if (!(side * side + beyond * beyond <= 1))
                continue;
            at.depth = lerp(limb.from.depth, limb.to.depth, t);
            if (job->rim > 0)
                clear(job, canvas_index(job->canvas, column, row), at.depth);
            else
                canvas_mark(job->canvas, at, shade(job, &limb, side), 1);
        }
}

static void paint_chain(const struct body_job *job, const struct joint *joints, size_t count) {
    for (size_t i = 1; i < count; i++)
        paint_limb(job, joints[i - 1], joints[i]);
}

static void paint_fish(const struct body_job *job, float phase) {
    const float sway = 0.05F * sinf(phase), flick = 0.08F * sinf(phase - 1.2F);
    const struct joint spine[] = {{{0.5F, 0, 0}, 0.02F},
                                  {{0.36F, 0, 0}, 0.11F},
                                  {{0.14F, 0, 0}, 0.15F},
                                  {{-0.28F, sway, 0}, 0.02F}};
    paint_chain(job, spine, COUNT_OF(spine));
    /* The fork of the tail opens across the line of sight, or it would be unseen from above. */
    const vec3 across = vec3_normalize(vec3_cross(job->forward, job->projection->forward));
    const vec3 fork = {0, vec3_dot(across, job->left), vec3_dot(across, job->up)};
    for (int side = -1; side <= 1; side += 2)
        paint_limb(job, (struct joint){spine[COUNT_OF(spine) - 1].place, 0.04F},
                   (struct joint){
                       vec3_add_scaled((vec3){-0.52F, flick, 0}, fork, 0.18F * (float)side), 0});
}

/* The hand follows the arm late, which bends the wing into its well-known M. */
static void paint_bird(const struct body_job *job, float phase) {
    const float arm = 0.35F + 0.5F * cosf(phase), hand = 0.05F + 0.65F * cosf(phase - 0.9F);
    const struct joint body[] = {{{0.17F, 0, 0}, 0.015F},
                                 {{0.05F, 0, 0}, 0.055F},
                                 {{-0.14F, 0, 0}, 0.02F},
                                 {{-0.24F, 0, 0}, 0.04F}};
    paint_chain(job, body, COUNT_OF(body));
    for (int side = -1; side <= 1; side += 2) {
        const vec3 wrist = {0.06F, (float)side * 0.23F * cosf(arm), 0.23F * sinf(arm)};
        const vec3 to_tip = {-0.12F, (float)side * 0.3F * cosf(hand), 0.3F * sinf(hand)};
        const struct joint wing[] = {
            {{0, 0, 0}, 0.05F}, {wrist, 0.055F}, {vec3_add(wrist, to_tip), 0}};
        paint_chain(job, wing, COUNT_OF(wing));
    }
}

/* From the side a bird is a blot with one wing. As an illustrator would, this turns it until both
 * show, and only its body still leans the way that it flies. */
static struct swarm_member posed_for_the_eye(struct swarm_member bird,
                                             const struct projection *projection) {
    const vec3 level = vec3_cross((vec3){0, 0, 1}, projection->right);
    const float sideways = fabsf(vec3_dot(level, projection->forward));
    const vec3 turned =
        vec3_add_scaled(level, projection->right, 0.6F * vec3_dot(bird.heading, projection->right));
    bird.heading =
        vec3_normalize(vec3_lerp(bird.heading, turned, smoothstep(0.5F, 0.9F, sideways)));
    bird.lean = clamp_float(0.4F * bird.lean, -0.5F, 0.5F);
    return bird;
}

/* Head on, a fish is a blot: this turns it towards its side. */
static struct swarm_member turned_side_on(struct swarm_member fish,
                                          const struct projection *projection) {
    const float towards = vec3_dot(fish.heading, projection->forward);
    fish.heading =
        vec3_normalize(vec3_add_scaled(fish.heading, projection->forward, -0.8F * towards));
    return fish;
}

static void paint_shape(const struct body_job *job, enum swarm_shape shape, float phase) {
    if (shape == SWARM_BIRD)
        paint_bird(job, phase);
    else
        paint_fish(job, phase);
}

void swarm_paint_body(struct swarm_style style, const struct swarm_member *member,
                      const struct projection *projection, struct canvas *canvas) {
    const struct swarm_member pose = style.shape == SWARM_BIRD
                                         ? posed_for_the_eye(*member, projection)
                                         : turned_side_on(*member, projection);
    const vec3 up = swarm_up(&pose);
    struct body_job job = {.origin = pose.position,
                           .forward = pose.heading,
                           .left = vec3_cross(up, pose.heading),
                           .up = up,
                           .size = style.size,
                           .color = pose.color,
                           .rim = style.prominent ? PROMINENT_RIM : RIM,
                           .prominent = style.prominent,
                           .projection = projection,
                           .canvas = canvas};
    paint_shape(&job, style.shape, 2 * PI_F * pose.beat);
    job.rim = 0;
    paint_shape(&job, style.shape, 2 * PI_F * pose.beat);
}

void swarm_paint_wings(struct swarm_style style, const struct swarm_member *bird,
                       const struct projection *projection, struct canvas *canvas) {
    const vec3 up = swarm_up(bird), left = vec3_cross(up, bird->heading);
    const float lift = 0.12F + 0.22F * cosf(2 * PI_F * bird->beat);
    const vec3 sweep = vec3_add_scaled(vec3_scale(up, lift), bird->heading, -0.15F);
    const rgb color = rgb_scale(bird->color, 0.5F + fabsf(vec3_dot(up, projection->forward)));
    for (int side = -1; side <= 1; side += 2) {
        const vec3 tip = vec3_add_scaled(sweep, left, 0.45F * (float)side);
        line_paint(
            (struct line){bird->position, vec3_add_scaled(bird->position, tip, style.size), color},
            projection, canvas);
    }
}
