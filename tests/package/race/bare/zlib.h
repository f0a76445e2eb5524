// As much of zlib as the example's host calls, on stb_image's inflater.
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned long uLong, uLongf;

enum {
    Z_OK,
    Z_BUF_ERROR
};

static inline int uncompress2(void *to, uLongf *room, const void *from, const uLong *size) {
    int count = 0;
    char *whole = stbi_zlib_decode_malloc(from, (int)*size, &count);
    int result = (uLongf)count <= *room ? Z_OK : Z_BUF_ERROR;
    *room = result == Z_OK ? (uLongf)count : 0;
    memcpy(to, whole, *room);
    free(whole);
    return result;
}
