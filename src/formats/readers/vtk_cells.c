/* The cells of POLYDATA and of an UNSTRUCTURED_GRID. Faces become fans of triangles. */
#include "vtk_input.h"

#include "kinetty/base/memory.h"

enum {
    CELL_VERTICES = 2,
    CELL_TRIANGLE = 5,
    CELL_STRIP = 6,
    CELL_POLYGON = 7,
    CELL_PIXEL = 8,
    CELL_QUAD = 9
};

struct vtk_cells {
    size_t count;
    uint32_t *start; /* of each cell in `corners`, and of the one after the last */
    uint32_t *corners;
    uint8_t *kind;
};

static uint32_t index_below(struct vtk_input *input, size_t end) {
    const double index = vtk_number(input);
    if (index >= 0 && index < (double)end)
        return (uint32_t)index;
    vtk_refuse(input, "a cell has the index or the size %g, which is out of range", index);
    return 0;
}

static void read_counted(struct vtk_input *input, struct vtk_cells *cells, size_t size) {
    for (size_t cell = 0; vtk_ok(input) && cell < cells->count; cell++) {
        const uint32_t first = cells->start[cell];
        cells->start[cell + 1] = first + index_below(input, size - first + 1);
        for (uint32_t i = first; vtk_ok(input) && i < cells->start[cell + 1]; i++)
            cells->corners[i] = index_below(input, input->reading->data->count);
    }
}

static void read_with_offsets(struct vtk_input *input, struct vtk_cells *cells, size_t size) {
    for (size_t cell = 0; vtk_ok(input) && cell < cells->count; cell++) {
        cells->start[cell] = index_below(input, size + 1);
        if (cell > 0 && cells->start[cell] < cells->start[cell - 1])
            vtk_refuse(input, "the offsets of the cells fall");
    }
    cells->count -= cells->count > 0;
    if (vtk_expect(input, "CONNECTIVITY"))
        vtk_begin_array(input, vtk_word(input, 1), (double)size);
    for (size_t i = 0; vtk_ok(input) && i < size; i++)
        cells->corners[i] = index_below(input, input->reading->data->count);
}

static size_t triangles_in(const struct vtk_cells *cells, size_t cell) {
    const size_t corners = cells->start[cell + 1] - cells->start[cell];
    return cells->kind[cell] >= CELL_TRIANGLE && cells->kind[cell] <= CELL_QUAD && corners > 2
               ? corners - 2
               : 0;
}

static void add_faces(struct vtk_input *input, const struct vtk_cells *cells) {
    struct dataset *data = input->reading->data;
    size_t total = 0, next = data->triangle_count;
    bool has_others = false;
    for (size_t cell = 0; cell < cells->count; cell++) {
        total += triangles_in(cells, cell);
        has_others |= cells->kind[cell] > CELL_VERTICES && triangles_in(cells, cell) == 0;
    }
    if (has_others)
        reading_note(input->reading,
                     "its lines and solid cells are left out, but for their points");
    if (total == 0 || !vtk_check(input, dataset_add_triangles(data, total, input->reading->error)))
        return;
    data->kind = DATASET_MESH;
    for (size_t cell = 0; cell < cells->count; cell++) {
        const uint32_t *corner = cells->corners + cells->start[cell];
        const bool is_strip = cells->kind[cell] == CELL_STRIP || cells->kind[cell] == CELL_PIXEL;
        for (size_t i = 0; i < triangles_in(cells, cell); i++, next++) {
            const size_t turned = is_strip && i % 2;
            data->triangles[next][0] = corner[is_strip ? i : 0];
            data->triangles[next][1] = corner[i + 1 + turned];
            data->triangles[next][2] = corner[i + 2 - turned];
        }
    }
}

void vtk_read_cells(struct vtk_input *input) {
    enum { CELL_LINES = 4 };
    const bool has_kinds = vtk_is(input, "CELLS");
    const uint8_t kind = vtk_is(input, "POLYGONS")          ? CELL_POLYGON
                         : vtk_is(input, "TRIANGLE_STRIPS") ? CELL_STRIP
                         : vtk_is(input, "LINES")           ? CELL_LINES
                                                            : CELL_VERTICES;
    struct vtk_cells cells = {vtk_count(input, 1)};
    const size_t size = vtk_count(input, 2);
    if (input->has_offsets && vtk_expect(input, "OFFSETS"))
        vtk_begin_array(input, vtk_word(input, 1), (double)cells.count);
    else
        vtk_begin_array(input, "int", (double)max_size(size, cells.count));
    if (vtk_ok(input))
        input->result = binary_require(input->reading, size, "the cells");
    if (!vtk_ok(input))
        return;
    struct arena arena = {0};
    cells.start = ARENA_NEW(&arena, uint32_t, cells.count + 1);
    cells.corners = ARENA_NEW(&arena, uint32_t, size);
    cells.kind = ARENA_NEW(&arena, uint8_t, cells.count);
    if (vtk_check(input, arena_check(&arena, input->reading->error)))
        (input->has_offsets ? read_with_offsets : read_counted)(input, &cells, size);
    if (has_kinds && vtk_expect(input, "CELL_TYPES"))
        vtk_begin_array(input, "int", (double)cells.count);
    for (size_t cell = 0; vtk_ok(input) && cell < cells.count; cell++)
        cells.kind[cell] = has_kinds ? (uint8_t)index_below(input, UINT8_MAX) : kind;
    if (vtk_ok(input))
        add_faces(input, &cells);
    arena_free(&arena);
}
