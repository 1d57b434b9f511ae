#pragma once

#include "formats/model.hpp"

namespace corsac::model {

// A primitive's morph targets as shaders/morphs.glsl reads them, which says how they are laid out. `path` names the
// file if they are too large.
std::vector<std::uint32_t> morphWordsOf(const formats::ModelData::Primitive& primitive, const char* path);

}  // namespace corsac::model
