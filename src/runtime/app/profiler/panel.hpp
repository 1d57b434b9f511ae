#pragma once

#include "app/profiler/readings.hpp"

namespace corsac {
class Draw;
}

namespace corsac::profiler {

// Draws the readings at the top right, as small as they must be to fit.
void drawPanel(Draw& draw, const Readings& readings);

}  // namespace corsac::profiler
