// How much of a pixel a smooth shape covers. `p` runs from -1 to 1 across the shape's box, with y up, and `dx` and `dy`
// are the pixel's sides in the same units.

// Of a strip that starts at an edge and reaches `width` inwards, for a point `distance` outside that edge.
float stripCoverage(float distance, float width, vec2 normal, vec2 dx, vec2 dy) {
    float perUnit = inversesqrt(max(dot(normal, dx) * dot(normal, dx) + dot(normal, dy) * dot(normal, dy), 1e-30));
    return clamp(0.5 - distance * perUnit, 0.0, 1.0) - clamp(0.5 - (distance + width) * perUnit, 0.0, 1.0);
}

float boxCoverage(vec2 p, vec2 extent, vec2 dx, vec2 dy) {
    vec2 perUnit = inversesqrt(max(dx * dx + dy * dy, 1e-30));
    extent = max(extent, 0.0);
    vec2 sides = clamp(0.5 + (extent - abs(p)) * perUnit, 0.0, 1.0) - clamp(0.5 - (extent + abs(p)) * perUnit, 0.0, 1.0);
    return sides.x * sides.y;
}

vec2 directionOf(vec2 p) { return dot(p, p) > 1e-20 ? normalize(p) : vec2(1.0, 0.0); }

float discCoverage(vec2 p, vec2 dx, vec2 dy) {
    float disc = stripCoverage(length(p) - 1.0, 2.0, directionOf(p), dx, dy);
    float pixel = min(dot(dx, dx), dot(dy, dy));
    if (pixel < 0.64) return disc;
    // A dot would twinkle as it crossed pixels. A square of the same area keeps its brightness wherever it lies.
    return mix(boxCoverage(p, vec2(0.886), dx, dy), disc, max(2.0 * inversesqrt(pixel) - 1.5, 0.0));
}

float ringCoverage(vec2 p, vec2 extent, float outline, vec2 dx, vec2 dy) {
    vec2 radii = max(extent - outline / 2.0, 1e-6), q = abs(p), t = vec2(0.7071);
    // Finds the nearest point of the ellipse by treating it, near the last guess, as its circle of curvature.
    for (int i = 0; i < 3; ++i) {
        vec2 center = (radii.x * radii.x - radii.y * radii.y) * vec2(1.0, -1.0) * t * t * t / radii;
        t = directionOf(clamp((directionOf(q - center) * length(radii * t - center) + center) / radii, 0.0, 1.0));
    }
    vec2 normal = directionOf(t / radii);
    return stripCoverage(dot(q - radii * t, normal) - outline / 2.0, outline, normal * sign(p + 1e-20), dx, dy);
}

float roundedCoverage(vec2 p, vec2 extent, float outline, float radius, vec2 dx, vec2 dy) {
    if (radius == 0.0)
        return boxCoverage(p, extent, dx, dy) - (outline > 0.0 ? boxCoverage(p, extent - outline, dx, dy) : 0.0);
    vec2 q = abs(p) - extent + radius;
    vec2 normal = min(q.x, q.y) > 0.0 ? normalize(q) : q.x > q.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float width = outline > 0.0 ? outline : 2.0 * min(extent.x, extent.y);
    return stripCoverage(dot(q, normal) - radius, width, normal * sign(p + 1e-20), dx, dy);
}

float arcCoverage(vec2 p, float outline, float middle, float halfOpening, vec2 dx, vec2 dy) {
    float disc = stripCoverage(length(p) - 1.0, outline > 0.0 ? outline : 2.0, directionOf(p), dx, dy);
    vec2 from = vec2(sin(middle - halfOpening), -cos(middle - halfOpening));
    vec2 to = vec2(-sin(middle + halfOpening), cos(middle + halfOpening));
    float a = stripCoverage(dot(p, from), 1e9, from, dx, dy), b = stripCoverage(dot(p, to), 1e9, to, dx, dy);
    // The sum is exact where the two sides are nearly opposite, as in a very thin slice or gap.
    if (halfOpening < 0.785) return disc * max(a + b - 1.0, 0.0);
    if (halfOpening > 2.356) return disc * min(a + b, 1.0);
    return disc * (halfOpening < 1.571 ? min(a, b) : max(a, b));
}

float coverageOf(uint kind, vec3 shape, vec2 p, vec2 dx, vec2 dy) {
    if (kind == kindDisc) return discCoverage(p, dx, dy);
    if (kind == kindBox) return boxCoverage(p, vec2(1.0), dx, dy);
    if (!USES(useOutlines)) return 1.0;
    vec2 extent = vec2(1.0, shape.y);
    if (kind == kindRing) return ringCoverage(p * extent, extent, shape.x, dx * extent, dy * extent);
    if (kind == kindRounded) return roundedCoverage(p * extent, extent, shape.x, shape.z, dx * extent, dy * extent);
    if (kind == kindArc) return arcCoverage(p, shape.x, shape.y, shape.z, dx, dy);
    return 1.0;
}
