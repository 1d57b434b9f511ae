// What the pass that grades a scene does. Its shader is specialised to these. This text is both C++ and GLSL.

const uint postTranslucent = 0x1U;
const uint postFloat = 0x2U;  // the scene may hold any number
const uint postDistortion = 0x4U;
const uint postBloom = 0x8U;
const uint postSoft = 0x10U;
const uint postReinhard = 0x20U;
const uint postFilmic = 0x40U;
const uint postMatrix = 0x80U;  // exposure, contrast, saturation, lift and gain
const uint postGamma = 0x100U;
const uint postCurves = 0x200U;
const uint postLattice = 0x400U;
const uint postVignette = 0x800U;
const uint postPalette = 0x1000U;
const uint postDither = 0x2000U;
const uint postNearest = 0x4000U;
const uint postNeutral = 0x100000U;
const uint postLinear = 0x200000U;  // the scene holds linear light; bloom reads this too
// From this bit up is the size of a small palette, whose loops are then unrolled; 0 for a larger one.
const uint postColorsShift = 24U;
const uint postFewColors = 32U;

// Of the pass that halves a picture for bloom.
const uint postThreshold = 0x8000U;

// The most sizes of blur that make up a glow.
const uint glowLevels = 6U;

// In pixels.
const uint computeGroupSide = 8U;

// In the style of a distortion, with effectMist so that it is not turned. Its shape holds a parameter, its height and
// its strength. One with neither is a lens, as thick as its alpha.
const uint distortionWave = 0x20000000U;  // the parameter is half the ring's width, as a share of the outer radius
const uint distortionHaze = 0x40000000U;  // the parameter is the time
