#pragma once

#include "frame/geometry.hpp"

namespace corsac::draw {

// Each is centred, and wound counter-clockwise seen from outside.
std::shared_ptr<Geometry> makeCube();                                  // of edge 1
std::shared_ptr<Geometry> makePlane();                                 // 1 by 1, facing +Y
std::shared_ptr<Geometry> makeSquare();                                // 1 by 1, facing +Z
std::shared_ptr<Geometry> makeSphere(const char* call, int segments);  // of radius 1

}  // namespace corsac::draw
