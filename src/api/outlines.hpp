#pragma once

#include "formats/model.hpp"

#include <span>

namespace corsac::api {

// For each primitive, whether it is a toon outline: a one-sided shell that is turned inside out around the model's
// solids. A room whose walls face inwards is such a shell too, but is mostly empty. Safe on any thread.
std::vector<bool> findOutlines(std::span<const formats::ModelData::Primitive> primitives);

}  // namespace corsac::api
