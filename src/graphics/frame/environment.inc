// The passes that make an environment's cube maps. This text is both C++ and GLSL.

// In texels. It is also the side of the smallest level.
const uint environmentGroupSide = 8U;

// What is captured.
const uint captureSky = 0U;
const uint capturePanorama = 1U;
const uint captureAmbientMap = 2U;
