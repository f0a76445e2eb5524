#include "texture/skin_faces.h"

#include "base/image.h"
#include "base/memory.h"
#include "base/sort.h"

#include <math.h>

enum {
    MOST_OVERLAP = 16,    // faces that cover the map more often than this are taken as one
    MOST_CELLS = 1 << 16, // of a larger sheet, only the cell that is shown is a face
};

// A face that repeats the image shows all of it.
static void pixel_span(float least, float most, uint32_t size, uint32_t *start, uint32_t *length) {
    double tile = floor((least + (double)most) / 2);
    double first = floor((least - tile) * size + 0.5);
    double end = floor((most - tile) * size + 0.5);
    bool repeats = first < 0 || end > size;
    *start = repeats ? 0 : (uint32_t)first;
    *length = repeats ? size : (uint32_t)(end - first);
}

static uint64_t area_of(const skink_pixel_rect *rect) {
    return (uint64_t)rect->width * rect->height;
}

static int compare_rects(const void *first, const void *second) {
    const skink_pixel_rect *a = first;
    const skink_pixel_rect *b = second;
    const uint64_t keys[][2] = {
        {area_of(b), area_of(a)}, {a->y, b->y}, {a->x, b->x}, {a->width, b->width}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void list_faces(const skink_skin_desc *desc, const skink_image *map, rect_list *faces) {
    size_t listed = 0;
    for (size_t i = 0; i < desc->mesh->face_count; i++) {
        const skink_entity_face *face = &desc->mesh->faces[i];
        if (face->slot == desc->slot && face->finish == desc->finish) {
            skink_pixel_rect *rect = &faces->items[listed++];
            pixel_span(face->bounds.left, face->bounds.right, map->width, &rect->x, &rect->width);
            pixel_span(face->bounds.top, face->bounds.bottom, map->height, &rect->y, &rect->height);
        }
    }
    skink_sort(faces->items, listed, sizeof *faces->items, compare_rects);
    uint64_t area = 0;
    for (size_t i = 0; i < listed; i++) {
        if (faces->count == 0 ||
            compare_rects(&faces->items[faces->count - 1], &faces->items[i]) != 0) {
            area += area_of(&faces->items[i]);
            faces->items[faces->count++] = faces->items[i];
        }
    }
    if (area == 0 || area > (uint64_t)MOST_OVERLAP * pixel_count(map)) {
        faces->items[0] = (skink_pixel_rect){0, 0, map->width, map->height};
        faces->count = 1;
    }
}

static void list_cells(uint32_t columns, uint32_t rows, const skink_image *map, rect_list *faces) {
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            skink_pixel_rect *rect = &faces->items[faces->count++];
            pixel_span((float)column / (float)columns, (float)(column + 1) / (float)columns,
                       map->width, &rect->x, &rect->width);
            pixel_span((float)row / (float)rows, (float)(row + 1) / (float)rows, map->height,
                       &rect->y, &rect->height);
        }
    }
}

rect_list skink_skin_faces(const skink_host *host, const skink_skin_desc *desc,
                           const skink_image *map, skink_error *error) {
    uint32_t columns = desc->mesh->sheet_size[0] > 0 ? desc->mesh->sheet_size[0] : 1;
    uint32_t rows = desc->mesh->sheet_size[1] > 0 ? desc->mesh->sheet_size[1] : 1;
    uint64_t cells = (uint64_t)columns * rows;
    bool is_sheet = cells > 1 && cells <= MOST_CELLS;
    size_t capacity = is_sheet ? (size_t)cells : desc->mesh->face_count + 1;
    rect_list faces = {skink_allocate(host, capacity, sizeof *faces.items, error)};
    if (faces.items && is_sheet) {
        list_cells(columns, rows, map, &faces);
    } else if (faces.items) {
        list_faces(desc, map, &faces);
    }
    return faces;
}
