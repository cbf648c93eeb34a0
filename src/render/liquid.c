/* Follows each pixel's ray to the liquid, or else to the tank's dry bottom. */
#include "kinetty/render/shading.h"
#include "liquid_view.h"

static const float USUAL_CLARITY = 8;                    /* spacings */
static const float STROKE_SLACK = 4, FLOOR_SLACK = 0.1F; /* spacings */
static const float DEPTH_SLACK = 0.5F;                   /* spacings */
/* Highlights and the edges of tiles are finer than the lattice. */
static const float RAYS_PER_SPACING = 1.5F, MAX_RAY_SPACING = 4, CONTRAST = 0.2F;
static const rgb DRY_TILES = {0.05F, 0.065F, 0.1F};

struct caster {
    struct liquid_view view;
    vec3 wet_low, wet_high;
    bool any_liquid;
    const struct projection *projection;
};

/* A pixel's ray, in lattice units. */
struct pixel_ray {
    struct ray ray;
    float near;
    float depth_per_length;
};

static vec3 to_lattice(const struct liquid_lattice *lattice, vec3 point) {
    return vec3_scale(vec3_sub(point, lattice->origin), 1 / lattice->spacing);
}

static vec3 wall_normal(const struct liquid_view *view, vec3 point) {
    const vec3 a = vec3_sub(point, view->tank_low), b = vec3_sub(view->tank_high, point);
    const vec3 gap = vec3_min(a, b);
    if (gap.x < gap.y && gap.x < gap.z)
        return (vec3){a.x < b.x ? -1.0F : 1.0F, 0, 0};
    return gap.y < gap.z ? (vec3){0, a.y < b.y ? -1.0F : 1.0F, 0}
                         : (vec3){0, 0, a.z < b.z ? -1.0F : 1.0F};
}

static struct pixel dry_floor(const struct caster *caster, const struct pixel_ray *pixel_ray,
                              float opaque) {
    const struct liquid_view *view = &caster->view;
    if (view->per_tile == 0 || view->ascii || pixel_ray->ray.direction.z >= 0)
        return (struct pixel){0};
    const float distance =
        (view->tank_low.z - pixel_ray->ray.origin.z) / pixel_ray->ray.direction.z;
    const vec3 point = ray_at(pixel_ray->ray, distance);
    if (distance > pixel_ray->near && distance < opaque && point.x > view->tank_low.x &&
        point.x < view->tank_high.x && point.y > view->tank_low.y && point.y < view->tank_high.y)
        return (struct pixel){rgb_scale(DRY_TILES, liquid_tiles(view, point)), 1,
                              distance * pixel_ray->depth_per_length};
    return (struct pixel){0};
}

static struct pixel follow(const struct caster *caster, const struct pixel_ray *pixel_ray,
                           struct pixel behind) {
    const struct liquid_view *view = &caster->view;
    const float opaque = behind.depth / pixel_ray->depth_per_length;
    float from = pixel_ray->near, to = opaque, entry = INFINITY;
    if (caster->any_liquid &&
        ray_clip_to_box(pixel_ray->ray, caster->wet_low, caster->wet_high, &from, &to))
        entry = liquid_entry(view->liquid, pixel_ray->ray, from, to);
    if (entry == INFINITY)
        return dry_floor(caster, pixel_ray, opaque);
    const vec3 point = ray_at(pixel_ray->ray, entry);
    const bool at_glass = entry == from;
    /* An opaque floor under the tank does not replace the tiles. */
    const bool sees_solid =
        view->per_tile > 0
            ? opaque < INFINITY && ray_at(pixel_ray->ray, opaque).z > view->tank_low.z + FLOOR_SLACK
            : opaque < INFINITY;
    const struct liquid_hit hit = {
        .point = point,
        .direction = pixel_ray->ray.direction,
        .normal = at_glass ? wall_normal(view, point) : liquid_normal(view->liquid, point),
        .at_glass = at_glass,
        .room = to - entry,
        .behind = behind,
        .sees_solid = sees_solid,
    };
    return (struct pixel){liquid_shade(view, &hit), 1, entry * pixel_ray->depth_per_length};
}

static struct pixel shade(const void *context, int x, int y, struct pixel behind) {
    const struct caster *caster = context;
    const struct projection *projection = caster->projection;
    const struct liquid_lattice *lattice = &caster->view.liquid->lattice;
    struct ray ray = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
    ray.origin = to_lattice(lattice, ray.origin);
    const float depth_per_length = lattice->spacing * vec3_dot(ray.direction, projection->forward);
    return follow(caster,
                  &(struct pixel_ray){ray, projection->near / depth_per_length, depth_per_length},
                  behind);
}

static void blend(const void *context, struct canvas *band, int x, int y, const struct pixel *found,
                  int count) {
    const struct caster *caster = context;
    const struct canvas_shape shape = band->shape;
    const size_t first = canvas_index(band, x, y);
    const bool shows_marks = caster->view.liquid->style.see_through;
    for (int n = 0; n < count; n++) {
        if (found[n].alpha == 0)
            continue;
        const struct mark mark = band->marks[first + (size_t)n];
        canvas_composite(band, first + (size_t)n, found[n]);
        band->pixels[first + (size_t)n].depth = found[n].depth;
        if (shows_marks)
            band->marks[first + (size_t)n] = mark;
        if (!shape.ascii || shows_marks)
            continue;
        struct overprint *stroke =
            &band->overprint[y / shape.cell_height * shape.columns + (x + n) / shape.cell_width];
        if (stroke->depth > found[n].depth + STROKE_SLACK * caster->view.liquid->lattice.spacing)
            stroke->glyph = 0;
    }
}

static struct liquid_view view_of(const struct liquid *liquid, const struct projection *projection,
                                  struct canvas *canvas) {
    const struct liquid_lattice *lattice = &liquid->lattice;
    struct liquid_view view = {
        .liquid = liquid,
        .tank_low = to_lattice(lattice, liquid->style.tank_low),
        .tank_high = to_lattice(lattice, liquid->style.tank_high),
        .per_clarity = lattice->spacing / liquid->style.clarity,
        .per_tile = liquid->style.tile > 0 ? lattice->spacing / liquid->style.tile : 0,
        .across = projection->right,
        .ascii = canvas->shape.ascii,
    };
    view.columns = liquid_survey(&view, &canvas->scratch);
    return view;
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct liquid *liquid = data;
    struct caster caster = {view_of(liquid, projection, canvas), .projection = projection};
    if (!caster.view.columns)
        return;
    caster.any_liquid = liquid_bounds(liquid, &caster.wet_low, &caster.wet_high);
    caster.wet_low = vec3_max(caster.wet_low, caster.view.tank_low);
    caster.wet_high = vec3_min(caster.wet_high, caster.view.tank_high);
    const vec3 low = liquid->style.tank_low, high = liquid->style.tank_high;
    const float spacing = liquid->lattice.spacing;
    const float ray_spacing = projection_pixels(projection, spacing / RAYS_PER_SPACING);
    shading_paint(canvas,
                  &(struct shading){
                      shade, blend, &caster, canvas_bounds(canvas, projection, low, high),
                      .spacing = canvas->shape.image ? min_float(ray_spacing, MAX_RAY_SPACING) : 1,
                      .contrast = CONTRAST, .depth_slack = DEPTH_SLACK * spacing,
                      .far = projection_farthest(projection, low, high)});
}

struct liquid *liquid_add(struct display_list *list, struct liquid_lattice lattice,
                          struct liquid_style style) {
    if (!(style.tank_low.x < style.tank_high.x)) {
        const vec3 counts = {(float)lattice.nx, (float)lattice.ny, (float)lattice.nz};
        style.tank_low = vec3_add_scaled(lattice.origin, (vec3){1, 1, 1}, -0.5F * lattice.spacing);
        style.tank_high = vec3_add_scaled(style.tank_low, counts, lattice.spacing);
    }
    if (!(style.clarity > 0))
        style.clarity = USUAL_CLARITY * lattice.spacing;
    const size_t count = (size_t)lattice.nx * (size_t)lattice.ny * (size_t)lattice.nz;
    const struct liquid liquid = {lattice, style, DISPLAY_NEW(list, float, count),
                                  style.foamy ? DISPLAY_NEW(list, float, count) : NULL};
    if (!liquid.distance || (style.foamy && !liquid.foam))
        return NULL;
    return display_list_add(list, PASS_TRANSLUCENT, paint, &liquid, sizeof liquid);
}
