// A texture's material class, by the default rules.
#ifndef LUANTI_TEXTURE_CLASS_H
#define LUANTI_TEXTURE_CLASS_H

#include <skink/classify.h>

// That of the node that shows it, or of its name if `owner` is NULL.
skink_class class_of_texture(const char *name, const skink_node *owner);

#endif
