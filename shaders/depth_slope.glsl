// The change of depth for each pixel in x and y. Of two neighbours, the one whose depth is closer more likely lies on the
// same surface, and the depth of a plane is linear in the picture.
vec2 depthSlopeAt(sampler2D depths, ivec2 at) {
    ivec2 low = max(at - 1, 0), high = min(at + 1, textureSize(depths, 0) - 1);
    float own = texelFetch(depths, at, 0).r;
    vec2 before = own - vec2(texelFetch(depths, ivec2(low.x, at.y), 0).r, texelFetch(depths, ivec2(at.x, low.y), 0).r);
    vec2 after = vec2(texelFetch(depths, ivec2(high.x, at.y), 0).r, texelFetch(depths, ivec2(at.x, high.y), 0).r) - own;
    // At the picture's edge there is only one.
    before = mix(before, after, equal(low, at));
    after = mix(after, before, equal(high, at));
    return mix(after, before, lessThan(abs(before), abs(after)));
}
