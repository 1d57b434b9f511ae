// Panels, lane lines and arrows on the road. `across` counts as on the default profile: walls start at 24 and 40.

#include "common.glsl"

uniform vec3 accent;
uniform vec3 trim;
uniform vec3 sheen;

void surface(inout Surface s) {
    float across = abs(s.uv.x - 0.5) * 112.0, along = s.uv.y;
    float seams = max(stripes(along, 0.008), max(stripe(across - 40.0, 0.25), stripe(across - 12.0, 0.1)));
    float inner = stripe(across - 32.0, 8.0), outer = stripe(across - 50.0, 10.0);
    s.color.rgb *= (1.0 + 0.22 * inner + 0.1 * outer) * (1.0 - 0.35 * seams);

    float arrow = stripes(along + abs(across - 48.0) * 0.028, 0.11) * stripe(across - 48.0, 5.0);
    float dash = stripe(across, 0.35) * stripes(along - 0.5, 0.22);
    s.color.rgb = mix(mix(s.color.rgb, trim * 0.7, arrow), vec3(0.85), 0.6 * dash);

    float grazing = 1.0 - abs(dot(s.normal, normalize(s.eye - s.position)));
    grazing *= grazing;
    s.emission = sheen * (0.55 * grazing * grazing) + trim * (0.3 * arrow + 0.9 * stripe(across - 24.0, 0.3));
    s.emission += accent * (0.3 * smoothstep(51.0, 56.0, across));
}
