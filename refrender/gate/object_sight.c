#include "gate/object_sight.h"

#include "gate/face_sight.h"

#include <stdlib.h>
#include <sys/param.h>

static bool shows_piece(const fixture *source, const fixture_frame *frame,
                        const fixture_piece *piece) {
    skink_mesh_space space = {0};
    origin_near(frame->camera.eye, space.origin);
    uint32_t samples = MAX(source->supersample, 1);
    camera lens = place_camera(&frame->camera, space.origin, source->width * samples,
                               source->height * samples);
    size_t shown = frame->shown_materials[piece->material];
    scene_surface surface = {.style.double_sided = source->materials.items[shown].double_sided};
    skink_surface_add(NULL, &space, &piece->triangles, &surface.mesh, NULL);
    triangle_list triangles = {0};
    for (size_t i = 0; i < surface.mesh.index_count; i += 3) {
        LIST_APPEND(&triangles, (scene_triangle){&surface, &surface.mesh.indices[i]});
    }
    screen_triangles in_view = project_triangles(&triangles, &lens);
    free(in_view.items);
    free(triangles.items);
    skink_surface_free(NULL, &surface.mesh);
    return in_view.count > 0;
}

bool shows_an_object(const fixture *source) {
    for (size_t frame = 0; frame < source->frames.count; frame++) {
        for (size_t i = 0; i < source->pieces.count; i++) {
            if (shows_piece(source, &source->frames.items[frame], &source->pieces.items[i])) {
                return true;
            }
        }
    }
    return false;
}
