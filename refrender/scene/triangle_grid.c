#include "scene/triangle_grid.h"

#include "scene/empty_cubes.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SHRINKAGE_NODES (1.0 / 4096) // of a face at its edges; grid_ray.glsl gives back more
#define PARALLELOGRAM_NODES 1e-5     // how far its last corner may be off
#define ON_SIDE_NODES 1e-5

// Past any of these, the scene is left to the BVH.
enum {
    MOST_CELLS = 1 << 25,
    MOST_ENTRIES = 1 << 25,
    MOST_CELLS_A_TRIANGLE = 256,
    LARGEST_CELL_NODES = 4,
    LONGEST_LIST = 1024,
    LONGEST_USUAL_LIST = 32, // the mean of the lists that the faces are in
};

// Until its list is closed, an entry has its group above its triangle's number.
enum {
    GROUP_SHIFT = GRID_SHAPE_SHIFT - 3,
    GROUP_MASK = 7 << GROUP_SHIFT,
    INNER_GROUP = GRID_SIDES,
    MOST_OFFSET = (1 << GRID_OFFSET_BITS) - 1,
};

static_assert(2 * MOST_ENTRIES <= 1 << GROUP_SHIFT, "a face is at most two triangles");

typedef struct face {
    uint32_t entry;
    uint32_t triangle_count;
    vector low;
    vector high;
    vector normal;
    vector point;
} face;

typedef struct grid_builder {
    const triangle_list *triangles;
    vector corner;
    double cell_nodes;
    int size[3];
    size_t cell_count;
    uint32_t *words;
} grid_builder;

// The corner of a triangle that lies across a parallelogram from the next triangle's own.
static uint32_t find_apex(const scene_triangle *first, const scene_triangle *second) {
    unsigned shared = 0;
    vector own = {0};
    for (int i = 0; i < 3; i++) {
        unsigned same = 0;
        for (int j = 0; j < 3; j++) {
            same |= (unsigned)(second->indices[i] == first->indices[j]) << j;
        }
        own = same ? own : triangle_corner(second, i);
        shared |= same;
    }
    for (int apex = 0; apex < 3; apex++) {
        if (shared == (7U ^ 1U << apex)) {
            vector across = minus(plus(triangle_corner(first, (apex + 1) % 3),
                                       triangle_corner(first, (apex + 2) % 3)),
                                  triangle_corner(first, apex));
            return length(minus(across, own)) < PARALLELOGRAM_NODES ? (uint32_t)apex
                                                                    : GRID_LONE_TRIANGLE;
        }
    }
    return GRID_LONE_TRIANGLE;
}

static face face_at(const triangle_list *triangles, uint32_t id) {
    const scene_triangle *first = &triangles->items[id];
    bool has_twin = id + 1 < triangles->count && first[1].surface == first->surface;
    uint32_t apex = has_twin ? find_apex(first, first + 1) : GRID_LONE_TRIANGLE;
    vector point = triangle_corner(first, 0);
    face made = {id | apex << GRID_SHAPE_SHIFT,
                 apex == GRID_LONE_TRIANGLE ? 1 : 2,
                 point,
                 point,
                 unit(triangle_normal(first)),
                 point};
    for (uint32_t i = 0; i < 3 * made.triangle_count; i++) {
        vector corner = triangle_corner(first + i / 3, (int)(i % 3));
        made.low = least_parts(made.low, corner);
        made.high = greatest_parts(made.high, corner);
    }
    return made;
}

// The cells from `first` to `last` along one axis.
static void span_cells(double low, double high, double normal, double cell_nodes, int *first,
                       int *last) {
    bool is_flat = high - low < 2 * SHRINKAGE_NODES;
    double behind = (low + high) / 2 - copysign(SHRINKAGE_NODES, normal);
    *first = (int)((is_flat ? behind : low + SHRINKAGE_NODES) / cell_nodes);
    *last = (int)((is_flat ? behind : high - SHRINKAGE_NODES) / cell_nodes);
}

static bool cuts_cell(const grid_builder *builder, const face *added, vector cell) {
    vector centre = plus(builder->corner, scaled(plus(cell, splat(0.5)), builder->cell_nodes));
    vector normal = added->normal;
    double half_depth =
        (fabs(normal.x) + fabs(normal.y) + fabs(normal.z)) * builder->cell_nodes / 2;
    return fabs(dot(minus(centre, added->point), normal)) <= half_depth + 2 * SHRINKAGE_NODES;
}

// The side that a face lies on, of the cells behind it. `low` and `high` are from the grid's
// corner.
static uint32_t group_of(vector low, vector high, vector normal, double cell_nodes) {
    const double axes[][3] = {
        {low.x, high.x, normal.x}, {low.y, high.y, normal.y}, {low.z, high.z, normal.z}};
    for (uint32_t axis = 0; axis < COUNT_OF(axes); axis++) {
        const double *own = axes[axis];
        if (own[1] - own[0] < ON_SIDE_NODES &&
            fabs(own[0] - round(own[0] / cell_nodes) * cell_nodes) < ON_SIDE_NODES) {
            return 2 * axis + (own[2] > 0);
        }
    }
    return INNER_GROUP;
}

// Adds 1 to the word of each cell that a face is in. If those words are addresses, it writes the
// face there. Returns how many cells it has tried, or would have.
static size_t place_face(const grid_builder *builder, const face *added, bool has_lists) {
    vector low = minus(added->low, builder->corner);
    vector high = minus(added->high, builder->corner);
    int first[3];
    int last[3];
    span_cells(low.x, high.x, added->normal.x, builder->cell_nodes, &first[0], &last[0]);
    span_cells(low.y, high.y, added->normal.y, builder->cell_nodes, &first[1], &last[1]);
    span_cells(low.z, high.z, added->normal.z, builder->cell_nodes, &first[2], &last[2]);
    uint32_t entry = added->entry | group_of(low, high, added->normal, builder->cell_nodes)
                                        << GROUP_SHIFT;
    size_t tried = 0;
    for (int y = first[1]; y <= last[1]; y++) {
        for (int z = first[2]; z <= last[2]; z++) {
            uint32_t *row = &builder->words[((size_t)y * (size_t)builder->size[2] + (size_t)z) *
                                            (size_t)builder->size[0]];
            for (int x = first[0]; x <= last[0]; x++, tried++) {
                bool is_in = cuts_cell(builder, added, (vector){x, y, z});
                if (is_in && has_lists) {
                    builder->words[row[x]] = entry;
                }
                row[x] += is_in;
            }
        }
    }
    return tried;
}

static bool place_faces(const grid_builder *builder, bool has_lists) {
    size_t tried = 0;
    for (uint32_t id = 0; id < builder->triangles->count && tried <= MOST_ENTRIES;) {
        face added = face_at(builder->triangles, id);
        tried += place_face(builder, &added, has_lists);
        id += added.triangle_count;
    }
    return tried <= MOST_ENTRIES;
}

// The cells' edges lie between nodes, and there is an empty one all round.
static bool choose_cells(grid_builder *builder) {
    vector low = splat(INFINITY);
    vector high = splat(-INFINITY);
    for (size_t i = 0; i < 3 * builder->triangles->count; i++) {
        vector corner = triangle_corner(&builder->triangles->items[i / 3], (int)(i % 3));
        low = least_parts(low, corner);
        high = greatest_parts(high, corner);
    }
    builder->corner = minus((vector){floor(low.x), floor(low.y), floor(low.z)}, splat(1.5));
    double most =
        fmin(MOST_CELLS, (double)MOST_CELLS_A_TRIANGLE * (double)builder->triangles->count);
    for (int nodes = 1; nodes <= LARGEST_CELL_NODES && most > 0; nodes *= 2) {
        vector span = scaled(minus(high, builder->corner), 1.0 / nodes);
        vector size = {floor(span.x) + 2, floor(span.y) + 2, floor(span.z) + 2};
        if (size.x * size.y * size.z <= most) {
            builder->cell_nodes = nodes;
            memcpy(builder->size, (int[]){(int)size.x, (int)size.y, (int)size.z},
                   sizeof builder->size);
            builder->cell_count = (size_t)(size.x * size.y * size.z);
            return true;
        }
    }
    return false;
}

// Turns each cell's count into the address of its first face, or leaves it 0. Returns the number of
// words, or 0 if the lists are too long.
static size_t lay_out_lists(const grid_builder *builder) {
    size_t next = builder->cell_count;
    size_t entries = 0;
    size_t squares = 0;
    bool fits = true;
    for (size_t cell = 0; cell < builder->cell_count; cell++) {
        size_t count = builder->words[cell];
        if (count > 0) {
            builder->words[cell] = (uint32_t)next + 1;
            next += 1 + count;
            entries += count;
            squares += count * count;
            fits &= count <= LONGEST_LIST;
        }
    }
    return fits && squares <= LONGEST_USUAL_LIST * entries ? next : 0;
}

// Sorts the faces that follow a list's first word into their groups, and writes that word. If the
// sides have too many faces for it, all count as inner ones.
static void group_list(uint32_t *list, size_t count) {
    uint32_t entries[LONGEST_LIST];
    size_t on_sides = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i] = list[1 + i];
        on_sides += (entries[i] & GROUP_MASK) >> GROUP_SHIFT != INNER_GROUP;
    }
    uint32_t next = 1;
    list[0] = 0;
    for (uint32_t group = 0; next <= count; group++) {
        uint32_t start = next;
        for (size_t i = 0; i < count; i++) {
            uint32_t own =
                on_sides < MOST_OFFSET ? (entries[i] & GROUP_MASK) >> GROUP_SHIFT : INNER_GROUP;
            if (own == group) {
                list[next++] = entries[i] & ~(uint32_t)GROUP_MASK;
            }
        }
        if (next > start) {
            list[0] |= start << group * GRID_OFFSET_BITS;
            list[next - 1] |= GRID_LAST_IN_GROUP;
        }
    }
}

// The word of each cell that has a list is by now where that ends.
static void close_lists(const grid_builder *builder, size_t first_word) {
    size_t start = builder->cell_count;
    for (size_t cell = 0; cell < builder->cell_count; cell++) {
        size_t end = builder->words[cell];
        if (end > 0) {
            builder->words[cell] = (uint32_t)(first_word + start) << GRID_SKIP_BITS;
            group_list(&builder->words[start], end - start - 1);
            start = end;
        }
    }
}

triangle_grid build_triangle_grid(const triangle_list *triangles, size_t first_word) {
    grid_builder builder = {triangles};
    if (!choose_cells(&builder)) {
        return (triangle_grid){0};
    }
    builder.words = allocate(builder.cell_count, sizeof *builder.words);
    size_t word_count = place_faces(&builder, false) ? lay_out_lists(&builder) : 0;
    if (word_count == 0) {
        free(builder.words);
        return (triangle_grid){0};
    }
    builder.words = or_exit(reallocarray(builder.words, word_count, sizeof *builder.words));
    place_faces(&builder, true);
    close_lists(&builder, first_word);
    mark_empty_cubes(builder.words, builder.size);
    Grid shape = {to_vec3(builder.corner),
                  (float)(1 / builder.cell_nodes),
                  {builder.size[0], builder.size[1], builder.size[2]},
                  (int)first_word};
    return (triangle_grid){shape, builder.words, word_count};
}
