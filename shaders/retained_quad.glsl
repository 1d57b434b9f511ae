// What takes the place of the frame's tables and of the push block, for the quads of a retained batch. The layouts are
// those of src/graphics/passes/retained_quads.cpp.

#define QUAD_BINDING set = 3, binding = 9
#define PAINT_BINDING set = 3, binding = 10

// Takes a record's point p to axes * (p - anchor) + offset, relative to the view's origin.
struct Placement {
    vec4 axes;
    vec2 offset, anchor;
};

layout(set = 3, binding = 8, std430) readonly buffer PlacementBlock { Placement placements[]; };

layout(push_constant) uniform PassBlock {
    mat4 toClip;
    Placement placement;  // of the commands whose first instance is 0
    uint color, keptStyle, addedStyle;
    layout(offset = 120) vec2 perOwnTexel;
} pass;

// These hold for the vertex, once `findPlacement` has run. Shapes are expanded in their own coordinates.
mat4 recordToWorld, recordToClip;
vec3 recordOrigin;

void findPlacement(float height) {
    Placement placement = pass.placement;
    if (gl_InstanceIndex > 0) placement = placements[gl_InstanceIndex - 1];
    recordToWorld = mat4(vec4(placement.axes.xy, 0.0, 0.0), vec4(placement.axes.zw, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0),
                         vec4(placement.offset, 0.0, 1.0));
    recordToClip = pass.toClip * recordToWorld;
    recordOrigin = vec3(placement.anchor, height);
}
