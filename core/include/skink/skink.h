// The whole of libskink. The rules of ownership, threads and errors start in base.h.
#ifndef SKINK_SKINK_H
#define SKINK_SKINK_H

#include "skink/animation.h"
#include "skink/base.h"
#include "skink/class.h"
#include "skink/classify.h"
#include "skink/colour.h"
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
#include "skink/wave.h"

#endif
