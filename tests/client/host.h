// The client's side of libskink's rules: its allocator, its errors and its ownership.
#pragma once

#include <skink/skink.h>

#include <atomic>
#include <cstdlib>
#include <memory>
#include <stdexcept>

inline std::atomic<size_t> blocks_allocated;
inline std::atomic<size_t> blocks_released;

inline void *allocate(void *, size_t bytes) {
    blocks_allocated++;
    return std::malloc(bytes);
}

inline void release(void *, void *block) {
    blocks_released++;
    std::free(block);
}

inline const skink_host host = {.allocator = {allocate, release}, .limits = {.image_side = 4096}};

// Calls a function whose last argument is an error, and throws that.
void call(auto function, auto... arguments) {
    skink_error error;
    if (function(arguments..., &error) != SKINK_OK) {
        throw std::runtime_error(error.message);
    }
}

template <class Object> using Owned = std::unique_ptr<Object, void (*)(Object *)>;

// The same for a function that makes an object.
template <class Object> Owned<Object> make(void (*free)(Object *), auto create, auto... arguments) {
    Object *object = nullptr;
    call(create, arguments..., &object);
    return {object, free};
}
