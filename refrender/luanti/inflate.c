#include "luanti/inflate.h"

#include "support/memory.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

typedef struct inflater {
    ZSTD_DCtx *zstd;
    struct libdeflate_decompressor *zlib;
} inflater;

static skink_status inflate_zlib(const inflater *with, skink_inflation *job) {
    enum libdeflate_result result = libdeflate_zlib_decompress_ex(
        with->zlib, job->packed.start, job->packed.size, job->unpacked, job->room,
        &job->packed_size, &job->unpacked_size);
    return result == LIBDEFLATE_SUCCESS              ? SKINK_OK
           : result == LIBDEFLATE_INSUFFICIENT_SPACE ? SKINK_ERROR_LIMIT
                                                     : SKINK_ERROR_INPUT;
}

static skink_status inflate_zstd(const inflater *with, skink_inflation *job) {
    job->packed_size = ZSTD_findFrameCompressedSize(job->packed.start, job->packed.size);
    if (ZSTD_isError(job->packed_size)) {
        return SKINK_ERROR_INPUT;
    }
    job->unpacked_size = ZSTD_decompressDCtx(with->zstd, job->unpacked, job->room,
                                             job->packed.start, job->packed_size);
    ZSTD_ErrorCode code = ZSTD_getErrorCode(job->unpacked_size);
    return code == ZSTD_error_no_error           ? SKINK_OK
           : code == ZSTD_error_dstSize_tooSmall ? SKINK_ERROR_LIMIT
                                                 : SKINK_ERROR_INPUT;
}

static skink_status inflate_either(void *user, skink_inflation *job) {
    return job->compression == SKINK_COMPRESSION_ZSTD ? inflate_zstd(user, job)
                                                      : inflate_zlib(user, job);
}

skink_decoder_desc inflater_open(void) {
    inflater *made = allocate(1, sizeof *made);
    *made = (inflater){or_exit(ZSTD_createDCtx()), or_exit(libdeflate_alloc_decompressor())};
    return (skink_decoder_desc){inflate_either, made};
}

void inflater_close(const skink_decoder_desc *desc) {
    inflater *made = desc->user;
    ZSTD_freeDCtx(made->zstd);
    libdeflate_free_decompressor(made->zlib);
    free(made);
}
