// The words and parts of names that the classifier reads.
#ifndef SKINK_MATERIAL_TEXT_H
#define SKINK_MATERIAL_TEXT_H

#include "base/text.h"

bool skink_text_starts_with(skink_text text, const char *prefix);
bool skink_text_ends_with(skink_text text, const char *suffix);

// `part` is not empty.
bool skink_text_contains(skink_text text, skink_text part);

// Takes the next run of characters other than `separator` off `rest`. False when none is left.
bool skink_text_next(skink_text *rest, char separator, skink_text *word);

// Whether `word` is one of those that `separator` divides the text into.
bool skink_text_has_word(skink_text text, char separator, skink_text word);

// What follows the first colon, or the whole name if it has none.
skink_text skink_local_name(const char *name);

// What precedes the first `^`.
skink_text skink_tile_base(const char *tile);

#endif
