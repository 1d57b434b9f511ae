// Expands the record of a path's point, which src/graphics/frame/path_records.hpp describes, into the segment or the
// sector that reaches to the next point. Needs `quads`.
//
// Neighbours must get the very same numbers for what they share, or cracks would open between them. So that is worked
// out from the same inputs on both sides, and is `precise`.

// An edge that takes nothing away.
const float noEdge = 2.0;
// Of the turn at a corner of about 20 degrees.
const float needleCosine = -0.94;

float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 leftOf(vec2 v) { return vec2(-v.y, v.x); }
uint linkOf(int index) { return uint(quads[index].up.y); }

int recordAfter(int index, uint link) { return (link & linkLast) != 0U ? index - int(link & linkSpanMask) : index + 1; }
int recordBefore(int index, uint link) { return (link & linkFirst) != 0U ? index + int(link & linkSpanMask) : index - 1; }

vec4 clipOfPoint(vec2 point) {
    return recordToClip * vec4(vec3(point, 0.0) - recordOrigin, 1.0);
}

// What takes a small step at `point` to pixels.
mat2 pixelsAround(vec2 point) {
    vec4 clip = clipOfPoint(point);
    return mat2(pixelsOf(vec2(1.0, 0.0), clip), pixelsOf(vec2(0.0, 1.0), clip));
}

vec2 unitOf(vec2 v) {
    precise vec2 unit = v * inversesqrt(max(v.x * v.x + v.y * v.y, 1e-30));
    return unit;
}

float cosineOf(vec2 a, vec2 b) {
    precise float cosine = a.x * b.x + a.y * b.y;
    return cosine;
}

// Of the edges from record `first` up to record `last`, the ends of the one whose line is nearest to `probe`. All are in
// pixels from the centre.
mat2 nearestEdge(int first, int last, vec2 probe, vec2 center, mat2 toPixels) {
    vec2 from = toPixels * (quads[first].corner - center);
    mat2 nearest = mat2(0.0);
    float least = 1e30;
    int index = first;
    for (uint count = 0U; index != last && count < mostSlenderPoints; ++count) {
        index = recordAfter(index, linkOf(index));
        vec2 to = toPixels * (quads[index].corner - center);
        float away = abs(cross2(unitOf(to - from), probe - from));
        if (away < least) {
            least = away;
            nearest = mat2(from, to);
        }
        from = to;
    }
    return nearest;
}

// The sector's corners are the centre and the two points, which are pushed away from it to make room for the fade.
vec2 fillVertex(int index, int corner, uint link, out float opacity) {
    int next = recordAfter(index, link);
    vec2 center = quads[index].across;
    vec2 before = quads[recordBefore(index, link)].corner - center, from = quads[index].corner - center;
    vec2 to = quads[next].corner - center, after = quads[recordAfter(next, linkOf(next))].corner - center;
    mat2 toPixels = pixelsAround(center);

    vec2 p0 = toPixels * before, p1 = toPixels * from, p2 = toPixels * to, p3 = toPixels * after;
    precise vec2 entering = unitOf(p1 - p0), along = unitOf(p2 - p1), leaving = unitOf(p3 - p2);

    precise vec3 turns = vec3(cosineOf(entering, along), cosineOf(along, leaving), cosineOf(leaving, entering));
    bvec3 needles = lessThan(turns, vec3((link & linkThreeSides) != 0U ? needleCosine : -2.0));
    vPath = pathDrawn | (needles.x ? pathNeedleBefore : 0U) | (needles.y ? pathNeedleAfter : 0U);
    // Any other polygon that is thinner than a pixel has no room to give up half of one on each side, so it fades instead.
    opacity = any(needles) ? 1.0 : min(2.0 * quads[index].up.x * sqrt(abs(determinant(toPixels))), 1.0);
    float outset = 1.0 - opacity / 2.0;

    vec2 own = corner == 0 ? from : to;
    precise vec2 a = toPixels * (corner == 0 ? before : from), b = toPixels * own, c = toPixels * (corner == 0 ? to : after);
    precise float depth = min(abs(cross2(b, unitOf(b - a))), abs(cross2(b, unitOf(c - b))));
    precise vec2 placed = corner >= 2 ? vec2(0.0) : own * (1.0 + (outset + view.edgeMargin - 0.5) / max(depth, 1e-6));

    vec2 at = toPixels * placed;
    float winding = cross2(p1, p2) > 0.0 ? 1.0 : -1.0;
    // A fourth edge may reach into the sector too.
    mat2 other = mat2(p3, p0);
    if ((link & linkSlender) != 0U)
        other = nearestEdge(recordAfter(next, linkOf(next)), recordBefore(index, link), 0.4 * (p1 + p2), center, toPixels);
    vec4 inside = vec4(cross2(along, at - p1), cross2(entering, at - p1), cross2(leaving, at - p2),
                       cross2(unitOf(other[1] - other[0]), at - other[0]));
    // At a concave corner, the neighbour's line would cut into this sector.
    bvec4 counts = bvec4(true, cross2(entering, along) * winding > 0.0, cross2(along, leaving) * winding > 0.0,
                         (link & (linkFourSides | linkSlender)) != 0U);
    vPathEdges = mix(vec4(noEdge), inside * winding + outset, counts);
    if (needles.z) vPathEdges.w = vPathEdges.y + vPathEdges.z - 1.0;
    precise vec2 position = center + placed;
    return position;
}

// A stroke is worked out in a space where its pen is round, and a unit is at most a pixel.
struct Pen {
    mat2 toRecord, fromRecord, toPixels;
    float radius;  // at least half a pixel; a thinner line fades
    float margin;  // by which a quad reaches past the edge
    uint link;
};

struct SegmentEnd {
    uint flags;
    bool isShared;  // the segment and its neighbour meet at two vertices, `miter` to either side of the point
    vec2 miter;
    float reach;  // if not, how far the quad goes past the point
    vec3 cut;     // the edge of a flat cap or a bevel, as a function of the offset from the point
    uvec2 seam;
};

SegmentEnd capOf(Pen pen, vec2 outwards) {
    float reach = (pen.link & (linkSquareCap | linkRoundCap)) != 0U ? pen.radius : 0.0;
    uint flags = (pen.link & linkRoundCap) != 0U ? pathRound : 0U;
    return SegmentEnd(flags, false, vec2(0.0), reach + pen.margin, vec3(-outwards, reach + 0.5), uvec2(0U));
}

// `normal` points from the segment before the point to the one after it.
uvec2 seamOf(Pen pen, vec2 point, vec2 normal, vec2 along) {
    if (!SEAMS_ARE_ON_TARGET) return uvec2(packSnorm2x16(vec2(dot(normal, along), cross2(along, normal))), 0U);
    precise vec2 line = pen.toPixels * leftOf(normal), pixel = (clipOfPoint(point).xy + 1.0) * view.halfTarget;
    uint packed = packSnorm2x16(leftOf(unitOf(line)) * (determinant(pen.toPixels) > 0.0 ? -1.0 : 1.0));
    vec2 rounded = unpackSnorm2x16(packed);
    precise float offset = -(pixel.x * rounded.x + pixel.y * rounded.y);
    return uvec2(packed, floatBitsToUint(offset));
}

SegmentEnd joinOf(Pen pen, vec2 before, vec2 point, vec2 after, vec2 along) {
    precise vec2 first = pen.fromRecord * (point - before), second = pen.fromRecord * (after - point);
    precise vec2 entering = unitOf(first), leaving = unitOf(second), sum = entering + leaving;
    precise float room = sqrt(min(first.x * first.x + first.y * first.y, second.x * second.x + second.y * second.y));
    precise float squared = max(sum.x * sum.x + sum.y * sum.y, 1e-12), turn = entering.x * leaving.y - entering.y * leaving.x;
    // Of half the turn.
    precise float cosine = min(sqrt(squared) / 2.0, 1.0), tangent = squared > 1e-6 ? 2.0 * abs(turn) / squared : 1e6;

    float outer = pen.radius + 0.5, wide = pen.radius + pen.margin;
    precise float bulge = outer * (1.0 - cosine);
    bool isMitered = bulge < curveTolerance * cosine ||
                     ((pen.link & (linkBevelJoin | linkRoundJoin)) == 0U && cosine * miterLimit >= 1.0);
    SegmentEnd end = SegmentEnd(0U, true, leftOf(sum) * (2.0 / squared), 0.0, vec3(0.0, 0.0, noEdge), uvec2(0U));
    if (SEAMS_ARE_ON_TARGET && isMitered && 2.0 * wide * tangent <= room) return end;

    float side = turn > 0.0 ? 1.0 : -1.0;
    precise vec2 normal = squared > 2.0 ? unitOf(sum) : leftOf(unitOf(entering - leaving)) * side;
    end.isShared = false;
    end.reach = wide * (isMitered ? tangent : min(tangent, 1.0)) + pen.margin;
    end.seam = seamOf(pen, point, normal, along);
    end.flags = pathSeam | (outer * tangent <= room ? 0U : pathOverlaps);
    if (isMitered) return end;
    if ((pen.link & linkRoundJoin) != 0U)
        end.flags |= pathRound;
    else
        end.cut = vec3(leftOf(normal) * side, (outer - 1.0) * cosine + 1.0);
    return end;
}

vec2 strokeVertex(int index, int corner, uint link, out float opacity) {
    vec2 from = quads[index].corner;
    bool isOpen = (link & linkClosed) == 0U;
    vPath = pathDrawn;
    opacity = 0.0;
    if (isOpen && (link & linkLast) != 0U) return from;
    int next = recordAfter(index, link);
    uint nextLink = linkOf(next);
    vec2 to = quads[next].corner;

    mat2 nib = mat2(quads[index].across, 0.0, quads[index].up.x), onTarget = pixelsAround(from) * nib;
    // Twice the sum and the difference of its singular values.
    float turning = length(onTarget[0] - leftOf(onTarget[1])), mirroring = length(onTarget[0] + leftOf(onTarget[1]));
    float radius = max((turning + mirroring) / 2.0, 1e-15), flatness = 2.0 * radius / max(abs(turning - mirroring), 1e-15);
    opacity = min(2.0 * radius, 1.0);
    Pen pen = Pen(nib / radius, inverse(nib / radius), onTarget / radius, max(radius, 0.5), view.edgeMargin * min(flatness, 32.0), link);

    vec2 span = pen.fromRecord * (to - from), along = unitOf(span);
    SegmentEnd start = capOf(pen, -along), end = capOf(pen, along);
    if (!isOpen || (link & linkFirst) == 0U) start = joinOf(pen, quads[recordBefore(index, link)].corner, from, to, along);
    if (!isOpen || (nextLink & linkLast) == 0U) end = joinOf(pen, from, to, quads[recordAfter(next, nextLink)].corner, along);

    bool atEnd = (corner & 1) != 0;
    float aside = (pen.radius + pen.margin) * (corner >= 2 ? 1.0 : -1.0);
    precise vec2 offset = (atEnd ? end.isShared : start.isShared) ? (atEnd ? end.miter : start.miter) * aside
                                                                  : leftOf(along) * aside + along * (atEnd ? end.reach : -start.reach);
    vec2 fromStart = atEnd ? offset + span : offset, fromEnd = atEnd ? offset : offset - span;
    vPath = pathDrawn | start.flags | end.flags << pathEndShift;
    vPathEdges = vec4(pen.radius + 0.5 - aside, pen.radius + 0.5 + aside, dot(start.cut, vec3(fromStart, 1.0)), dot(end.cut, vec3(fromEnd, 1.0)));
    vPathPast = vec2(-dot(fromStart, along), dot(fromEnd, along));
    vPathSeams = uvec4(start.seam, end.seam);
    precise vec2 position = (atEnd ? to : from) + pen.toRecord * offset;
    return position;
}

// Gives the place of one of a record's four vertices, and the share of the colour that a very thin path keeps.
vec2 pathVertex(int index, int corner, out float opacity) {
    uint link = linkOf(index);
    if (!USES(useStrokes) || (USES(useFills) && (link & linkFill) != 0U)) return fillVertex(index, corner, link, opacity);
    return strokeVertex(index, corner, link, opacity);
}

// For a textured path, this also replaces `paintIndex` with that of the texture's paint.
vec2 pathUv(vec2 point, uint kind, inout uint paintIndex) {
    if (!USES(useTexture) || kind != kindRichTriangle) return vec2(0.0);
    Paint mapping = paints[paintIndex];  // a Corners record
    paintIndex = mapping.info;
    return mat2(mapping.uv) * (point - uintBitsToFloat(mapping.region));
}
