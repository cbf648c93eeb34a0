#include "kinetty/formats/png.h"

#include "kinetty/formats/output.h"

bool image_png_supported(struct error *error) {
    return KINETTY_HAS_PNG ||
           error_fail(error, "this kinetty was built without libpng; install it and build again, "
                             "or use --frame");
}

static bool write_ppm(void *context, FILE *out, struct error *error) {
    (void)error;
    const struct image *image = context;
    fprintf(out, "P6\n%d %d\n255\n", image->width, image->height);
    fwrite(image->bytes, 3, (size_t)image->width * (size_t)image->height, out);
    return true;
}

bool image_save_ppm(struct image image, const char *path, struct error *error) {
    return output_write(path, write_ppm, &image, error);
}

#if KINETTY_HAS_PNG
#include <png.h>

static bool write_png(void *context, FILE *out, struct error *error) {
    const struct image *image = context;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    return png_image_write_to_stdio(&png, out, 0, image->bytes, 0, NULL) ||
           error_fail(error, "cannot write the PNG: %s", png.message);
}

bool image_save_png(struct image image, const char *path, struct error *error) {
    return output_write(path, write_png, &image, error);
}
#else
bool image_save_png(struct image image, const char *path, struct error *error) {
    (void)image;
    (void)path;
    return image_png_supported(error);
}
#endif
