// Runs the vertex shader on a batch of faces at a time, and scan converts their triangles.
#include "opengl/draw.h"

#include "opengl/fragments.h"
#include "render/raster.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BATCH_FACES = BATCH_LANES / FACE_CORNERS,
    SLICE_FACES = 512,         // that one thread takes at a time
    MOST_KEPT_WORDS = 1 << 23, // past either of these, what waits is drawn
    MOST_KEPT_TRIANGLES = 1 << 18,
};

_Static_assert(sizeof(gl_vertex) == ATTRIBUTE_TEXELS * sizeof(texel), "the shader reads texels");

typedef struct draw_job {
    fragment_queue queue;
    size_t first_face; // these two, of the batch
    size_t face_count;
    face_shape shapes[BATCH_FACES];
    // For each slice, what may cover a pixel. An id is twice its face's place, plus 1 for a quad's
    // second half.
    screen_triangles pieces[BATCH_FACES / SLICE_FACES];
    size_t kept_face; // 1 more than the face whose vertices were kept last, or 0
    uint32_t kept_at;
} draw_job;

// Each ends with the corner that gives the flat varyings.
static const int corners_of_halves[2][3] = {{0, 1, 2}, {3, 0, 2}};

static void fill_slice(void *context, size_t slice) {
    draw_job *job = context;
    const gl_draw *call = job->queue.call;
    gl_vertex *vertices = job->queue.gl->inputs[VERTEX_STAGE].bytes;
    memset(&vertices[slice * SLICE_FACES * FACE_CORNERS], 0,
           MIN(SLICE_FACES * FACE_CORNERS,
               whole_workgroups((job->face_count - slice * SLICE_FACES) * FACE_CORNERS)) *
               sizeof *vertices);
    for (size_t i = slice * SLICE_FACES; i < MIN((slice + 1) * SLICE_FACES, job->face_count); i++) {
        gl_vertex *corners = &vertices[i * FACE_CORNERS];
        job->shapes[i] = call->fill_face(call->faces, job->first_face + i, corners);
        for (size_t corner = 0; corner < FACE_CORNERS; corner++) {
            corners[corner].index = (float)(i * FACE_CORNERS + corner);
        }
    }
}

static size_t words_a_vertex(const draw_job *job) {
    return (size_t)output_texels(VERTEX_STAGE, &job->queue.call->program->link) * TEXEL_WORDS;
}

static const float *outputs_of(const draw_job *job, size_t face, int corner) {
    const float *all = job->queue.gl->outputs[VERTEX_STAGE].bytes;
    return &all[(face * FACE_CORNERS + (size_t)corner) * words_a_vertex(job)];
}

// Its corners in the window, before the division by w. Gives their determinant, which is below 0
// for a front.
static double place_corners(const draw_job *job, uint32_t id, projected corners[3]) {
    const gl_draw *call = job->queue.call;
    vector at[3];
    for (int i = 0; i < 3; i++) {
        const float *clip = outputs_of(job, id / 2, corners_of_halves[id % 2][i]);
        double w = clip[3];
        corners[i] = (projected){(clip[0] + w) * call->width / 2, (clip[1] + w) * call->height / 2,
                                 w, clip[2] + w + NEAR_NODES};
        at[i] = (vector){corners[i].x, corners[i].y, w};
    }
    return dot(at[0], cross(at[1], at[2]));
}

static void clip_slice(void *context, size_t slice) {
    draw_job *job = context;
    const camera window = {.width = job->queue.call->width, .height = job->queue.call->height};
    size_t end = MIN((slice + 1) * SLICE_FACES, job->face_count);
    screen_triangles pieces = job->pieces[slice];
    pieces.count = 0;
    for (uint32_t id = 2 * (uint32_t)slice * SLICE_FACES; id < 2 * end; id++) {
        face_shape shape = job->shapes[id / 2];
        projected corners[3] = {0};
        double turn = id % 2 + 3 <= shape.corners ? place_corners(job, id, corners) : 0;
        if (turn != 0 && shape.sides & (turn < 0 ? FRONT_SIDE : BACK_SIDE) &&
            isfinite(turn + corners[0].depth + corners[1].depth + corners[2].depth)) {
            clip_and_snap(corners, &window, id, &pieces);
        }
    }
    job->pieces[slice] = pieces;
}

// Olano and Greer, "Triangle scan conversion using 2D homogeneous coordinates" (1997).
static gl_triangle set_up(const draw_job *job, uint32_t id) {
    const gl_vertex *vertices = job->queue.gl->inputs[VERTEX_STAGE].bytes;
    projected corners[3];
    double turn = place_corners(job, id, corners);
    gl_triangle made = {.layer = vertices[id / 2 * FACE_CORNERS].layer, .is_front = turn < 0};
    for (int i = 0; i < 3; i++) {
        projected a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        vector weight = scaled(cross((vector){a.x, a.y, a.w}, (vector){b.x, b.y, b.w}), 1 / turn);
        memcpy(made.weights[i], (double[]){weight.x, weight.y, weight.z}, sizeof made.weights[i]);
        for (int j = 0; j < 3; j++) {
            made.depth[j] += made.weights[i][j] * (corners[i].depth - NEAR_NODES) / 2;
        }
    }
    return made;
}

static void keep_triangle(draw_job *job, uint32_t id, gl_triangle triangle) {
    fragment_queue *queue = &job->queue;
    size_t size = words_a_vertex(job);
    if (job->kept_face != id / 2 + 1) {
        job->kept_face = id / 2 + 1;
        job->kept_at = (uint32_t)queue->words.count;
        while (queue->words.capacity < queue->words.count + FACE_CORNERS * size) {
            queue->words.items = make_room(queue->words.items, queue->words.capacity,
                                           &queue->words.capacity, sizeof(uint32_t));
        }
        memcpy(&queue->words.items[job->kept_at], outputs_of(job, id / 2, 0),
               FACE_CORNERS * size * sizeof(uint32_t));
        queue->words.count += FACE_CORNERS * size;
    }
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] =
            job->kept_at + (uint32_t)(size * (size_t)corners_of_halves[id % 2][i]);
    }
    LIST_APPEND(&queue->triangles, triangle);
}

// A shader that writes its own depth may show anywhere before the far plane.
static unsigned shown_in_quad(const fragment_queue *queue, const gl_triangle *triangle,
                              const pixel_range columns[2], int32_t left, int32_t bottom) {
    unsigned shown = 0;
    for (int32_t i = 0; i < QUAD_LANES; i++) {
        int32_t x = left + i % 2;
        if (x >= columns[i / 2].first && x < columns[i / 2].end) {
            uint32_t y = (uint32_t)(bottom + i / 2);
            float depth = depth_at(triangle, (uint32_t)x, y);
            shown |= (unsigned)(queue->call->program->link.writes_depth
                                    ? depth <= 1
                                    : passes_depth(queue, (uint32_t)x, y, depth))
                     << i;
        }
    }
    return shown;
}

static bool scan_piece(draw_job *job, const screen_triangle *piece, failure *why) {
    const raster_triangle edges = start_raster(piece);
    const gl_triangle triangle = set_up(job, piece->id);
    int32_t width = (int32_t)job->queue.call->width;
    bool is_kept = false, ok = true;
    for (int32_t bottom = edges.rows.first & ~1; ok && bottom < edges.rows.end; bottom += 2) {
        const pixel_range columns[2] = {covered_columns(&edges, bottom, width),
                                        covered_columns(&edges, bottom + 1, width)};
        pixel_range both = joined_ranges(columns[0], columns[1]);
        for (int32_t left = both.first & ~1; ok && left < both.end; left += 2) {
            unsigned shown = shown_in_quad(&job->queue, &triangle, columns, left, bottom);
            if (shown && !is_kept) {
                keep_triangle(job, piece->id, triangle);
                is_kept = true;
            }
            ok = !shown || add_quad(&job->queue, (uint32_t)left, (uint32_t)bottom, shown, why);
        }
    }
    return ok;
}

static bool draw_batch(draw_job *job, failure *why) {
    fragment_queue *queue = &job->queue;
    gl_program *chosen = queue->call->program;
    size_t slices = (job->face_count + SLICE_FACES - 1) / SLICE_FACES;
    parallel_for(slices, fill_slice, job);
    bool ok = run_stage_program(queue->gl, chosen, VERTEX_STAGE, chosen->compiled[VERTEX_STAGE],
                                (uint32_t)job->face_count * FACE_CORNERS, why);
    parallel_for(ok ? slices : 0, clip_slice, job);
    job->kept_face = 0;
    for (size_t slice = 0; slice < slices; slice++) {
        for (size_t i = 0; ok && i < job->pieces[slice].count; i++) {
            ok = scan_piece(job, &job->pieces[slice].items[i], why);
        }
    }
    bool is_full =
        queue->words.count > MOST_KEPT_WORDS || queue->triangles.count > MOST_KEPT_TRIANGLES;
    return ok && (!is_full || flush_fragments(queue, why));
}

bool draw(gl_context *gl, const gl_draw *call, failure *why) {
    if (call->face_count == 0) {
        return true;
    }
    const char *interrupted = enter_stage("rasterizing");
    draw_job *job = allocate(1, sizeof *job);
    bool ok = start_fragments(gl, call, &job->queue, why) &&
              reserve_stage(gl, VERTEX_STAGE, ATTRIBUTE_TEXELS,
                            output_texels(VERTEX_STAGE, &call->program->link), why);
    for (; ok && job->first_face < call->face_count; job->first_face += BATCH_FACES) {
        job->face_count = MIN(call->face_count - job->first_face, BATCH_FACES);
        ok = draw_batch(job, why);
    }
    ok = ok && flush_fragments(&job->queue, why);
    for (size_t i = 0; i < COUNT_OF(job->pieces); i++) {
        free(job->pieces[i].items);
    }
    fragment_queue_free(&job->queue);
    free(job);
    enter_stage(interrupted);
    return ok;
}
