/* STL, OBJ and PLY as datasets. A PLY file without faces is points. */
#include "binary.h"
#include "fields.h"
#include "kinetty/base/text.h"
#include "mesh_reader.h"
#include "number.h"

#include <string.h>
#include <strings.h>

enum { STL_HEADER_SIZE = 84, STL_TRIANGLE_SIZE = 50 };

/* It has no mark but its size. */
static bool is_binary_stl(const struct file_head *file_head) {
    uint64_t size = 0;
    const uint64_t triangles = binary_u32(file_head->bytes + STL_HEADER_SIZE - 4, ORDER_LITTLE);
    return file_head->size > STL_HEADER_SIZE && triangles > 0 && triangles <= MESH_MAX_TRIANGLES &&
           file_head->bytes[STL_HEADER_SIZE - 1] == 0 &&
           file_head->bytes[STL_HEADER_SIZE - 2] < 32 &&
           stream_remaining(file_head->stream, &size, &(struct error){0}) == READ_DONE &&
           size == STL_HEADER_SIZE + STL_TRIANGLE_SIZE * triangles;
}

/* After any comments comes a keyword, and soon a vertex. */
static bool is_obj(const char *text) {
    static const char *const keywords[] = {"v ", "o ", "g ", "vn ", "mtllib ", "usemtl "};
    for (text += strspn(text, " \r\n"); *text == '#'; text += strspn(text, " \r\n"))
        text += strcspn(text, "\n");
    const char *vertex = strstr(text, "\nv ");
    bool is_keyword = false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        is_keyword |= text_starts_with(text, keywords[i]);
    return is_keyword && vertex && strspn(vertex + strspn(vertex, "\nv "), "+-.0123456789") > 0;
}

static bool recognizes(const struct file_head *file_head) {
    static const char *const endings[] = {".stl", ".obj", ".ply"};
    const char *text = (const char *)file_head->bytes;
    return name_list_find(NAME_LIST(endings, COUNT_OF(endings)), file_head->ending) >= 0 ||
           text_starts_with(text, "ply\n") || text_starts_with(text, "ply\r") ||
           (strncasecmp(text, "solid", 5) == 0 && strcasestr(text, "facet normal")) ||
           is_obj(text) || is_binary_stl(file_head);
}

static bool copy_colors(const struct mesh_reader *reader, struct dataset *data) {
    bool done = dataset_add_column(data, COLUMN_COLOR, PRECISION_SINGLE, reader->error);
    for (size_t row = 0; done && row < data->count; row++) {
        char text[NUMBER_TEXT_SIZE];
        snprintf(text, sizeof text, "#%06" PRIx32, reader->colors.items[row]);
        done = dataset_set_text(data, COLUMN_COLOR, row, text, reader->error);
    }
    return done;
}

static bool copy_mesh(const struct triangle_mesh *mesh, const struct reading *reading) {
    struct dataset *data = reading->data;
    if (!reading_add_columns(reading, COLUMN_X, COLUMN_Z, PRECISION_SINGLE) ||
        !dataset_add_rows(data, mesh->vertex_count, reading->error) ||
        (mesh->triangle_count > 0 &&
         !dataset_add_triangles(data, mesh->triangle_count, reading->error)))
        return false;
    data->kind = mesh->triangle_count > 0 ? DATASET_MESH : DATASET_POINTS;
    for (size_t row = 0; row < data->count; row++)
        dataset_set_vector(data, COLUMN_X, row, mesh->vertices[row]);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        memcpy(data->triangles[i], mesh->triangles[i].corner, sizeof data->triangles[i]);
    return true;
}

static enum read_result read_mesh(struct reading *reading) {
    struct mesh_reader reader = {reading->stream, reading->error, .allows_points = true};
    struct arena arena = {0};
    struct triangle_mesh mesh;
    const bool done =
        mesh_reader_read(&reader, &mesh, &arena) && copy_mesh(&mesh, reading) &&
        (reader.colors.count != mesh.vertex_count || copy_colors(&reader, reading->data));
    reading->data->format = reader.format;
    mesh_reader_free(&reader);
    arena_free(&arena);
    return done_if(done);
}

const struct source_format mesh_format = {
    .name = "mesh", .binary = true, .one_frame = true, .recognizes = recognizes, .read = read_mesh};
