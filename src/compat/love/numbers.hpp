#pragma once

namespace corsac::love {

/// A game's number as the float that LÖVE would hold. One too large for a float becomes the largest, and NaN stays.
float narrowed(double number);

}  // namespace corsac::love
