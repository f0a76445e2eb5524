// All that the routes share. Each group of files needs those above it.
#include "band.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "surface.glsl"
#include "texture.glsl"

#include "detail.glsl"
#include "labpbr.glsl"
#include "parallax.glsl"
#include "rain.glsl"

#include "brdf.glsl"
#include "lighting.glsl"

#include "far.glsl"

#include "fragment.glsl"

#include "node.glsl"
