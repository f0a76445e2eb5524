// A layer as a glTF material: as near as glTF's own model comes, with the LabPBR maps beside it.
#ifndef TOOLS_EXPORT_GLTF_MATERIAL_H
#define TOOLS_EXPORT_GLTF_MATERIAL_H

#include "formats/glb.h"
#include "scene/scene.h"

void add_gltf_material(glb *file, cJSON *primitive, const skink_layer *layer, surface_style style,
                       const settings *values);

#endif
