#pragma once

// The values of the standard surface, as a game gives them to a Material and reads them back.

#include "frame/shader.hpp"
#include "scene/surface_values.hpp"

namespace corsac::api {

inline constexpr double mostEmission = 1e6, mostNormalScale = 100;

// A material with no code.
std::shared_ptr<draw::ShaderState> plainMaterial(const char* call, std::string name, const MaterialValues& values,
                                                 const draw::SurfaceValues::Placements& placements = {});

// These give false, and change nothing, unless `state` is a material, and `name` is one of those values and not a
// uniform of its code.
bool setMaterialValue(draw::ShaderState& state, std::string_view name, std::span<const double> numbers);
bool setMaterialValue(draw::ShaderState& state, std::string_view name, const Image& image);

// Takes the values of `fresh`, which is its file's new version, but for those that the game has changed.
void reloadMaterial(draw::ShaderState& material, const draw::ShaderState& fresh);

}  // namespace corsac::api
