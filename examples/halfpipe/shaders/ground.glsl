// The world below the road. It does not bend: it turns and slides under the camera, as if the turns were real.

#include "common.glsl"

uniform vec4 journey;  // where the camera has got to, and the cosine and sine of its heading
uniform vec3 toSun;
uniform float time;

vec2 groundAt(Surface s) {
    vec2 away = s.position.xz - s.eye.xz;
    return journey.xy + vec2(away.x * journey.z - away.y * journey.w, away.x * journey.w + away.y * journey.z);
}

// How much of the sun a level mirror would show here.
float glare(Surface s, float tightness) {
    return pow(max(dot(normalize(s.position - s.eye), toSun * vec3(1.0, -1.0, 1.0)), 0.0), tightness);
}
