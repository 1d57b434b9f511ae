// Shared by C++ and GLSL.
const uint tileSide = 16u;     // in texels; each tile has a list of the lights that reach it
const uint sectorCount = 32u;  // around a light; each has a list of the edges that can shade it
const uint groupSide = 8u;
