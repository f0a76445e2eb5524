#include "materials.h"

#include <stb_image.h>

#include <cstdio>
#include <cstring>

namespace {

// stb_image applies no gamma, so one decoder serves for colour and for data. The image is made
// first, so that the host's limits refuse a huge one before it is unpacked.
skink_status decode(void *, const skink_host *with, const uint8_t *bytes, size_t size,
                    skink_image *image, skink_error *error) {
    int length = static_cast<int>(size), width = 0, height = 0;
    stbi_info_from_memory(bytes, length, &width, &height, nullptr);
    skink_status status = skink_image_create(with, width, height, image, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t *rgba = stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4);
    if (!rgba) {
        skink_image_free(with, image);
        *error = {.status = SKINK_ERROR_INPUT, .message = "the image is damaged"};
        return error->status;
    }
    std::memcpy(image->rgba, rgba, size_t{image->width} * image->height * SKINK_PIXEL_BYTES);
    stbi_image_free(rgba);
    return SKINK_OK;
}

void warn(void *, skink_problem, const char *, const char *message) {
    std::fprintf(stderr, "%s\n", message);
}

} // namespace

Materials::Materials() {
    const skink_media_options options = {.load = load, .user = this, .texture_size = 128};
    media = make(skink_media_free, skink_media_create, &host, &options);
}

// Only a request can tell whether "letter_n.png" is a companion, so such a file waits for one. So
// does a damaged file, which is then warned of if some node shows it.
void Materials::receive(File file) {
    size_t stem = 0;
    skink_media_file decoded = {};
    skink_error error;
    if (skink_kind_of_file(file.name.c_str(), &stem) == SKINK_IMAGE_ALBEDO &&
        decode(nullptr, &host, file.bytes.data(), file.bytes.size(), &decoded.image, &error) ==
            SKINK_OK) {
        const skink_media_key key = {.name = file.name.c_str()};
        call(skink_media_insert, media.get(), &key, &decoded);
    } else {
        undecoded[file.name] = std::move(file.bytes);
    }
}

skink_status Materials::load(void *user, const skink_host *with, const skink_media_key *key,
                             skink_media_file *file, skink_error *error) {
    const auto &files = static_cast<Materials *>(user)->undecoded;
    char name[256];
    bool fits = skink_media_file_name(key, name, sizeof name) < sizeof name;
    auto found = fits && key->source == SKINK_MEDIA_GAME ? files.find(name) : files.end();
    if (found == files.end()) {
        return SKINK_ERROR_MISSING;
    }
    return decode(nullptr, with, found->second.data(), found->second.size(), &file->image, error);
}

bool Materials::warm(std::chrono::microseconds slice) {
    const auto deadline = std::chrono::steady_clock::now() + slice;
    if (!made) {
        const skink_content_desc game = {.nodes = node_definitions().data(),
                                         .node_count = node_definitions().size(),
                                         .media = media.get(),
                                         .callbacks = {.decode = decode, .warn = warn}};
        made = make(skink_content_free, skink_content_create, &host, &game);
    }
    do {
        call(skink_content_build, made.get(), 1);
    } while (skink_content_progress(made.get()) < 1 && std::chrono::steady_clock::now() < deadline);
    return skink_content_progress(made.get()) == 1;
}
