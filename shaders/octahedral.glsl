// A direction from its place on an unfolded octahedron, where each number is from -1 to 1. It is not of unit length.
vec3 fromOctahedral(vec2 place) {
    float z = 1.0 - abs(place.x) - abs(place.y);
    return vec3(place + mix(vec2(min(z, 0.0)), vec2(-min(z, 0.0)), lessThan(place, vec2(0.0))), z);
}

vec2 toOctahedral(vec3 direction) {
    vec3 point = direction / max(dot(abs(direction), vec3(1.0)), 1e-9);
    return point.xy - mix(vec2(min(point.z, 0.0)), vec2(-min(point.z, 0.0)), lessThan(point.xy, vec2(0.0)));
}
