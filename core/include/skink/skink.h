// The whole of libskink. The rules of ownership, threads and errors start in base.h.
//
// Most clients need only these calls, from client.h, map.h, content.h and shading.h:
//
//   skink_client_create, skink_client_free   one for each server
//   skink_client_receive                     for each packet
//   skink_client_prepare                     each frame, to build the materials
//   skink_content_arrays, skink_array_layer  the textures to upload
//   skink_client_map, skink_map_set_view     where the eye is
//   skink_map_next_job, skink_job_run,       the meshing, on the host's threads
//     skink_map_finish_job
//   skink_map_next_piece                     the meshes to upload
//   skink_surface_draws                      which shader draws each
#ifndef SKINK_SKINK_H
#define SKINK_SKINK_H

#include "skink/animation.h"
#include "skink/base.h"
#include "skink/class.h"
#include "skink/classify.h"
#include "skink/client.h"
#include "skink/color.h"
#include "skink/compose.h"
#include "skink/content.h"
#include "skink/entity.h"
#include "skink/hull.h"
#include "skink/image.h"
#include "skink/labpbr.h"
#include "skink/layer.h"
#include "skink/light.h"
#include "skink/lod.h"
#include "skink/map.h"
#include "skink/maths.h"
#include "skink/media.h"
#include "skink/mesh.h"
#include "skink/near.h"
#include "skink/node.h"
#include "skink/occlusion.h"
#include "skink/protocol.h"
#include "skink/relief.h"
#include "skink/resample.h"
#include "skink/route.h"
#include "skink/rules.h"
#include "skink/shading.h"
#include "skink/voxel.h"
#include "skink/wave.h"

#endif
