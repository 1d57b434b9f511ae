#pragma once

// LÖVE's noise, from 0 to 1: simplex noise in one and two dimensions, and Perlin's improved noise in three and four.
// Games make their worlds from it, so the order and the precision of each operation are fixed.

namespace corsac::love {

float noise(float x);
float noise(float x, float y);
float noise(float x, float y, float z);
float noise(float x, float y, float z, float w);

}  // namespace corsac::love
