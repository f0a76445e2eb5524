#include "skink/base.h"

#define OR_DEFAULT(field) (limits.field ? limits.field : defaults.field)

static const skink_limits defaults = {
    .image_pixels = UINT64_C(64) << 20,
    .expression_bytes = UINT64_C(1) << 20,
    .working_bytes = UINT64_C(1) << 30,
    .image_side = 23000,
    .expression_depth = 64,
    .node_kinds = 65536,
    .media_bytes = UINT64_C(4) << 30,
    .content_bytes = UINT64_C(8) << 30,
};

skink_limits skink_host_limits(const skink_host *host) {
    skink_limits limits = host ? host->limits : defaults;
    limits.image_pixels = OR_DEFAULT(image_pixels);
    limits.expression_bytes = OR_DEFAULT(expression_bytes);
    limits.working_bytes = OR_DEFAULT(working_bytes);
    limits.image_side = OR_DEFAULT(image_side);
    limits.expression_depth = OR_DEFAULT(expression_depth);
    limits.node_kinds = OR_DEFAULT(node_kinds);
    limits.media_bytes = OR_DEFAULT(media_bytes);
    limits.content_bytes = OR_DEFAULT(content_bytes);
    return limits;
}
