// Runs vertex() in Godot's spaces, and brings what it leaves back among the meshes.

#if defined(MODE_world_vertex_coords) && !defined(MODE_skip_vertex_transform)
#define IN_WORLD
#endif

void start_vertex(Vertex v) {
    gd_UV2 = find_placement(v.index);
    fed_layer = v.layer;
    fed_light = v.custom0;
#ifdef IN_WORLD
    mat3 axes = mat3(1.0);
    gd_VERTEX = world_position(v.position);
#else
    mat3 axes = model_axes();
    gd_VERTEX = (v.position - model_origin()) * axes;
#endif
    gd_NORMAL = v.normal * axes;
    gd_TANGENT = v.tangent.xyz * axes;
    gd_BINORMAL = cross(gd_NORMAL, gd_TANGENT) * v.tangent.w;
    gd_UV = v.uv;
    gd_COLOR = v.color;
    gd_CUSTOM0 = v.custom0;
    gd_CUSTOM1 = vec4(v.custom1, 1.0);
    gd_CUSTOM2 = v.custom2;
    gd_VERTEX_ID = v.index - int(placement_field(PLACEMENT_ORIGIN_TEXEL).w);
    gd_ROUGHNESS = gd_POINT_SIZE = gd_Z_CLIP_SCALE = 1.0;
    gd_POSITION = vec4(1.0);
    gd_PROJECTION_MATRIX = shot.projection;
    gd_MODELVIEW_NORMAL_MATRIX = mat3(shot.view) * model_axes();
    gd_MODELVIEW_MATRIX = affine(gd_MODELVIEW_NORMAL_MATRIX, gd_NODE_POSITION_VIEW);
}

// From the space that the shader left it in.
vec3 direction_in_world(vec3 direction) {
#if defined(MODE_skip_vertex_transform)
    return from_view(direction);
#elif defined(IN_WORLD)
    return direction;
#elif defined(MOVES_MODELVIEW_NORMAL_MATRIX)
    return from_view(gd_MODELVIEW_NORMAL_MATRIX * direction);
#else
    return model_axes() * direction;
#endif
}

// Where it can, it adds the move alone, so that a vertex that stays keeps its very place.
vec3 position_among_meshes(vec3 before, vec3 own_before) {
#if defined(MODE_skip_vertex_transform)
    return shot.camera.eye + from_view(gd_VERTEX);
#elif defined(IN_WORLD)
    return before + (gd_VERTEX - own_before);
#elif defined(MOVES_MODELVIEW_MATRIX)
    return shot.camera.eye + from_view((gd_MODELVIEW_MATRIX * vec4(gd_VERTEX, 1.0)).xyz);
#else
    return before + model_axes() * (gd_VERTEX - own_before);
#endif
}

#ifdef PROJECTS_ITSELF
// The point that the camera would draw where the shader has put this one.
vec3 unproject(vec3 position) {
    carried_vertex = to_view(position - shot.camera.eye);
#ifndef USES_POSITION
    gd_POSITION = gd_PROJECTION_MATRIX * vec4(carried_vertex, 1.0);
#endif
    vec4 in_view = shot.inverse_projection * gd_POSITION;
    w_ratio = 1.0 / in_view.w;
    return shot.camera.eye + from_view(in_view.xyz / in_view.w);
}
#endif

void vertex(inout Vertex v) {
    start_vertex(v);
    vec3 own_before = gd_VERTEX;
#ifdef HAS_vertex
    own_vertex();
#endif
    v.position = position_among_meshes(v.position, own_before);
    v.normal = safe_normalize(direction_in_world(gd_NORMAL));
    v.tangent.xyz = safe_normalize(direction_in_world(gd_TANGENT));
#ifdef PROJECTS_ITSELF
    v.position = unproject(v.position);
#endif
#ifdef CARRIES_UV
    carried_uv = gd_UV;
#endif
#ifdef MOVES_UV2
    carried_uv2 = gd_UV2;
#endif
#ifdef MOVES_COLOR
    carried_color = gd_COLOR;
#endif
#ifdef CARRIES_BINORMAL
    carried_binormal = safe_normalize(direction_in_world(gd_BINORMAL));
#endif
}
