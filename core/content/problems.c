// Bad and missing media: the host hears of each fault once, and the building goes on.
#include "base/engine_images.h"
#include "base/error.h"
#include "content/builder.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    QUOTED_NAME_BYTES = 200 // an expression may be far longer than a message
};

skink_status skink_builder_warn(content_builder *builder, skink_problem problem, const char *name,
                                const char *cause, skink_error *error) {
    static const char *const headings[PROBLEM_COUNT] = {
        [SKINK_PROBLEM_MISSING_IMAGE] = "missing image", [SKINK_PROBLEM_BAD_TILE] = "bad tile",
        [SKINK_PROBLEM_MISSING_MODEL] = "missing model", [SKINK_PROBLEM_BAD_MODEL] = "bad model",
        [SKINK_PROBLEM_UNKNOWN_NODE] = "unknown node",
    };
    const skink_content_callbacks *callbacks = &builder->desc.callbacks;
    skink_text_set *warned = &builder->warned[problem];
    skink_text text = skink_text_of(name);
    uint32_t known = warned->count;
    uint32_t number = 0;
    skink_status status = skink_text_set_add(&builder->content->host, warned, text, &number, error);
    if (status == SKINK_OK && number == known && callbacks->warn) {
        char message[QUOTED_NAME_BYTES + 2 * SKINK_MESSAGE_BYTES];
        (void)snprintf(message, sizeof message, "%s %.*s%s%s%s", headings[problem],
                       QUOTED_NAME_BYTES, text.start, text.length > QUOTED_NAME_BYTES ? "..." : "",
                       cause ? ": " : "", cause ? cause : "");
        callbacks->warn(callbacks->user, problem, text.start, message);
    }
    return status;
}

skink_status skink_builder_excuse(content_builder *builder, skink_problem problem, const char *name,
                                  const skink_error *cause, skink_error *error) {
    if (cause->status == SKINK_ERROR_MEMORY) {
        return SKINK_FAIL(error, SKINK_ERROR_MEMORY, "%s", cause->message);
    }
    return skink_builder_warn(builder, problem, name, *cause->message ? cause->message : NULL,
                              error);
}

skink_status skink_builder_check_room(const content_builder *builder, uint64_t bytes,
                                      skink_error *error) {
    uint64_t limit = skink_host_limits(&builder->content->host).content_bytes;
    return builder->content->layer_bytes + builder->model_bytes + bytes <= limit
               ? SKINK_OK
               : SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                            "the layers and models are past the limit of %" PRIu64 " bytes", limit);
}

static void hear_of_missing_image(void *user, const char *name) {
    content_builder *builder = user;
    if (skink_builder_warn(builder, SKINK_PROBLEM_MISSING_IMAGE, name,
                           skink_engine_image_advice(name), NULL) != SKINK_OK) {
        builder->warning_status = SKINK_ERROR_MEMORY;
    }
}

static skink_status decode(void *user, const skink_host *host, const uint8_t *bytes, size_t size,
                           skink_image *image, skink_error *error) {
    const skink_content_callbacks *callbacks = &((content_builder *)user)->desc.callbacks;
    return callbacks->decode(callbacks->user, host, bytes, size, image, error);
}

static skink_status open_composer(content_builder *builder, skink_error *error) {
    skink_composer_options options = {
        .decode = builder->desc.callbacks.decode ? decode : NULL,
        .missing = hear_of_missing_image,
        .user = builder,
    };
    return skink_composer_create(&builder->content->host, builder->desc.media, &options,
                                 &builder->composer, error);
}

static skink_status compose_or_warn(content_builder *builder, const char *expression,
                                    uint32_t flags, const skink_texture **texture,
                                    skink_error *cause, skink_error *error) {
    builder->warning_status = SKINK_OK;
    cause->status = skink_compose(builder->composer, expression, flags, texture, cause);
    if (builder->warning_status != SKINK_OK) {
        // A fresh composer has not cached the texture, and so will name its missing image again.
        skink_composer_free(builder->composer);
        builder->composer = NULL;
        *texture = NULL;
        return SKINK_FAIL(error, SKINK_ERROR_MEMORY, "out of memory for a warning");
    }
    return cause->status == SKINK_OK
               ? SKINK_OK
               : skink_builder_excuse(builder, SKINK_PROBLEM_BAD_TILE, expression, cause, error);
}

// The first try names a mistake, and the second draws what Luanti makes of it.
skink_status skink_builder_compose(content_builder *builder, const char *expression, uint32_t flags,
                                   const skink_texture **texture, skink_error *error) {
    *texture = NULL;
    skink_error cause = {0};
    skink_status status = builder->composer ? SKINK_OK : open_composer(builder, error);
    if (status == SKINK_OK) {
        status = compose_or_warn(builder, expression, flags, texture, &cause, error);
    }
    return status == SKINK_OK && cause.status == SKINK_ERROR_INPUT
               ? compose_or_warn(builder, expression, flags | SKINK_COMPOSE_PAST_MISTAKES, texture,
                                 &cause, error)
               : status;
}
