#pragma once

#include "formats/model.hpp"

namespace corsac::formats {

// Gives a primitive the tangents against which `map`, a normal map, was baked: those of MikkTSpace (Mikkelsen,
// "Simulation of Wrinkled Surfaces Revisited", 2008). A vertex whose faces disagree, as on the seam of a mirrored uv
// layout, is copied. This gives the original of each copy, in order. The primitive has no morph targets yet.
std::vector<std::uint32_t> addTangents(ModelData::Primitive& primitive, const ModelData::Texture& map);

}  // namespace corsac::formats
