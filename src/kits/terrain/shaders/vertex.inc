// What the fields of a terrain's Vertex hold, and its materials' features. This text is both C++ and GLSL.

// A material with neither draws solids.
const uint featureDetails = 0x1U;  // fringes, leaves and grass
const uint featureWater = 0x2U;
const uint featureReflections = 0x4U;

// The fourth byte of the normal is a kind, which says what the last four bytes hold.
const uint terrainGround = 0U;   // the colour of its steep parts
const uint terrainMasonry = 1U;  // likewise, and it has no brush marks
const uint terrainObject = 2U;   // its height over the ground, in 16 bits
const uint terrainWater = 3U;    // the depth
const uint terrainDab = 4U;      // width, height, angle, sway
const uint terrainTuft = 5U;     // likewise
const uint terrainFringe = 6U;   // the way out from the edge

// For all but the ground, the tile's bits are inverted and hold a reach, a quad's corner and a pattern.
const uint terrainReachMask = 0x3ffU;
const uint terrainCornerShift = 10U;
const uint terrainPatternShift = 12U;

const int stepsPerBlock = 32;  // of a position
const float terrainReachStep = 4.0F;
const float terrainSizeSteps = 48.0F;
const float terrainFringeSteps = 64.0F;
const float terrainDepthSteps = 12.0F;
const float terrainShoreHeight = 3.0F;
