// Decompression for libskink's decoder.
#ifndef LUANTI_INFLATE_H
#define LUANTI_INFLATE_H

#include <skink/protocol.h>

// For one decoder. Release it with inflater_close().
skink_decoder_desc inflater_open(void);
void inflater_close(const skink_decoder_desc *desc);

#endif
