#include "support/plain_sampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    FACES = 6,
    MOST_TAPS = 16,
    SUBTEXELS = 256,
};

static bool is(const plain_sampler *sampler, const char *word) {
    return strstr(sampler->type, word) || strstr(sampler->options, word);
}

static bool is_integer(const plain_sampler *sampler) {
    return *sampler->type != 's';
}

static void add_share(plain_texel *sum, plain_texel part, double share) {
    for (size_t i = 0; i < COUNT_OF(sum->rgba); i++) {
        sum->rgba[i] += share * part.rgba[i];
    }
    sum->slack += share * part.slack;
}

static plain_texel *texel_in(const plain_mip *mip, const int at[3]) {
    return &mip->texels[(at[2] * mip->size[1] + at[1]) * mip->size[0] + at[0]];
}

static int texel_count(const plain_mip *mip) {
    return mip->size[0] * mip->size[1] * mip->size[2];
}

static double decoded(const plain_sampler *sampler, uint8_t byte, bool is_alpha) {
    double share = byte / 255.0;
    if (is_integer(sampler) || is_alpha || !is(sampler, "srgb")) {
        return is_integer(sampler) ? byte : share;
    }
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

// Each fine texel goes to the coarse one in which its far edge lies.
static void add_mip(plain_sampler *sampler) {
    const plain_mip *fine = &sampler->mips[sampler->mip_count - 1];
    plain_mip *coarse = &sampler->mips[sampler->mip_count++];
    for (int axis = 0; axis < 3; axis++) {
        coarse->size[axis] = axis < sampler->axes ? MAX(fine->size[axis] / 2, 1) : fine->size[axis];
    }
    size_t count = (size_t)texel_count(coarse);
    coarse->texels = arena_allocate(&sampler->memory, count, sizeof *coarse->texels);
    plain_mip sums = *coarse; // whose slack counts the texels
    sums.texels = arena_allocate(&sampler->memory, count, sizeof *sums.texels);
    for (int i = 0; i < texel_count(fine); i++) {
        int at[] = {i % fine->size[0], i / fine->size[0] % fine->size[1],
                    i / fine->size[0] / fine->size[1]};
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = ((at[axis] + 1) * coarse->size[axis] - 1) / fine->size[axis];
        }
        add_share(texel_in(&sums, at), fine->texels[i], 1);
        texel_in(&sums, at)->slack++;
    }
    for (size_t i = 0; i < count; i++) {
        add_share(&coarse->texels[i], sums.texels[i], 1 / sums.texels[i].slack);
        coarse->texels[i].slack = 0;
    }
}

plain_sampler make_plain_sampler(const char *type, const char *options, const skink_image *image) {
    plain_sampler made = {type, options, .mip_count = 1};
    made.axes = is(&made, "1D") ? 1 : is(&made, "3D") ? 3 : 2;
    bool has_squares = is(&made, "3D") || is(&made, "Cube") || is(&made, "Array");
    int height = (int)(made.axes == 1 ? 1 : has_squares ? image->width : image->height);
    plain_mip *mip = made.mips;
    *mip = (plain_mip){{(int)image->width, height, (int)image->height / height}};
    mip->texels = arena_allocate(&made.memory, (size_t)texel_count(mip), sizeof *mip->texels);
    for (int i = 0; i < 4 * texel_count(mip); i++) {
        mip->texels[i / 4].rgba[i % 4] = decoded(&made, image->rgba[i], i % 4 == 3);
    }
    for (; !is(&made, "no_mips") && !is_integer(&made) &&
           mip->size[0] * mip->size[1] * (made.axes == 3 ? mip->size[2] : 1) > 1;
         mip++) {
        add_mip(&made);
    }
    return made;
}

plain_texel plain_fetch(const plain_sampler *sampler, const int at[3], int level) {
    bool is_inside = level >= 0 && level < sampler->mip_count;
    for (int axis = 0; axis < 3; axis++) {
        is_inside = is_inside && at[axis] >= 0 && at[axis] < sampler->mips[level].size[axis];
    }
    return is_inside ? *texel_in(&sampler->mips[level], at) : (plain_texel){0};
}

// The specification's table: for each face, which axes give s, t and the major one. They count from
// 1, and have their signs.
static const int face_axes[FACES][3] = {{-3, -2, 1}, {3, -2, -1}, {1, 3, 2},
                                        {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

static int face_towards(const double direction[3]) {
    int axis = 0;
    for (int other = 1; other < 3; other++) {
        axis = fabs(direction[other]) >= fabs(direction[axis]) ? other : axis;
    }
    return 2 * axis + (direction[axis] < 0);
}

static double along(int face, int which, const double direction[3]) {
    int axis = face_axes[face][which];
    return axis < 0 ? -direction[-axis - 1] : direction[axis - 1];
}

static plain_texel read_texel(const plain_sampler *sampler, const plain_lookup *lookup,
                              const plain_mip *mip, const int at[3]) {
    int faces = is(sampler, "Cube") ? FACES : 1;
    int layer = MAX(MIN((int)nearbyint(lookup->layer), mip->size[2] / faces - 1), 0);
    plain_texel texel =
        *texel_in(mip, (int[]){at[0], at[1], at[2] + (sampler->axes < 3 ? layer * faces : 0)});
    double passes = lookup->reference <= texel.rgba[0];
    return is(sampler, "Shadow") ? (plain_texel){{passes, passes, passes, passes}} : texel;
}

// A texel that is off its face is folded over the edge. In half texels from the cube's middle, all
// is whole.
static plain_texel cube_texel(const plain_sampler *sampler, const plain_lookup *lookup,
                              const plain_mip *mip, const int at[3]) {
    int size = mip->size[0];
    int local[] = {2 * at[0] + 1 - size, 2 * at[1] + 1 - size, size};
    int edges = (abs(local[0]) > size) + (abs(local[1]) > size);
    if (edges == 2) {
        return (plain_texel){{0.5, 0.5, 0.5, 0.5}, 0.5};
    }
    local[2] -= edges;
    double point[3];
    for (int i = 0; i < 3; i++) {
        int axis = face_axes[at[2]][i];
        point[abs(axis) - 1] = MAX(MIN(local[i], size), -size) * (axis < 0 ? -1 : 1);
    }
    int face = face_towards(point);
    return read_texel(sampler, lookup, mip,
                      (int[]){((int)along(face, 0, point) + size - 1) / 2,
                              ((int)along(face, 1, point) + size - 1) / 2, face});
}

static int wrapped(const plain_sampler *sampler, int at, int size) {
    if (is(sampler, "mirror")) {
        int from_middle = (at % (2 * size) + 2 * size) % (2 * size) - size;
        return size - 1 - (from_middle >= 0 ? from_middle : -1 - from_middle);
    }
    return is(sampler, "clamp") ? MAX(MIN(at, size - 1), 0) : (at % size + size) % size;
}

// `corner` has a bit for each axis on which to step past `low`.
static plain_texel corner_texel(const plain_sampler *sampler, const plain_lookup *lookup,
                                const plain_mip *mip, const double low[3], int corner) {
    int at[3] = {0};
    for (int axis = 0; axis < sampler->axes; axis++) {
        at[axis] = (int)floor(low[axis]) + (corner >> axis & 1);
        at[axis] = is(sampler, "Cube") ? at[axis] : wrapped(sampler, at[axis], mip->size[axis]);
    }
    if (is(sampler, "Cube")) {
        at[2] = face_towards(lookup->place);
        return cube_texel(sampler, lookup, mip, at);
    }
    return read_texel(sampler, lookup, mip, at);
}

static void find_texels(const plain_sampler *sampler, const plain_lookup *lookup,
                        const plain_mip *mip, double shift, double texels[3]) {
    const double *place = lookup->place;
    int face = face_towards(place);
    for (int axis = 0; axis < sampler->axes; axis++) {
        double share =
            is(sampler, "Cube")
                ? fmin(along(face, axis, place) / along(face, 2, place) / 2 + 0.5, 1 - 1e-9)
                : place[axis];
        texels[axis] = share * mip->size[axis] + lookup->offset[axis] + shift;
    }
}

static plain_texel filter(const plain_sampler *sampler, const plain_lookup *lookup, int level) {
    const plain_mip *mip = &sampler->mips[level];
    bool is_nearest = is(sampler, "nearest") || is_integer(sampler);
    double texels[3] = {0};
    find_texels(sampler, lookup, mip, is_nearest ? 0 : -0.5, texels);
    plain_texel sum = {0};
    for (int corner = 0; corner < (is_nearest ? 1 : 1 << sampler->axes); corner++) {
        double weight = 1;
        for (int axis = 0; !is_nearest && axis < sampler->axes; axis++) {
            double past = texels[axis] - floor(texels[axis]);
            weight *= corner >> axis & 1 ? past : 1 - past;
        }
        add_share(&sum, corner_texel(sampler, lookup, mip, texels, corner), weight);
    }
    return sum;
}

plain_texel plain_read_level(const plain_sampler *sampler, const plain_lookup *lookup,
                             double level) {
    level = fmin(fmax(level, 0), sampler->mip_count - 1);
    plain_texel sum = {0};
    add_share(&sum, filter(sampler, lookup, (int)level), 1 - (level - floor(level)));
    add_share(&sum, filter(sampler, lookup, (int)ceil(level)), level - floor(level));
    return sum;
}

static double texels_crossed(const plain_sampler *sampler, const double *place,
                             const double *step) {
    int face = face_towards(place);
    double major = along(face, 2, place);
    double length = 0;
    for (int axis = 0; axis < sampler->axes; axis++) {
        double on_face =
            along(face, axis, step) * major - along(face, axis, place) * along(face, 2, step);
        double change = is(sampler, "Cube") ? on_face / (2 * major * major) : step[axis];
        length = hypot(length, change * sampler->mips[0].size[axis]);
    }
    return length;
}

typedef struct footprint {
    double level;
    int taps;
    const double *long_axis;
} footprint;

static footprint footprint_of(const plain_sampler *sampler, const plain_lookup *lookup) {
    double across = texels_crossed(sampler, lookup->place, lookup->per_pixel[0]);
    double down = texels_crossed(sampler, lookup->place, lookup->per_pixel[1]);
    double ratio = fmax(across, down) / fmax(fmin(across, down), 1);
    bool is_anisotropic = is(sampler, "anisotropic") && !is_integer(sampler);
    int taps = is_anisotropic ? (int)fmin(fmax(ceil(ratio), 1), MOST_TAPS) : 1;
    return (footprint){log2(fmax(across, down) / taps), taps, lookup->per_pixel[across <= down]};
}

double plain_level(const plain_sampler *sampler, const plain_lookup *lookup) {
    return footprint_of(sampler, lookup).level;
}

plain_texel plain_read(const plain_sampler *sampler, const plain_lookup *lookup, double bias) {
    footprint found = footprint_of(sampler, lookup);
    plain_texel sum = {0};
    for (int tap = 0; tap < found.taps; tap++) {
        plain_lookup moved = *lookup;
        for (int axis = 0; axis < 3; axis++) {
            moved.place[axis] += found.long_axis[axis] * ((tap + 0.5) / found.taps - 0.5);
        }
        add_share(&sum, plain_read_level(sampler, &moved, found.level + bias), 1.0 / found.taps);
    }
    return sum;
}

plain_texel plain_gather(const plain_sampler *sampler, const plain_lookup *lookup, int channel) {
    static const int corners[] = {2, 3, 1, 0};
    double texels[3] = {0};
    find_texels(sampler, lookup, sampler->mips, 0.5 / SUBTEXELS - 0.5, texels);
    plain_texel gathered = {0};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        plain_texel texel = corner_texel(sampler, lookup, sampler->mips, texels, corners[i]);
        gathered.rgba[i] = texel.rgba[channel];
        gathered.slack += texel.slack;
    }
    return gathered;
}
