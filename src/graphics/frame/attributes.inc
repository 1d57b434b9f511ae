// The locations of the attributes that the standard surface reads from a VertexFormat. This text is both C++ and GLSL.

const uint positionAttribute = 0U;
const uint normalAttribute = 1U;
const uint uvAttribute = 2U;
const uint colorAttribute = 3U;
const uint firstOwnAttribute = 4U;  // of those that a game's material declares
