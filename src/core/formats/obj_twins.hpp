#pragma once

#include "formats/obj_file.hpp"

#include <glm/vec3.hpp>

namespace corsac::formats {

// Along the face's counter-clockwise normal, and twice its area long.
glm::dvec3 areaVector(const ObjFile& file, std::span<const ObjFile::Corner> corners);

// For each face, whether others lie back to back with it, as where SketchUp stores both sides of a wall. The two sides
// need not share their vertices, or be cut into faces alike.
std::vector<bool> findTwins(const ObjFile& file);

}  // namespace corsac::formats
