// From path_vertex.glsl to path_coverage.glsl. Lengths are in pixels.

#include "path_flags.inc"

layout(location = 21) flat VARYING uint vPath;  // 0 for what is not a path
// How much of the pixel lies inside each of four edges, before it is clamped. A segment's first two are its sides.
layout(location = 22) VARYING vec4 vPathEdges;
layout(location = 23) VARYING vec2 vPathPast;  // how far past each end of a segment
// The line that parts a segment from its neighbour at each end: a packed normal, and the bits of an offset.
layout(location = 24) flat VARYING uvec4 vPathSeams;

// In vPath. The flags of a segment's start are followed by those of its end.
const uint pathDrawn = 0x1U;
const uint pathRound = 0x2U;
const uint pathSeam = 0x4U;
const uint pathOverlaps = 0x8U;  // the seam holds only past the end, since the neighbour is too short to take over
const uint pathEndShift = 3U;
// A sector has these instead, for a corner at its start or end where a triangle ends in a needle.
const uint pathNeedleBefore = 0x80U, pathNeedleAfter = 0x100U;

// Two segments test a pixel against the very same line on the target, so exactly one of them draws it. Where the shape
// may be bent on its way there, each has the line in its own coordinates instead.
#ifdef GAME_VERTEX
#define SEAMS_ARE_ON_TARGET false
#else
#define SEAMS_ARE_ON_TARGET (!VIEW(viewPerspective | viewCurvature))
#endif
