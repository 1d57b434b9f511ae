// What a sky has beside its haze and sun. Its shader is specialised to these. This text is both C++ and GLSL.

const uint skyStars = 0x1U;
const uint skyMoon = 0x2U;
const uint skyClouds = 0x4U;
