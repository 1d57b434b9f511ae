// The bits of a path's records, which frame/path_records.hpp describes. This text is both C++ and GLSL.

// In a record's style. It reads as a triangle, plain or rich, with three transparent corners, which nothing else records.
const uint stylePathMask = 0xf8000000U;
const uint stylePath = 0xf8000000U;

// A record's link. The first and last of a fill or a closed stroke also hold how many records apart they are.
const uint linkSpanMask = 0xffffU;
const uint linkFirst = 0x10000U;
const uint linkLast = 0x20000U;
const uint linkFill = 0x40000U;
// Of a fill that is convex.
const uint linkThreeSides = 0x100000U;
const uint linkFourSides = 0x80000U;
const uint linkSlender = 0x200000U;  // a sector may run close beside an edge that is not its neighbour
// Of a stroke. With no join it is mitered, and with no cap it has butts.
const uint linkClosed = 0x80000U;
const uint linkBevelJoin = 0x100000U;
const uint linkRoundJoin = 0x200000U;
const uint linkSquareCap = 0x400000U;
const uint linkRoundCap = 0x800000U;

// Each vertex of a slender polygon reads all of its points.
const uint mostSlenderPoints = 72U;
// A miter longer than this many widths becomes a bevel.
const float miterLimit = 4.0F;
// The pixels by which a curve may be missed.
const float curveTolerance = 0.1F;
