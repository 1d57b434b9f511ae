// From effect.vert to effect_color.glsl. VARYING is `in` or `out`.

layout(location = 0) VARYING vec4 vColor;
layout(location = 1) VARYING vec4 vFog;    // for a beam, its position
layout(location = 2) VARYING vec2 vTexel;  // for mist, from -1 to 1 across the sprite
layout(location = 3) flat VARYING vec4 vRegion;  // on the quick path, the bounds of filtering
layout(location = 4) flat VARYING vec2 vLevelAndFade;  // for mist, the place of its wisps for the level
layout(location = 5) flat VARYING uvec3 vStyleInfoBand;

// A billboard lies square to the camera, so the vertex shader knows which texels a pixel covers.
bool filtersQuickly(uint style) { return !USES(useFullFilter) && !(USES(useBeams) && (style & effectBeam) != 0U); }
