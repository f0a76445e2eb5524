// Reading a name as an English noun phrase: SKINK_MATCH_PHRASE.
#ifndef SKINK_MATERIAL_PHRASE_H
#define SKINK_MATERIAL_PHRASE_H

#include "material/lexicon.h"

// The sense of the word that says best what the thing is made of, or NULL.
const skink_sense *skink_match_phrase(const skink_lexicon *lexicon, skink_text text,
                                      skink_drawtype drawtype);

// Whether a phrase can ever match the pattern: one word of small letters, or two joined by `_`.
bool skink_is_phrase_pattern(skink_text pattern);

#endif
