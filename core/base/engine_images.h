// The images that Luanti's client has of its own, and that games name without shipping.
#ifndef SKINK_BASE_ENGINE_IMAGES_H
#define SKINK_BASE_ENGINE_IMAGES_H

#define CRACK_STRIP "crack_anylength.png"

// Where to find a missing image if it is one of those, or else NULL.
const char *skink_engine_image_advice(const char *name);

#endif
