// Walks a ray through scene/triangle_grid.h. Amanatides and Woo, "A Fast Voxel Traversal Algorithm
// for Ray Tracing" (1987), with a leap over each cube of empty cells.

const float GRID_SLACK_NODES = 1.0 / 8192.0; // a face is this much wider, so that no ray slips past

// The grid is mirrored so that the ray rises along every axis. Lengths are in cells.
struct GridRay {
    vec3 origin;
    vec3 direction;
    vec3 per_direction;
    ivec3 strides;
    int first_cell;
    uint octant_shift;
    uvec3 entry_shifts; // in a list's first word, of the sides by which it may come into a cell
    float end;          // the range at which it leaves
};

struct GridWalk {
    ivec3 cell;
    float range; // at which it came into the cell
    uint entry_shift;
};

// One axis alone, lest a ray slip through an edge.
bvec3 first_least(vec3 v, float least) {
    bvec2 is = lessThanEqual(v.xy, vec2(least));
    return bvec3(is.x, all(bvec2(!is.x, is.y)), !any(is));
}

uint along_axis(uvec3 v, bvec3 axis) {
    return axis.x ? v.x : axis.y ? v.y : v.z;
}

GridRay grid_ray(TracedRay ray, out GridWalk walk) {
    Grid grid = pass.wave.grid;
    ivec3 size = ivec3(grid.size[0], grid.size[1], grid.size[2]);
    ivec3 strides = ivec3(1, size.x * size.z, size.x);
    bvec3 falls = lessThan(ray.direction, vec3(0.0));
    vec3 origin = (ray.origin - grid.corner) * grid.cells_per_node;
    ivec3 last = mix(ivec3(0), (size - 1) * strides, falls);
    ivec3 octant = ivec3(falls) * ivec3(1, 2, 4);

    GridRay made;
    made.origin = mix(origin, vec3(size) - origin, falls);
    made.direction = abs(ray.direction) * grid.cells_per_node + TINY;
    made.per_direction = 1.0 / made.direction;
    made.strides = mix(strides, -strides, falls);
    made.first_cell = grid.first_cell + last.x + last.y + last.z;
    made.octant_shift = uint((octant.x + octant.y + octant.z) * GRID_SKIP_BITS);
    made.entry_shifts = (uvec3(0u, 2u, 4u) + uvec3(falls)) * uint(GRID_OFFSET_BITS);
    made.end =
        min(least_of((vec3(size) - made.origin) * made.per_direction), ray.reach + TIE_NODES);
    walk.range = max(-least_of(made.origin * made.per_direction), max(ray.start - TIE_NODES, 0.0));
    walk.cell = clamp(ivec3(made.origin + walk.range * made.direction), ivec3(0), size - 1);
    vec3 behind = (made.origin - vec3(walk.cell)) * made.per_direction;
    walk.entry_shift = along_axis(made.entry_shifts, first_least(behind, least_of(behind)));
    return made;
}

// Out of the cube of that side which starts at the cell.
GridWalk leave_cube(GridRay ray, ivec3 cell, int side) {
    ivec3 beyond = cell + side;
    vec3 ranges = (vec3(beyond) - ray.origin) * ray.per_direction;
    float range = least_of(ranges);
    ivec3 reached = clamp(ivec3(ray.origin + range * ray.direction), cell, beyond - 1);
    bvec3 axis = first_least(ranges, range);
    return GridWalk(mix(reached, beyond, axis), range, along_axis(ray.entry_shifts, axis));
}

// The groups of a cell's faces that a ray has yet to try.
struct Groups {
    int list;
    uint offsets; // the next one's lowest; 0 once there are none
};

const uint OFFSET_MASK = (1u << GRID_OFFSET_BITS) - 1u;

uint with_group_first(uint offsets, uint list_word, uint shift) {
    uint offset = list_word >> shift & OFFSET_MASK;
    return offset != 0u ? offsets << GRID_OFFSET_BITS | offset : offsets;
}

// Unless some are waiting, goes to the next cell that holds faces, and past it. The list is 0 once
// the ray has left.
Groups next_groups(GridRay ray, inout GridWalk walk, Groups waiting) {
    const uint SKIP_MASK = (1u << GRID_SKIP_BITS) - 1u;
    int list = waiting.offsets != 0u ? waiting.list : 0;
    uint entry_shift = 0u;
    while (list == 0 && walk.range < ray.end) {
        ivec3 steps = walk.cell * ray.strides;
        uint word = texelFetch(grid_words, ray.first_cell + steps.x + steps.y + steps.z).x;
        bool is_empty = (word & SKIP_MASK) != 0u;
        uint skip = is_empty ? word >> ray.octant_shift & SKIP_MASK : 1u;
        list = is_empty ? 0 : int(word >> GRID_SKIP_BITS);
        entry_shift = walk.entry_shift;
        walk = leave_cube(
            ray, walk.cell,
            int(skip <= GRID_PLAIN_SKIPS ? skip : GRID_PLAIN_SKIPS << skip - GRID_PLAIN_SKIPS));
    }
    uint list_word = list != 0 ? texelFetch(grid_words, list).x : 0u;
    uint offsets = with_group_first(0u, list_word, walk.entry_shift ^ uint(GRID_OFFSET_BITS));
    offsets = with_group_first(offsets, list_word, uint(GRID_SIDES * GRID_OFFSET_BITS));
    offsets = with_group_first(offsets, list_word, entry_shift);
    return Groups(list, waiting.offsets != 0u ? waiting.offsets : offsets);
}

// A parallelogram is its first triangle, with one corner's weight let down to -1.
Meeting meet_face(TracedRay ray, uint entry) {
    uint id = entry & (1u << GRID_SHAPE_SHIFT) - 1u;
    vec4 second = triangle_field(id, 4);
    vec4 third = triangle_field(id, 5);
    Meeting met = meet_plane(ray, id);
    vec3 position = ray.origin + met.range * ray.direction;
    vec2 given = vec2(evaluate(second, position), evaluate(third, position));
    vec3 weights = vec3(1.0 - given.x - given.y, given);
    vec3 steepness = abs(second.xyz) + abs(third.xyz);
    float slack = GRID_SLACK_NODES * (steepness.x + steepness.y + steepness.z);
    bvec3 is_apex = equal(uvec3(0u, 1u, 2u), uvec3(entry >> GRID_SHAPE_SHIFT & 3u));
    vec3 across = mix(vec3(1.0), weights, is_apex);
    bool is_inside =
        all(lessThanEqual(abs(mix(weights, vec3(0.5), is_apex) - 0.5), vec3(0.5 + slack)));
    met.rank = is_inside ? met.rank + uint(any(lessThan(across, vec3(0.0)))) : NO_TRIANGLE;
    return met;
}

// The first of a group's faces that the ray meets after `passed`, and whether there are more.
Meeting first_in_group(TracedRay ray, Groups groups, float limit, Meeting passed,
                       out bool has_more) {
    Meeting first = Meeting(NO_TRIANGLE, FAR_NODES);
    int count = 0;
    int next = groups.offsets != 0u ? groups.list + int(groups.offsets & OFFSET_MASK) : 0;
    while (next != 0) {
        uint entry = texelFetch(grid_words, next).x;
        Meeting met = meet_face(ray, entry);
        bool counts = all(bvec4(met.rank != NO_TRIANGLE, met.range <= limit, is_ahead(ray, met),
                                comes_before(passed, met)));
        count += int(counts);
        first = all(bvec2(counts, comes_before(met, first))) ? met : first;
        next = entry >= GRID_LAST_IN_GROUP ? 0 : next + 1;
    }
    has_more = count > 1;
    return first;
}

Meeting first_in_grid(TracedRay ray, bool is_wanted) {
    const Meeting NONE = Meeting(NO_TRIANGLE, -1.0);
    GridWalk walk;
    GridRay through = grid_ray(ray, walk);
    Meeting met = NONE;
    Groups groups = Groups(0, 0u);
    bool has_more = false;
    bool goes_on = is_wanted;
    while (goes_on) {
        groups = next_groups(through, walk, groups);
        met = first_in_group(ray, groups, min(walk.range + TIE_NODES, ray.reach),
                             has_more ? met : NONE, has_more);
        bool is_stopped = met.rank != NO_TRIANGLE && stops(ray, met);
        groups.offsets >>= has_more ? 0 : GRID_OFFSET_BITS;
        goes_on = groups.list != 0 && !is_stopped;
    }
    return met;
}
