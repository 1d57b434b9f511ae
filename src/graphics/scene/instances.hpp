#pragma once

#include "frame/placed.hpp"

#include <corsac/draw.hpp>

#include <optional>
#include <span>

namespace corsac::draw {

// Fills in a Placed for each instance, on the workers. The instances' positions are added to the model's offset, and
// their colours multiply that of `appearance`. Gives the first that has a bad number, if any does.
std::optional<std::size_t> placeInstances(std::span<const Instance> instances, const Affine3& model,
                                          const Placed::Appearance& appearance, Placed* out);

}  // namespace corsac::draw
