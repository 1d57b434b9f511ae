#pragma once

#include "formats/gltf/document.hpp"

namespace corsac::formats::gltf {

// Adds the lamp and the camera of the file's node `index`, which is the model's node `place`. One that makes no sense
// is left out, with a warning.
void addFixtures(const Document& document, int index, int place, ModelData& model);

}  // namespace corsac::formats::gltf
