// From distortion.vert to distortion.glsl. VARYING is `in` or `out`.

layout(location = 0) VARYING vec2 vLocal;  // from -1, -1 at the texture's top left to 1, 1
layout(location = 1) flat VARYING uint vStyle;
layout(location = 2) flat VARYING vec3 vShape;  // strength, parameter, and the distance over which solids hide it
