// How much of a pixel a polyline's segment or a polygon's sector covers.

// `sense` is -1 at the start of the segment, and 1 at its end.
float endCoverage(uint flags, float past, uvec2 seam, float sense) {
    float aside = (vPathEdges.y - vPathEdges.x) / 2.0;
    if ((flags & pathSeam) != 0U && (past > 0.0 || (flags & pathOverlaps) == 0U)) {
        vec2 at = SEAMS_ARE_ON_TARGET ? gl_FragCoord.xy : vec2(past * sense, aside), normal = unpackSnorm2x16(seam.x);
        precise float after = at.x * normal.x + at.y * normal.y + uintBitsToFloat(seam.y);
        if ((after > 0.0) == (sense > 0.0)) return 0.0;
    }
    if ((flags & pathRound) == 0U || past <= 0.0) return 1.0;
    return (vPathEdges.x + vPathEdges.y) / 2.0 - length(vec2(past, aside));
}

float pathCoverage() {
    if (vPath == 0U) return 1.0;
    float coverage = min(min(vPathEdges.x, vPathEdges.y), min(vPathEdges.z, vPathEdges.w));
    if (USES(useStrokes) && vPath != pathDrawn)
        coverage = min(coverage, min(endCoverage(vPath, vPathPast.x, vPathSeams.xy, -1.0),
                                     endCoverage(vPath >> pathEndShift, vPathPast.y, vPathSeams.zw, 1.0)));
    // Both sides of a needle cross the same pixels, so what they take away adds up.
    if (USES(useFills) && vPath >= pathNeedleBefore)
        coverage = min(coverage, vPathEdges.x - 1.0 + min((vPath & pathNeedleBefore) != 0U ? vPathEdges.y : 1.0,
                                                          (vPath & pathNeedleAfter) != 0U ? vPathEdges.z : 1.0));
    // Vertices are rounded to 1/256 of a pixel, which must not soften an edge that lies between two pixels.
    return clamp((coverage - 0.5) * (1.0 + 1.0 / 128.0) + 0.5, 0.0, 1.0);
}
