// A host's setlocale(), at its most awkward: Turkish has a decimal comma, and its I is not the
// capital of i.
#ifndef TESTS_SUPPORT_TURKISH_LOCALE_H
#define TESTS_SUPPORT_TURKISH_LOCALE_H

// For the rest of the process, which it leaves in a scratch folder.
void adopt_turkish_locale(void);

#endif
