#include "kinetty/render/spheres.h"

#include "light.h"

#include "kinetty/base/sort.h"
#include "kinetty/render/bands.h"
#include "kinetty/render/lines.h"

static const float MIN_RADIUS = 0.9F;      /* pixels */
static const float OUTLINED_RADIUS = 3.5F; /* pixels; a smaller ball would be all outline */
static const float LETTERED_RADIUS = 4.5F; /* pixels */
static const float HALO_REACH = 3.0F;      /* radii */
static const float GLOSS = 0.7F;
static const float LIMB_LIGHT = 0.55F; /* dark rims keep overlapping balls of one colour apart */

struct spheres {
    struct sphere *items;
    size_t count;
};

/* A sphere in the camera's axes. */
struct view_sphere {
    vec3 center;
    float radius, radius_in_pixels;
    rgb color;
    float shine;
    char letter; /* 0 unless it is shown as one */
    float halo;  /* none in ASCII, where it would read as noise */
};

static struct view_sphere ball_of(const struct sphere *sphere, const struct projection *projection,
                                  const struct canvas *canvas) {
    const vec3 center = projection_to_view(projection, sphere->center);
    const float scale =
        projection->focal_x * projection_shrink(projection, max_float(center.z, projection->near));
    const float pixels = max_float(sphere->radius * scale, MIN_RADIUS);
    const bool as_ink = canvas->shape.ascii && sphere->shine <= 0;
    return (struct view_sphere){
        center,
        pixels / scale,
        pixels,
        as_ink ? light_ascii_albedo(sphere->color) : sphere->color,
        sphere->shine,
        (char)(canvas->shape.ascii && pixels < LETTERED_RADIUS ? sphere->letter : 0),
        canvas->shape.ascii ? 0 : sphere->shine};
}

static vec3 to_world_axes(const struct projection *projection, vec3 view) {
    const vec3 across =
        vec3_add_scaled(vec3_scale(projection->right, view.x), projection->up, view.y);
    return vec3_add_scaled(across, projection->forward, view.z);
}

/* The line of sight through the middle of a pixel, in the camera's axes. */
static struct ray sight_line(const struct projection *projection, int x, int y) {
    const float right = ((float)x + 0.5F - projection->center_x) / projection->focal_x;
    const float up = (projection->center_y - (float)y - 0.5F) / projection->focal_y;
    if (projection->orthographic)
        return (struct ray){{right, up, 0}, {0, 0, 1}};
    return (struct ray){.direction = vec3_normalize((vec3){right, up, 1})};
}

/* `bulge` is 1 in the middle of the disc and 0 at its rim. */
static rgb surface_color(const struct view_sphere *ball, const struct projection *projection,
                         vec3 normal, float bulge) {
    if (ball->shine > 0)
        return rgb_scale(ball->color, ball->shine * (0.6F + bulge));
    const rgb lit =
        light_shade((struct surface_point){ball->color, to_world_axes(projection, normal),
                                           vec3_scale(projection->forward, -1), GLOSS});
    const bool has_limb = ball->radius_in_pixels >= OUTLINED_RADIUS;
    return has_limb ? rgb_scale(lit, lerp(LIMB_LIGHT, 1, saturate(2 * bulge))) : lit;
}

static void paint_pixel(const struct view_sphere *ball, const struct projection *projection,
                        struct ray sight, struct pixel *pixel) {
    const float along = ray_nearest(sight, ball->center);
    const vec3 miss = vec3_scale(vec3_sub(ray_at(sight, along), ball->center), 1 / ball->radius);
    const float reach = ball->halo > 0 ? HALO_REACH : 1 + 0.5F / ball->radius_in_pixels;
    if (!(vec3_dot(miss, miss) < reach * reach))
        return;
    const float distance = vec3_length(miss);
    const float bulge = sqrtf(max_float(1 - distance * distance, 0));
    const float depth = (along - bulge * ball->radius) * sight.direction.z;
    if (!(depth >= projection->near && depth < pixel->depth))
        return;
    if (ball->halo > 0) {
        const float fade = saturate((HALO_REACH - distance) / (HALO_REACH - 1));
        pixel->color = rgb_add_scaled(pixel->color, ball->color,
                                      0.2F * ball->halo * fade * fade * fade * fade);
    }
    const float coverage = saturate((1 - distance) * ball->radius_in_pixels + 0.5F);
    if (coverage == 0)
        return;
    const vec3 normal = vec3_add_scaled(miss, sight.direction, -bulge);
    const rgb color =
        surface_color(ball, projection, distance > 1 ? vec3_normalize(normal) : normal, bulge);
    const float cue = light_depth_cue(depth, projection->distance, projection->radius);
    pixel->color = rgb_lerp(pixel->color, rgb_scale(color, cue), coverage);
    pixel->alpha = lerp(pixel->alpha, 1, coverage);
    if (coverage >= 0.5F)
        pixel->depth = depth;
}

/* The pixels that the cube around the ball and its halo can touch. */
static struct pixel_box bounds_of(const struct view_sphere *ball,
                                  const struct projection *projection,
                                  const struct canvas *canvas) {
    const float reach = ball->radius * (ball->halo > 0 ? HALO_REACH : 1);
    vec3 low = {INFINITY, INFINITY, 0}, high = {-INFINITY, -INFINITY, 0};
    for (int corner = 0; corner < 4; corner++) {
        const float across = corner & 1 ? reach : -reach;
        vec3 view = vec3_add(ball->center, (vec3){across, across, corner & 2 ? reach : -reach});
        view.z = max_float(view.z, projection->near);
        const struct projected at = projection_from_view(projection, view);
        low = vec3_min(low, (vec3){at.x, at.y, 0});
        high = vec3_max(high, (vec3){at.x, at.y, 0});
    }
    return canvas_clip(canvas, low.x, low.y, high.x, high.y);
}

void sphere_paint(struct sphere sphere, const struct projection *projection,
                  struct canvas *canvas) {
    const struct view_sphere ball = ball_of(&sphere, projection, canvas);
    if (!(ball.center.z >= projection->near) || ball.letter)
        return;
    const struct pixel_box box = bounds_of(&ball, projection, canvas);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            paint_pixel(&ball, projection, sight_line(projection, x, y),
                        &canvas->pixels[canvas_index(canvas, x, y)]);
}

struct sorted_spheres {
    const struct sphere *items;
    const struct sort_item *order;
    const struct projection *projection;
};

static struct pixel_box bounds_at_rank(const void *context, size_t rank,
                                       const struct canvas *canvas) {
    const struct sorted_spheres *sorted = context;
    const struct view_sphere ball =
        ball_of(&sorted->items[sorted->order[rank].index], sorted->projection, canvas);
    return bounds_of(&ball, sorted->projection, canvas);
}

static void paint_at_rank(const void *context, size_t rank, struct canvas *band) {
    const struct sorted_spheres *sorted = context;
    sphere_paint(sorted->items[sorted->order[rank].index], sorted->projection, band);
}

/* Soft rims and halos are translucent, so the depth buffer is not enough: paint far to near. */
static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct spheres *spheres = data;
    struct sort_item *order = SCRATCH_NEW(&canvas->scratch, struct sort_item, 2 * spheres->count);
    if (!order)
        return;
    for (size_t i = 0; i < spheres->count; i++) {
        const float depth = projection_to_view(projection, spheres->items[i].center).z;
        order[i] = (struct sort_item){sort_key_of_float(-depth), (uint32_t)i};
    }
    sort_items(order, order + spheres->count, spheres->count);
    bands_paint_items(
        canvas, (struct band_items){spheres->count, bounds_at_rank, paint_at_rank,
                                    &(struct sorted_spheres){spheres->items, order, projection}});
}

/* Where the rim crosses each row of cells, and along the top and the bottom. */
static void outline(struct view_sphere ball, const struct projection *projection,
                    struct canvas *canvas) {
    const struct projected middle = projection_from_view(projection, ball.center);
    const float width = (float)canvas->shape.cell_width, height = (float)canvas->shape.cell_height;
    const float half_x = ball.radius_in_pixels;
    const float half_y = half_x * projection->focal_y / projection->focal_x;
    const struct pixel_box box = bounds_of(&ball, projection, canvas);
    const rgb ink = rgb_scale(
        ball.color, light_depth_cue(middle.depth, projection->distance, projection->radius));
    for (int row = box.top / (int)height; (float)row * height < (float)box.bottom; row++) {
        for (int column = box.left / (int)width; (float)column * width < (float)box.right;
             column++) {
            struct projected at = {((float)column + 0.5F) * width, ((float)row + 0.5F) * height};
            const float u = (at.x - middle.x) / half_x, v = (at.y - middle.y) / half_y;
            const float distance = sqrtf(u * u + v * v);
            const float half_cell =
                max_float(fabsf(u) * width / half_x, fabsf(v) * height / half_y) / 2;
            if (!(fabsf(distance - 1) * distance < half_cell))
                continue;
            /* Just before the ball's own surface, so that whatever covers it hides the stroke. */
            const float inner = max_float(distance - height / half_y / 4, 0);
            at.depth = middle.depth - ball.radius * (sqrtf(saturate(1 - inner * inner)) + 0.15F);
            const float drop = 0.5F + (v > 0 ? 1 - distance : distance - 1) * half_y / height;
            const char side = u < 0 ? '(' : ')';
            canvas_stroke(canvas, at,
                          fabsf(v) < 0.45F ? side : line_glyph(v / width, -u / height, drop), ink);
        }
    }
}

/* A ramp of characters cannot show where one ball ends and the one behind it begins. */
static void paint_outlines(const void *data, const struct projection *projection,
                           struct canvas *canvas) {
    const struct spheres *spheres = data;
    for (size_t i = 0; canvas->shape.ascii && i < spheres->count; i++) {
        const struct view_sphere ball = ball_of(&spheres->items[i], projection, canvas);
        if (!(ball.center.z - ball.radius >= projection->near))
            continue;
        struct projected at = projection_from_view(projection, ball.center);
        at.depth -= 3 * ball.radius; /* before a line that leaves the ball in the same cell */
        if (ball.letter)
            canvas_stroke(canvas, at, ball.letter, ball.color);
        else if (ball.shine <= 0 && ball.radius_in_pixels >= OUTLINED_RADIUS)
            outline(ball, projection, canvas);
    }
}

struct sphere *spheres_add(struct display_list *list, size_t count) {
    const struct spheres spheres = {DISPLAY_NEW(list, struct sphere, count), count};
    if (!spheres.items || !display_list_add(list, PASS_OPAQUE, paint, &spheres, sizeof spheres))
        return NULL;
    display_list_add(list, PASS_MARKS, paint_outlines, &spheres, sizeof spheres);
    return spheres.items;
}
